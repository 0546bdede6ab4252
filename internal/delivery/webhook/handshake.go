package webhook

import (
	"context"
	"net"
	"sync"
	"time"
)

// A TLS handshake takes as much processor time as dozens of requests. Thousands that began together
// would have every other goroutine wait for seconds, so tenants take turns to open connections.
const (
	handshakesPerProcessor = 64
	// handshakeTurn is the longest turn. A handshake that takes longer is waiting for its receiver.
	handshakeTurn = 100 * time.Millisecond
)

// awaitTurn returns once an attempt may open a TLS connection. It calls done when it has.
func (d *dialer) awaitTurn(ctx context.Context, a *attempt) (done func(), err error) {
	ctx, cancel := context.WithDeadline(ctx, a.deadline)
	defer cancel()
	a.awaitsTurn.Store(true)
	if done, err = d.handshakes.Share(ctx, a.target.Tenant, a.target); err != nil {
		return nil, err
	}
	a.awaitsTurn.Store(false)
	done = sync.OnceFunc(done)
	time.AfterFunc(handshakeTurn, done)
	return done, nil
}

// dialTLSInTurn is for net/http, whose request may get another connection and end meanwhile.
func (d *dialer) dialTLSInTurn(ctx context.Context, network, address string) (net.Conn, error) {
	done, err := d.awaitTurn(ctx.Value(requestKey{}).(requestEnds).anyhow, ctx.Value(attemptKey{}).(*attempt))
	if err != nil {
		return nil, err
	}
	defer done()
	return d.dialTLS(ctx, network, address)
}
