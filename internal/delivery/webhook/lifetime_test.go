package webhook

import (
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// eachPath runs a test without a proxy and through one. The test calls reach once
// the fixture points at its receiver.
func eachPath(t *testing.T, test func(t *testing.T, f *fixture, reach func(receiver string))) {
	for _, path := range []string{"direct", "proxy"} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			test(t, f, func(receiver string) {
				if path == "proxy" {
					asked := f.serveProxy("http", receiver)
					go func() {
						for {
							select {
							case <-asked:
							case <-t.Context().Done():
								return
							}
						}
					}()
				}
			})
		})
	}
}

// Connections are told apart by their dials, which are also what looks the name up.
func TestBusyConnectionIsReplacedAndNoRequestIsCutOff(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{"http", "https", "h2"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			eachPath(t, func(t *testing.T, f *fixture, reach func(string)) {
				f.limits.lifetime = 50 * time.Millisecond
				var received atomic.Int64
				begun, finish := make(chan bool), make(chan bool)
				server := f.serve(protocol, func(_ http.ResponseWriter, r *http.Request) {
					drain(r.Body)
					if received.Add(1) == 1 {
						close(begun)
						<-finish
					}
				})
				reach(server.Listener.Addr().String())
				dials := f.countDials()
				f.open()
				var slow sync.WaitGroup
				slow.Go(func() { f.expect(200, "") })
				passedOn := protocol != "http" || f.egress.Proxy == "" // or the proxy answers by itself
				if passedOn {
					<-begun
				}
				sent := int64(1)
				testbed.Eventually(t, "new connections", func() bool {
					f.expect(200, "")
					sent++
					return dials.Load() > 6
				})
				close(finish)
				slow.Wait()
				if got := received.Load(); passedOn && got != sent {
					t.Errorf("%d sends made %d requests", sent, got)
				}
			})
		})
	}
}

// mutedListener's first connection stops answering while muted is locked, as one
// does whose server is blocked, or whose packets a firewall has begun to drop.
type mutedListener struct {
	net.Listener
	muted    *sync.RWMutex
	accepted atomic.Bool
}

type mutedConn struct {
	net.Conn
	muted *sync.RWMutex
}

func (l *mutedListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if err == nil && !l.accepted.Swap(true) {
		c = mutedConn{c, l.muted}
	}
	return c, err
}

func (c mutedConn) Write(p []byte) (int, error) {
	c.muted.RLock()
	defer c.muted.RUnlock()
	return c.Conn.Write(p)
}

func TestSilentHTTP2ConnectionKeepsItsRequestsAndGetsNoMore(t *testing.T) {
	t.Parallel()
	eachPath(t, func(t *testing.T, f *fixture, reach func(string)) {
		f.limits.ping, f.limits.silence = 100*time.Millisecond, 400*time.Millisecond
		var muted sync.RWMutex
		var received atomic.Int64
		f.prepare = func(s *httptest.Server) { s.Listener = &mutedListener{Listener: s.Listener, muted: &muted} }
		server := f.serve("h2", func(http.ResponseWriter, *http.Request) {
			if received.Add(1) == 1 {
				muted.Lock()
			}
		})
		f.prepare = nil
		reach(server.Listener.Addr().String())
		f.open()

		var blocked sync.WaitGroup
		blocked.Go(func() { f.expect(200, "") })
		testbed.Eventually(t, "the first request", func() bool { return received.Load() == 1 })
		hasty := f.target
		hasty.Timeout = time.Second
		testbed.Eventually(t, "a new connection", func() bool {
			result, _ := f.send(t.Context(), &hasty, &f.request)
			if result.Failure != "" && result.Failure != event.Timeout {
				t.Errorf("got %s: %v", result.Failure, result.Cause)
			}
			return result.StatusCode == http.StatusOK
		})
		muted.Unlock()
		blocked.Wait()
	})
}

func TestIdleHTTP2ConnectionsHaveALimit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.limits.linger = time.Hour
	var open atomic.Int64
	f.prepare = func(s *httptest.Server) {
		s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			open.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateClosed: -1}[state])
		}
	}
	for range 8 {
		f.serve("h2", func(_ http.ResponseWriter, r *http.Request) { drain(r.Body) })
		f.open().transport.maxIdle = 3
		f.expect(200, "")
	}
	testbed.Eventually(t, "the receivers to see them closed", func() bool { return open.Load() <= 3 })
}
