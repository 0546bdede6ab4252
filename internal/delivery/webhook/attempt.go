package webhook

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

const (
	// MaxResponseBytes is how much of a response body a Result keeps.
	MaxResponseBytes = 4 << 10
	// drainBytes is how much more is read and discarded, so that the connection can be reused.
	drainBytes = 64 << 10
	// bodyReadTimeout bounds reading the response body. The status code has already
	// decided the result, so a stalled body must not hold up the lane.
	bodyReadTimeout = 250 * time.Millisecond
	defaultTimeout  = 30 * time.Second
)

// transport makes a request, and follows no redirect.
type transport interface {
	post(*attempt) (response, error)
}

// attempt is one request, and its context. net/http detaches a dial from its
// request's cancellation but not from its values, so the dialer finds the
// deadline here.
type attempt struct {
	context.Context
	router   *router
	target   *Target
	url      *parsedURL
	headers  headers
	body     []byte
	deadline time.Time
	// keep is how much of the response's body is wanted, and bodyTimeout how long that may take.
	keep        int64
	bodyTimeout time.Duration
	// skipsErrorBody is set if the body is wanted only with a 2xx.
	skipsErrorBody bool

	trace *httptrace.ClientTrace // once net/http has the request
	// awaitsProxy is set from the start of a dial to egress.proxy until there is a connection.
	awaitsProxy atomic.Bool
	// awaitsTurn is set until it may open a TLS connection.
	awaitsTurn atomic.Bool
	// tunnelErr is the error of a TLS handshake inside the proxy's tunnel.
	tunnelErr   atomic.Pointer[error]
	traceTunnel sync.Once

	apart  bool         // it goes by its target's own HTTP/2 transport
	conn   net.Conn     // the connection in use, if any
	reused *trackedConn // its socket, if it came from a pool
	offset int64        // how much had been written to it before
}

type attemptKey struct{}

func (a *attempt) Value(key any) any {
	if key == (attemptKey{}) {
		return a
	}
	return a.Context.Value(key)
}

// interrupted is why the attempt has to end, or nil.
func (a *attempt) interrupted() error {
	if a.Err() == nil && time.Until(a.deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return context.Cause(a.Context)
}

func (a *attempt) gotConn(info httptrace.GotConnInfo) {
	a.conn, a.reused = info.Conn, nil
	a.awaitsProxy.Store(false)
	c := unwrapTLS(info.Conn)
	if c == nil {
		return
	}
	switch c.claimed.Store(true); {
	case info.Reused:
		a.reused, a.offset = c, c.written.Load()
	case speaksHTTP2(info.Conn):
		a.router.watch(a, c)
	}
}

// attempt returns a request's result, and the response if there was one.
func (c *Client) attempt(a *attempt) (send.Result, response) {
	r, err := c.post(a)
	switch {
	case err != nil:
		if fault := a.ownFault(err); fault != "" {
			return send.NotSent(fault, withoutQuotes(err)), response{}
		}
		err = a.tlsCause(err)
		return send.Failed(classify(err, a.interrupted()), withoutQuotes(err)), response{}
	case c.proxied && a.url.origin.scheme == "http" && proxyRefusesUs(r):
		return send.NotSent(send.NoProxy, errProxyAuth), response{}
	}
	result := send.Responded(r.status)
	if result.Response = r.body; result.Answer != send.Accepted {
		result.RetryAfter = r.headers.get("Retry-After")
	}
	return result, r
}

// post makes the request again if it is certain that the receiver has not acted on it.
func (c *Client) post(a *attempt) (response, error) {
	if c.proxied {
		if err := c.checkProxied(a); err != nil {
			return response{}, err
		}
	}
	var via transport = a.router
	for {
		r, err := via.post(a)
		switch socket := unwrapTLS(a.conn); {
		case err == nil || a.interrupted() != nil:
			return r, err
		case requiresHTTP1(err) && speaksHTTP2(a.conn):
			via = a.router.downgrade(a.url.origin)
		case socket != nil && socket.abandoned.Load():
			// It was closed unused, just as net/http finished setting it up for another request.
		case a.reused != nil && a.reused.closedBefore(a.offset, err):
			// Each retry discards a pooled connection, so the loop ends at the latest on a new one.
		default:
			return r, err
		}
		a.conn, a.reused = nil, nil
	}
}

// read takes a response from net/http, and reports whether it has read the body to its
// end. It calls limit with the time that is left for that.
func (a *attempt) read(resp *http.Response, limit func(time.Duration)) (r response, whole bool) {
	r = response{status: resp.StatusCode, headers: headersOf(resp.Header)}
	// The body of a 101 is the raw connection, which no deadline would interrupt.
	if resp.ContentLength == 0 || resp.StatusCode < http.StatusOK || a.skipsErrorBody && resp.StatusCode/100 != 2 {
		return r, resp.ContentLength == 0
	}
	limit(min(a.bodyTimeout, time.Until(a.deadline)))
	if resp.ContentLength > 0 {
		r.body = make([]byte, min(resp.ContentLength, a.keep))
		n, err := io.ReadFull(resp.Body, r.body)
		r.body, r.bodyErr = r.body[:n], err
	} else {
		r.body, r.bodyErr = io.ReadAll(io.LimitReader(resp.Body, a.keep))
	}
	switch {
	case r.bodyErr != nil:
		return r, false
	case int64(len(r.body)) < a.keep:
		return r, true
	case resp.ContentLength > drainBytes:
		return r, false
	}
	_, err := io.CopyN(io.Discard, resp.Body, drainBytes)
	return r, errors.Is(err, io.EOF)
}
