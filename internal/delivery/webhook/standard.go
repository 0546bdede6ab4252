package webhook

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"
)

// standardTransport sends through net/http. It limits how long a connection is used, which
// net/http has no setting for, by replacing its whole Transport. Requests in flight
// finish on the old one, whose connections then close as idle.
type standardTransport struct {
	open     func() *http.Transport
	lifetime time.Duration
	current  atomic.Pointer[http.Transport] // nil until a request needs one
}

func (s *standardTransport) post(a *attempt) (response, error) { return s.postWith(a, a) }

// postWith uses no http.Client, so that no redirect is followed and no error contains the URL.
func (s *standardTransport) postWith(ctx context.Context, a *attempt) (_ response, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := time.AfterFunc(time.Until(a.deadline), func() { cancel(context.DeadlineExceeded) })
	defer timer.Stop()
	if a.trace == nil {
		a.trace = &httptrace.ClientTrace{GotConn: a.gotConn}
	}
	req := http.Request{
		Method: http.MethodPost, URL: a.url.url, Host: a.url.origin.host, Header: a.headers.asMap(), ContentLength: int64(len(a.body)),
		GetBody: func() (io.ReadCloser, error) {
			if len(a.body) == 0 {
				return http.NoBody, nil
			}
			return io.NopCloser(bytes.NewReader(a.body)), nil
		},
	}
	req.Body, _ = req.GetBody()
	failed, abandon := context.WithCancel(context.Background())
	defer func() {
		if err != nil { // otherwise a dial that is still under way may serve a later request
			abandon()
		}
	}()
	ctx = httptrace.WithClientTrace(context.WithValue(ctx, requestKey{}, requestEnds{ctx, failed}), a.trace)
	resp, err := s.transport().RoundTrip(req.WithContext(ctx))
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	r, _ := a.read(resp, func(left time.Duration) { timer.Reset(left) })
	return r, nil
}

// requestEnds tells a dial when its request has ended, which net/http keeps from it. requestKey finds it in the dial's context.
type (
	requestEnds struct{ anyhow, inFailure context.Context }
	requestKey  struct{}
)

// untilAbandoned ends a dial with its request, and closes its socket unless a request has used it. net/http would go on,
// and wait a minute for a proxy's tunnel, so hosts that never answer would hold several times their share of the sockets.
func untilAbandoned(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		failed := ctx.Value(requestKey{}).(requestEnds).inFailure
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(failed, cancel)()
		c, err := dial(ctx, network, address)
		if err == nil {
			context.AfterFunc(failed, func() {
				if socket := unwrapTLS(c); !socket.claimed.Swap(true) {
					socket.abandoned.Store(true)
					socket.Close()
				}
			})
		}
		return c, err
	}
}

func (s *standardTransport) transport() *http.Transport {
	for {
		if t := s.current.Load(); t != nil {
			return t
		}
		if t := s.open(); s.current.CompareAndSwap(nil, t) {
			time.AfterFunc(s.lifetime, func() { s.current.Swap(nil).CloseIdleConnections() })
		}
	}
}

func (s *standardTransport) CloseIdleConnections() {
	if t := s.current.Load(); t != nil {
		t.CloseIdleConnections()
	}
}
