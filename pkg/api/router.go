package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/web/site"
)

// unmatched is the pattern that catches what no route does.
const unmatched = "/"

// router sends requests to their handlers.
type router struct {
	*server
	// A ServeMux refuses /v1/webhooks/{id}/lanes beside /v1/webhooks/deliveries/{id}.
	// So the routes below an endpoint have their own, which gets what the first leaves.
	mux, ofEndpoint *http.ServeMux
	patterns        []string
	huma            huma.API

	requests       *prometheus.CounterVec
	requestSeconds *prometheus.HistogramVec
}

func newRouter(s *server) *router {
	r := &router{server: s, mux: http.NewServeMux(), ofEndpoint: http.NewServeMux()}
	r.requests = s.metrics.CounterVec("fanlane_api_requests_total", "Requests answered, by route pattern and status.", "route", "code")
	r.requestSeconds = s.metrics.HistogramVec("fanlane_api_request_duration_seconds", "Time taken to answer a request, by route pattern.",
		prometheus.ExponentialBuckets(0.001, 3, 10), "route")
	r.huma = humago.New(r, humaConfig())
	r.mux.HandleFunc(unmatched, r.ofEndpoint.ServeHTTP)
	r.ofEndpoint.HandleFunc(unmatched, r.noRoute)
	r.tenantRoutes()
	r.usageRoutes()
	r.operatorTokenRoutes()
	r.linkRoutes()
	r.retryPolicyRoutes()
	r.endpointRoutes()
	r.secretRoutes()
	r.deliveryRoutes()
	r.laneRoutes()
	r.deadLetterRoutes()
	r.replayRoutes()
	r.eventRoutes()
	r.eventTypeRoutes()
	r.auditRoutes()
	r.openAPIRoute()
	return r
}

// HandleFunc adds a route. Every route but the pages goes through here, so patterns has them all.
func (r *router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	r.patterns = append(r.patterns, pattern)
	if strings.Contains(pattern, " /v1/webhooks/{id}/") {
		r.ofEndpoint.HandleFunc(pattern, handler)
	} else {
		r.mux.HandleFunc(pattern, handler)
	}
}

func (r *router) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	start, out := time.Now(), &statusWriter{ResponseWriter: w, publicPath: r.publicPath}
	req = withoutPublicPath(req, r.publicPath)
	defer func() {
		// huma also panics when a client leaves in the middle of a reply.
		if cause := recover(); cause != nil && !out.failed {
			r.log.Error("request panicked", zap.String("route", req.Pattern), zap.Any("cause", cause), zap.Stack("stack"))
			if out.status == 0 {
				internalProblem().write(out)
			}
		}
		route := req.Pattern
		if route == "" || route == unmatched {
			route = "none"
		}
		r.requests.WithLabelValues(route, strconv.Itoa(cmp.Or(out.status, http.StatusOK))).Inc()
		r.requestSeconds.WithLabelValues(route).Observe(time.Since(start).Seconds())
	}()
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("X-Frame-Options", "DENY")
	if p := checkHead(req); p != nil {
		p.write(out)
	} else if site.Owns(req.URL.Path) {
		r.site.ServeHTTP(out, req)
	} else if escaped := req.URL.EscapedPath(); escaped != path.Clean("/"+escaped) {
		// The mux would redirect.
		noSuchRoute().write(out)
	} else {
		r.mux.ServeHTTP(out, req)
	}
}

func (r *router) noRoute(w http.ResponseWriter, req *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if slices.ContainsFunc([]*http.ServeMux{r.mux, r.ofEndpoint}, func(mux *http.ServeMux) bool {
			_, pattern := mux.Handler(&http.Request{Method: method, URL: req.URL})
			return pattern != unmatched
		}) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		noSuchRoute().write(w)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	newProblem(http.StatusMethodNotAllowed, "method_not_allowed", "this route takes %s", strings.Join(allowed, ", ")).write(w)
}

func noSuchRoute() *problem {
	return newProblem(http.StatusNotFound, "unknown_route", "no such route: /openapi.json lists them")
}

// requireAccess authenticates a request before its body is read.
func (r *router) requireAccess(rt route) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		req, w := humago.Unwrap(ctx)
		who, id, err := r.auth.authorize(req, rt)
		if errors.Is(err, errTooManyGuesses) {
			w.Header().Set("Retry-After", strconv.Itoa(int(admintoken.TryEvery.Seconds())))
		}
		if err != nil {
			r.problemFor(req.Context(), req.Pattern, err).write(w)
			return
		}
		// Every body is read as JSON, even under curl's default form content type. This allows no
		// CSRF, because a browser never adds a bearer token by itself.
		req.Header.Del("Content-Type")
		next(huma.WithContext(ctx, context.WithValue(principal.With(ctx.Context(), who), tenantKey{}, id)))
	}
}

// statusWriter notes a reply's status, and adds the headers that go with it.
type statusWriter struct {
	http.ResponseWriter
	publicPath string
	status     int
	failed     bool
}

func (w *statusWriter) WriteHeader(status int) {
	if w.status != 0 {
		return
	}
	w.status = status
	addPublicPath(w.Header(), w.publicPath)
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", cmp.Or(w.Header().Get("Retry-After"), "1"))
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Write(data []byte) (int, error) {
	n, err := w.ResponseWriter.Write(data)
	w.failed = w.failed || err != nil
	return n, err
}

// Unwrap lets huma reach the connection's deadlines.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
