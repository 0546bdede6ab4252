package principal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fanlane/fanlane/internal/platform/request"
)

// Customer is the actor of a portal link that names none.
const Customer = "link:portal"

// AdminToken is the holder of api.admin_token.
var AdminToken = Principal{Actor: "admin_token", Role: Admin}

// OfKey is the holder of a tenant's API key.
func OfKey(tenant, keyID string) Principal {
	return Principal{Actor: "key:" + keyID, Role: Admin, Tenant: tenant}
}

// OfToken is the holder of an operator token.
func OfToken(id, name string, role Role) Principal {
	return Principal{Actor: "token:" + name + ":" + id, Role: role, TokenID: id}
}

// CheckName refuses a name for the audit log that could be shown as other than it is.
func CheckName(field, name string) error {
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
		return request.Invalid("invalid_"+field, "%s must not hold a character that breaks the line or changes its direction", field)
	}
	return request.CheckName(field, name)
}

// CheckActor refuses a link's actor that a reader could take for one that Fanlane gives.
func CheckActor(actor string) error {
	plain := skeleton(actor)
	// The last two are what the audit log shows for an operator to a tenant, and for nobody.
	for _, whole := range []string{Fanlane.Actor, AdminToken.Actor, "operator", "unknown"} {
		if resembles(plain, skeleton(whole)) {
			return request.Invalid("invalid_actor", "actor must not resemble %s, which the audit log uses itself", whole)
		}
	}
	kind, _, hasKind := strings.Cut(plain, ":")
	for _, own := range []string{"token", "key", "link", "command"} {
		if hasKind && resembles(kind, skeleton(own)) {
			return request.Invalid("invalid_actor", "actor must not begin like %s:, which the audit log uses itself", own)
		}
	}
	return CheckName("actor", actor)
}

// skeleton keeps the letters, digits and colons of a text, without case, width or accents, and with lookalikes joined.
func skeleton(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(":∶꞉ː։", r):
			return ':'
		case strings.ContainsRune("iI1|", r):
			return 'l'
		case r == '0':
			return 'o'
		case unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}

// resembles reports whether text is word, with some of its letters perhaps taken from another script.
func resembles(text, word string) bool {
	letters, shared := []rune(text), false
	if len(letters) != len(word) {
		return false
	}
	for i, letter := range letters {
		if letter == rune(word[i]) {
			shared = true
		} else if letter < utf8.RuneSelf {
			return false
		}
	}
	return shared
}
