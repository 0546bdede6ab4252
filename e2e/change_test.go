package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestWaitingDeliveriesGoToAChangedURL(t *testing.T) {
	const query = "/v2/a%2Fb?z=1&a=%20"
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "steady", slices.Repeat([]string{"2s"}, 60)...))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.URI != "/hooks"+query }), nil)
	acme.Emit(rig.Events("order-", 5, 4)...)
	endpoint.Await(5)
	r.AwaitConsumed()

	acme.Patch(endpoint.Path, rig.Fields{"url": endpoint.URL + query})
	equal(t, "delivered", r.CheckGuarantees().Delivered, 20)
}

func TestDeletingAnEndpointCancelsItsDeliveries(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "hourly", "1h"))
	retrying, paused, kept := acme.Endpoint(fail, nil), acme.Endpoint(accept, nil), acme.Endpoint(accept, nil)
	acme.Post(paused.Path+"/pause", nil)
	acme.Emit(rig.Events("order-", 5, 4)...)
	retrying.Await(5)
	r.AwaitConsumed()

	acme.Delete(retrying.Path)
	acme.Delete(paused.Path)
	acme.Emit(rig.Events("order-", 5, 1)...)
	r.AwaitFinished()

	equal(t, "cancelled", countDeliveries(acme, "cancelled"), 40)
	equal(t, "dead", countDeliveries(acme, "dead"), 0)
	equal(t, "requests to the deleted endpoints", retrying.Count()+paused.Count(), 5)
	equal(t, "reading one", acme.Status("GET", retrying.Path), http.StatusNotFound)
	wantInOrder(t, kept.Requests(), 25)
}

func TestDeletingATenantErasesItAndDropsItsLaterEvents(t *testing.T) {
	const personal = "a name and an address"
	r := serve(t)
	gone, other := r.Tenant("gone", nil), r.Tenant("other", nil)
	endpoints := []*rig.Endpoint{
		gone.Endpoint(accept, nil), gone.Endpoint(fail, policy(r, "once")), gone.Endpoint(fail, policy(r, "hourly", "1h")),
	}
	otherEndpoint := other.Endpoint(fail, policy(r, "once"))
	event := rig.Event{ResourceID: "inv_42", Data: []byte(`"` + personal + `"`), IdempotencyKey: "first"}
	gone.Emit(event)
	other.Emit(rig.Event{ResourceID: "inv_42"})
	r.Await("the dead letters", func() bool { return r.Count("fanlane.dead_letters") == 2 })
	endpoints[2].Await(1)
	r.AwaitConsumed()

	r.Admin.Delete("/v1/tenants/gone")
	event.IdempotencyKey, event.CallbackURL = "later", endpoints[0].URL
	gone.Emit(event)
	r.AwaitFinished()

	equal(t, "its API key", gone.Status("GET", "/v1/webhooks"), http.StatusUnauthorized)
	equal(t, "reading it", r.Admin.Status("GET", "/v1/tenants/gone"), http.StatusNotFound)
	status, _ := r.Admin.Do("POST", "/v1/tenants", rig.Fields{"id": "gone"})
	equal(t, "taking its id", status, http.StatusConflict)
	for _, table := range []string{
		"api_keys", "endpoints", "signing_keys", "secrets", "lanes", "backlog_events",
		"event_log", "delivery_log", "body_packs", "success_packs", "dead_letters", "sequences", "idempotency_keys",
	} {
		r.Await("its rows to leave "+table, func() bool { return r.Count("fanlane."+table+" WHERE tenant = 'gone'") == 0 })
	}
	left := dump(t, r)
	if slices.ContainsFunc(encodings(personal), func(form string) bool { return strings.Contains(left, form) }) {
		t.Error("its data is still in the database")
	}
	for _, e := range endpoints {
		equal(t, "requests to "+e.ID, e.Count(), 1)
	}
	wantFields(t, other.Get("/v1/webhooks/dead-letters"), map[string]string{"data.#": "1", "data.0.endpoint_id": otherEndpoint.ID})
}
