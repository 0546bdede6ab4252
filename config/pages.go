package config

import (
	"net"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxPortalName = 60

var (
	publicURL = regexp.MustCompile(`^https?://(?:[A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(?::[0-9]{1,5})?(/[^?#]*)?$`)
	// A public path needs no escaping in a URL, a page or a cookie, and no browser or proxy would normalise it.
	publicPath = regexp.MustCompile(`^(/\.*[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?$`)
	hexColour  = regexp.MustCompile(`^#([0-9A-Fa-f]{3}){1,2}$`)
	// A wildcard needs two labels after it. A Content Security Policy cannot name an IPv6 address.
	ancestor = regexp.MustCompile(`^https?://(\*\.[A-Za-z0-9-]+\.)?[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]{1,5})?$`)
)

func validatePublicURL(p *problems, address string) {
	parts := publicURL.FindStringSubmatch(address)
	p.unless(address == "" || parts != nil, "api.public_url",
		"is not a URL like https://webhooks.example.com or https://example.com/webhooks, without credentials, a query or a fragment")
	if parts != nil {
		p.unless(publicPath.MatchString(parts[1]), "api.public_url",
			"the path %q may have only letters, digits and - _ . ~ between single slashes, and no segment of dots alone", parts[1])
	}
}

func (portal *Portal) validate(p *problems, address string) {
	name := portal.Name
	p.unless(utf8.ValidString(name) && utf8.RuneCountInString(name) <= maxPortalName && name == strings.TrimSpace(name) && !strings.ContainsFunc(name, unicode.IsControl),
		"portal.name", "must be one line of at most %d characters, with no white space at its ends", maxPortalName)
	p.unless(portal.Accent == "" || hexColour.MatchString(portal.Accent), "portal.accent", "%q is not a colour like #0b7a5c", portal.Accent)
	for _, origin := range portal.FrameAncestors {
		p.unless(ancestor.MatchString(strings.TrimSuffix(origin, "/")) && !isRemoteHTTP(origin), "portal.frame_ancestors",
			"%q is not an origin like https://app.example.com, https://*.example.com or http://localhost:3000, with no path", origin)
	}
	p.unless(len(portal.FrameAncestors) == 0 || !isRemoteHTTP(address), "portal.frame_ancestors", "needs an api.public_url that begins with https://")
}

// isRemoteHTTP is true of a plain-HTTP URL that is not on loopback.
func isRemoteHTTP(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}
