package api

import (
	"html"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/config"
)

// behindProxy starts api under a path of a proxy that fails the test on any request outside that path.
// It returns a fixture that goes through the proxy, and one that goes straight to api.
func behindProxy(t *testing.T, path string, strips bool) (front, direct *fixture) {
	var backend *url.URL
	var forward http.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(backend) }}
	if strips {
		forward = http.StripPrefix(path, forward)
	}
	proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, path+"/") {
			t.Errorf("%s is outside %s", r.URL, path)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	direct = start(t, func(cfg *config.Config) { cfg.API.PublicURL = proxy.URL + path + "/" })
	backend, _ = url.Parse(direct.url)
	front = new(*direct)
	front.url, front.client = proxy.URL+path, proxy.Client()
	return front, direct
}

// open follows a new link from a route, which has to be under the fixture's address.
func (b *browser) open(route string) response {
	b.f.t.Helper()
	link := b.f.must(201, route).text("url")
	rest, under := strings.CutPrefix(link, b.f.url+"/")
	equal(b.f.t, link, under, true)
	return b.must(200, "GET /"+rest)
}

// addressIn matches every attribute whose value looks like one of the site's addresses, whatever its name.
var addressIn = regexp.MustCompile(`\s([\w-]+)="(/[^"]*)"`)

func TestEveryPageAndFormWorksUnderAPath(t *testing.T) {
	t.Parallel()
	const path = "/settings/web.hooks"
	f, _ := behindProxy(t, path, false)
	acme := f.populate("acme")
	f.must(200, "PUT /v1/event-types/invoice.paid", object{"description": `<a href="/portal">`})
	b := f.browser()
	tokens := map[bool]string{
		true:  b.open("POST /v1/tenants/acme/portal-links").find(`name="csrf" value="(\w+)"`),
		false: b.open("POST /v1/dashboard-links").find(`name="csrf" value="(\w+)"`),
	}
	b.must(200, "GET /portal/acme/event-types/invoice.paid").says(`<a href="/portal">`)

	followed := map[string]bool{}
	check := func(page response, follow bool) {
		for _, found := range addressIn.FindAllStringSubmatch(page.raw, -1) {
			attribute, address := found[1], html.UnescapeString(found[2])
			rest, under := strings.CutPrefix(address, path)
			// A field's value goes back to the server, which adds the path when it redirects there.
			if under == (attribute == "value") {
				t.Errorf("%s has %s", page.line, found[0])
			} else if follow && (attribute == "href" || attribute == "src") && !followed[rest] {
				followed[rest] = true
				b.must(200, "GET "+rest)
			}
		}
	}
	var forms, signOuts []string
	for _, pattern := range pagePatterns(t) {
		switch {
		case strings.HasPrefix(pattern, "GET"):
			check(b.must(200, acme.page(pattern, "acme")), true)
			check(f.browser().must(401, acme.page(pattern, "acme")), false)
		case strings.HasSuffix(pattern, "/sign-out"):
			signOuts = append(signOuts, pattern)
		default:
			forms = append(forms, pattern)
		}
	}
	for _, pattern := range append(forms, signOuts...) {
		check(b.do(acme.page(pattern, "acme"), "csrf", tokens[strings.Contains(pattern, " /portal/")]), false)
	}
}

func TestProxyMayStripThePathOrPassItOn(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		path   string
		strips bool
	}{{"/hooks", true}, {"/portal", true}, {"/portal", false}, {"/v1", true}, {"/v1", false}} {
		front, direct := behindProxy(t, c.path, c.strips)
		id := front.newTenant("acme").newEndpoint()
		front.deadLetter(seed{tenant: "acme", endpoint: id, sequence: 1})
		for _, f := range []*fixture{front, direct} {
			f.must(200, "GET /openapi.json").has(object{"servers.0.url": c.path})
			job := f.actingFor("acme").must(202, "POST /v1/webhooks/dead-letters/replay")
			equal(t, "a job's address", job.header.Get("Location"), c.path+"/v1/replays/"+job.text("id"))
			f.actingFor("acme").do("DELETE /v1/replays/" + job.text("id"))
			f.actingFor("acme").refused(404, "not_found", "GET /v1/events/a%2Fb")
		}

		b := front.browser()
		home := b.open("POST /v1/tenants/acme/portal-links")
		cookie, _ := http.ParseSetCookie(home.header.Get("Set-Cookie"))
		equal(t, "the cookie's path", cookie.Path, c.path+"/portal/acme")
		csrf := home.find(`name="csrf" value="(\w+)"`)
		style := b.must(200, "GET "+home.find(`href="`+c.path+`(/assets/base[^"]*)"`))
		equal(t, "a stylesheet is cached", strings.Contains(style.header.Get("Cache-Control"), "immutable"), true)
		b.must(200, "GET /portal/acme/deliveries/")
		b.must(200, "GET /portal/acme//deliveries")
		b.must(200, "POST /portal/acme/endpoints/"+id+"/pause", "csrf", csrf).says("You paused")
		b.must(401, "POST /portal/acme/sign-out", "csrf", csrf).says("You are signed out")

		next := b.must(401, "GET /dashboard/tenants?name=ac").find(`name="next" value="([^"]*)"`)
		csrf = b.must(200, "POST /dashboard/sign-in", "token", front.token, "next", next).says("acme").find(`name="csrf" value="(\w+)"`)
		b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", csrf).says("You are acting as acme")

		if !c.strips {
			front.newTenant("dashboard")
			b.open("POST /v1/tenants/dashboard/portal-links").says("No endpoints yet")
		}
	}
}
