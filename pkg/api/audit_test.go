package api

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestTheManualListsEveryAuditAction(t *testing.T) {
	manual, err := os.ReadFile("../../docs/audit.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "## Actions")
	table, _, _ = strings.Cut(table, "\n## ")
	listed := regexp.MustCompile(`\w+\.\w+`).FindAllString(strings.Join(regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(table, -1), " "), -1)
	slices.Sort(listed)
	equal(t, "actions", listed, slices.Sorted(slices.Values(audit.Actions)))
}

func TestAuditEntriesHoldValuesAndNoSecret(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, receiver := f.newTenant("acme"), newReceiver(t, 200).URL
	latest := func(action string) response {
		t.Helper()
		return f.must(200, "GET /v1/audit?limit=1").has(object{"data.0.action": action})
	}
	const imported = "whsec_aGlkZGVuaGlkZGVuaGlkZGVuaGlkZGVu"
	id := acme.must(201, "POST /v1/webhooks", object{
		"url": receiver + "/hidden?token=hidden", "headers": object{"X-Token": "hidden"}, "metadata": object{"hidden": "hidden"}, "secret": imported, "ping": true,
		"filter": `data.key == "hidden"`, "transform": `{"routing_key": "hidden"}`, "description": "was at https://example.com/hidden",
		"auth": object{"oauth2": object{"token_url": receiver + "/hidden", "client_id": "hidden", "client_secret": "hidden"}},
	}).text("id")
	latest("endpoint.created").has(object{
		"data.0.target": id, "data.0.tenant": "acme", "data.0.changes.url.new": receiver, "data.0.changes.header_names.new": "[X-Token]",
		"data.0.changes.auth": "map[redacted:true]", "data.0.changes.auth_type.new": "oauth2", "data.0.changes.tls": nil,
	})
	acme.must(200, "PATCH /v1/webhooks/"+id, object{"url": receiver + "/hidden/2", "max_in_flight": 8, "headers": object{"X-Token": "hidden too"}, "uid": ""})
	latest("endpoint.updated").has(object{"data.0.changes": fmt.Sprintf(
		"map[headers:map[redacted:true] max_in_flight:map[new:8 old:32] url:map[new:%[1]s old:%[1]s redacted:true]]", receiver)})
	acme.must(200, "PATCH /v1/webhooks/"+id, object{"description": "the secret is " + imported, "event_types": slices.Repeat([]string{"hidden.*"}, 1000)})
	rotated := acme.must(200, "POST /v1/webhooks/secrets/rotate", object{"endpoint_id": id}).text("signing_secret")
	acme.must(200, "POST /v1/webhooks/secrets/rotate", object{"endpoint_id": id, "secret": rotated, "revoke_retired": true})
	latest("secret.revoked").has(object{"data.0.changes.retired_keys_revoked.new": 1})
	f.must(200, "PATCH /v1/tenants/acme", object{"suspended": true, "limits": object{"max_endpoints": 0}, "metadata": object{"a": "hidden"}})
	latest("tenant.updated").has(object{"data.0.changes.suspended": "map[new:true old:false]", "data.0.changes.limits.new.max_endpoints": 0})
	f.must(200, "PUT /v1/event-types/invoice.paid", object{"schema": object{"description": "hidden"}, "example": object{"card": "hidden"}})
	latest("event_type.created").has(object{"data.0.tenant": nil, "data.0.changes": "map[example:map[redacted:true] schema:map[redacted:true]]"})
	link, _ := url.Parse(f.link("acme"))
	acme.must(204, "DELETE /v1/webhooks/"+id)
	latest("endpoint.deleted").has(object{"data.0.changes.url.old": receiver})

	stored := response{t: t, line: "the table", raw: f.scalar("SELECT json_agg(a) FROM fanlane.audit_log a")}
	absent(t, stored, []string{"hidden", imported, rotated, acme.token, f.token, link.Query().Get("link")})
	equal(t, "entries", f.scalar("SELECT count(*) FROM fanlane.audit_log"), 10)
}

func TestWhatChangesNothingMakesNoAuditEntry(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme := f.populate("acme")
	endpoint := "/v1/webhooks/" + acme.ids["/v1/webhooks/"]
	acme.must(200, "DELETE /v1/replays/"+acme.ids["/v1/replays/"])
	f.must(200, "PUT /v1/event-types/old", object{})
	admin := f.actingFor("acme")
	count := func() string { return f.scalar("SELECT count(*) FROM fanlane.audit_log") }
	repeatable := []struct {
		line string
		body any
	}{
		{"PATCH /v1/tenants/acme", object{"name": "Acme", "metadata": object{"a": "b"}}},
		{"PATCH " + endpoint, object{"description": "d", "event_types": []string{"a.*"}, "auth": nil, "ordering": "resource"}},
		{"POST " + endpoint + "/pause", nil}, {"POST " + endpoint + "/resume", nil}, {"POST " + endpoint + "/disable", nil},
		{"DELETE /v1/webhooks/secrets/retired", nil},
		{"PUT /v1/retry-policies/mine", object{"delays": []string{}}}, {"PUT /v1/retry-policies/mine", object{"delays": []string{"1.5ms"}}},
		{"PUT /v1/event-types/old", object{"example": object{"n": 1}}}, {"DELETE /v1/event-types/old", nil},
	}
	for _, r := range repeatable {
		want := f.scalar("SELECT count(*) + 1 FROM fanlane.audit_log")
		for range 2 {
			if got := admin.do(r.line, r.body); got.status >= 300 {
				t.Errorf("%s: %s", r.line, got.raw)
			}
			equal(t, "entries after "+r.line, count(), want)
		}
	}
	before := count()
	admin.must(200, "POST "+endpoint+"/backfill", object{"since": "1h", "dry_run": true})
	admin.must(200, "POST /v1/webhooks/dead-letters/replay", object{"dry_run": true})
	admin.must(409, "POST "+endpoint+"/pause")
	f.must(202, "POST /v1/events", object{"tenant": "acme", "type": "a.b", "resource_id": "r", "data": object{}})
	equal(t, "entries", count(), before)
}

func TestAChangeAndItsAuditEntryCommitTogether(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.newTenant("acme")
	f.exec(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'refused'; END $$`)
	for _, table := range []string{"tenants", "audit_log"} {
		f.exec(`CREATE CONSTRAINT TRIGGER refuse AFTER INSERT OR UPDATE ON fanlane.` + table + ` INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()`)
		if r := f.do("PATCH /v1/tenants/acme", object{"name": "Acme"}); r.status < 500 {
			t.Errorf("with %s refusing, got %d", table, r.status)
		}
		f.exec(`DROP TRIGGER refuse ON fanlane.` + table)
		f.must(200, "GET /v1/tenants/acme").has(object{"name": ""})
		equal(t, "entries", f.all("/v1/audit", "action"), "[tenant.created]")
	}
}

func TestWhoReadsWhichAuditEntries(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.exec(`INSERT INTO fanlane.audit_log (actor, by_operator, action, tenant, target) VALUES ('command:ann', true, 'dead_letters.purged', 'acme', '')`)
	acme, globex := f.newTenant("acme"), f.newTenant("globex")
	key := "key:" + f.must(200, "GET /v1/tenants/acme/api-keys").text("data.0.id")
	id := acme.newEndpoint()
	f.actingFor("acme").must(200, "POST /v1/webhooks/"+id+"/pause")
	globex.newEndpoint()
	f.must(200, "PUT /v1/retry-policies/mine", object{"delays": []string{"1s"}})
	paused := url.QueryEscape(f.must(200, "GET /v1/audit?action=endpoint.paused").text("data.0.at"))

	for query, want := range map[string]string{
		"tenant=acme":                                    "endpoint.paused endpoint.created tenant.created dead_letters.purged",
		"tenant=acme,globex&actor=admin_token":           "endpoint.paused tenant.created tenant.created",
		"action=endpoint.paused&action=endpoint.created": "endpoint.created endpoint.paused endpoint.created",
		"since=" + paused:                                "retry_policy.created endpoint.created endpoint.paused",
		"tenant=acme&until=" + paused:                    "endpoint.created tenant.created dead_letters.purged",
		"actor=" + key:                                   "endpoint.created",
	} {
		equal(t, query, f.all("/v1/audit?limit=2&"+query, "action"), "["+want+"]")
	}
	equal(t, "a customer's actors", acme.all("/v1/audit", "actor"), "[operator "+key+" operator]")
	equal(t, "an operator's actors", f.actingFor("acme").all("/v1/audit", "actor"), "[admin_token "+key+" admin_token command:ann]")
	equal(t, "by an operator", acme.all("/v1/audit?actor=operator", "action"), "[endpoint.paused tenant.created]")
	equal(t, "by a guessed name", acme.all("/v1/audit?actor=admin_token", "action"), "[]")
	acme.refused(404, "not_found", "GET /v1/audit?tenant=globex")
	acme.refused(404, "not_found", "GET /v1/audit?tenant=acme,globex")
	f.refused(400, "invalid_request", "GET /v1/audit?action=endpoint.update")
	f.refused(400, "invalid_time", "GET /v1/audit?since=1h&until=2h")
	equal(t, "an actor that is no text", f.do("GET /v1/audit?actor=%00").status, 400)

	f.must(204, "DELETE /v1/tenants/acme")
	testbed.Eventually(t, "the erasure clears the changes", func() bool {
		return fmt.Sprint(f.all("/v1/audit?tenant=acme", "changes")) == "[map[] map[] map[] map[] map[]]"
	})
	equal(t, "who did it", f.all("/v1/audit?tenant=acme", "actor"), "[admin_token admin_token "+key+" admin_token command:ann]")
	globex.must(200, "GET /v1/audit").has(object{"data.0.changes.status.new": "active"})
	// Its id is never free again, so no successor can read them.
	f.refused(409, "tenant_exists", "POST /v1/tenants", object{"id": "acme"})
}

func TestAuditPagesAndRetention(t *testing.T) {
	t.Parallel()
	f := start(t, func(cfg *config.Config) { cfg.Audit.Retention = time.Hour })
	acme := f.newTenant("acme")
	f.newTenant("globex").newEndpoint()
	const markup = `<img src=x onerror="alert(1)">`
	f.exec(`INSERT INTO fanlane.audit_log (actor, by_operator, action, tenant, target)
		SELECT $1, false, 'endpoint.tested', 'acme', 'ep_' || n FROM generate_series(1, 60) n`, markup)
	id := acme.newEndpoint()
	acme.must(200, "PATCH /v1/webhooks/"+id, object{"description": markup, "max_in_flight": 8, "headers": object{"A": "b"}})

	b := f.browser()
	b.signIn("acme")
	page := b.must(200, "GET /portal/acme/audit").says("kept for 1 h", "description: "+markup, "max_in_flight: 32 → 8", "headers: not shown")
	absent(t, page, []string{"<img src=x", "globex", "admin_token"})
	b.must(200, "GET "+page.find(`rel="next" href="([^"]+)"`)).says("ep_1 ", "tenant.created", "operator")
	page = b.must(200, "GET /portal/acme/audit?action=endpoint.tested&actor="+url.QueryEscape(markup)).says("ep_60")
	absent(t, page, []string{"<img src=x", id})
	b.signIn("")
	absent(t, b.must(200, "GET /dashboard/audit?tenant=globex").says("admin_token"), []string{id})
	b.must(200, "GET /dashboard/tenants/acme/audit?since=2999-01-01T00:00").says("No entry matches")

	f.stop()
	f.exec(`UPDATE fanlane.audit_log SET at = at - CASE action WHEN 'endpoint.tested' THEN interval '61 min' ELSE '50 min' END`)
	database := f.pool.Config().ConnString()
	start(t, func(cfg *config.Config) { cfg.Audit.Retention, cfg.Database.URL = time.Hour, config.Secret(database) })
	testbed.Eventually(t, "old entries are deleted", func() bool {
		return f.scalar("SELECT count(*) FROM fanlane.audit_log WHERE action = 'endpoint.tested'") == "0"
	})
	equal(t, "those that stay", f.scalar("SELECT count(*) FROM fanlane.audit_log"), 7)
}

func TestTheAuditLogHasAnEndpointsOwnLimitsUnderACeiling(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, url := f.newTenant("acme"), newReceiver(t, 200).URL
	path := "/v1/webhooks/" + acme.must(201, "POST /v1/webhooks", object{"url": url, "ping": false, "rate_limit": 100, "max_in_flight": 64}).text("id")
	f.must(200, "PATCH /v1/tenants/acme", object{"limits": object{"rate_limit": 10, "max_in_flight": 4}})
	for _, change := range []object{{"rate_limit": nil}, {"rate_limit": 0}, {"max_in_flight": nil}, {"max_in_flight": 4}} {
		acme.must(200, "PATCH "+path, change).has(object{"rate_limit": 10, "max_in_flight": 4})
	}
	equal(t, "changes", acme.all("/v1/audit?action=endpoint.updated", "changes"),
		"[map[max_in_flight:map[new:4 old:32]] map[max_in_flight:map[new:32 old:64]] map[rate_limit:map[old:100]]]")
	acme.must(201, "POST /v1/webhooks", object{"url": url, "ping": false})
	acme.must(200, "GET /v1/audit").has(object{"data.0.changes.rate_limit": nil, "data.0.changes.max_in_flight.new": 32})
}

func TestEnablingFromAFormThatChangesNothingIsOneAuditEntry(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, b, url := f.newTenant("acme"), f.browser(), newReceiver(t, 200).URL
	edit := "/portal/acme/endpoints/" + acme.must(201, "POST /v1/webhooks", object{"url": url, "ping": false}).text("id") + "/edit"
	csrf := b.signIn("acme")
	was := b.must(200, "GET "+edit).find(`name="was" value="([^"]*)"`)
	b.must(200, "POST "+edit, "csrf", csrf, "was", was, "url", url, "max_in_flight", "32", "enable", "on")
	f.must(200, "GET /v1/audit?actor=link:portal").has(object{"data.0.changes.status": nil, "data.0.changes.since": nil})
	equal(t, "actions", f.all("/v1/audit?actor=link:portal", "action"), "[endpoint.enabled]")

	b.must(200, "POST "+edit, "csrf", csrf, "was", was, "url", url+"/new", "max_in_flight", "32", "enable", "on")
	equal(t, "actions", f.all("/v1/audit?actor=link:portal", "action"), "[endpoint.enabled endpoint.updated endpoint.enabled]")
	f.must(200, "GET /v1/audit?action=endpoint.updated").has(object{"data.0.changes.status.new": "paused"})
}
