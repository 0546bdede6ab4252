package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

const maxTokenReplyBytes = 64 << 10

var errNoCredentials = errors.New("it does not hold credentials")

// signIn is an endpoint's auth. One of its fields is set.
type signIn struct {
	basic  *credential.Grant
	tokens *credential.Tokens
}

// signInKey has the TLS settings too, because a token can be bound to a certificate.
type signInKey struct{ authID, tlsID string }

func (c *Client) signInOf(ctx context.Context, t *Target) (*signIn, error) {
	key := signInKey{t.AuthSecretID, t.TLSSecretID}
	if s, ok := c.signIns.Get(key); ok {
		return s, nil
	}
	stored, err := c.secrets.Get(ctx, t.AuthSecretID)
	if err != nil {
		return nil, err
	}
	var auth credential.Auth
	switch err := json.Unmarshal(stored, &auth); {
	case err == nil && auth.OAuth2 != nil:
		return c.signIns.Keep(key, &signIn{tokens: credential.NewTokens(auth.OAuth2)}), nil
	case err == nil && auth.Basic != nil:
		return c.signIns.Keep(key, &signIn{basic: auth.Basic.Grant()}), nil
	}
	return nil, fmt.Errorf("secret %s: %w", t.AuthSecretID, errNoCredentials)
}

// signInAndSend sends a request with its Authorization header. If the receiver refuses a
// token, it sends the request once more with a new one. All of that shares one timeout.
func (c *Client) signInAndSend(ctx context.Context, x *exchange) send.Result {
	s, err := c.signInOf(ctx, x.target)
	if err != nil {
		return send.NotSent(send.NoKey, err)
	}
	x.start = time.Now()
	if s.basic != nil {
		return c.sendSigned(ctx, x, s.basic)
	}
	waiting, cancel := context.WithDeadline(ctx, x.start.Add(x.timeout))
	defer cancel()
	var refused *credential.Grant
	var refusal send.Exchange
	for {
		grant, err := s.tokens.Get(waiting, refused, tokenTransport{c, x.target}, x.timeout)
		if own, ok := errors.AsType[*ownFaultError](err); ok {
			return send.NotSent(own.fault, own.error)
		} else if err != nil {
			failed := send.Failed(event.AuthFailed, err)
			failed.Exchange = refusal
			return failed
		}
		if time.Since(x.start) > slowRendering && x.request.MayBegin != nil && !x.request.MayBegin() {
			return send.NotSent(send.CutOff, context.DeadlineExceeded)
		}
		result := c.sendSigned(ctx, x, grant)
		if result.StatusCode != http.StatusUnauthorized || refused != nil {
			return result
		}
		refused, refusal = grant, result.Exchange
	}
}

// ownFaultError carries a fault of this machine through the OAuth2 library.
type ownFaultError struct {
	error
	fault send.Fault
}

// tokenTransport sends a token request by the path that the target's attempts take.
type tokenTransport struct {
	client *Client
	target *Target
}

func (t tokenTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	defer req.Body.Close()
	form, err := io.ReadAll(req.Body)
	if err != nil {
		return nil, err
	}
	u, err := t.client.parseURL(req.URL.String())
	if err != nil {
		return nil, fmt.Errorf("token_url: %w", err)
	}
	ctx := req.Context()
	via, release, err := t.client.routerFor(ctx, t.target)
	if err != nil {
		return nil, &ownFaultError{err, send.NoKey}
	}
	defer release()
	a := &attempt{Context: ctx, router: via, target: t.target, url: u, headers: headersOf(req.Header), body: form, keep: maxTokenReplyBytes + 1, skipsErrorBody: true}
	a.headers.set("Accept", "application/json")
	a.headers.set("User-Agent", userAgent)
	a.deadline, _ = ctx.Deadline()
	a.bodyTimeout = time.Until(a.deadline)

	result, reply := t.client.attempt(a)
	switch {
	case result.Answer == send.OwnFault:
		return nil, &ownFaultError{result.Cause, result.Fault}
	case reply.status == 0:
		return nil, fmt.Errorf("token request: %s: %w", result.Failure, result.Cause)
	case reply.bodyErr != nil:
		return nil, fmt.Errorf("read the token server's reply: %w", withoutQuotes(reply.bodyErr))
	case len(reply.body) > maxTokenReplyBytes:
		return nil, fmt.Errorf("the token server's reply is longer than %d bytes", maxTokenReplyBytes)
	}
	// Only these go on, since http.Client would quote a malformed Location in its error.
	return &http.Response{
		StatusCode: reply.status, Header: http.Header{"Content-Type": {reply.headers.get("Content-Type")}}, Body: io.NopCloser(bytes.NewReader(reply.body)),
	}, nil
}
