package webhook

import (
	"bufio"
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/secret/keyring"
)

// Each secret's bytes are also its seed, as in the signature vectors.
const (
	oldBytes = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
	newBytes = "ZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7fH1+f4CBgoM="
)

var errStoreDown = errors.New("the store is down")

type memoryStore map[string]string

func (m memoryStore) Get(_ context.Context, id string) ([]byte, error) {
	if value, ok := m[id]; ok {
		return []byte(value), nil
	}
	return nil, errStoreDown
}

func (m memoryStore) ForgetRemoved(_ context.Context, held []string) (map[string]bool, error) {
	removed := map[string]bool{}
	for _, id := range held {
		removed[id] = m[id] == ""
	}
	return removed, nil
}

type resolverFunc func(host string) ([]netip.Addr, error)

func (f resolverFunc) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	return f(host)
}

func addrs(texts ...string) (list []netip.Addr) {
	for _, text := range texts {
		list = append(list, netip.MustParseAddr(text))
	}
	return list
}

// fixture is a Client whose every name resolves to 127.0.0.1, the only address
// that it can dial. Tests change its fields before the first send.
type fixture struct {
	testing.TB
	egress  config.Egress
	store   memoryStore
	resolve resolverFunc
	dial    dialFunc
	limits  connLimits
	prepare func(*httptest.Server) // called before a receiver starts
	target  Target
	request send.Request
	event   *event.Event // the request's
	client  *Client
}

func newFixture(t testing.TB) *fixture {
	const material = `{"version":1,"secret":"whsec_%[1]s","seed":"%[1]s"}`
	ev := &event.Event{ID: "evt_1", Type: "invoice.paid", Body: []byte(`{"z":1, "a":1.10, "t":"R&D <b> é 😀"}`)}
	return &fixture{
		TB:      t,
		limits:  defaultLimits,
		egress:  config.Egress{AllowHTTP: true, AllowCIDRs: []string{"127.0.0.0/8", "::1/128"}},
		store:   memoryStore{"old": fmt.Sprintf(material, oldBytes), "new": fmt.Sprintf(material, newBytes)},
		resolve: func(string) ([]netip.Addr, error) { return addrs("127.0.0.1"), nil },
		dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			if host, _, _ := net.SplitHostPort(address); host != "127.0.0.1" {
				t.Errorf("%s would have been dialled", address)
				return nil, errors.New("not dialled")
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		},
		target:  Target{Keys: []keyring.Key{{SecretID: "new", Standard: true}}, Timeout: time.Minute},
		request: *send.NewRequest("", ev, "dlv_1", "", 1), event: ev,
	}
}

func (f *fixture) open() *Client {
	f.Helper()
	if f.client == nil {
		var err error
		if f.client, err = newClient(f.egress, f.store, SocketsFor(1<<20, 1<<30), f.limits, f.resolve, f.dial); err != nil {
			f.Fatal(err)
		}
		f.Cleanup(f.client.Close)
	}
	return f.client
}

// send returns an error if the attempt was not counted.
func (f *fixture) send(ctx context.Context, t *Target, r *send.Request) (send.Result, error) {
	result := f.open().Send(ctx, t, r)
	if result.Answer == send.OwnFault {
		return result, result.Cause
	}
	return result, nil
}

// expect sends once, and checks the outcome.
func (f *fixture) expect(status int, failure event.Failure) send.Result {
	f.Helper()
	result, err := f.send(f.Context(), &f.target, &f.request)
	if err != nil || result.StatusCode != status || result.Failure != failure {
		f.Errorf("got %d %q (%v, %v), want %d %q", result.StatusCode, result.Failure, result.Cause, err, status, failure)
	}
	return result
}

// serve points the fixture at a new receiver, which speaks "http", "https" or "h2".
func (f *fixture) serve(protocol string, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.EnableHTTP2 = protocol == "h2"
	if f.prepare != nil {
		f.prepare(server)
	}
	if protocol == "http" {
		server.Start()
	} else {
		server.StartTLS()
		f.egress.CAFile = filepath.Join(f.TempDir(), "ca.pem")
		certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
		if err := os.WriteFile(f.egress.CAFile, append([]byte("\ufeff"), certificate...), 0o600); err != nil {
			f.Fatal(err)
		}
	}
	f.Cleanup(server.Close)
	f.request.URL = server.URL + "/hook"
	return server
}

// record starts a receiver that answers 200, and returns the requests that it gets.
func (f *fixture) record(protocol string) <-chan *http.Request {
	requests := make(chan *http.Request, 16)
	f.serve(protocol, func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); string(body) != string(f.event.Body) {
			f.Errorf("the body arrived as %q", body)
		}
		requests <- r
	})
	return requests
}

// serveRaw points the fixture at a raw TCP server. It closes each connection once
// handle returns.
func (f *fixture) serveRaw(handle func(net.Conn)) {
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { ln.Close() })
	go func() {
		for {
			c, err := ln.Accept()
			if err != nil {
				return
			}
			go func() {
				defer c.Close()
				handle(c)
			}()
		}
	}()
	f.request.URL = "http://" + ln.Addr().String() + "/hook"
}

// readRequest reports whether there was one.
func readRequest(c net.Conn) bool {
	req, err := http.ReadRequest(bufio.NewReader(c))
	if err == nil {
		drain(req.Body)
	}
	return err == nil
}

func drain(r io.Reader) { _, _ = io.Copy(io.Discard, r) }

func eachProtocol(t *testing.T, test func(f *fixture, protocol string)) {
	t.Parallel()
	for _, protocol := range []string{"http", "https", "h2"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			test(newFixture(t), protocol)
		})
	}
}
