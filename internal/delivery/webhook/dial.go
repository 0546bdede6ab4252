package webhook

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/platform/turns"
)

const (
	// fallbackDelay is how long the dialer waits for one address before it also tries the next.
	fallbackDelay = 250 * time.Millisecond
	// replaceDelay is how long it waits before it gives an address up for the next,
	// when there is no spare socket to try both.
	replaceDelay = 2 * time.Second
	// spareSockets is how many such second tries there may be in the whole process.
	spareSockets = 32
	maxAddresses = 8
)

type dialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// dialer resolves a host once and dials the very addresses that were checked,
// so a DNS answer cannot change in between.
type dialer struct {
	rules      *egress.Rules // nil when dialling a proxy
	dial       dialFunc
	tls        *tls.Config
	handshakes *turns.Line
	spare      chan struct{}                        // holds a token for each spare socket in use
	track      func(socket *trackedConn, open bool) // may be nil
}

type handshakeError struct{ err error }

func (e *handshakeError) Error() string { return "TLS handshake: " + e.err.Error() }
func (e *handshakeError) Unwrap() error { return e.err }

func (d *dialer) dialPlain(ctx context.Context, _, address string) (net.Conn, error) {
	ctx, cancel := withAttemptDeadline(ctx)
	defer cancel()
	socket, err := d.connect(ctx, address)
	if err != nil {
		return nil, err
	}
	c := newTrackedConn(socket)
	if c.track = d.track; c.track != nil {
		c.track(c, true)
	}
	return c, nil
}

func (d *dialer) dialTLS(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := withAttemptDeadline(ctx)
	defer cancel()
	raw, err := d.dialPlain(ctx, network, address)
	if err != nil {
		return nil, err
	}
	cfg := d.tls.Clone()
	cfg.ServerName, _, _ = net.SplitHostPort(address)
	secured := tls.Client(raw, cfg)
	if err := secured.HandshakeContext(ctx); err != nil {
		raw.Close()
		return nil, &handshakeError{err}
	}
	return secured, nil
}

// withAttemptDeadline gives a dial the deadline of the attempt that started it.
func withAttemptDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if a, ok := ctx.Value(attemptKey{}).(*attempt); ok {
		return context.WithDeadline(ctx, a.deadline)
	}
	return context.WithTimeout(ctx, defaultTimeout)
}

func (d *dialer) connect(ctx context.Context, address string) (net.Conn, error) {
	if d.rules == nil {
		return d.dialAddress(ctx, address)
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	addrs, err := d.rules.Resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	return d.dialParallel(ctx, interleaveFamilies(addrs), port)
}

// dialParallel returns the first connection made. It tries the next address when the previous
// one fails or after fallbackDelay, so an unreachable one costs little.
func (d *dialer) dialParallel(ctx context.Context, addrs []netip.Addr, port string) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	won, failed := make(chan net.Conn), make(chan error, len(addrs))
	try := func(ctx context.Context, addr netip.Addr) {
		socket, err := d.dialAddress(ctx, net.JoinHostPort(addr.String(), port))
		if err != nil {
			failed <- err
			return
		}
		select {
		case won <- socket:
		case <-ctx.Done():
			socket.Close()
		}
	}

	var (
		firstErr          error
		fallback, replace <-chan time.Time
		spare             chan<- struct{} // set while the next address waits for a spare socket
		giveUp            context.CancelFunc
		left              = addrs
	)
	tryNext := func() {
		fallback, replace, spare = nil, nil, nil
		if len(left) == 0 {
			return
		}
		var latest context.Context
		latest, giveUp = context.WithCancel(ctx) //nolint:gosec // it ends with ctx
		go try(latest, left[0])
		if left = left[1:]; len(left) > 0 {
			fallback, replace = time.After(fallbackDelay), time.After(replaceDelay)
		}
	}
	tryNext()
	for failures := 0; failures < len(addrs); {
		select {
		case socket := <-won:
			return socket, nil
		case err := <-failed:
			failures++
			firstErr = mostTelling(firstErr, err)
			tryNext()
		case <-fallback:
			spare = d.spare
		case spare <- struct{}{}:
			context.AfterFunc(ctx, func() { <-d.spare })
			tryNext()
		case <-replace:
			giveUp()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, firstErr
}

// interleaveFamilies alternates IPv4 and IPv6 addresses, starting with the family
// that the resolver listed first.
func interleaveFamilies(addrs []netip.Addr) []netip.Addr {
	var preferred, other, mixed []netip.Addr
	for _, addr := range addrs {
		if addr.Is4() == addrs[0].Is4() {
			preferred = append(preferred, addr)
		} else {
			other = append(other, addr)
		}
	}
	for i := range addrs {
		for _, family := range [][]netip.Addr{preferred, other} {
			if i < len(family) && len(mixed) < maxAddresses {
				mixed = append(mixed, family[i])
			}
		}
	}
	return mixed
}
