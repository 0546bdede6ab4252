package webhook

import (
	"strings"
	"sync/atomic"
	"time"

	"github.com/fanlane/fanlane/internal/platform/memo"
)

// origin is a receiver as connections see it: requests to the same origin share them.
type origin struct{ scheme, host string }

// router chooses each request's transport by what its origin has done before.
type router struct {
	limits connLimits
	usual  transport
	routes memo.Map[origin, transport] // the origins that need another

	http1Only transport
	// These have the HTTP/2 connections. unshared returns a transport that has none yet.
	shared    *standardTransport
	own       memo.Map[*Target, *standardTransport]
	unshared  func() *standardTransport
	closeIdle func()

	// net/http sets no limit on idle HTTP/2 connections, so the router counts the open ones.
	maxIdle                int
	openHTTP2, excessHTTP2 atomic.Int64
}

func (r *router) post(a *attempt) (response, error) {
	if t, ok := r.routes.Get(a.url.origin); ok {
		return t.post(a)
	}
	return r.usual.post(a)
}

// requiresHTTP1 reports whether a receiver has refused a request because it came
// over HTTP/2, as IIS and Apache do where they ask for a client certificate. The
// code may come in a RST_STREAM or a GOAWAY, and net/http exports neither error.
func requiresHTTP1(err error) bool { return strings.Contains(err.Error(), "HTTP_1_1_REQUIRED") }

// downgrade stops offering HTTP/2 to an origin for a connection's lifetime, and
// returns the transport that does so.
func (r *router) downgrade(to origin) transport {
	r.routes.Set(to, r.http1Only)
	time.AfterFunc(r.limits.lifetime, func() {
		if t, _ := r.routes.Get(to); t == r.http1Only {
			r.routes.Delete(to)
		}
	})
	return r.http1Only
}
