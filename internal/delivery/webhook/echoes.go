package webhook

import (
	"regexp"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/send"
)

// shortestSignature is the length of 32 bytes in base64, without padding.
const shortestSignature = 43

var (
	authScheme = regexp.MustCompile(`^(?i:Bearer|Basic) `)
	pairValue  = regexp.MustCompile(`="?([^;,"\s]+)`)
)

// customEchoes has a custom header's value, and the parts of it that a receiver may repeat
// alone: the credential of "Token abc", and each value of a list such as a cookie's.
func customEchoes(value string) credential.Echoes {
	parts := []string{authScheme.ReplaceAllString(value, ""), value[strings.LastIndexByte(value, ' ')+1:]}
	for _, pair := range pairValue.FindAllStringSubmatch(value, -1) {
		parts = append(parts, pair[1])
	}
	return credential.EchoesOf(parts...)
}

// maskSignatures removes a request's signatures from the response, as whoever has one can repeat the request.
func maskSignatures(names headerNames, sent headers, result *send.Result) {
	if len(result.Response) < shortestSignature {
		return
	}
	var signatures []string
	for _, name := range names.signatures() {
		for word := range strings.FieldsFuncSeq(sent.get(name), func(r rune) bool { return r == ' ' || r == ',' || r == '=' }) {
			if len(word) >= shortestSignature {
				signatures = append(signatures, word)
			}
		}
	}
	maskBody(credential.EchoesOf(signatures...), result)
}

// maskGrant removes a grant's secrets from a response that is to be logged.
func maskGrant(grant *credential.Grant, result *send.Result, answered headers) {
	maskBody(grant.Echoes, result)
	for i, h := range answered {
		answered[i].Value = string(grant.Mask([]byte(h.Value), Masked))
	}
}

// maskBody removes secrets from a response's body, since whoever may read the log need not be allowed to know them.
func maskBody(echoes credential.Echoes, result *send.Result) {
	if result.Response != nil {
		masked := echoes.Mask(result.Response, Masked)
		result.Response = masked[:min(len(masked), MaxResponseBytes)]
	}
}
