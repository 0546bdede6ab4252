package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

var (
	publicRoutes = []string{"GET /openapi.json"}
	adminRoutes  = []string{
		"POST /v1/tenants", "GET /v1/tenants", "GET /v1/tenants/{id}", "PATCH /v1/tenants/{id}", "DELETE /v1/tenants/{id}",
		"POST /v1/tenants/{id}/api-keys", "GET /v1/tenants/{id}/api-keys", "DELETE /v1/tenants/{id}/api-keys/{key_id}",
		"GET /v1/tenants/{id}/usage", "POST /v1/tenants/{id}/portal-links", "POST /v1/dashboard-links",
		"POST /v1/operator-tokens", "GET /v1/operator-tokens", "DELETE /v1/operator-tokens/{id}",
		"POST /v1/events", "POST /v1/events/batch", "GET /v1/retry-policies", "PUT /v1/retry-policies/{name}", "PUT /v1/event-types/{type}", "DELETE /v1/event-types/{type}",
	}
)

// seededTenant is a tenant that has one of everything.
type seededTenant struct {
	caller
	ids     map[string]string // by the part of a pattern that comes before {id}
	secrets []string
}

func (f *fixture) populate(name string) seededTenant {
	c := f.newTenant(name)
	header := "header-value-of-" + name
	created := c.must(201, "POST /v1/webhooks", object{"url": newReceiver(f.t, 200).URL, "headers": object{"X-Token": header}})
	dead := seed{tenant: name, endpoint: created.text("id"), sequence: 1}
	f.logEvent(dead, dead.endpoint)
	f.logAttempt(dead, 1, "dead", nil)
	f.deadLetter(dead)
	f.park(seed{tenant: name, endpoint: dead.endpoint, sequence: 2}, nil)
	rotated := c.must(200, "POST /v1/webhooks/secrets/rotate")
	return seededTenant{c, map[string]string{
		"/v1/webhooks/": dead.endpoint, "/v1/webhooks/deliveries/": dead.id(), "/v1/webhooks/dead-letters/": dead.id(),
		"/v1/events/": dead.eventID(), "/v1/replays/": c.must(202, "POST /v1/webhooks/dead-letters/replay").text("id"),
		"/v1/tenants/": name, "/v1/operator-tokens/": f.must(201, "POST /v1/operator-tokens", object{"name": "spare", "role": "read"}).text("id"),
	}, []string{c.token, header, created.text("signing_secret"), rotated.text("signing_secret")}}
}

// request fills a pattern with the tenant's ids.
func (w seededTenant) request(pattern string) (line string, body any) {
	method, path, _ := strings.Cut(pattern, " ")
	prefix, _, hasID := strings.Cut(path, "{id}")
	if hasID && w.ids[prefix] == "" {
		w.t.Fatalf("%s needs an id in populate", pattern)
	}
	if method != "GET" && method != "DELETE" {
		body = object{}
	}
	if strings.HasSuffix(path, "/backfill") {
		body = object{"since": "1h"}
	}
	if strings.HasSuffix(path, "/preview") {
		body = object{"event_id": w.ids["/v1/events/"]}
	}
	return strings.NewReplacer("{id}", w.ids[prefix], "{", "", "}", "").Replace(pattern), body
}

func TestEveryRouteIsGuarded(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, other := f.populate("acme"), f.populate("globex")
	patterns := newRouter(&server{metrics: health.MetricsOf(t.Context())}).patterns
	for _, listed := range slices.Concat(publicRoutes, adminRoutes) {
		if !slices.Contains(patterns, listed) {
			t.Errorf("%s is no route", listed)
		}
	}
	for _, pattern := range patterns {
		line, body := other.request(pattern)
		if slices.Contains(publicRoutes, pattern) {
			f.as("").must(200, line)
			continue
		}
		r := f.as("").refused(401, "missing_credentials", line, body)
		equal(t, "challenge", r.header.Get("WWW-Authenticate"), "Bearer")
		f.as(acme.token+"x").refused(401, "invalid_credentials", line, body)
		f.as(f.token[1:]).refused(401, "invalid_credentials", line, body)
		if slices.Contains(adminRoutes, pattern) {
			other.refused(403, "admin_only", line, body)
			continue
		}
		acme.actingFor("globex").refused(404, "not_found", line, body)
		f.actingFor("nobody").refused(404, "not_found", line, body)
		for _, c := range []caller{acme.caller, f.actingFor("acme")} {
			if strings.Contains(pattern, "{") {
				c.refused(404, "not_found", line, body)
			} else if strings.HasPrefix(pattern, "GET") {
				absent(t, c.must(200, line), slices.Collect(maps.Values(other.ids)))
			}
		}
	}

	theirs := other.ids["/v1/webhooks/"]
	for _, line := range []string{"POST /v1/webhooks/secrets/rotate", "POST /v1/webhooks/dead-letters/replay", "POST /v1/events/" + acme.ids["/v1/events/"] + "/replay"} {
		acme.refused(404, "not_found", line, object{"endpoint_id": theirs})
	}
	acme.refused(404, "not_found", "GET /v1/webhooks/secrets/status?endpoint_id="+theirs)
	for _, list := range []string{"/v1/webhooks/deliveries", "/v1/webhooks/dead-letters"} {
		for _, filter := range []string{"?endpoint_id=" + theirs, "?event_id=" + other.ids["/v1/events/"]} {
			equal(t, list+filter, acme.all(list+filter, "id"), "[]")
		}
		absent(t, acme.must(200, "GET "+list+"?resource_id=inv_1"), []string{theirs})
	}
	equal(t, "events", acme.all("/v1/events?resource_id=inv_1", "id"), "[evt_acme_inv_1_2 evt_acme_inv_1_1]")
	f.refused(400, "tenant_required", "GET /v1/webhooks")
}

// TestOwnersAreServed shows that the ids which others get 404 for are good,
// that replies match the OpenAPI document, and that none repeats a secret.
func TestOwnersAreServed(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, document := f.populate("acme"), parseJSON(t, openAPIDocument())
	patterns := newRouter(&server{metrics: health.MetricsOf(t.Context())}).patterns
	needsMore := []string{
		"POST /v1/operator-tokens", "POST /v1/tenants", "POST /v1/events", "POST /v1/events/batch", "POST /v1/webhooks", "PUT /v1/retry-policies/{name}", "GET /openapi.json",
		"POST /v1/webhooks/deliveries/{id}/retry", "POST /v1/webhooks/deliveries/{id}/skip", "POST /v1/webhooks/{id}/pull",
	}
	for _, pattern := range patterns {
		method, path, _ := strings.Cut(pattern, " ")
		if slices.Contains(needsMore, pattern) || method == "DELETE" && path != "/v1/replays/{id}" {
			continue
		}
		line, body := acme.request(pattern)
		r := f.actingFor("acme").do(line, body)
		if r.status > 299 {
			t.Errorf("%s: %s", line, r.raw)
			continue
		}
		absent(t, r, append(acme.secrets, f.token))
		pointer := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace(path)
		schema := compile(t, document, fmt.Sprintf("#/paths/%s/%s/responses/%d/content/application~1json/schema", pointer, strings.ToLower(method), r.status))
		equal(t, line, schema.Validate(parseJSON(t, r.raw)), nil)
	}
}

func absent(t testing.TB, r response, texts []string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(r.raw, text) {
			t.Errorf("%s shows %s", r.line, text)
		}
	}
}

func TestRateLimitIsPerTenant(t *testing.T) {
	t.Parallel()
	f := start(t, func(cfg *config.Config) { cfg.API.RateLimit = 1 })
	acme, other := f.newTenant("acme"), f.newTenant("globex")
	var r response
	testbed.Eventually(t, "the limit is met", func() bool {
		r = acme.do("GET /v1/webhooks")
		return r.status == 429
	})
	equal(t, "Retry-After", r.has(object{"details.reason": "rate_limited"}).header.Get("Retry-After"), "1")
	other.must(200, "GET /v1/webhooks")
	for range 5 {
		f.actingFor("acme").must(200, "GET /v1/webhooks")
	}
}
