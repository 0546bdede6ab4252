package api

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// operator is the holder of an operator token.
type operator struct {
	caller
	id, actor string
}

func (f *fixture) newOperator(role string) operator {
	f.t.Helper()
	made := f.must(201, "POST /v1/operator-tokens", object{"name": "the " + role, "role": role})
	return operator{f.as(made.text("token")), made.text("id"), made.text("actor")}
}

// startTwins starts two processes on one database.
func startTwins(t *testing.T) (first, second *fixture) {
	var shared config.Config
	first = start(t, func(cfg *config.Config) { shared = *cfg })
	return first, start(t, func(cfg *config.Config) { *cfg = shared })
}

var anEvent = object{"tenant": "acme", "type": "invoice.paid", "resource_id": "inv_1", "data": 1}

func TestATokenIsShownOnceAndStoredAsAHash(t *testing.T) {
	t.Parallel()
	f := start(t)
	made := f.must(201, "POST /v1/operator-tokens", object{"name": "ci", "role": "admin", "expires_in": "7d"})
	token, id := made.text("token"), made.text("id")
	expires, _ := time.Parse(time.RFC3339, made.text("expires_at"))
	equal(t, "lifetime", time.Until(expires).Round(time.Hour), 7*day)
	f.as(token).must(201, "POST /v1/operator-tokens", object{"name": "billing", "role": "emit"})
	absent(t, f.must(200, "GET /v1/operator-tokens").has(object{
		"data.0.name": "billing", "data.0.expires_at": nil, "data.0.created_by": "token:ci:" + id, "data.1.created_by": "admin_token", "data.1.role": "admin",
	}), []string{token[4:]})
	equal(t, "the token in its row", f.scalar("SELECT count(*) FROM fanlane.operator_tokens o WHERE strpos(o::text || encode(hash, 'escape'), $1) > 0", token[4:]), 0)
	equal(t, "pages", f.all("/v1/operator-tokens?limit=1", "name"), "[billing ci]")

	for reason, bodies := range map[string][]object{
		"invalid_name":     {{"name": ""}, {"name": " ci"}, {"name": "a\nb"}, {"name": "a\u202eb"}, {"name": strings.Repeat("x", 257)}},
		"invalid_role":     {{"role": ""}, {"role": "Admin"}},
		"invalid_duration": {{"expires_in": "0s"}, {"expires_in": "367d"}},
	} {
		for _, body := range bodies {
			for field, value := range (object{"name": "ci", "role": "read"}) {
				if body[field] == nil {
					body[field] = value
				}
			}
			f.refused(400, reason, "POST /v1/operator-tokens", body)
		}
	}
	f.refused(400, "invalid_request", "POST /v1/operator-tokens", object{"name": "no role"})
	f.must(204, "DELETE /v1/operator-tokens/"+id)
	f.refused(404, "not_found", "DELETE /v1/operator-tokens/"+id)
	equal(t, "after the revocation", f.all("/v1/operator-tokens", "name"), "[billing]")
}

func TestARevokedTokenIsRefusedAtOnceByEveryProcess(t *testing.T) {
	t.Parallel()
	f, twin := startTwins(t)
	for _, role := range []string{"emit", "admin"} {
		app := f.newOperator(role)
		twin.as(app.token).must(202, "POST /v1/events", anEvent)
		f.must(204, "DELETE /v1/operator-tokens/"+app.id)
		twin.as(app.token).refused(401, "invalid_credentials", "POST /v1/events", anEvent)
	}
	brief := twin.as(f.must(201, "POST /v1/operator-tokens", object{"name": "brief", "role": "emit", "expires_in": "200ms"}).text("token"))
	brief.do("POST /v1/events", anEvent)
	testbed.Eventually(t, "it has expired", func() bool { return f.must(200, "GET /v1/operator-tokens").get("data.0.expired") == true })
	brief.refused(401, "invalid_credentials", "POST /v1/events", anEvent)
}

func TestEmittingSeldomLooksItsTokenUp(t *testing.T) {
	t.Parallel()
	f := start(t)
	app := f.newOperator("emit")
	f.exec(`CREATE SEQUENCE looks; ALTER TABLE fanlane.operator_tokens RENAME TO counted_tokens;
		CREATE VIEW fanlane.operator_tokens AS SELECT * FROM fanlane.counted_tokens WHERE nextval('looks') > 0`)
	began := time.Now()
	for range 50 {
		app.must(202, "POST /v1/events", anEvent)
	}
	allowed := 1 + int(time.Since(began)/(250*time.Millisecond))
	equal(t, "one look, and then at most four a second", f.scalar("SELECT is_called AND last_value <= $1 FROM looks", allowed), true)
}

func TestTheEndOfATokenEndsItsSessionsAndNoCustomers(t *testing.T) {
	t.Parallel()
	f, twin := startTwins(t)
	f.newTenant("acme")
	bystander := twin.browser()
	bystander.signInWith(f.newOperator("read").token)
	for _, end := range []func(id string){
		func(id string) { f.must(204, "DELETE /v1/operator-tokens/"+id) },
		func(id string) { f.exec("UPDATE fanlane.operator_tokens SET expires_at = now() WHERE id = $1", id) },
	} {
		admin, typed, linked, customer := f.newOperator("admin"), twin.browser(), twin.browser(), twin.browser()
		dashboardLink, portalLink := admin.linkWith("", object{"actor": "ann", "role": "read"}), admin.linkWith("acme", object{"actor": "bo"})
		for b, csrf := range map[*browser]string{typed: typed.signInWith(admin.token), linked: linked.follow(dashboardLink)} {
			b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", csrf)
		}
		customer.follow(portalLink)
		end(admin.id)
		for _, b := range []*browser{typed, linked} {
			b.must(401, "GET /dashboard/tenants")
			b.must(401, "GET /portal/acme")
			b.must(401, "GET "+dashboardLink)
			b.must(401, "POST /dashboard/sign-in", "token", admin.token)
		}
		customer.must(200, "GET /portal/acme")
		twin.browser().follow(portalLink)
		bystander.must(200, "GET /dashboard/tenants")
	}
	brief := f.must(201, "POST /v1/operator-tokens", object{"name": "brief", "role": "admin", "expires_in": "1h"})
	f.as(brief.text("token")).must(201, "POST /v1/dashboard-links", object{"expires_in": "24h"}).has(object{"expires_at": brief.text("expires_at")})
}

func TestTheTokensPage(t *testing.T) {
	t.Parallel()
	f := start(t)
	b := f.browser()
	csrf := b.signInWith(f.token)
	b.must(400, "POST /dashboard/tokens", "csrf", csrf, "name", "ci", "role", "owner").says("Role must be")
	token := b.must(200, "POST /dashboard/tokens", "csrf", csrf, "name", "<b>ci", "role", "operate", "expires_in", "30d").find(`id="secret">([^<]+)`)
	made := f.as(token).must(200, "GET /v1/operator-tokens").has(object{"data.0.role": "operate"})
	page := b.must(200, "GET /dashboard/tokens").says("<b>ci", "by admin_token")
	absent(t, page, []string{token, "<b>", "Never</td>"})
	b.must(200, "POST "+page.find(`action="([^"]*`+made.text("data.0.id")+`/revoke)"`), "csrf", csrf).says("The token is revoked", "No operator tokens")
	f.as(token).refused(401, "invalid_credentials", "GET /v1/tenants")
	f.browser().must(403, "POST /dashboard/sign-in", "token", f.newOperator("emit").token).says("has the role emit")
}

func TestFailedSignInsAreThrottled(t *testing.T) {
	t.Parallel()
	f := start(t, func(cfg *config.Config) { cfg.API.TrustedProxies = []string{"127.0.0.0/8"} })
	from := func(address string) *browser {
		b := f.browser()
		b.header = http.Header{"X-Forwarded-For": {address}}
		return b
	}
	b, wrong := from("192.0.2.1"), 0
	testbed.Eventually(t, "both tokens are refused", func() bool {
		if b.do("POST /dashboard/sign-in", "token", "wrong").status == 401 {
			wrong++
			return false
		}
		r := b.do("POST /dashboard/sign-in", "token", f.token)
		return r.status == 429 && r.header.Get("Retry-After") == "6"
	})
	equal(t, "at least ten tries", wrong >= 10, true)
	b.signInWith(f.newOperator("read").token)
	b.follow(f.link(""))
	// Two addresses seldom share their tries, and three hardly ever.
	equal(t, "another client", min(from("192.0.2.2").do("POST /dashboard/sign-in", "token", f.token).status,
		from("192.0.2.3").do("POST /dashboard/sign-in", "token", f.token).status), 200)
}

func TestAShortAdminTokenCannotBeGuessedOverTheAPI(t *testing.T) {
	t.Parallel()
	f, guess := start(t, func(cfg *config.Config) { cfg.API.AdminToken = "short" }), "guess"
	testbed.Eventually(t, "guesses are refused", func() bool {
		guess += "x"
		r := f.as(guess).do("GET /v1/tenants")
		return r.status == 429 && r.text("details.reason") == "rate_limited" && r.header.Get("Retry-After") == "6"
	})
	f.as("flk_wrong").refused(401, "invalid_credentials", "GET /v1/tenants")
}
