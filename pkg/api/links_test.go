package api

import (
	"strings"
	"testing"
)

func TestALinkWithOtherRightsOrAnotherActorStartsANewSession(t *testing.T) {
	t.Parallel()
	f := start(t)
	pause := "POST /portal/acme/endpoints/" + f.newTenant("acme").newEndpoint() + "/pause"
	b, copied, first := f.browser(), f.browser(), f.linkWith("acme", object{"actor": "ann"})
	ann := b.follow(first)
	equal(t, "the same rights and actor", b.follow(f.linkWith("acme", object{"actor": "ann"})), ann)
	copied.header.Set("Cookie", b.cookie("/portal/acme"))

	reader := b.follow(f.linkWith("acme", object{"actor": "ann", "read_only": true}))
	b.must(403, pause, "csrf", reader).says("read-only link")
	b.must(403, pause, "csrf", ann).says("out of date")
	copied.must(401, "GET /portal/acme")

	full := b.follow(f.linkWith("acme", object{"actor": "ann"}))
	bo := b.follow(f.linkWith("acme", object{"actor": "bo"}))
	equal(t, "one session for two actors", bo == full, false)
	b.must(200, pause, "csrf", bo)
	b.must(401, "POST /portal/acme/sign-out", "csrf", bo)
	b.must(401, "GET "+first)
}

func TestAPortalOpenedFromTheDashboardHasThatOperatorsRole(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.newTenant("acme")
	b := f.browser()
	b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", b.signInWith(f.token)).says("Add an endpoint")
	csrf := b.follow(f.linkWith("", object{"role": "operate", "actor": "ann"}))
	b.must(401, "GET /portal/acme")
	b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", csrf).says("as an operator with the role operate")
	b.must(403, "GET /portal/acme/endpoints/new").says("needs the role admin")

	// A customer's link does not inherit the operator's session, or end it.
	absent(t, b.must(200, "GET "+f.link("acme")).says("Add an endpoint"), []string{"as an operator"})
	b.must(200, "GET /dashboard/tokens").says("signed in as ann")
}

// Programs of schema 6 write, and honour, a session of the kind 'session' with no actor.
func TestAPortalThatTheAdminTokenOpenedIsItsOwnAcrossAnUpgrade(t *testing.T) {
	t.Parallel()
	f := start(t)
	id, b := f.newTenant("acme").newEndpoint(), f.browser()
	csrf := b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", b.signInWith(f.token)).find(`name="csrf" value="([^"]*)"`)
	equal(t, "its kind", f.scalar(`SELECT kind FROM fanlane.sessions WHERE tenant = 'acme'`), "session")
	f.exec(`UPDATE fanlane.sessions SET kind = 'session', actor = ''`)
	b.must(200, "POST /portal/acme/endpoints/"+id+"/pause", "csrf", csrf)
	equal(t, "actors", f.all("/v1/audit?action=endpoint.paused", "actor"), "[admin_token]")
}

func TestALinkGivesNoMoreThanItMay(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.newTenant("acme")
	f.newOperator("portal").refused(403, "insufficient_role", "POST /v1/tenants/fanlane/portal-links")
	f.newOperator("admin").must(201, "POST /v1/tenants/fanlane/portal-links")
	for _, role := range []string{"emit", "portal", "owner", ""} {
		f.refused(400, "invalid_role", "POST /v1/dashboard-links", object{"role": role})
	}
	f.refused(400, "invalid_request", "POST /v1/dashboard-links", object{"read_only": true})

	for _, line := range []string{"POST /v1/tenants/acme/portal-links", "POST /v1/dashboard-links"} {
		for _, actor := range []string{
			"fanlane", "Fanlane.", "fanIane", "f\u0430nl\u0430ne", "ｆａｎｌａｎｅ", "fan\u200blane", "fanlane\u3164", "\u202eenalnaf", "admin_token", "Admin token", "operator",
			f.newOperator("read").actor, "t0ken:ci", "token\u2236ci", "KEY : key_1", "link:portal", "command:root", "a\nb", " ann", strings.Repeat("x", 257),
		} {
			f.refused(400, "invalid_actor", line, object{"actor": actor})
		}
		for _, actor := range []string{"ann@example.com", "user:42", "Наталья", "山田:太郎", "Keyes", "operator@example.com"} {
			f.must(201, line, object{"actor": actor})
		}
	}
}
