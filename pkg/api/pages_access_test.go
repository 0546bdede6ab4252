package api

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// pagePatterns lists every page that needs a session.
func pagePatterns(t *testing.T) []string {
	s := &server{log: zap.NewNop()}
	if err := s.mountPages("", nil); err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(s.site.Patterns, func(p string) bool { return p == "GET /portal" || p == "POST /dashboard/sign-in" })
}

// page fills a pattern with a tenant's name and the seeded ids.
func (w seededTenant) page(pattern, tenant string) string {
	return strings.NewReplacer(
		"/tokens/{id}", "/tokens/"+w.ids["/v1/operator-tokens/"], "{tenant}", tenant, "{type}", "invoice.paid", "/timeline", "/timeline?resource=inv_1",
		"/endpoints/{id}", "/endpoints/"+w.ids["/v1/webhooks/"], "/events/{id}", "/events/"+w.ids["/v1/events/"],
		"/deliveries/{id}", "/deliveries/"+w.ids["/v1/webhooks/deliveries/"], "/replays/{id}", "/replays/"+w.ids["/v1/replays/"],
		"/dead-letters/{id}", "/dead-letters/"+w.ids["/v1/webhooks/dead-letters/"],
	).Replace(pattern)
}

func TestEveryPageIsGuarded(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, globex := f.populate("acme"), f.populate("globex")
	f.must(200, "PUT /v1/event-types/invoice.paid", object{})
	// One browser has both tenants and the dashboard open.
	b := f.browser()
	acmeToken, globexToken, operatorToken := b.signIn("acme"), b.signIn("globex"), b.signIn("")
	equal(t, "the token after a second link", b.signIn("acme"), acmeToken)
	anonymous, otherTenant, crossSite := f.browser(), f.browser(), f.browser()
	otherTenant.header.Set("Cookie", b.cookie("/portal/globex"))
	crossSite.client = b.client
	version := f.scalar("SELECT version FROM fanlane.settings_version")

	for _, pattern := range pagePatterns(t) {
		line, token := acme.page(pattern, "acme"), operatorToken
		if strings.Contains(pattern, " /portal/") {
			token = acmeToken
		}
		anonymous.must(401, line, "csrf", token)
		otherTenant.must(401, line, "csrf", globexToken)
		if strings.HasPrefix(pattern, "POST") {
			b.must(403, line)
			b.must(403, line, "csrf", globexToken)
			b.must(403, line+"?csrf="+token)
			for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "https://example.com"} {
				crossSite.header = map[string][]string{name: {value}}
				crossSite.must(403, line, "csrf", token)
			}
		}
		switch {
		case !strings.Contains(pattern, "{tenant}"):
		case strings.Contains(pattern, "{id}"):
			b.must(404, globex.page(pattern, "acme"), "csrf", token)
		case strings.HasPrefix(pattern, "GET"):
			join := map[bool]string{false: "?", true: "&"}[strings.Contains(line, "?")]
			page := b.must(200, line+join+"tenant=globex")
			for _, id := range globex.ids {
				if id != "globex" {
					absent(t, page, []string{id})
				}
			}
		}
	}
	b.must(404, "POST /portal/acme/secret", "csrf", acmeToken, "endpoint", globex.ids["/v1/webhooks/"])
	b.must(404, "GET /portal/acme/find?q="+globex.ids["/v1/events/"])
	equal(t, "settings after all the refusals", f.scalar("SELECT version FROM fanlane.settings_version"), version)
}

var inline = regexp.MustCompile(`<script>|<style|<[^>]*\s(style|on\w+)=|(src|href|action)="(\w+:|//)`)

// TestPagesEscapeUserText also shows that the ids which other tenants get 404 for are valid.
func TestPagesEscapeUserText(t *testing.T) {
	t.Parallel()
	const markup = `"><marquee>`
	f := start(t)
	acme := f.populate("acme")
	id := acme.ids["/v1/webhooks/"]
	f.exec(`UPDATE fanlane.endpoints SET url = url || '/' || $1, description = $1, status = 'disabled', disabled_reason = 'gone'`, markup)
	f.exec(`UPDATE fanlane.delivery_log SET response = $1, url = $2, type = $2`, []byte(markup+"\x00\xff"), markup)
	f.exec(`UPDATE fanlane.event_log SET body = $1`, []byte(markup))
	f.exec(`INSERT INTO fanlane.endpoint_stats VALUES ($1, now(), 3, 1, 8000)`, id)
	f.deadLetter(seed{tenant: "acme", endpoint: id, resource: markup, sequence: 1})
	f.must(200, "PUT /v1/event-types/invoice.paid", object{"description": markup, "example": markup})
	b := f.browser()
	b.signIn("acme")
	b.signIn("")

	for _, pattern := range pagePatterns(t) {
		if strings.HasPrefix(pattern, "POST") {
			continue
		}
		page := b.must(200, acme.page(pattern, "acme"))
		absent(t, page, append(acme.secrets, f.token, "<marquee", "<b>", "ZgotmplZ", "\xff", "&lt;nil&gt;", "0xc0"))
		if found := inline.FindString(strings.ReplaceAll(page.raw, "&#34;", "")); found != "" {
			t.Errorf("%s has %s", page.line, found)
		}
		policy := page.header.Get("Content-Security-Policy")
		equal(t, policy, strings.HasPrefix(policy, "default-src 'none'") && !strings.Contains(policy, "unsafe"), true)
		equal(t, page.line, page.header.Get("Cache-Control")+" "+page.header.Get("Referrer-Policy"), "no-store no-referrer")
	}
	b.must(200, "GET /portal/acme/deliveries/"+acme.ids["/v1/webhooks/deliveries/"]).says("POST "+markup, "not valid UTF-8 "+markup)
	b.must(200, "GET /portal/acme").says("is disabled", "410 Gone", "75% succeeded", "2 ms mean")
	b.must(200, "GET /portal/acme?done=tested&error=Call+us").says("The test event failed: Failed.")
}

func TestPagesRefuseBadInput(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.newTenant("acme")
	b := f.browser()
	csrf := b.signIn("acme")
	for _, path := range []string{"deliveries?cursor=x", "deliveries?status=lost", "deliveries?before=soon", "dead-letters?since=1", "find?q=%00"} {
		b.must(400, "GET /portal/acme/"+path)
	}
	for _, path := range []string{"/portal/acme/nothing", "/portal/acme/timeline", "/portal/acme/deliveries/x", "/assets/x"} {
		b.must(404, "GET "+path)
	}
	for _, description := range []string{"\x00", "\xff", strings.Repeat("x", 600<<10)} {
		b.must(400, "POST /portal/acme/endpoints/new", "csrf", csrf, "description", description)
	}
}

func TestPortalSharesTheTenantsRateLimit(t *testing.T) {
	t.Parallel()
	f := start(t, func(cfg *config.Config) { cfg.API.RateLimit = 1 })
	f.newTenant("acme")
	b := f.browser()
	b.signIn("acme")
	testbed.Eventually(t, "the limit is met", func() bool { return b.do("GET /portal/acme").status == 429 })
}
