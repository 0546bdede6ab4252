package admintoken

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// client is the nearest address on a request's way that is not a trusted proxy's. Whatever
// comes before it in X-Forwarded-For is that client's own word. Of IPv6, only the /64 counts.
func (g *Guard) client(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := parseAddress(strings.TrimSpace(hop))
		if !before.IsValid() || !slices.ContainsFunc(g.proxies, func(p netip.Prefix) bool { return p.Contains(client) }) {
			break
		}
		client = before
	}
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().Addr()
	}
	return client
}

// parseAddress reads an address with or without a port. It gives the zero value for anything else.
func parseAddress(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
