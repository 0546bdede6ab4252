package site

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors "

	// framedCookieName is that of the session cookie's copy for frames on other sites.
	framedCookieName = "fanlane_framed_session"
)

func inPortal(path string) bool { return strings.HasPrefix(path+"/", "/portal/") }

// mayBeFramed says whether the origins of portal.frame_ancestors may frame the page at a path.
// That takes HTTPS, except on a developer's own machine.
func (s *Site) mayBeFramed(r *http.Request, path string) bool {
	if len(s.Brand.ancestors) == 0 || !inPortal(path) {
		return false
	}
	origin, err := url.Parse(s.Origin(r))
	return err == nil && (origin.Scheme == "https" || origin.Hostname() == "localhost" || net.ParseIP(origin.Hostname()).IsLoopback())
}

func (s *Site) setContentPolicy(h http.Header, r *http.Request) {
	if s.mayBeFramed(r, r.URL.Path) {
		h.Set("Content-Security-Policy", contentPolicy+strings.Join(s.Brand.ancestors, " "))
		h.Del("X-Frame-Options")
		return
	}
	h.Set("Content-Security-Policy", contentPolicy+"'none'")
	h.Set("X-Frame-Options", "DENY")
}

// framedCopy is a session cookie as a frame on another site can have it: browsers keep it apart for each
// site that frames the portal, even while they block third-party cookies. Outside a frame the Lax cookie
// is read first, so nothing there depends on how a browser partitions.
func framedCopy(c http.Cookie) *http.Cookie {
	c.Name, c.SameSite, c.Partitioned = framedCookieName, http.SameSiteNoneMode, true
	return &c
}
