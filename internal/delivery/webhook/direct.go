package webhook

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http/httptrace"
	"sync/atomic"
)

// directTransport sends HTTP/1.1 requests on the caller's goroutine. net/http's
// Transport passes each request through two more goroutines, which costs as much
// as the rest of a delivery, so it is used only for origins that speak HTTP/2.
type directTransport struct {
	dialer *dialer
	idle   *pool
}

func (d *directTransport) post(a *attempt) (response, error) {
	if err := a.interrupted(); err != nil {
		return response{}, err
	}
	to := a.url.origin
	hc, dial, port, endTurn := d.idle.take(to), d.dialer.dialPlain, "80", func() {}
	if hc == nil && to.scheme == "https" {
		var err error
		if endTurn, err = d.dialer.awaitTurn(a, a); err != nil {
			return response{}, err
		}
		// Another request may have opened a connection meanwhile.
		if route, found := a.router.http2RouteTo(to); found && d == a.router.usual {
			endTurn()
			return route.post(a)
		}
		hc, dial, port = d.idle.take(to), d.dialer.dialTLS, "443"
	}
	if hc != nil {
		endTurn()
		a.gotConn(httptrace.GotConnInfo{Conn: hc.Conn, Reused: true})
		return hc.post(a)
	}

	c, err := dial(a, "tcp", net.JoinHostPort(a.url.url.Hostname(), cmp.Or(a.url.url.Port(), port)))
	if endTurn(); err != nil {
		return response{}, err
	}
	if speaksHTTP2(c) {
		return postOffering(a.router.foundHTTP2(to), a, c)
	}
	a.gotConn(httptrace.GotConnInfo{Conn: c})
	return newHTTP1Conn(c, to, d.idle).post(a)
}

func speaksHTTP2(c net.Conn) bool {
	secured, ok := c.(*tls.Conn)
	return ok && secured.ConnectionState().NegotiatedProtocol == "h2"
}

// offeredKey is the context key under which an open connection is passed to
// net/http's Transport.
type offeredKey struct{}

// postOffering sends a request through net/http's Transport and offers it c. The
// Transport may have another connection by now, and c is then closed.
func postOffering(route *http2Route, a *attempt, c net.Conn) (response, error) {
	var offered atomic.Pointer[net.Conn]
	offered.Store(&c)
	r, err := route.postWith(context.WithValue(a, offeredKey{}, &offered), a)
	if offered.Swap(nil) != nil {
		c.Close()
	}
	return r, err
}

// offeredOr dials only if the request brings no connection with it.
func offeredOr(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if offered, ok := ctx.Value(offeredKey{}).(*atomic.Pointer[net.Conn]); ok {
			if c := offered.Swap(nil); c != nil {
				return *c, nil
			}
		}
		return dial(ctx, network, address)
	}
}
