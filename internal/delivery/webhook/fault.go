package webhook

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

var (
	errNoPort    = errors.New("no local port is free")
	errProxyAuth = errors.New("egress.proxy refuses the credentials")
)

// ownFault is empty unless this machine or its proxy is why a request got no response.
func (a *attempt) ownFault(err error) send.Fault {
	switch {
	case outOfDescriptors(err):
		return send.NoDescriptor
	case errors.Is(err, errNoPort):
		return send.NoPort
	case a.awaitsProxy.Load() || errors.Is(err, errProxyAuth) || socksRefusesUs(err):
		return send.NoProxy
	case a.conn == nil && a.awaitsTurn.Load():
		return send.CutOff
	}
	return ""
}

// socksRefusesUs tells a failed greeting from a reply about the receiver. Only their texts differ.
func socksRefusesUs(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "socks connect" &&
		(strings.Contains(op.Err.Error(), "authentication") || strings.Contains(op.Err.Error(), "version"))
}

// proxyRefusesUs is for a plain HTTP request, which has no tunnel. A proxy does
// not pass Proxy-Authenticate on, so the header is its own.
func proxyRefusesUs(r response) bool {
	return r.status == http.StatusProxyAuthRequired && r.headers.get("Proxy-Authenticate") != ""
}

func outOfDescriptors(err error) bool {
	lookup, _ := errors.AsType[*net.DNSError](err)
	return slices.ContainsFunc([]syscall.Errno{syscall.EMFILE, syscall.ENFILE}, func(errno syscall.Errno) bool {
		// A DNSError keeps only the text of its cause.
		return errors.Is(err, errno) || lookup != nil && strings.HasSuffix(lookup.Err, errno.Error())
	})
}

// dialAddress marks the error of a machine that has run out of ports. One that
// has no IPv6 gives the same errno, but cannot aim a UDP socket there either.
func (d *dialer) dialAddress(ctx context.Context, address string) (net.Conn, error) {
	socket, err := d.dial(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		if probe, probeErr := d.dial(ctx, "udp", address); probeErr == nil {
			probe.Close() // it has sent nothing
			return nil, fmt.Errorf("%w: %w", errNoPort, err)
		}
	}
	return socket, err
}

// mostTelling picks among the errors of a host's addresses. If this machine
// could not try one of them, the others say nothing about the receiver.
func mostTelling(first, next error) error {
	if first == nil || outOfDescriptors(next) || errors.Is(next, errNoPort) {
		return next
	}
	return first
}

// dialProxy notes in the attempt that its proxy has not been reached yet.
func dialProxy(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		a := ctx.Value(attemptKey{}).(*attempt)
		a.awaitsProxy.Store(true)
		a.traceTunnel.Do(func() { a.trace.TLSHandshakeDone = a.handshakeDone }) // here, so that only a dial pays for it
		c, err := dial(ctx, network, address)
		if err == nil {
			a.awaitsProxy.Store(false)
		}
		return c, err
	}
}

func refuseUnauthenticated(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
	if resp.StatusCode == http.StatusProxyAuthRequired {
		return errProxyAuth
	}
	return nil
}
