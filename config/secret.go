package config

import (
	"fmt"
	"io"
)

// Secret is text that is masked when printed or encoded. string(s) reveals it.
type Secret string

// String masks a secret that is set.
func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return "<secret>"
}

// Format masks the secret under every verb, including those that bypass String.
func (s Secret) Format(f fmt.State, _ rune) {
	_, _ = io.WriteString(f, s.String())
}

// MarshalText masks the secret in JSON and YAML.
func (s Secret) MarshalText() ([]byte, error) {
	return []byte(s.String()), nil
}
