package webhook

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestBodiesLeftUnreadHoldUpNoOtherEndpointOfTheOrigin(t *testing.T) {
	t.Parallel()
	for _, size := range []int{1 << 10, 200 << 10} {
		eachPath(t, func(t *testing.T, f *fixture, reach func(string)) {
			const hanging = 100
			var arrived atomic.Int64
			f.prepare = func(s *httptest.Server) { s.Config.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerConnection: 64 << 10} }
			server := f.serve("h2", func(_ http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/hangs" {
					arrived.Add(1)
					<-r.Context().Done()
				}
				drain(r.Body)
			})
			f.prepare = nil
			reach(server.Listener.Addr().String())
			f.event.Body = bytes.Repeat([]byte("1"), size)
			f.open()

			ctx, cancel := context.WithCancel(t.Context())
			var requests sync.WaitGroup
			defer requests.Wait()
			defer cancel()
			neighbour, request := f.target, f.request
			neighbour.Timeout, request.URL = time.Hour, server.URL+"/hangs"
			for n := range int64(hanging) {
				requests.Go(func() { f.client.Send(ctx, &neighbour, &request) })
				testbed.Eventually(t, "a request that hangs", func() bool { return arrived.Load() > n })
			}
			f.expect(200, "")
		})
	}
}

func TestEndpointsWithSmallBodiesShareAConnection(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	dials := f.countDials()
	f.serve("h2", func(_ http.ResponseWriter, r *http.Request) { drain(r.Body) })
	f.event.Body = bytes.Repeat([]byte("1"), 20<<10)
	for range 5 {
		if result := f.open().Send(t.Context(), new(f.target), &f.request); result.Answer != send.Accepted {
			t.Fatalf("got %+v", result)
		}
	}
	if dials.Load() != 1 {
		t.Errorf("%d connections were opened", dials.Load())
	}
}

func TestATunnelThatIsNeverOpenedEndsWithItsAttempt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	closed := make(chan time.Time, 1)
	f.serveRaw(func(c net.Conn) {
		drain(c)
		closed <- time.Now()
	})
	f.request.URL, f.egress.Proxy = "https://example.com/", config.Secret(f.request.URL)
	f.target.Timeout = time.Second
	f.expect(0, event.Timeout)
	// net/http by itself would wait for a minute.
	if ended := time.Now(); (<-closed).Sub(ended) > 30*time.Second {
		t.Error("the socket outlasted its attempt")
	}
}

func TestACutOffEndsTheHandshakeWithAnHTTP2Origin(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	ctx, cutOff := context.WithCancel(t.Context())
	var closed atomic.Bool
	f.serveRaw(func(c net.Conn) {
		cutOff()
		drain(c)
		closed.Store(true)
	})
	f.request.URL, f.target.Timeout = "https"+f.request.URL[len("http"):], time.Hour
	url, err := f.open().parseURL(f.request.URL)
	if err != nil {
		t.Fatal(err)
	}
	f.client.transport.foundHTTP2(url.origin)
	if result := f.client.Send(ctx, &f.target, &f.request); result.Fault != send.CutOff {
		t.Errorf("got %+v", result)
	}
	testbed.Eventually(t, "the socket to close", closed.Load)
}
