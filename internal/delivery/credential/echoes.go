package credential

import (
	"bytes"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"
)

// shortestSecret keeps a password such as "1" from masking every digit.
const shortestSecret = 6

// Echoes is some secrets, in the forms in which a receiver may repeat them.
type Echoes [][]byte

// EchoesOf leaves out the secrets that are too short to tell from other text.
func EchoesOf(secrets ...string) (echoes Echoes) {
	for _, secret := range secrets {
		if len(secret) < shortestSecret {
			continue
		}
		quoted, _ := json.Marshal(secret) // a string always encodes
		forms := []string{
			secret, string(quoted[1 : len(quoted)-1]), url.QueryEscape(secret), html.EscapeString(secret),
			strings.ReplaceAll(secret, "/", `\/`), strings.ReplaceAll(secret, "=", `\u003d`), strings.TrimRight(secret, "="),
		}
		slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
		for _, form := range slices.Compact(forms) {
			if len(form) >= shortestSecret {
				echoes = append(echoes, []byte(form))
			}
		}
	}
	return echoes
}

// Mask replaces the secrets in what a receiver answered. The text may be
// the start of a longer one, so the start of a secret at its end is replaced too.
func (echoes Echoes) Mask(text []byte, mask string) []byte {
	for _, echo := range echoes {
		text = bytes.ReplaceAll(text, echo, []byte(mask))
	}
	for _, echo := range echoes {
		for n := min(len(echo), len(text)); n >= shortestSecret; n-- {
			if start, cut := bytes.CutSuffix(text, echo[:n]); cut {
				return append(start, mask...)
			}
		}
	}
	return text
}
