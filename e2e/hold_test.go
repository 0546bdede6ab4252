package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func awaitDisabled(t *testing.T, r *rig.Rig, tn *rig.Tenant, e *rig.Endpoint, reason string) {
	r.Await("the endpoint to be disabled as "+reason, func() bool { return tn.Get(e.Path).Get("disabled_reason").Str == reason })
	var own []string
	for _, entry := range tn.Get("/v1/audit?action=endpoint.disabled&actor=fanlane").Get("data").Array() {
		if entry.Get("target").Str == e.ID {
			own = append(own, entry.Get("changes.status.new").Str+" "+entry.Get("changes.disabled_reason.new").Str)
		}
	}
	equal(t, "Fanlane's own audit entries", strings.Join(own, ", "), "disabled "+reason)
	r.Await("the entry's line in the log", func() bool {
		return slices.ContainsFunc(r.Processes(), func(p *rig.Process) bool {
			return strings.Contains(p.Log(), `"actor":"fanlane","action":"endpoint.disabled","tenant":"`+tn.ID+`","target":"`+e.ID+`"`)
		})
	})
}

func TestEnableDeliversAllThatA410MadeAnEndpointMiss(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "twice", "50ms"))
	endpoint := acme.Endpoint(fail, nil)
	acme.Emit(rig.Events("order-", 10, 3)...)
	r.AwaitFinished()

	endpoint.Answer(rig.Always(http.StatusGone))
	acme.Emit(rig.Event{ResourceID: "order-0"})
	awaitDisabled(t, r, acme, endpoint, "gone")
	acme.Emit(rig.Events("order-", 10, 20)...)
	r.AwaitConsumed()
	const refused = 30*2 + 1
	equal(t, "requests", endpoint.Count(), refused)
	equal(t, "held", countDeliveries(acme, "held"), 201)
	equal(t, "resume", acme.Status("POST", endpoint.Path+"/resume"), http.StatusConflict)

	endpoint.Answer(accept)
	wantFields(t, acme.Post(endpoint.Path+"/enable", nil), map[string]string{"status": "active", "replayed": "30", "older_left": "0"})
	endpoint.Await(refused + 231)
	equal(t, "delivered without a resend", r.CheckGuarantees().Delivered, 201)
	wantInOrder(t, endpoint.Requests()[refused:], 231)
}

func TestEnableWaitsForDeadLettersThatAreNotStoredYet(t *testing.T) {
	r := install(t)
	r.StartAll("api", "relay", "dispatcher")
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(fail, nil)
	acme.Emit(rig.Events("order-", 5, 2)...)
	r.AwaitConsumed()
	r.Await("the dead letters to be in Kafka", func() bool { return r.Count("fanlane.backlog") == 0 })
	acme.Post(endpoint.Path+"/disable", nil)

	endpoint.Answer(accept)
	acme.Post(endpoint.Path+"/enable", nil)
	later := acme.Emit(rig.Events("order-", 5, 2)...)
	r.AwaitConsumed()
	wantFields(t, deliveryOf(acme, later[0]), map[string]string{"status": "held", "blocked_by.reason": "endpoint_enabling"})

	r.Start("dlq")
	endpoint.Await(30)
	r.CheckGuarantees()
	wantInOrder(t, endpoint.Requests()[10:], 20)
}

func TestTheBreakerDisablesAFailingEndpointAndTellsTheOperator(t *testing.T) {
	r := serve(t, "breaker.for=2s")
	notices := r.Operator().Endpoint(accept, rig.Fields{"event_types": []string{"fanlane.endpoint.disabled"}})
	delays := slices.Repeat([]string{"3s"}, 50)
	r.Admin.Put("/v1/retry-policies/guarded", rig.Fields{"delays": delays, "breaker": true})
	acme := r.Tenant("acme", nil)
	guarded := acme.Endpoint(fail, rig.Fields{"retry_policy": "guarded"})
	unguarded := acme.Endpoint(fail, policy(r, "unguarded", delays...))
	acme.Emit(rig.Events("order-", 20, 2)...)

	awaitDisabled(t, r, acme, guarded, "failing")
	notice := gjson.GetBytes(notices.Await(1)[0].Body, "data")
	wantFields(t, notice, map[string]string{"tenant": "acme", "endpoint_id": guarded.ID, "reason": "failing"})
	if lasted := notice.Get("disabled_at").Time().Sub(guarded.Requests()[0].At); lasted < 2*time.Second {
		t.Errorf("it was disabled after failing for %s", lasted)
	}
	wantFields(t, acme.Get(unguarded.Path), map[string]string{"status": "active"})
	equal(t, "resume", acme.Status("POST", guarded.Path+"/resume"), http.StatusConflict)

	guarded.Answer(accept)
	unguarded.Answer(accept)
	acme.Post(guarded.Path+"/enable", nil)
	equal(t, "delivered", r.CheckGuarantees().Delivered, 80)
	wantFields(t, acme.Get(guarded.Path), map[string]string{"status": "active", "health.failing_since": ""})
	equal(t, "notices", notices.Count(), 1)
}

func TestAPauseHoldsDeliveriesUntilResume(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	paused, other := acme.Endpoint(accept, nil), acme.Endpoint(accept, nil)
	acme.Emit(rig.Events("order-", 10, 1)...)
	r.AwaitFinished()

	acme.Post(paused.Path+"/pause", nil)
	acme.Emit(rig.Events("order-", 10, 5)...)
	other.Await(60)
	r.AwaitConsumed()
	equal(t, "requests", paused.Count(), 10)
	equal(t, "held", countDeliveries(acme, "held"), 50)
	wantFields(t, acme.Get(paused.Path), map[string]string{"status": "paused", "health.backlog": "50"})

	acme.Post(paused.Path+"/resume", nil)
	acme.Emit(rig.Events("order-", 10, 1)...)
	equal(t, "delivered", r.CheckGuarantees().Delivered, 140)
	wantInOrder(t, paused.Requests(), 70)
}

func TestADeliveryHeldTooLongExpiresAndCanBeReplayed(t *testing.T) {
	r := install(t)
	shortHold := r.Start("serve", "hold.max_age=2s")
	acme := r.Tenant("acme", nil)
	endpoint := acme.Endpoint(accept, nil)
	acme.Post(endpoint.Path+"/pause", nil)
	emitted := time.Now()
	acme.Emit(rig.Events("order-", 3, 3)...)

	equal(t, "dead", r.CheckGuarantees().Dead, 9)
	equal(t, "requests", endpoint.Count(), 0)
	for _, letter := range acme.Get("/v1/webhooks/dead-letters").Get("data").Array() {
		wantFields(t, letter, map[string]string{"reason": "expired", "attempts": "0"})
		if held := letter.Get("dead_at").Time().Sub(emitted); held < 2*time.Second {
			t.Errorf("a delivery expired after %s", held)
		}
	}

	// The resends are held too, until the last is queued.
	shortHold.Stop()
	r.Start("serve")
	acme.Post(endpoint.Path+"/enable", nil)
	wantInOrder(t, endpoint.Await(9), 9)
}
