package webhook

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/pkg/internal/event"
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
			for _, f.message.Body = range [][]byte{nil, make([]byte, inlineBytes), make([]byte, 100<<10)} {
				if got := f.expect(200, "").Response; len(got) != min(size, MaxResponseBytes) {
					f.Errorf("kept %d bytes of %d", len(got), size)
				}
			}
		}
		if dials.Load() != 1 {
			f.Errorf("dialled %d times", dials.Load())
		}
	})
}

func TestUnaskedResponseIsNotTheNextAnswer(t *testing.T) {
	t.Parallel()
	const answer, unasked = "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"
	for _, protocol := range []string{"http", "https"} {
		for _, together := range []bool{true, false} {
			f := newFixture(t)
			answered, said := make(chan bool, 1), make(chan bool)
			f.serve(protocol, func(w http.ResponseWriter, r *http.Request) {
				drain(r.Body)
				c, _, err := http.NewResponseController(w).Hijack()
				if err != nil {
					t.Error(err)
					return
				}
				defer c.Close()
				if together {
					fmt.Fprint(c, answer+unasked)
					<-answered
				} else {
					fmt.Fprint(c, answer)
					<-answered
					fmt.Fprint(c, unasked)
				}
				said <- true
				drain(c)
			})
			for range 10 {
				f.expect(503, event.HTTPStatus)
				answered <- true
				<-said
			}
		}
	}
}

func TestAnswerWhileTheBodyIsLeftUnread(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.message.Body, f.target.Timeout = bytes.Repeat([]byte("a"), 32<<20), time.Hour // more than sockets hold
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
	f := newFixture(t)
	hungUp := make(chan bool)
	f.serveRaw(func(c net.Conn) {
		readRequest(c)
		fmt.Fprint(c, "HTTP/1.1 204 OK\r\n\r\n")
		drain(c)
		hungUp <- true
	})
	for range 2 { // the sweep starts again after the pool was empty
		f.expect(204, "")
		<-hungUp
	}
}

func TestOriginsShareNoConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.record("https")
	f.expect(200, "")
	f.target.URL = strings.Replace(f.target.URL, "127.0.0.1", "example.org", 1)
	f.expect(0, event.TLSError)
}
