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

// http1Conn is an HTTP/1.1 connection, with the state of the request in progress.
type http1Conn struct {
	net.Conn
	socket            *trackedConn
	origin            origin
	pool              *pool
	limit             io.LimitedReader
	in                *bufio.Reader
	out               *bufio.Writer
	openedAt, idledAt time.Time
	peerKeeps         time.Duration // how long it is safe to leave it idle

	// These fields belong to the request in progress.
	written         chan error
	stopCancelWatch func() bool
	body            io.Reader
	keepAlive       bool
	complete        bool
}

func newHTTP1Conn(c net.Conn, to origin, idle *pool) *http1Conn {
	hc := &http1Conn{Conn: c, socket: unwrapTLS(c), origin: to, pool: idle, out: bufio.NewWriter(c), written: make(chan error, 1)}
	hc.limit.R, hc.openedAt = c, time.Now()
	hc.in = bufio.NewReader(&hc.limit)
	return hc
}

// roundTrip sends a request. Closing the response's body releases the connection.
func (hc *http1Conn) roundTrip(req *http.Request) (*http.Response, error) {
	hc.stopCancelWatch = context.AfterFunc(req.Context(), func() { hc.socket.Close() })
	if req.ContentLength <= maxInlineWriteBytes {
		hc.write(req)
	} else {
		go hc.write(req)
	}
	resp, err := hc.readHeaders(req)
	if err != nil {
		hc.stopCancelWatch()
		hc.socket.Close()
		return nil, err
	}
	hc.body, hc.complete = resp.Body, resp.Body == http.NoBody
	hc.peerKeeps = safeIdleTime(resp.Header.Get("Keep-Alive"))
	hc.keepAlive = !resp.Close && resp.StatusCode >= http.StatusOK
	resp.Body = (*http1Body)(hc)
	return resp, nil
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

func (hc *http1Conn) write(req *http.Request) {
	err := writeRequest(hc.out, req)
	if err != nil {
		hc.socket.Close() // or the reader would wait for an answer
	}
	hc.written <- err
}

// writeRequest does in a fifth of the time what req.Write would for a POST of known
// length. The URL needs no check, because egress has made it plain ASCII.
func writeRequest(out *bufio.Writer, req *http.Request) error {
	head := append(append(append(out.AvailableBuffer(), "POST "...), req.URL.RequestURI()...), " HTTP/1.1\r\nHost: "...)
	head = strconv.AppendInt(append(append(head, req.Host...), "\r\nContent-Length: "...), req.ContentLength, 10)
	for name, values := range req.Header {
		for _, value := range values {
			if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
				return errInvalidHeader
			}
			if value != "" || name != "User-Agent" {
				head = append(append(append(append(head, "\r\n"...), name...), ": "...), value...)
			}
		}
	}
	_, _ = out.Write(append(head, "\r\n\r\n"...)) // Flush repeats an error
	_, _ = io.Copy(out, req.Body)
	return out.Flush()
}

// readHeaders skips 1xx responses. Their bytes count towards the header size limit.
func (hc *http1Conn) readHeaders(req *http.Request) (*http.Response, error) {
	hc.limit.N = maxResponseHeaderBytes
	for {
		resp, err := http.ReadResponse(hc.in, req)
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
	_, err := hc.in.Peek(1)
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

type http1Body http1Conn

func (b *http1Body) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	b.complete = errors.Is(err, io.EOF)
	return n, err
}

// Close returns the connection to the pool, or closes it. It leaves the underlying
// body open, because closing that would read it to its end.
func (b *http1Body) Close() error {
	hc := (*http1Conn)(b)
	if hc.stopCancelWatch() && hc.complete && hc.keepAlive && hc.wroteAll() {
		hc.pool.put(hc)
		return nil
	}
	return hc.socket.Close()
}
