package webhook

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

func (f *fixture) countDials() *atomic.Int64 {
	dials, dial := new(atomic.Int64), f.dial
	f.dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		dials.Add(1)
		return dial(ctx, network, address)
	}
	return dials
}

func TestOneConnectionServesEveryKindOfExchange(t *testing.T) {
	eachProtocol(t, func(f *fixture, protocol string) {
		var reply atomic.Pointer[string]
		f.serve(protocol, func(w http.ResponseWriter, r *http.Request) {
			drain(r.Body)
			fmt.Fprint(w, *reply.Load()) // in chunks, from a few KiB on
		})
		dials := f.countDials()
		for _, size := range []int{0, 2, MaxResponseBytes, MaxResponseBytes + 1, 20_000} {
			reply.Store(new(strings.Repeat("a", size)))
			for _, f.event.Body = range [][]byte{nil, make([]byte, maxInlineWriteBytes), make([]byte, 100<<10)} {
				if got := f.expect(200, "").Response; len(got) != min(size, MaxResponseBytes) {
					f.Errorf("kept %d bytes of %d", len(got), size)
				}
			}
		}
		want := int64(1)
		if protocol == "h2" {
			want = 2 // the largest body is too large for the connection that endpoints share
		}
		if dials.Load() != want {
			f.Errorf("dialled %d times", dials.Load())
		}
	})
}

func TestUnsolicitedResponseIsNotUsedForTheNextRequest(t *testing.T) {
	t.Parallel()
	const answer, unsolicited = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"
	for _, protocol := range []string{"http", "https"} {
		for _, together := range []bool{true, false} {
			f := newFixture(t)
			answered, written := make(chan bool, 1), make(chan bool)
			f.serve(protocol, func(w http.ResponseWriter, r *http.Request) {
				drain(r.Body)
				c, _, err := http.NewResponseController(w).Hijack()
				if err != nil {
					t.Error(err)
					return
				}
				defer c.Close()
				if together {
					fmt.Fprint(c, answer+unsolicited)
					<-answered
				} else {
					fmt.Fprint(c, answer)
					<-answered
					fmt.Fprint(c, unsolicited)
				}
				written <- true
				drain(c)
			})
			for range 10 {
				f.expect(503, event.HTTPStatus)
				answered <- true
				<-written
			}
		}
	}
}

func TestAnswerWhileTheBodyIsLeftUnread(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.event.Body, f.target.Timeout = bytes.Repeat([]byte("a"), 32<<20), time.Hour // more than sockets hold
	f.serveRaw(func(c net.Conn) {
		_, _ = io.CopyN(io.Discard, c, 100)
		fmt.Fprint(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
		<-t.Context().Done()
	})
	f.expect(413, event.HTTPStatus)
	f.expect(413, event.HTTPStatus)
}

func TestIdleConnectionIsClosed(t *testing.T) {
	t.Parallel()
	for header, linger := range map[string]time.Duration{"": 100 * time.Millisecond, "Keep-Alive: timeout=1, max=100\r\n": time.Hour} {
		f := newFixture(t)
		f.limits.idle, f.limits.linger = 50*time.Millisecond, linger
		hungUp := make(chan bool)
		f.serveRaw(func(c net.Conn) {
			readRequest(c)
			fmt.Fprint(c, "HTTP/1.1 204 OK\r\n"+header+"\r\n")
			drain(c)
			hungUp <- true
		})
		for range 2 { // the sweep starts again after the pool was empty
			f.expect(204, "")
			<-hungUp
		}
	}
}

func TestOneConnectionLingersAfterABurst(t *testing.T) {
	t.Parallel()
	const burst = 5
	f := newFixture(t)
	f.limits.idle, f.limits.linger = 50*time.Millisecond, time.Hour
	var arrived, senders sync.WaitGroup
	arrived.Add(burst)
	hungUp := make(chan bool, burst)
	f.serveRaw(func(c net.Conn) {
		readRequest(c)
		arrived.Done()
		arrived.Wait()
		for more := true; more; more = readRequest(c) {
			fmt.Fprint(c, "HTTP/1.1 204 OK\r\n\r\n")
		}
		hungUp <- true
	})
	dials := f.countDials()
	f.open()
	for range burst {
		senders.Go(func() { f.expect(204, "") })
	}
	senders.Wait()
	for range burst - 1 {
		<-hungUp
	}
	if f.expect(204, ""); dials.Load() != burst {
		t.Errorf("a burst of %d and a later request made %d connections", burst, dials.Load())
	}
}

func TestOriginsShareNoConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.record("https")
	f.expect(200, "")
	f.request.URL = strings.Replace(f.request.URL, "127.0.0.1", "example.org", 1)
	f.expect(0, event.TLSError)
}

func TestCancelledAttemptIsNotSentOnAnIdleConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests := f.record("http")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 10 {
		f.expect(200, "")
		if _, err := f.send(cancelled, &f.target, &f.request); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
	}
	if len(requests) != 10 {
		t.Errorf("%d requests arrived, want 10", len(requests))
	}
}

func TestNonblockingConnectionNeverWaitsToWrite(t *testing.T) {
	t.Parallel()
	unread, _ := net.Pipe()
	c := newTrackedConn(unread)
	c.nonblocking = true
	if _, err := c.Write([]byte("a reply to a key update")); !errors.Is(err, os.ErrDeadlineExceeded) || c.written.Load() != 0 {
		t.Errorf("got %v, with %d bytes counted", err, c.written.Load())
	}
}

func TestFullPoolMakesRoomForTheNewestConnection(t *testing.T) {
	t.Parallel()
	idle := pool{limit: 100, limits: defaultLimits}
	var newest *http1Conn
	var peers []net.Conn
	for i := range idle.limit + 1 {
		ours, theirs := net.Pipe()
		newest, peers = newHTTP1Conn(newTrackedConn(ours), origin{"http", fmt.Sprint(i)}, &idle), append(peers, theirs)
		idle.put(newest)
	}
	closed := 0
	for _, peer := range peers {
		if peer.SetDeadline(time.Time{}) != nil {
			closed++
		}
	}
	if kept := idle.pop(newest.origin) == newest; !kept || closed == 0 {
		t.Errorf("the newest is kept: %v; %d others are closed", kept, closed)
	}
}

func TestARequestIsWrittenAsNetHTTPWouldWriteIt(t *testing.T) {
	t.Parallel()
	client := newFixture(t).open()
	read := func(write func(*bufio.Writer, *attempt) error, rawURL string, header headers) (string, error) {
		parsed, err := client.parseURL(rawURL)
		if err != nil {
			t.Fatal(err)
		}
		var wire bytes.Buffer
		out := bufio.NewWriter(&wire)
		if err := write(out, &attempt{url: parsed, headers: header, body: bytes.Repeat([]byte("b"), 9000)}); err != nil || out.Flush() != nil {
			return wire.String(), err
		}
		lines := strings.Split(wire.String(), "\r\n")
		slices.Sort(lines[1 : len(lines)-2])
		return strings.Join(lines, "\n"), nil
	}
	standard := func(out *bufio.Writer, a *attempt) error {
		return (&http.Request{
			Method: http.MethodPost, URL: a.url.url, Host: a.url.url.Host, Header: a.headers.asMap(),
			ContentLength: int64(len(a.body)), Body: io.NopCloser(bytes.NewReader(a.body)),
		}).Write(out)
	}
	for _, rawURL := range []string{"https://example.com", "https://bücher.example:8443/a|b/é?q=ü&r", "http://[::1]//double?", "https://example.com/%2F"} {
		for _, header := range []headers{ownHeaders(), {{"User-Agent", ""}, {"X-Empty", ""}, {"x-lower", "é\ta"}, {"X-Long", strings.Repeat("v", 8000)}}} {
			got, err := read(writeRequest, rawURL, header)
			if want, _ := read(standard, rawURL, header); got != want || err != nil {
				t.Errorf("%s: wrote %.300q with error %v, want %.300q", rawURL, got, err, want)
			}
		}
	}
	for _, header := range []headers{{{"X-A", "1\r\nX-B: 2"}}, {{"X A", "1"}}} {
		if written, err := read(writeRequest, "https://example.com", header); written != "" || !errors.Is(err, errInvalidHeader) {
			t.Errorf("for %q, wrote %q with error %v", header, written, err)
		}
	}
}
