package site

import (
	"net/http"
	"regexp"
	"strings"
)

// Address is api.public_url in its parts.
//
// Pages and routes know nothing of Path. They write addresses from the root, such as /portal/acme, and
// Path is put in front on the way out: of the links in a rendered page, a Location header and a cookie's path.
type Address struct {
	// Origin is the scheme and the host, and empty if each request's own are to be used.
	Origin string
	// Path is empty, or begins with a slash and ends without one.
	Path string
}

// ParseAddress splits a URL that config has accepted, which may be empty.
func ParseAddress(publicURL string) Address {
	scheme, rest, _ := strings.Cut(strings.TrimSuffix(publicURL, "/"), "://")
	if host, path, found := strings.Cut(rest, "/"); found {
		return Address{scheme + "://" + host, "/" + path}
	}
	return Address{Origin: strings.TrimSuffix(publicURL, "/")}
}

// rootedLink matches only markup, because templates escape the quotes in users' text.
var rootedLink = regexp.MustCompile(`(\s(?:href|src|action|formaction|data-address)=")(/\w)`)

func (a Address) addPathToLinks(page []byte) []byte {
	if a.Path == "" {
		return page
	}
	return rootedLink.ReplaceAll(page, []byte("${1}"+a.Path+"${2}"))
}

// Origin is the scheme and host by which people reach the site.
func (s *Site) Origin(r *http.Request) string {
	if s.address.Origin != "" {
		return s.address.Origin
	}
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}
