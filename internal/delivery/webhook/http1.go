package webhook

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
)

const (
	// maxInlineWriteBytes is the largest body that fits in the socket's buffer. A larger one is
	// written on another goroutine, because the receiver may respond without reading all of it.
	maxInlineWriteBytes = 4 << 10
	// writeResultTimeout is how long to wait for that goroutine's result once the
	// response has been read.
	writeResultTimeout = 50 * time.Millisecond
)

var (
	errInvalidHeader = errors.New("a header of the request has a character that is not allowed")
	errLongHeaders   = errors.New("the response's headers are too long")
)

// Connections borrow their buffers, which would be half the memory of an idle one.
var (
	readers = sync.Pool{New: func() any { return bufio.NewReader(nil) }}
	writers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}
)

// http1Conn is an HTTP/1.1 connection.
type http1Conn struct {
	net.Conn
	socket            *trackedConn
	origin            origin
	pool              *pool
	limit             io.LimitedReader
	openedAt, idledAt time.Time
	peerKeeps         time.Duration // how long it is safe to leave it idle
	closeSocket       func()
	written           chan error
	unsolicited       [1]byte
}

func newHTTP1Conn(c net.Conn, to origin, idle *pool) *http1Conn {
	hc := &http1Conn{Conn: c, socket: unwrapTLS(c), origin: to, pool: idle, written: make(chan error, 1)}
	hc.limit.R, hc.openedAt, hc.closeSocket = c, time.Now(), func() { hc.socket.Close() }
	return hc
}

// post makes a request, and then returns the connection to the pool or closes it.
func (hc *http1Conn) post(a *attempt) (response, error) {
	_ = hc.socket.SetDeadline(a.deadline) // on a closed socket the write fails too
	stopCancelWatch := context.AfterFunc(a.Context, hc.closeSocket)
	if len(a.body) <= maxInlineWriteBytes {
		hc.write(a)
	} else {
		go hc.write(a)
	}
	in := readers.Get().(*bufio.Reader)
	in.Reset(&hc.limit)
	r, reusable, err := hc.read(a, in)
	reusable = reusable && in.Buffered() == 0
	in.Reset(nil)
	readers.Put(in)
	if stopCancelWatch() && reusable && hc.wroteAll() {
		hc.peerKeeps = safeIdleTime(r.headers.get("Keep-Alive"))
		hc.pool.put(hc)
	} else {
		hc.socket.Close()
	}
	return r, err
}

// safeIdleTime is a second less than the timeout that a Keep-Alive header announces, if it does.
func safeIdleTime(keepAlive string) time.Duration {
	_, timeout, announced := strings.Cut(keepAlive, "timeout=")
	if !announced {
		return math.MaxInt64
	}
	timeout, _, _ = strings.Cut(timeout, ",")
	seconds, _ := strconv.ParseUint(strings.TrimSpace(timeout), 10, 16)
	return time.Duration(seconds)*time.Second - time.Second
}

func (hc *http1Conn) write(a *attempt) {
	out := writers.Get().(*bufio.Writer)
	out.Reset(hc.Conn)
	err := writeRequest(out, a)
	out.Reset(nil)
	writers.Put(out)
	if err != nil {
		hc.socket.Close() // or the reader would wait for an answer
	}
	hc.written <- err
}

// writeRequest does in a fifth of the time what http.Request.Write would for a POST of known
// length. The URL needs no check, because egress has made it plain ASCII.
func writeRequest(out *bufio.Writer, a *attempt) error {
	head := append(append(append(out.AvailableBuffer(), "POST "...), a.url.requestURI...), " HTTP/1.1\r\nHost: "...)
	head = strconv.AppendInt(append(append(head, a.url.origin.host...), "\r\nContent-Length: "...), int64(len(a.body)), 10)
	for _, h := range a.headers {
		if !httpguts.ValidHeaderFieldName(h.Name) || !httpguts.ValidHeaderFieldValue(h.Value) {
			return errInvalidHeader
		}
		if h.Value != "" || h.Name != "User-Agent" {
			head = append(append(append(append(head, "\r\n"...), h.Name...), ": "...), h.Value...)
		}
	}
	_, _ = out.Write(append(head, "\r\n\r\n"...)) // Flush repeats an error
	_, _ = out.Write(a.body)
	return out.Flush()
}

// read also reports whether the connection can take another request.
func (hc *http1Conn) read(a *attempt, in *bufio.Reader) (r response, reusable bool, err error) {
	hc.limit.N = maxResponseHeaderBytes
	if _, err := in.Peek(1); err != nil {
		return r, false, err
	}
	arrived, _ := in.Peek(in.Buffered())
	if r, plain := parsePlain(arrived); plain {
		_, _ = in.Discard(len(arrived))
		return r, true, nil
	}
	resp, err := hc.readHeaders(in)
	if err != nil {
		return r, false, err
	}
	r, whole := a.read(resp, func(left time.Duration) { _ = hc.socket.SetDeadline(time.Now().Add(left)) })
	if whole { // closing an unfinished body would read it to its end
		resp.Body.Close()
	}
	return r, whole && !resp.Close && r.status >= http.StatusOK, nil
}

// readHeaders skips 1xx responses. Their bytes count towards the header size limit.
func (hc *http1Conn) readHeaders(in *bufio.Reader) (*http.Response, error) {
	for {
		resp, err := http.ReadResponse(in, nil)
		switch {
		case err != nil && hc.limit.N == 0:
			return nil, errLongHeaders
		case err != nil:
			return nil, err
		case resp.StatusCode/100 != 1 || resp.StatusCode == http.StatusSwitchingProtocols:
			hc.limit.N = math.MaxInt64
			return resp, nil
		}
	}
}

// idleAndOpen reports whether the peer has neither closed the connection nor sent
// unsolicited bytes, such as a 408 that would be read as the next response.
func (hc *http1Conn) idleAndOpen() bool {
	hc.socket.nonblocking = true
	_, err := hc.Read(hc.unsolicited[:])
	hc.socket.nonblocking = false
	return errors.Is(err, os.ErrDeadlineExceeded)
}

func (hc *http1Conn) wroteAll() bool {
	if len(hc.written) > 0 {
		return <-hc.written == nil
	}
	select {
	case err := <-hc.written:
		return err == nil
	case <-time.After(writeResultTimeout):
		return false
	}
}
