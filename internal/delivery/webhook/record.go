package webhook

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/pkg/signature"
)

const (
	// Masked stands for a header's value that is a secret, or may be one.
	Masked = "••••••"
	// keptHeaderBytes is how much of a response's headers the log keeps.
	keptHeaderBytes = 2 << 10
)

// secretWords mark the names of response headers that tend to carry a credential.
var secretWords = []string{"Cookie", "Authorization", "Token", "Secret", "Key", "Session", "Password", "Signature"}

// Header is a header as the log shows it.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value" doc:"Masked if it may be a secret: a signature, a custom header, a cookie or the like."`
}

// describe returns the fields of a request's record that are the same for every
// attempt: the scheme, the prefix, the number of keys and the custom names. No
// field has a space. The record's first two are the time and the traceparent.
func describe(key templateKey, custom []string) string {
	keys := strconv.Itoa(strings.Count(key.secretIDs, " ") + 1)
	return strings.Join(append([]string{string(key.scheme), key.prefix, keys}, custom...), " ")
}

// record is what the log keeps of a request. For an array, its size and its id follow the time, after slashes.
func (tmpl *headerTemplate) record(h http.Header, sent content, at time.Time) string {
	when := strconv.FormatInt(at.Unix(), 10)
	if sent.arrayOf > 0 {
		when += "/" + strconv.Itoa(sent.arrayOf) + "/" + sent.signedID
	}
	return when + " " + strings.ReplaceAll(h.Get("Traceparent"), " ", "") + " " + tmpl.description
}

func readWhen(field string) (at time.Time, sent content) {
	when, array, _ := strings.Cut(field, "/")
	size, id, _ := strings.Cut(array, "/")
	seconds, _ := strconv.ParseInt(when, 10, 64)
	sent.arrayOf, _ = strconv.Atoi(size)
	sent.signedID = id
	return time.Unix(seconds, 0), sent
}

// ArraySize is how many events the array of a logged attempt held, or 0 if it sent a bare event.
func ArraySize(record string) int {
	when, _, _ := strings.Cut(record, " ")
	_, sent := readWhen(when)
	return sent.arrayOf
}

// SentHeaders rebuilds the headers of a logged attempt from its record, with the
// code that made them. It returns none for an attempt that has no record.
func SentHeaders(record string, recipe render.Recipe, r *send.Request) []Header {
	fields := strings.Split(record, " ")
	if len(fields) < 5 {
		return []Header{}
	}
	at, sent := readWhen(fields[0])
	keys, _ := strconv.Atoi(fields[4])
	scheme, prefix := signature.Scheme(fields[2]), fields[3]
	// Any key gives the same headers, and the signatures are masked.
	anyKey := strings.Repeat("A", 43) + "="
	if scheme == signature.Ed25519 {
		anyKey = "whsk_" + anyKey
	} else {
		anyKey = "whsec_" + anyKey
	}
	signer, err := signature.NewSigner(signature.Config{Scheme: scheme, HeaderPrefix: prefix, Keys: slices.Repeat([]string{anyKey}, keys)})
	if err != nil {
		return []Header{}
	}
	tmpl := &headerTemplate{signer: signer, names: namesWithPrefix(prefix), fixed: ownHeaders()}
	for _, name := range fields[5:] {
		tmpl.fixed[name] = []string{Masked}
	}
	tmpl.keepOverrides(scheme)
	request := *r
	sent.recipe = recipe
	request.Traceparent, sent.signedID = fields[1], cmp.Or(sent.signedID, r.Deliveries[0].Event.ID)
	h, headers := tmpl.header(&request, sent, at), []Header{}
	for _, name := range slices.Sorted(maps.Keys(h)) {
		if slices.Contains(tmpl.names.signatures(), name) {
			h[name][0] = Masked
		}
		headers = append(headers, Header{name, h[name][0]})
	}
	return headers
}

// recordResponse masks what may be the receiver's secret, or an echo of ours.
func (tmpl *headerTemplate) recordResponse(h http.Header) []byte {
	lines := make([]byte, 0, 48*len(h))
	for name, values := range h {
		secret := slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(name, word) })
		for _, value := range values {
			if secret || slices.ContainsFunc(tmpl.echoes, func(ours []byte) bool { return strings.Contains(value, string(ours)) }) {
				value = Masked
			}
			if len(lines)+len(name)+len(value) < keptHeaderBytes {
				lines = append(append(append(append(lines, name...), ':'), value...), '\n')
			}
		}
	}
	return lines
}

// ReceivedHeaders reads the record of a response's headers.
func ReceivedHeaders(record []byte) []Header {
	headers := []Header{}
	for line := range strings.Lines(strings.ToValidUTF8(string(record), "\uFFFD")) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		headers = append(headers, Header{name, value})
	}
	slices.SortStableFunc(headers, func(a, b Header) int { return cmp.Compare(a.Name, b.Name) })
	return headers
}
