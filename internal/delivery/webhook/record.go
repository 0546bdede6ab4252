package webhook

import (
	"cmp"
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

// describe returns the fields of a request's record that are the same for every
// attempt: the scheme, the prefix, the number of keys and the custom names. No
// field has a space. The record's first two are the time and the traceparent.
func describe(key templateKey, custom []string) string {
	keys := strconv.Itoa(strings.Count(key.secretIDs, " ") + 1)
	return strings.Join(append([]string{string(key.scheme), key.prefix, keys}, custom...), " ")
}

// record is what the log keeps of a request. For an array, its size and its id follow the time, after slashes.
func (tmpl *headerTemplate) record(h headers, sent content, at time.Time) string {
	when := strconv.FormatInt(at.Unix(), 10)
	if sent.arrayOf > 0 {
		when += "/" + strconv.Itoa(sent.arrayOf) + "/" + sent.signedID
	}
	return when + " " + strings.ReplaceAll(h.get("Traceparent"), " ", "") + " " + tmpl.description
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
		tmpl.fixed.set(name, Masked)
	}
	tmpl.keepOverrides(scheme)
	request := *r
	sent.recipe = recipe
	request.Traceparent, sent.signedID = fields[1], cmp.Or(sent.signedID, r.Deliveries[0].Event.ID)
	h := tmpl.headers(&request, sent, at)
	for i := range h {
		if slices.Contains(tmpl.names.signatures(), h[i].Name) {
			h[i].Value = Masked
		}
	}
	return h.sorted()
}

// recordResponse masks what may be the receiver's secret, or an echo of ours.
func (tmpl *headerTemplate) recordResponse(answered headers) []byte {
	lines := make([]byte, 0, 40*len(answered))
	for _, h := range answered {
		if hasSecretWord(h.Name) || slices.ContainsFunc(tmpl.echoes, func(ours []byte) bool { return strings.Contains(h.Value, string(ours)) }) {
			h.Value = Masked
		}
		if len(lines)+len(h.Name)+len(h.Value) < keptHeaderBytes {
			lines = append(append(append(append(lines, h.Name...), ':'), h.Value...), '\n')
		}
	}
	return lines
}

func hasSecretWord(name string) bool {
	for i := range len(name) {
		isCapital := 'A' <= name[i] && name[i] <= 'Z'
		if isCapital && slices.ContainsFunc(secretWords, func(word string) bool { return word[0] == name[i] && strings.HasPrefix(name[i:], word) }) {
			return true
		}
	}
	return false
}

// ReceivedHeaders reads the record of a response's headers.
func ReceivedHeaders(record []byte) []Header {
	h := headers{}
	for line := range strings.Lines(strings.ToValidUTF8(string(record), "\uFFFD")) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		h = append(h, Header{name, value})
	}
	return h.sorted()
}
