package webhook

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"github.com/fanlane/fanlane/pkg/signature"
)

// Limits on an endpoint's custom headers.
const (
	MaxHeaders     = 32
	MaxHeaderBytes = 8 << 10 // names and values together
)

var prefixPattern = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9_-]{0,62}[A-Za-z0-9])?$`)

// reservedHeaders cannot be custom headers under any prefix, because HTTP, tracing
// or the signature depends on them.
var reservedHeaders = []string{
	"Connection", "Content-Encoding", "Content-Length", "Content-Type", "Expect", "Host", "Keep-Alive",
	"Proxy-Authorization", "Proxy-Connection", "Te", "Trailer", "Transfer-Encoding", "Upgrade",
	"Traceparent", "Webhook-Id", "Webhook-Signature", "Webhook-Timestamp",
}

// headerNames are the canonical names of the headers under a tenant's prefix.
type headerNames struct {
	event, deliveryID, timestamp, attempt, replayOf, signature, previous string
	eventID, resourceID, sequence                                        string
}

func namesWithPrefix(prefix string) headerNames {
	p := http.CanonicalHeaderKey(prefix)
	return headerNames{
		event: p + "-Event", deliveryID: p + "-Delivery-Id", timestamp: p + "-Timestamp", attempt: p + "-Attempt",
		replayOf: p + "-Replay-Of", signature: p + "-Signature", previous: p + "-Signature-Previous",
		eventID: p + "-Event-Id", resourceID: p + "-Resource-Id", sequence: p + "-Sequence",
	}
}

// signatures lists the headers that carry one, under any scheme.
func (n headerNames) signatures() []string {
	return []string{n.signature, n.previous, "Webhook-Signature", "Svix-Signature"}
}

func (n headerNames) reserves(name string) bool {
	own := []string{n.event, n.deliveryID, n.timestamp, n.attempt, n.replayOf, n.signature, n.previous}
	return slices.Contains(own, name) || slices.Contains(reservedHeaders, name)
}

// ValidatePrefix says why a tenant's header prefix cannot be used.
func ValidatePrefix(prefix string) error {
	if !prefixPattern.MatchString(prefix) {
		return errors.New("a header prefix is like X-Acme: up to 64 letters, digits, hyphens and underscores, " +
			"from a letter to a letter or digit")
	}
	return nil
}

// ValidateHeaders says why an endpoint's custom headers cannot be sent. It
// never repeats a value.
func ValidateHeaders(h map[string]string, prefix string) error {
	if len(h) > MaxHeaders {
		return fmt.Errorf("an endpoint has at most %d custom headers", MaxHeaders)
	}
	names := namesWithPrefix(cmp.Or(prefix, signature.DefaultHeaderPrefix))
	seen := make(map[string]bool, len(h))
	size := 0
	for _, name := range slices.Sorted(maps.Keys(h)) {
		value, canonical := h[name], http.CanonicalHeaderKey(name)
		size += len(name) + len(value)
		switch {
		case size > MaxHeaderBytes:
			return fmt.Errorf("custom headers hold at most %d bytes in all", MaxHeaderBytes)
		case !httpguts.ValidHeaderFieldName(name):
			// It is not repeated: a mistyped line has its credential where the name should be.
			return errors.New("a header's name has a space or another character that names cannot have")
		case names.reserves(canonical):
			return fmt.Errorf("the header %s is reserved", name)
		case seen[canonical]:
			return fmt.Errorf("the header %s is given twice", canonical)
		case !httpguts.ValidHeaderFieldValue(value) || !utf8.ValidString(value):
			return fmt.Errorf("the value of %s has a line break or a control character", name)
		case value != strings.Trim(value, " \t"):
			return fmt.Errorf("the value of %s has a space around it", name)
		}
		seen[canonical] = true
	}
	return nil
}
