package request

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxBodyBytes bounds the body of a request, unless its route allows more.
	MaxBodyBytes = 1 << 20

	maxDescription = 4096
	maxNameBytes   = 256
)

// IsText reports whether Postgres can store s as text.
func IsText(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsRune(s, 0)
}

// CheckDescription bounds the free text that several resources carry.
func CheckDescription(text string) error {
	if len(text) > maxDescription || !IsText(text) {
		return Invalid("invalid_description", "description must be text of at most %d bytes", maxDescription)
	}
	return nil
}

// CheckName bounds a field that names something, and may be empty.
func CheckName(field, name string) error {
	if len(name) > maxNameBytes || !IsText(name) || strings.ContainsFunc(name, unicode.IsControl) || strings.TrimSpace(name) != name {
		return Invalid("invalid_"+field, "%s must be one line of at most %d bytes, with no space around it", field, maxNameBytes)
	}
	return nil
}
