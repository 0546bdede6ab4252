package e2e

import (
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"sync"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/signin"
)

// clientName is the header in which a fixtureProxy notes the name in a request's client certificate.
const clientName = "Client-Name"

// fixtureProxy answers for every receiver of a fixture, and for its token server.
type fixtureProxy struct {
	url    string
	secure *httptest.Server // where every tunnel leads
	tokens signin.TokenServer

	mu          sync.Mutex
	status      int
	certificate tls.Certificate
	seen        map[string][]rig.Request
}

func startProxy(t *testing.T, status int) *fixtureProxy {
	p := &fixtureProxy{status: status, seen: map[string][]rig.Request{}}
	p.secure = httptest.NewUnstartedServer(p)
	p.secure.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		return &tls.Config{Certificates: []tls.Certificate{p.certificate}, ClientAuth: tls.RequireAnyClientCert}, nil
	}}
	p.secure.StartTLS()
	t.Cleanup(p.secure.Close)
	server := httptest.NewServer(p)
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// settings also keep a fixture from expiring, however old it gets.
func (p *fixtureProxy) settings() []string {
	return []string{
		"egress.proxy=" + p.url, "secrets.master_key=the master key of the fixtures", "api.admin_token=" + fixtureAdminToken,
		"log.retention=36500d", "dlq.retention=36500d", "audit.retention=36500d", "hold.max_age=36500d",
	}
}

func (p *fixtureProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect:
		p.tunnel(w, r)
	case r.URL.Path == "/token":
		p.tokens.ServeHTTP(w, r)
	default:
		p.receive(w, r)
	}
}

func (p *fixtureProxy) tunnel(w http.ResponseWriter, r *http.Request) {
	receiver, err := new(net.Dialer).DialContext(r.Context(), "tcp", p.secure.Listener.Addr().String())
	if err != nil {
		panic(err)
	}
	defer receiver.Close()
	sender, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(err)
	}
	defer sender.Close()
	_, _ = io.WriteString(sender, "HTTP/1.1 200 OK\r\n\r\n")
	go func() { _, _ = io.Copy(sender, receiver) }()
	_, _ = io.Copy(receiver, sender)
}

func (p *fixtureProxy) receive(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	req := rig.NewRequest(r.Header.Clone(), body)
	req.Header.Set(clientName, signin.Client(r.TLS))
	p.mu.Lock()
	defer p.mu.Unlock()
	name := path.Base(r.URL.Path)
	p.seen[name] = append(p.seen[name], req)
	w.WriteHeader(p.status)
	_, _ = io.WriteString(w, http.StatusText(p.status))
}

// answer changes the status of later responses.
func (p *fixtureProxy) answer(status int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = status
}

// present sets the certificate of the receivers that are reached over TLS.
func (p *fixtureProxy) present(t *testing.T, cert, key string) {
	pair, err := tls.X509KeyPair([]byte(cert), []byte(key))
	rig.Must(t, err)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.certificate = pair
}

func (p *fixtureProxy) requests(name string) []rig.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.seen[name])
}
