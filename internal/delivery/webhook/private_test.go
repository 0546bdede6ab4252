package webhook

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/signin"
)

// certified is a receiver that answers with its client's name. No egress setting trusts it.
type certified struct {
	ca           *signin.Identity
	tokens       signin.TokenServer
	address      string
	open, opened atomic.Int64
}

func (f *fixture) serveCertified(protocol string, clients tls.ClientAuthType) *certified {
	c := &certified{ca: signin.NewAuthority(f, "Private CA")}
	f.prepare = func(s *httptest.Server) {
		s.TLS = c.ca.Server(clients)
		s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				c.open.Add(1)
				c.opened.Add(1)
			case http.StateClosed:
				c.open.Add(-1)
			}
		}
	}
	c.address = f.serve(protocol, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			c.tokens.ServeHTTP(w, r)
			return
		}
		drain(r.Body)
		fmt.Fprint(w, signin.Client(r.TLS))
	}).Listener.Addr().String()
	f.prepare, f.egress.CAFile = nil, ""
	return c
}

func (f *fixture) certify(c *certified, name string) string {
	client := c.ca.Issue(name, time.Hour)
	return f.keep(name, credential.TLS{ClientCert: client.Cert, ClientKey: client.Key, CA: c.ca.Cert})
}

func (f *fixture) expectClient(secretID, name string) {
	f.Helper()
	f.target.TLSSecretID = secretID
	if got := string(f.expect(200, "").Response); got != name {
		f.Errorf("with the settings %q, the receiver saw %q and not %q", secretID, got, name)
	}
}

func eachPathAndProtocol(t *testing.T, test func(f *fixture, protocol string, reach func(string))) {
	t.Parallel()
	for _, protocol := range []string{"https", "h2"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			eachPath(t, func(_ *testing.T, f *fixture, reach func(string)) { test(f, protocol, reach) })
		})
	}
}

func TestNoEndpointGetsAnothersConnectionOrSession(t *testing.T) {
	eachPathAndProtocol(t, func(f *fixture, protocol string, reach func(string)) {
		c := f.serveCertified(protocol, tls.VerifyClientCertIfGiven)
		reach(c.address)
		f.egress.CAFile = f.TempDir() + "/ca.pem"
		if err := os.WriteFile(f.egress.CAFile, []byte(c.ca.Cert), 0o600); err != nil {
			f.Fatal(err)
		}
		alice, bob, trusting := f.certify(c, "alice"), f.certify(c, "bob"), f.keep("trusting", credential.TLS{CA: c.ca.Cert})
		for range 2 {
			f.expectClient(alice, "alice")
			f.expectClient("", "")
			f.expectClient(bob, "bob")
			f.expectClient(trusting, "")
		}
		// A new connection could resume a session.
		f.expectClient(alice, "alice")
		f.client.transport.closeIdle()
		f.expectClient("", "")
		f.expectClient(f.certify(c, "carol"), "carol")
	})
}

func TestAPrivateCAIsTrustedForItsEndpointAlone(t *testing.T) {
	eachPathAndProtocol(t, func(f *fixture, protocol string, reach func(string)) {
		c := f.serveCertified(protocol, tls.RequireAndVerifyClientCert)
		reach(c.address)
		client := c.ca.Issue("bob", time.Hour)
		f.target.AuthSecretID = f.oauth2("auth", "https://"+c.address+"/token")
		f.expectClient(f.certify(c, "alice"), "alice")
		f.target.AuthSecretID = ""
		for _, f.target.TLSSecretID = range []string{
			"", f.keep("no ca", credential.TLS{ClientCert: client.Cert, ClientKey: client.Key}), f.keep("no certificate", credential.TLS{CA: c.ca.Cert}),
		} {
			f.expect(0, event.TLSError)
		}
	})
}

func TestAProxyIsNotShownAnEndpointsCertificate(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c := f.serveCertified("h2", tls.RequireAndVerifyClientCert)
	f.prepare = func(s *httptest.Server) {
		s.TLS = &tls.Config{ClientAuth: tls.RequestClientCert, VerifyConnection: func(state tls.ConnectionState) error {
			if name := signin.Client(&state); name != "" {
				t.Errorf("the proxy saw %s", name)
			}
			return nil
		}}
	}
	f.serveProxy("https", c.address)
	f.expectClient(f.certify(c, "alice"), "alice")
}

func TestPrivatePoolsShareOneLimit(t *testing.T) {
	eachPathAndProtocol(t, func(f *fixture, protocol string, reach func(string)) {
		c := f.serveCertified(protocol, tls.RequireAndVerifyClientCert)
		reach(c.address)
		all := f.open().private
		all.limit = 3
		for i := range 12 {
			name := f.certify(c, strings.Repeat("x", i+1))
			f.expectClient(name, name)
			sockets := 0
			all.mu.Lock()
			for _, p := range all.pools {
				sockets += len(p.sockets)
			}
			all.mu.Unlock()
			if sockets > 3 {
				f.Fatalf("%d endpoints keep %d sockets", i+1, sockets)
			}
		}
		f.until("the receiver to see them closed", func() bool { return c.open.Load() <= 3 })
		f.expectAtOnce(20, 200)
	})
}

func TestTheEndpointWithMostIdleConnectionsGivesWay(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	c := f.serveCertified("https", tls.RequireAndVerifyClientCert)
	greedy, modest := f.certify(c, "greedy"), f.certify(c, "modest")
	all := f.open().private
	all.limit = 3
	f.expectClient(greedy, "greedy")
	via, release := all.acquire(greedy, nil)
	for range 2 {
		socket, err := via.usual.(*directTransport).dialer.dialPlain(t.Context(), "tcp", c.address)
		if err != nil {
			t.Fatal(err)
		}
		defer socket.Close()
	}
	release()
	f.expectClient(modest, "modest")
	all.mu.Lock()
	defer all.mu.Unlock()
	if kept := len(all.pools[greedy].sockets); kept > 0 || all.pools[modest].router == nil {
		t.Errorf("the greedy endpoint keeps %d sockets, and the modest one has the router %v", kept, all.pools[modest].router)
	}
}

func TestAPrivatePoolIsReusedAndThenGoesAway(t *testing.T) {
	eachPathAndProtocol(t, func(f *fixture, protocol string, reach func(string)) {
		c := f.serveCertified(protocol, tls.RequireAndVerifyClientCert)
		reach(c.address)
		f.limits.lifetime = 300 * time.Millisecond
		alice, requests := f.certify(c, "alice"), int64(0)
		f.until("a connection to be used again", func() bool {
			f.expectClient(alice, "alice")
			requests++
			return c.opened.Load() < requests
		})
		all := f.client.private
		f.until("the pool to go", func() bool {
			all.mu.Lock()
			defer all.mu.Unlock()
			return len(all.pools) == 0 && all.idle == 0 && c.open.Load() == 0
		})
		f.expectClient(alice, "alice")
	})
}

func TestTheIdlePoolsFitInHalfOfTheFiles(t *testing.T) {
	t.Parallel()
	for _, files := range []int{0, 140, 256, 1024, 65536, 1 << 20} {
		if s := SocketsFor(files, 1<<40); s.Idle.Direct+s.Idle.Standard+s.Private > s.InFlight {
			t.Errorf("%d files: %+v", files, s)
		}
	}
}

func TestTheIdlePoolsGrowWithTheMemory(t *testing.T) {
	t.Parallel()
	for _, times := range []int{1, 8} {
		s := SocketsFor(1<<20, int64(times)*256<<20)
		if s.Idle != (IdleSockets{Direct: times * 2048, Standard: times * 1024}) || s.Private != times*1024 {
			t.Errorf("%d times the default memory: %+v", times, s)
		}
	}
}
