package webhook

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/platform/turns"
)

const (
	maxResponseHeaderBytes = 64 << 10
	// neverClose outlasts any attempt, so that an unanswered ping cuts none off.
	neverClose = 24 * time.Hour
)

// connLimits says when a connection stops taking requests.
type connLimits struct {
	// lifetime makes a busy sender look its receiver's name up again.
	lifetime time.Duration
	// idle is under the five seconds after which Node and Apache close a connection, so that a
	// request seldom races with their close. One connection to each origin stays for linger, which
	// spares a quiet endpoint its handshakes, unless the receiver says that it will close sooner.
	idle, linger time.Duration
	// An HTTP/2 connection is pinged after ping without a frame, and given up after silence.
	// That is before the first retry of a request that has timed out under a built-in policy.
	ping, silence time.Duration
}

var defaultLimits = connLimits{
	lifetime: time.Minute, idle: 4 * time.Second, linger: 25 * time.Second, ping: 5 * time.Second, silence: 8 * time.Second,
}

// network is the way to receivers that the egress settings give.
type network struct {
	dialer dialer
	proxy  *url.URL // nil if there is none
	limits connLimits
}

func newNetwork(cfg config.Egress, limits connLimits, rules *egress.Rules, dial dialFunc) (*network, error) {
	roots, err := loadRoots(cfg.CAFile)
	if err != nil {
		return nil, fmt.Errorf("egress.ca_file: %w", err)
	}
	n := &network{limits: limits, dialer: dialer{rules: rules, dial: dial, spare: make(chan struct{}, spareSockets), tls: &tls.Config{
		RootCAs:            roots,
		MinVersion:         tls.VersionTLS12,
		ClientSessionCache: tls.NewLRUClientSessionCache(1024),
		// IIS and Apache renegotiate to ask for a client certificate, perhaps for each request.
		// crypto/tls refuses a server whose own certificate changes in between.
		Renegotiation: tls.RenegotiateFreelyAsClient,
	}}}
	n.dialer.handshakes = turns.NewLine(handshakesPerProcessor * runtime.GOMAXPROCS(0))
	if cfg.Proxy == "" {
		return n, nil
	}
	n.proxy, err = url.Parse(string(cfg.Proxy))
	if err != nil || n.proxy.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, n.proxy.Scheme) {
		return nil, errors.New("egress.proxy must be an http, https or socks5 URL")
	}
	return n, nil
}

// newRouter returns transports that share no connection with any others. Their
// handshakes with receivers use secure. track, if not nil, is told of each socket.
func (n *network) newRouter(secure *tls.Config, idle IdleSockets, track func(*trackedConn, bool)) *router {
	standard := func() *http.Transport {
		return &http.Transport{
			ForceAttemptHTTP2:      true,
			HTTP2:                  &http.HTTP2Config{SendPingTimeout: n.limits.ping, PingTimeout: neverClose},
			DisableCompression:     true,
			MaxIdleConns:           idle.Standard,
			MaxIdleConnsPerHost:    idle.Standard,
			IdleConnTimeout:        n.limits.idle,
			MaxResponseHeaderBytes: maxResponseHeaderBytes,
		}
	}
	r, http1 := &router{limits: n.limits, maxIdle: idle.Standard}, n.dialer
	if http1.track = track; n.proxy != nil {
		// The dialer keeps the usual TLS settings, so an https proxy is neither shown
		// an endpoint's certificate nor judged by its authorities.
		r.connectThrough(n.proxy, &http1, secure, standard)
	} else {
		http1.tls = secure
		r.connectDirectly(&http1, standard, &pool{limit: idle.Direct, limits: n.limits})
	}
	return r
}

func (r *router) connectDirectly(http1 *dialer, standard func() *http.Transport, idle *pool) {
	either := *http1
	either.tls = http1.tls.Clone()
	either.tls.NextProtos = []string{"h2", "http/1.1"}
	r.unshared = func() *standardTransport {
		return &standardTransport{lifetime: r.limits.lifetime, open: func() *http.Transport {
			t := standard()
			t.DialContext, t.DialTLSContext = untilAbandoned(either.dialPlain), offeredOr(untilAbandoned(either.dialTLSInTurn))
			t.IdleConnTimeout = r.limits.linger // HTTP/2 announces a close, so nothing races with it
			return t
		}}
	}
	r.shared, r.usual = r.unshared(), &directTransport{dialer: &either, idle: idle}
	r.http1Only = &directTransport{dialer: http1, idle: idle}
	r.closeIdle = func() {
		idle.closeIf(func(*http1Conn, bool) bool { return true })
		r.closeIdleHTTP2()
	}
}

func (r *router) connectThrough(proxy *url.URL, http1 *dialer, tunnel *tls.Config, standard func() *http.Transport) {
	http1.rules = nil // it reaches only the proxy, which the operator chose
	through := func(offerHTTP2 bool) *standardTransport {
		return &standardTransport{lifetime: r.limits.lifetime, open: func() *http.Transport {
			t := standard()
			t.Proxy, t.OnProxyConnectResponse = http.ProxyURL(proxy), refuseUnauthenticated
			t.DialContext, t.DialTLSContext = dialProxy(untilAbandoned(http1.dialPlain)), dialProxy(untilAbandoned(http1.dialTLS))
			// These apply inside the tunnel.
			t.TLSClientConfig, t.TLSHandshakeTimeout, t.ForceAttemptHTTP2 = tunnel.Clone(), defaultTimeout, offerHTTP2
			return t
		}}
	}
	usual, http1Only := through(true), through(false)
	// An origin's first requests go before its protocol is known, and no http2Route counts their bodies. So later ones use other connections.
	r.usual, r.shared, r.http1Only = usual, through(true), http1Only
	r.unshared = func() *standardTransport { return through(true) }
	r.closeIdle = func() {
		r.closeIdleHTTP2()
		http1Only.CloseIdleConnections()
	}
}

// loadRoots adds a PEM file to the system's roots. Without a file it returns nil,
// which makes TLS use the system's roots.
func loadRoots(file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	pem, err := pasted.ReadFile(file)
	if err != nil {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, fmt.Errorf("read the system's roots: %w", err)
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", file)
	}
	return roots, nil
}
