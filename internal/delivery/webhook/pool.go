package webhook

import (
	"slices"
	"sync"
	"time"
)

// sweeps is how often the pool looks at its connections within limits.idle.
const sweeps = 8

// pool keeps idle connections.
type pool struct {
	mu          sync.Mutex
	conns       map[origin][]*http1Conn // the longest idle first
	size, limit int
	limits      connLimits
	sweeping    bool
}

// take returns a usable idle connection, or nil if there is none.
func (p *pool) take(to origin) *http1Conn {
	for {
		hc := p.pop(to)
		if hc == nil || hc.idleAndOpen() {
			return hc
		}
		hc.socket.Close()
	}
}

func (p *pool) pop(to origin) *http1Conn {
	p.mu.Lock()
	defer p.mu.Unlock()
	conns := p.conns[to]
	last := len(conns) - 1
	if last < 0 {
		return nil
	}
	hc := conns[last]
	conns[last], p.conns[to] = nil, conns[:last]
	p.size--
	return hc
}

// put keeps a connection for the next request, unless its lifetime is over.
func (p *pool) put(hc *http1Conn) {
	now := time.Now()
	if now.Sub(hc.openedAt) > p.limits.lifetime {
		hc.socket.Close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.size >= p.limit {
		p.evict()
	}
	if !p.sweeping {
		p.conns, p.sweeping = map[origin][]*http1Conn{}, true
		time.AfterFunc(p.limits.idle/sweeps, p.sweep)
	}
	hc.idledAt = now
	p.conns[hc.origin] = append(p.conns[hc.origin], hc)
	p.size++
}

// evict closes the oldest idle connection of an arbitrary origin.
func (p *pool) evict() {
	for to, conns := range p.conns {
		if len(conns) > 0 {
			conns[0].socket.Close()
			p.conns[to] = slices.Delete(conns, 0, 1)
			p.size--
			return
		}
		delete(p.conns, to)
	}
}

func (p *pool) sweep() {
	p.closeIf(func(hc *http1Conn, last bool) bool {
		limit := p.limits.idle
		if last {
			limit = p.limits.linger
		}
		return time.Since(hc.idledAt) >= min(limit, hc.peerKeeps)-p.limits.idle/sweeps
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.sweeping = p.size > 0; p.sweeping {
		time.AfterFunc(p.limits.idle/sweeps, p.sweep)
	}
}

// closeIf closes each origin's connections, the longest idle first, until one is not overdue.
func (p *pool) closeIf(overdue func(hc *http1Conn, last bool) bool) {
	var expired []*http1Conn
	p.mu.Lock()
	for to, conns := range p.conns {
		n := 0
		for n < len(conns) && overdue(conns[n], n == len(conns)-1) {
			n++
		}
		expired = append(expired, conns[:n]...)
		if p.conns[to] = slices.Delete(conns, 0, n); n == len(conns) {
			delete(p.conns, to)
		}
	}
	p.size -= len(expired)
	p.mu.Unlock()
	for _, hc := range expired {
		hc.socket.Close() // closing TLS would write, and could wait
	}
}
