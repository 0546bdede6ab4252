package webhook

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/credential"
)

// privatePools has the connections of the endpoints that have TLS settings of their own.
// Each has its own transports and session cache, and all share one limit on idle sockets.
type privatePools struct {
	network *network
	limit   int

	mu    sync.Mutex              // also guards each pool; no socket is closed under it
	pools map[string]*privatePool // by the id of the secret that holds the settings
	idle  int
}

// privatePool is forgotten once it has gone unused for a connection's lifetime, which
// is how it goes away with its endpoint or its certificate.
type privatePool struct {
	all *privatePools
	tls *tls.Config

	router   *router // nil until a request needs one
	sockets  map[*trackedConn]bool
	requests int
	idle     int // its part of all.idle: the sockets beyond one for each request
	expiry   *time.Timer
}

// routerFor returns the connections that a target may use, and a function to call after the request.
func (c *Client) routerFor(ctx context.Context, t *Target) (*router, func(), error) {
	if t.TLSSecretID == "" {
		return c.transport, func() {}, nil
	}
	if r, release := c.private.acquire(t.TLSSecretID, nil); r != nil {
		return r, release, nil
	}
	stored, err := c.secrets.Get(ctx, t.TLSSecretID)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := c.private.network.configFor(stored)
	if err != nil {
		return nil, nil, fmt.Errorf("secret %s: %w", t.TLSSecretID, err)
	}
	r, release := c.private.acquire(t.TLSSecretID, cfg)
	return r, release, nil
}

func (n *network) configFor(stored []byte) (*tls.Config, error) {
	var settings credential.TLS
	if json.Unmarshal(stored, &settings) != nil {
		return nil, errNoCredentials
	}
	own, err := settings.Parse()
	if err != nil {
		return nil, err
	}
	cfg := n.dialer.tls.Clone()
	cfg.ClientSessionCache = tls.NewLRUClientSessionCache(2) // the receiver and the token server
	if own.Client != nil {
		// Given as Certificates, it would be withheld from a server that does not name its issuer.
		cfg.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return own.Client, nil }
	}
	if len(own.Authorities) == 0 {
		return cfg, nil
	}
	if cfg.RootCAs != nil {
		cfg.RootCAs = cfg.RootCAs.Clone()
	} else if cfg.RootCAs, err = x509.SystemCertPool(); err != nil {
		return nil, fmt.Errorf("read the system's roots: %w", err)
	}
	for _, authority := range own.Authorities {
		cfg.RootCAs.AddCert(authority)
	}
	return cfg, nil
}

// acquire returns no router if the pool does not exist and there is no cfg to make it from.
func (all *privatePools) acquire(id string, cfg *tls.Config) (*router, func()) {
	all.mu.Lock()
	defer all.mu.Unlock()
	p := all.pools[id]
	if p == nil {
		if cfg == nil {
			return nil, nil
		}
		p = &privatePool{all: all, tls: cfg, sockets: map[*trackedConn]bool{}}
		p.expiry = time.AfterFunc(all.network.limits.lifetime, func() { all.forget(id, p) })
		all.pools[id] = p
	}
	if p.router == nil {
		most := max(all.limit, 1)
		p.router = all.network.newRouter(p.tls, IdleSockets{most, most}, p.track)
	}
	p.requests++
	p.recount()
	return p.router, p.release
}

// release makes room if there are too many idle connections. The endpoint that has most gives
// way. If that is not enough, this one does, so no release leaves more than there were.
func (p *privatePool) release() {
	all := p.all
	all.mu.Lock()
	p.requests--
	p.recount()
	p.expiry.Reset(all.network.limits.lifetime)
	largest, over := p, all.idle > all.limit
	if over {
		for _, other := range all.pools {
			if other.idle > largest.idle {
				largest = other
			}
		}
	}
	all.mu.Unlock()
	if over {
		largest.giveWay()
		p.giveWay()
	}
}

func (p *privatePool) giveWay() {
	closeIdle := func() {}
	p.all.mu.Lock()
	if p.all.idle > p.all.limit && p.idle > 0 {
		closeIdle = p.detachIdle()
	}
	p.all.mu.Unlock()
	closeIdle()
}

// detachIdle returns a function that closes the idle connections. With no request left
// it takes every socket, as net/http may not yet have noticed that one is idle.
func (p *privatePool) detachIdle() func() {
	if p.requests > 0 {
		return p.router.closeIdle
	}
	sockets := slices.Collect(maps.Keys(p.sockets))
	p.router = nil
	clear(p.sockets)
	p.recount()
	return func() {
		for _, socket := range sockets {
			socket.Close()
		}
	}
}

func (p *privatePool) track(socket *trackedConn, open bool) {
	p.all.mu.Lock()
	defer p.all.mu.Unlock()
	if open {
		p.sockets[socket] = true
	} else {
		delete(p.sockets, socket)
	}
	p.recount()
}

func (p *privatePool) recount() {
	idle := max(len(p.sockets)-p.requests, 0)
	p.all.idle, p.idle = p.all.idle+idle-p.idle, idle
}

// forget leaves a pool that is in use, whose next release sets the timer again.
func (all *privatePools) forget(id string, p *privatePool) {
	all.mu.Lock()
	if p.requests > 0 || all.pools[id] != p {
		all.mu.Unlock()
		return
	}
	delete(all.pools, id)
	closeIdle := p.detachIdle()
	all.mu.Unlock()
	closeIdle()
}

func (all *privatePools) closeIdle() {
	all.mu.Lock()
	pools := maps.Clone(all.pools)
	all.mu.Unlock()
	for id, p := range pools {
		all.forget(id, p)
	}
}
