package webhook

import (
	"crypto/tls"
	"errors"
	"io"
	"math"
	"net"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
)

// trackedConn is a socket that counts its bytes, so that it can tell after a
// failure whether a request reached the receiver. net/http cannot tell, so it
// never retries a POST that it has written.
type trackedConn struct {
	net.Conn
	reads        atomic.Int64 // begun; it stands still while the peer is silent
	closed       atomic.Bool
	written      atomic.Int64
	acknowledged atomic.Int64 // bytes the peer had acknowledged when last measured; MaxInt64 if never
	// A socket is claimed by its first request, or else to be abandoned with the request that dialled it.
	claimed, abandoned atomic.Bool
	// nonblocking makes a read time out at once if nothing has arrived. Writes time
	// out too, because TLS can write during a read.
	nonblocking bool
	track       func(socket *trackedConn, open bool) // may be nil
}

func newTrackedConn(socket net.Conn) *trackedConn {
	c := &trackedConn{Conn: socket}
	c.acknowledged.Store(math.MaxInt64)
	return c
}

// unwrapTLS returns the trackedConn beneath any layers of TLS.
func unwrapTLS(c net.Conn) *trackedConn {
	for {
		secured, ok := c.(*tls.Conn)
		if !ok {
			found, _ := c.(*trackedConn)
			return found
		}
		c = secured.NetConn()
	}
}

func (c *trackedConn) Read(p []byte) (int, error) {
	if c.nonblocking {
		return readNow(c.Conn, p)
	}
	c.reads.Add(1)
	return c.Conn.Read(p)
}

// Write reports success when the peer has closed the connection, and the next read
// reports the close. A receiver may respond and close before it has read the body,
// and net/http would return the failed write instead of that response.
func (c *trackedConn) Write(p []byte) (int, error) {
	if c.nonblocking {
		return 0, os.ErrDeadlineExceeded
	}
	c.written.Add(int64(len(p))) // in advance, so that a write in progress counts
	n, err := c.Conn.Write(p)
	if err == nil {
		return n, nil
	}
	c.written.Add(int64(n - len(p)))
	if errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET) {
		return len(p), nil
	}
	return n, err
}

func (c *trackedConn) Close() error {
	if !c.closed.Swap(true) && c.track != nil {
		c.track(c, false)
	}
	c.updateAcknowledged()
	return c.Conn.Close()
}

func (c *trackedConn) updateAcknowledged() {
	if n, ok := bytesAcknowledged(c.Conn); ok {
		c.acknowledged.Store(n)
	}
}

// closedBefore reports whether err came from a peer that closed the connection
// before it got any byte past offset. Such a request is safe to retry.
func (c *trackedConn) closedBefore(offset int64, err error) bool {
	if c.written.Load() == offset || strings.Contains(err.Error(), "server closed idle connection") {
		return true
	}
	// Only an orderly close says how much the peer had received. A reset does not.
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return false
	}
	c.updateAcknowledged()
	return c.acknowledged.Load() <= offset
}
