package e2e

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestASuspensionHoldsEverythingAndLosesNothing(t *testing.T) {
	r := serve(t)
	suspend := func(tenant string, suspended bool) {
		r.Admin.Patch("/v1/tenants/"+tenant, rig.Fields{"suspended": suspended})
	}
	acme, neighbour := r.Tenant("acme", policy(r, "once")), r.Tenant("neighbour", nil)
	active, paused, callback, queue := acme.Endpoint(fail, nil), acme.Endpoint(accept, nil), acme.Receiver(accept), acme.Queue(nil)
	acme.Post(paused.Path+"/pause", nil)
	missed := acme.Emit(rig.Event{ResourceID: "order-0"})[0]
	r.Await("a dead letter", func() bool { return r.Count("fanlane.dead_letters") == 1 })
	active.Answer(accept)
	unaffected := neighbour.Endpoint(accept, nil)

	suspend("acme", true)
	late := acme.Endpoint(accept, rig.Fields{"ordering": "strict"})
	events := rig.Events("order-", 5, 4)
	for i := range events {
		events[i].CallbackURL = callback.URL
	}
	acme.Emit(events...)
	acme.Post(late.Path+"/pause", nil)
	acme.Post(late.Path+"/resume", nil)
	acme.Post(late.Path+"/retry", nil)
	acme.Post("/v1/events/"+missed+"/replay", rig.Fields{"endpoint_id": late.ID})
	job := acme.Post(active.Path+"/enable", nil).Get("replay.id").Str
	r.Await("the enable to end", func() bool { return acme.Get("/v1/replays/"+job).Get("status").Str == "done" })
	neighbour.Emit(rig.Events("order-", 5, 1)...)
	unaffected.Await(5)
	r.AwaitConsumed()

	const held = 4*21 + 20
	size, err := backlog.Measure(t.Context(), r.DB)
	rig.Must(t, err)
	equal(t, "the metric", size, backlog.Size{Held: held})
	equal(t, "held", countDeliveries(acme, "held"), held)
	equal(t, "requests", active.Count()+paused.Count()+late.Count()+callback.Count(), 1)
	equal(t, "pulled", acme.Post(queue.Path+"/pull", rig.Fields{"wait": "0s"}).Get("data").Raw, "[]")

	suspend("acme", false)
	wantInOrder(t, active.Await(22)[1:], 21)
	wantInOrder(t, late.Await(21), 21)
	wantInOrder(t, callback.Await(20), 20)
	reply, err := queue.Pull(t.Context(), r.APIURL(), rig.Pull{Max: 100, Lease: time.Minute})
	rig.Must(t, err)
	wantInOrder(t, reply.Deliveries, 21)
	wantFields(t, acme.Get(paused.Path), map[string]string{"status": "paused", "suspended": "false", "health.backlog": "21"})
	equal(t, "requests to the paused endpoint", paused.Count(), 0)
}

func TestASuspensionStopsTheRetryWindowButNotTheMaximumAge(t *testing.T) {
	r := serve(t)
	settings := policy(r, "patchy", "10m", "50ms")
	settings["retry_window"] = "1h"
	brief, long := r.Tenant("brief", settings), r.Tenant("long", rig.Fields{"suspended": true})
	strict, expiring := long.Endpoint(accept, rig.Fields{"ordering": "strict"}), long.Receiver(accept)
	long.Emit(rig.Event{ResourceID: "order-1", CallbackURL: expiring.URL})
	twice := failing(func(req rig.Request) bool { return req.Attempt < 3 })
	brief.Endpoint(twice, nil)
	brief.Emit(rig.Event{ResourceID: "order-1", CallbackURL: brief.Receiver(twice).URL})
	r.AwaitConsumed()
	r.Await("two failed attempts", func() bool { return r.Count("fanlane.backlog WHERE attempts = 1") == 2 })
	r.Admin.Patch("/v1/tenants/brief", rig.Fields{"suspended": true})

	for tenant, passed := range map[string]string{"brief": "2 hours", "long": "31 days"} {
		r.Exec(`WITH backlog AS (
				UPDATE fanlane.backlog SET created_at = created_at - $2::interval, due_at = due_at - $2, window_start = window_start - $2 WHERE tenant = $1
			), lanes AS (
				UPDATE fanlane.lanes SET created_at = created_at - $2, due_at = due_at - $2 WHERE tenant = $1
			), endpoints AS (
				UPDATE fanlane.endpoints SET held_since = held_since - $2 WHERE tenant = $1
			) UPDATE fanlane.tenants SET suspended_at = suspended_at - $2 WHERE id = $1`, tenant, passed)
	}
	r.Admin.Patch("/v1/tenants/brief", rig.Fields{"suspended": false})

	r.AwaitFinished()
	equal(t, "delivered at the third attempt", countDeliveries(brief, "delivered"), 2)
	equal(t, "expired", r.Count("fanlane.dead_letters WHERE tenant = 'long' AND reason = 'expired'"), 2)
	equal(t, "requests", strict.Count()+expiring.Count(), 0)
	wantFields(t, long.Get(strict.Path), map[string]string{"disabled_reason": "expired"})
}

func TestATenantCannotGetPastItsCeilings(t *testing.T) {
	r := serve(t)
	var inFlight, peak atomic.Int32
	narrow, slow := r.Tenant("narrow", nil), r.Tenant("slow", nil)
	counting := func(context.Context, rig.Request) int {
		if inFlight.Add(1) > 2 {
			peak.Store(inFlight.Load())
		}
		time.Sleep(20 * time.Millisecond)
		inFlight.Add(-1)
		return http.StatusOK
	}
	wide := narrow.Endpoint(counting, rig.Fields{"max_in_flight": 64})
	fast, callback := slow.Endpoint(accept, rig.Fields{"rate_limit": 1000}), slow.Receiver(accept)
	r.Admin.Patch("/v1/tenants/narrow", rig.Fields{"limits": rig.Fields{"max_in_flight": 2}})
	r.Admin.Patch("/v1/tenants/slow", rig.Fields{"limits": rig.Fields{"rate_limit": 2}})
	narrow.Emit(rig.Events("order-", 30, 1)...)
	events := rig.Events("order-", 5, 1)
	for i := range events {
		events[i].CallbackURL = callback.URL
	}
	began := time.Now()
	slow.Emit(events...)

	for i := 0; fast.Count() < len(events); i++ {
		slow.Patch(fast.Path, rig.Fields{"rate_limit": 2 - float64(i%97)/1000})
		time.Sleep(30 * time.Millisecond)
	}
	for _, receiver := range []*rig.Receiver{fast.Receiver, callback} {
		if took := receiver.Await(5)[4].At.Sub(began); took < 1900*time.Millisecond {
			t.Errorf("five requests at two a second took %s", took)
		}
	}
	wide.Await(30)
	equal(t, "requests at once, above the ceiling", peak.Load(), 0)
}
