package api

import (
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestLimitsAreChangedOneByOne(t *testing.T) {
	t.Parallel()
	f := start(t)
	limits := func(endpoints, rate, inFlight any) object {
		return object{"limits.max_endpoints": endpoints, "limits.rate_limit": rate, "limits.max_in_flight": inFlight}
	}
	patch := func(body object) response { return f.must(200, "PATCH /v1/tenants/acme", body) }
	created := f.must(201, "POST /v1/tenants", object{"id": "acme", "limits": object{"max_endpoints": 0, "rate_limit": 2.5}}).has(limits(0, 2.5, nil))
	acme := f.as(created.text("api_key"))
	acme.refused(409, "too_many_endpoints", "POST /v1/webhooks", object{"kind": "pull", "temporary": true})
	acme.refused(403, "admin_only", "PATCH /v1/tenants/acme", object{"limits": nil})

	patch(object{"limits": object{"max_in_flight": 4}}).has(limits(0, 2.5, 4))
	patch(object{"name": "Acme"}).has(limits(0, 2.5, 4))
	for _, wrong := range []object{{"max_endpoints": -1}, {"max_endpoints": 1001}, {"rate_limit": -1}, {"rate_limit": 1e-9}, {"max_in_flight": 0}, {"max_in_flight": 1025}} {
		f.refused(400, "invalid_limits", "PATCH /v1/tenants/acme", object{"limits": wrong, "suspended": true})
	}
	for _, wrong := range []any{object{"max_endpoint": 1}, object{"max_endpoints": 1.5}, object{"max_in_flight": 1 << 40}, 5} {
		f.refused(400, "invalid_request", "PATCH /v1/tenants/acme", object{"limits": wrong})
	}
	patch(object{"limits": object{"max_endpoints": nil, "rate_limit": 0}}).has(limits(nil, nil, 4)).has(object{"suspended": false})
	patch(object{"limits": nil}).has(limits(nil, nil, nil))

	patch(object{"limits": object{"max_endpoints": 3}})
	var creations sync.WaitGroup
	for range 12 {
		creations.Go(func() { acme.do("POST /v1/webhooks", object{"kind": "pull"}) })
	}
	creations.Wait()
	patch(object{"limits": object{"max_endpoints": 1}})
	equal(t, "endpoints", len(acme.all("/v1/webhooks", "id")), 3)
	acme.refused(409, "too_many_endpoints", "POST /v1/webhooks", object{"kind": "pull"}).
		has(object{"detail": "the operator limits this tenant's endpoints to 1 (limits.max_endpoints), and it has 3"})
}

func TestCeilingsCapEveryEndpoint(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, url := f.newTenant("acme"), newReceiver(t, 200).URL
	create := func(settings object) response {
		settings["url"], settings["ping"] = url, false
		return acme.do("POST /v1/webhooks", settings)
	}
	path := "/v1/webhooks/" + create(object{"rate_limit": 100, "max_in_flight": 64}).text("id")
	f.must(200, "PATCH /v1/tenants/acme", object{"limits": object{"rate_limit": 10, "max_in_flight": 4}})
	capped := object{"rate_limit": 10, "max_in_flight": 4, "inherited": "[signature_scheme retry_policy ordering max_in_flight rate_limit body_format]"}
	acme.must(200, "GET "+path).has(capped)
	create(object{}).has(capped)
	create(object{"rate_limit": 0, "max_in_flight": nil}).has(capped)
	create(object{"rate_limit": nil}).has(capped)
	create(object{"rate_limit": 0.5, "max_in_flight": 4}).has(object{"rate_limit": 0.5, "max_in_flight": 4, "inherited": "[signature_scheme retry_policy ordering body_format]"})
	acme.must(201, "POST /v1/webhooks", object{"kind": "pull", "max_in_flight": 32}).has(object{"rate_limit": nil})

	for setting, above := range (object{"rate_limit": 10.5, "max_in_flight": 32}) {
		acme.refused(400, "invalid_"+setting, "POST /v1/webhooks", object{"url": url, setting: above})
		detail := f.actingFor("acme").refused(400, "invalid_"+setting, "PATCH "+path, object{setting: above}).text("detail")
		equal(t, detail, strings.Contains(detail, "limits."+setting), true)
	}

	// The portal's form keeps the endpoint's own values, though it does not show them.
	b := f.browser()
	csrf, page := b.signIn("acme"), "/portal/acme/endpoints/"+strings.TrimPrefix(path, "/v1/webhooks/")
	b.must(200, "GET /portal/acme").says("Requests to each endpoint are limited to 10 a second and 4 at once.")
	b.must(200, "GET "+page).says("4 requests at once, 10 a second")
	form := b.must(200, "GET "+page+"/edit").says("The sender allows at most 10.")
	fields := []string{"csrf", csrf, "was", form.find(`name="was" value="([^"]*)"`), "url", url}
	b.must(400, "POST "+page+"/edit", append(fields, "rate_limit", "11")...).says("Requests a second must be at most 10")
	b.must(200, "POST "+page+"/edit", append(fields, "description", "mine")...)
	b.must(200, "POST /portal/acme/endpoints/new", "csrf", csrf, "url", url+"/new").says("4 requests at once, 10 a second")

	f.must(200, "PATCH /v1/tenants/acme", object{"limits": object{"rate_limit": nil, "max_in_flight": nil, "max_endpoints": 7}})
	acme.must(200, "GET "+path).has(object{"rate_limit": 100, "max_in_flight": 64, "description": "mine"})
	absent(t, b.must(200, "GET /portal/acme").says("You may have 7 endpoints, and have 7."), []string{"Add an endpoint"})
	b.must(409, "POST /portal/acme/endpoints/new", "csrf", csrf, "url", url+"/8").says("limits.max_endpoints")
}

func TestTheDashboardLimitsAndSuspends(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme, operator, customer, server := f.newTenant("acme"), f.browser(), f.browser(), newReceiver(t, 200)
	id := acme.must(201, "POST /v1/webhooks", object{"url": server.URL, "ping": false}).text("id")
	csrf, customerCSRF := operator.signIn(""), customer.signIn("acme")
	const page = "/dashboard/tenants/acme"

	f.must(200, "PATCH /v1/tenants/acme", object{"limits": object{"max_in_flight": 4, "max_endpoints": 9}})
	operator.must(400, "POST "+page+"/limits", "csrf", csrf, "max_endpoints", "many").says("max_endpoints must be a whole number")
	operator.must(400, "POST "+page+"/limits", "csrf", csrf, "rate_limit", "NaN").says("rate_limit must be between")
	saved := operator.must(200, "POST "+page+"/limits", "csrf", csrf, "rate_limit", "1000000", "was_max_endpoints", "9")
	equal(t, "the form's rate", saved.find(`name="rate_limit" value="([^"]*)"`), "1000000")
	f.must(200, "GET /v1/tenants/acme").has(object{"limits.max_endpoints": nil, "limits.rate_limit": 1000000, "limits.max_in_flight": 4})

	callback := seed{tenant: "acme", callback: server.URL, sequence: 1}
	f.park(callback, nil)
	f.park(seed{tenant: "acme", endpoint: id, sequence: 2}, nil)
	operator.must(200, "POST "+page+"/suspend", "csrf", csrf).says("This tenant is suspended")
	since := f.must(200, "GET /v1/tenants/acme").text("suspended_at")
	f.must(200, "PATCH /v1/tenants/acme", object{"suspended": true}).has(object{"suspended_at": since})
	operator.must(200, "GET /dashboard/tenants").says("Suspended")
	held := object{"status": "held", "blocked_by.reason": "tenant_suspended", "next_attempt_at": nil}
	acme.must(200, "GET /v1/webhooks/deliveries/"+callback.id()).has(held)
	equal(t, "held", len(acme.all("/v1/webhooks/deliveries?status=held", "id")), 2)
	acme.must(200, "GET /v1/webhooks/"+id+"/lanes").has(object{"data.0.head.blocked_by.reason": "tenant_suspended"})
	absent(t, customer.must(200, "GET /portal/acme/endpoints/"+id).says("suspended by the sender", "This endpoint is suspended"), []string{"Send a test", "catching up", "Try"})
	customer.must(200, "GET /portal/acme/timeline?resource=inv_1").says("Deliveries are suspended")

	acme.refused(409, "tenant_suspended", "POST /v1/webhooks/"+id+"/test")
	customer.must(409, "POST /portal/acme/endpoints/"+id+"/test", "csrf", customerCSRF).says("suspended")
	acme.must(201, "POST /v1/webhooks", object{"url": server.URL}).has(object{"suspended": true, "ping.error": "not_sent"})
	equal(t, "pings", len(server.requests), 0)

	operator.must(200, "POST "+page+"/lift-suspension", "csrf", csrf).says("The suspension is lifted")
	equal(t, "holds", acme.all("/v1/webhooks", "held_since"), "[<nil> <nil>]")
	acme.must(200, "GET /v1/webhooks/deliveries/"+callback.id()).has(object{"status": "pending"})
	equal(t, "entries", f.all("/v1/audit?action=tenant.updated", "target"), "[acme acme acme acme]")
}

// A checkpoint that disables two endpoints locks them in any order.
func TestASuspensionKeepsNoEndpointLockedWhileItWaitsForAnother(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme := f.newTenant("acme")
	first, second := acme.newEndpoint(), acme.newEndpoint()
	var suspending sync.WaitGroup
	err := pgx.BeginFunc(t.Context(), f.pool, func(tx pgx.Tx) error {
		const disable = `UPDATE fanlane.endpoints SET status = 'disabled', disabled_reason = 'gone' WHERE id = $1`
		if _, err := tx.Exec(t.Context(), disable, second); err != nil {
			return err
		}
		suspending.Go(func() { f.do("PATCH /v1/tenants/acme", object{"suspended": true}).has(object{"suspended": true}) })
		testbed.Eventually(t, "the suspension has begun", func() bool {
			return f.scalar(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query ~* '^(-- name: SuspendEndpoints|rollback to savepoint)'`) == "1"
		})
		_, err := tx.Exec(t.Context(), disable, first)
		return err
	})
	suspending.Wait()
	equal(t, "the checkpoint's error", err, nil)
	equal(t, "suspended", acme.all("/v1/webhooks", "suspended"), "[true true]")
}
