package webhook

import (
	"context"
	"crypto/tls"
	"net"

	"github.com/fanlane/fanlane/internal/platform/turns"
)

// A TLS handshake takes as much processor time as dozens of requests. Thousands that began together
// would have every other goroutine wait for seconds, so tenants take turns to compute theirs.

// handshaking is the socket of a handshake. It holds a turn, except while it waits for the network.
type handshaking struct {
	net.Conn
	takeTurn func() (done func(), err error)
	endTurn  func() // nil while it has none
}

// handshake secures a socket that nothing else uses yet.
func handshake(ctx context.Context, line *turns.Line, socket *trackedConn, cfg *tls.Config) (net.Conn, error) {
	target := ctx.Value(attemptKey{}).(*attempt).target
	h := &handshaking{Conn: socket.Conn, takeTurn: func() (func(), error) { return line.Take(ctx, target.Tenant, target) }}
	if err := h.resume(); err != nil {
		return nil, err
	}
	socket.handshaking = h
	secured := tls.Client(socket, cfg)
	err := secured.HandshakeContext(ctx)
	h.pause()
	socket.handshaking = nil
	return secured, err
}

func (h *handshaking) resume() (err error) {
	h.endTurn, err = h.takeTurn()
	return err
}

// pause is also called before a write. That may wait too, and a read or the end follows it.
func (h *handshaking) pause() {
	if h.endTurn != nil {
		h.endTurn()
		h.endTurn = nil
	}
}

// Read keeps the turn for what has arrived already, or each part of a reply would go to the back of the line.
func (h *handshaking) Read(p []byte) (int, error) {
	if h.endTurn != nil {
		if n, _ := readNow(h.Conn, p); n > 0 {
			return n, nil
		}
	}
	h.pause()
	n, err := h.Conn.Read(p)
	if err == nil {
		err = h.resume()
	}
	return n, err
}
