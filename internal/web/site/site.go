// Package site is what the portal and the dashboard share: routing, signing in, CSRF
// protection, security headers and the layout.
package site

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/session"
)

const (
	// postTimeout leaves room for a ping.
	postTimeout  = 45 * time.Second
	readTimeout  = 15 * time.Second
	maxFormBytes = 512 << 10
)

// Handler answers a request. An error becomes an error page.
type Handler func(context.Context, *Visit) error

// Site serves every page.
type Site struct {
	// Patterns has every route but the assets'.
	Patterns []string
	// Brand is the portal's.
	Brand Brand

	sessions *session.Store
	address  Address
	log      *zap.Logger
	mux      *http.ServeMux
	origins  *http.CrossOriginProtection
}

// NewSite returns a site without pages. publicURL may be empty.
func NewSite(sessions *session.Store, publicURL string, log *zap.Logger) (*Site, error) {
	s := &Site{
		sessions: sessions, address: ParseAddress(publicURL), log: log,
		mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
	}
	s.mux.HandleFunc("GET /assets/{name}", s.serveAsset)
	s.mux.Handle("/", s.adapt(noPage))
	if s.address.Origin == "" {
		return s, nil
	}
	// A proxy may have rewritten the Host header.
	return s, s.origins.AddTrustedOrigin(s.address.Origin)
}

// Owns says whether a path is the site's to answer.
func Owns(path string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first == "portal" || first == "dashboard" || first == "assets"
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	s.setContentPolicy(h, r)
	h.Set("Cache-Control", "no-store")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("X-Robots-Tag", "noindex")
	s.mux.ServeHTTP(w, r)
}

// Public adds a page that needs no session.
func (s *Site) Public(pattern string, handler Handler) {
	s.Patterns = append(s.Patterns, pattern)
	s.mux.Handle(pattern, s.adapt(handler))
}

func (s *Site) adapt(handler Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		timeout := readTimeout
		if r.Method == http.MethodPost {
			timeout = postTimeout
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		v := &Visit{site: s, w: w, r: r}
		err := s.readForm(w, r)
		if err == nil {
			err = handler(ctx, v)
		}
		if err != nil {
			v.fail(err)
		}
	}
}

func (s *Site) readForm(w http.ResponseWriter, r *http.Request) error {
	// Under no-referrer, a browser on plain HTTP sends "Origin: null" even for our own forms. The
	// CSRF token alone protects those requests.
	if r.Header.Get("Origin") == "null" && r.Header.Get("Sec-Fetch-Site") == "" {
		r.Header.Del("Origin")
	}
	if s.origins.Check(r) != nil {
		return errCSRF
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if r.ParseForm() != nil {
		return request.Invalid("invalid_request", "the form is too large, or could not be read")
	}
	for _, values := range r.Form {
		if slices.ContainsFunc(values, func(value string) bool { return !request.IsText(value) }) {
			return request.Invalid("invalid_text", "the form holds something that is not text")
		}
	}
	return nil
}

func noPage(_ context.Context, v *Visit) error {
	if path, slashed := strings.CutSuffix(v.r.URL.EscapedPath(), "/"); slashed && v.r.Method == http.MethodGet {
		return v.Redirect(Href(path, v.r.URL.Query()))
	}
	return request.NotFound("page")
}

// Href joins a path and the parameters that have a value.
func Href(path string, query url.Values) string {
	kept := url.Values{}
	for name, values := range query {
		for _, value := range values {
			if value != "" {
				kept.Add(name, value)
			}
		}
	}
	if len(kept) == 0 {
		return path
	}
	return path + "?" + kept.Encode()
}
