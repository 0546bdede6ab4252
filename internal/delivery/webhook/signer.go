package webhook

import (
	"context"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

// Signer makes the headers and bodies of a target's requests, for a caller that does not send them.
type Signer struct {
	target *Target
	tmpl   *headerTemplate
}

// Signed is what a request would have carried. It has only a Result if no request would have been made.
type Signed struct {
	Headers map[string]string
	Body    []byte
	send.Result
}

// Signer reads a target's keys.
func (c *Client) Signer(ctx context.Context, t *Target) (Signer, error) {
	tmpl, err := c.template(ctx, t)
	return Signer{t, tmpl}, err
}

// Sign makes a request's body, and signs it as of now.
func (s Signer) Sign(ctx context.Context, r *send.Request) Signed {
	sent, err := contentOf(ctx, s.target, r.Deliveries, time.Now())
	if err != nil {
		return Signed{Result: unrendered(r, err)}
	}
	now := time.Now()
	h := s.tmpl.headers(r, sent, now)
	signed := Signed{Headers: make(map[string]string, len(h)), Body: sent.body}
	signed.Recipe, signed.RequestHeaders = string(sent.recipe), s.tmpl.record(h, sent, now)
	for _, header := range h {
		signed.Headers[header.Name] = header.Value
	}
	return signed
}
