package webhook

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// silenceChecks is how often a connection is looked at within limits.silence.
	silenceChecks = 8
	// sharedBodyBytes is half of the flow-control window that HTTP/2 starts with, since a
	// server may wait for half of it to be used before it grants more.
	sharedBodyBytes = 32 << 10
)

// http2Route sends to an origin that speaks HTTP/2. A body that a handler leaves unread uses up
// the window of its whole connection, and would hold up every endpoint at that origin. So endpoints
// share a connection only for bodies that cannot fill the window, and otherwise have their own.
type http2Route struct {
	shared     *standardTransport
	unanswered atomic.Int64 // bytes of the bodies there
}

func (h *http2Route) post(a *attempt) (response, error) { return h.postWith(a, a) }

func (h *http2Route) postWith(ctx context.Context, a *attempt) (response, error) {
	size := int64(len(a.body))
	if a.apart = h.unanswered.Add(size) > sharedBodyBytes; a.apart {
		h.unanswered.Add(-size)
		return a.router.ownTransport(a.target).postWith(ctx, a)
	}
	defer h.unanswered.Add(-size)
	return h.shared.postWith(ctx, a)
}

func (r *router) http2RouteTo(to origin) (route *http2Route, found bool) {
	t, _ := r.routes.Get(to)
	route, found = t.(*http2Route)
	return route, found
}

// foundHTTP2 returns the route of an origin that has chosen HTTP/2.
func (r *router) foundHTTP2(to origin) *http2Route {
	route := &http2Route{shared: r.shared}
	if known, ok := r.routes.Keep(to, route).(*http2Route); ok {
		return known
	}
	return route // for this request only: the origin has been downgraded since it began
}

// ownTransport is forgotten after a connection's lifetime, which is how it goes away with its target.
func (r *router) ownTransport(t *Target) *standardTransport {
	if own, ok := r.own.Get(t); ok {
		return own
	}
	time.AfterFunc(r.limits.lifetime, func() { r.own.Delete(t) })
	return r.own.Keep(t, r.unshared())
}

func (r *router) closeIdleHTTP2() {
	r.shared.CloseIdleConnections()
	if proxied, ok := r.usual.(*standardTransport); ok {
		proxied.CloseIdleConnections()
	}
	for t := range r.own.Keys {
		if own, ok := r.own.Get(t); ok {
			own.CloseIdleConnections()
		}
	}
}

// countHTTP2 notes a new connection. net/http can only close all the idle ones, and the count includes those
// that are busy. So it waits for an eighth more, or hosts that hang would have everybody's closed all the time.
func (r *router) countHTTP2() {
	most := int64(r.maxIdle)
	if r.openHTTP2.Add(1) > most && r.excessHTTP2.Add(1) > most/8 {
		r.excessHTTP2.Store(0)
		r.closeIdleHTTP2()
	}
}

// watch moves later requests to a new connection once the one that a has opened
// has left a ping unanswered. It does not close c: a server whose handler
// blocks is as silent as a dead one, and may still answer the requests in flight.
func (r *router) watch(a *attempt, c *trackedConn) {
	to, target, apart := a.url.origin, a.target, a.apart
	r.foundHTTP2(to)
	r.countHTTP2()
	var check func(reads int64, silent int)
	check = func(reads int64, silent int) {
		if now := c.reads.Load(); now != reads {
			reads, silent = now, 0
		}
		switch {
		case c.closed.Load():
		case silent < silenceChecks:
			time.AfterFunc(r.limits.silence/silenceChecks, func() { check(reads, silent+1) })
			return
		case apart:
			r.own.Delete(target)
		default:
			r.routes.Set(to, &http2Route{shared: r.unshared()})
		}
		r.openHTTP2.Add(-1)
	}
	check(0, 0)
}
