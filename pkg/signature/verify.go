package signature

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The errors that Verify wraps.
var (
	ErrMalformed = errors.New("signature: missing or malformed header")
	ErrTimestamp = errors.New("signature: timestamp outside the tolerance")
	ErrMismatch  = errors.New("signature: no signature matches")
)

// maxSignatures bounds the work that an unauthenticated request can cause.
const maxSignatures = 32

// Verifier checks requests. It is safe for concurrent use once its fields are set.
type Verifier struct {
	// Tolerance is how far a timestamp may lie from Now, either way. It starts at five minutes.
	Tolerance time.Duration
	// MaxBodyBytes is the most that Middleware reads. It starts at 1 MiB, which any envelope or
	// array fits. A transform can make up to 2 MiB.
	MaxBodyBytes int64
	// Now starts as time.Now.
	Now func() time.Time

	format format
	keys   []verifyFunc
}

// NewVerifier returns a Verifier that accepts a signature by any key of cfg.
func NewVerifier(cfg Config) (*Verifier, error) {
	f, err := newFormat(cfg)
	if err != nil {
		return nil, err
	}
	v := &Verifier{
		Tolerance: 5 * time.Minute, MaxBodyBytes: 1 << 20, Now: time.Now,
		format: f, keys: make([]verifyFunc, len(cfg.Keys)),
	}
	for i, key := range cfg.Keys {
		if v.keys[i], err = verifyingKey(f.scheme, key); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// Verify returns nil if h carries a fresh signature of body, which must be the
// bytes as they arrived.
func (v *Verifier) Verify(h http.Header, body []byte) error {
	f := v.format
	// A handler that reads svix-id must get the id that was verified, so any of these names decides.
	if f.scheme == Svix && (h[svixID] != nil || h[svixTimestamp] != nil || h[svixSignature] != nil) {
		f.idHeader, f.timestampHeader, f.signatureHeader = svixID, svixTimestamp, svixSignature
	}
	c, err := f.read(h)
	if err != nil {
		return err
	}
	// Compared as seconds: a hostile timestamp would overflow a Duration.
	now, slack := v.Now().Unix(), int64(v.Tolerance/time.Second)
	if c.seconds < now-slack || c.seconds > now+slack {
		return fmt.Errorf("%w of %v", ErrTimestamp, v.Tolerance)
	}
	preamble := v.format.preamble(c.eventID, c.timestamp)
	for _, verify := range v.keys {
		if verify(preamble, body, c.signatures) {
			return nil
		}
	}
	return ErrMismatch
}

// Middleware passes verified requests to next, with the body ready to be read
// again. It answers the others itself: 413 past MaxBodyBytes, 400 if the body
// cannot be read, and 401 if Verify fails.
func (v *Verifier) Middleware(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, v.MaxBodyBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, fmt.Sprintf("the body exceeds %d bytes", v.MaxBodyBytes), http.StatusRequestEntityTooLarge)
			return
		}
		if err != nil {
			http.Error(w, "the body could not be read", http.StatusBadRequest)
			return
		}
		if err := v.Verify(r.Header, body); err != nil {
			http.Error(w, err.Error(), http.StatusUnauthorized)
			return
		}
		verified := *r
		verified.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, &verified)
	})
}

// signedHeaders is the signatures and signed values in a request's headers.
type signedHeaders struct {
	eventID    string
	timestamp  string
	seconds    int64
	signatures [][]byte
}

// read skips entries that it does not know, so a sender may add other versions.
func (f *format) read(h http.Header) (signedHeaders, error) {
	var c signedHeaders
	if f.idHeader != "" {
		if c.eventID = h.Get(f.idHeader); c.eventID == "" {
			return c, fmt.Errorf("%w %s", ErrMalformed, f.idHeader)
		}
	}

	for _, line := range slices.Concat(h[f.signatureHeader], h[f.previousHeader]) {
		for entry := range strings.SplitSeq(line, f.separator) {
			entry = strings.TrimSpace(entry)
			if timestamp, ok := strings.CutPrefix(entry, "t="); ok {
				c.timestamp = timestamp
			} else if encoded, ok := strings.CutPrefix(entry, f.label); ok {
				if signature, err := f.decode(encoded); err == nil {
					c.signatures = append(c.signatures, signature)
				}
			}
			if len(c.signatures) > maxSignatures {
				return c, fmt.Errorf("%w %s: more than %d signatures", ErrMalformed, f.signatureHeader, maxSignatures)
			}
		}
	}
	if len(c.signatures) == 0 {
		return c, fmt.Errorf("%w %s", ErrMalformed, f.signatureHeader)
	}

	source := f.signatureHeader
	if !f.inlineTimestamp {
		source, c.timestamp = f.timestampHeader, h.Get(f.timestampHeader)
	}
	var err error
	if c.seconds, err = strconv.ParseInt(c.timestamp, 10, 64); err != nil {
		return c, fmt.Errorf("%w %s: no Unix time", ErrMalformed, source)
	}
	return c, nil
}
