package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	cloudevents "github.com/cloudevents/sdk-go/v2/protocol/http"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func withData(resource string, data ...string) (events []rig.Event) {
	for _, one := range data {
		events = append(events, rig.Event{ResourceID: resource, Data: []byte(one)})
	}
	return events
}

func bodiesAt(e *rig.Endpoint) string {
	var bodies []string
	for _, req := range e.Requests() {
		bodies = append(bodies, string(req.Body))
	}
	return strings.Join(bodies, " ")
}

func deliveryPath(id string) string { return "/v1/webhooks/deliveries/" + id }

func asHTTP(req rig.Request) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(req.Body))
	r.Header = req.Header
	return r
}

// wantShownAsSent compares a delivery's last attempt in the API with the request that arrived.
func wantShownAsSent(t *testing.T, tn *rig.Tenant, req rig.Request) {
	t.Helper()
	d := tn.Get(deliveryPath(req.DeliveryID))
	attempt := d.Get("attempts.@reverse.0")
	wantFields(t, d, map[string]string{"body": string(req.Body), "body_kind": "sent"})
	equal(t, "request_body", attempt.Get("request_body").Str, string(req.Body))
	for name := range req.Header {
		shown := attempt.Get(`request_headers.#(name=="` + name + `").value`).Str
		if name != "Content-Length" && shown != "••••••" {
			equal(t, name, shown, req.Header.Get(name))
		}
	}
}

func TestBodies(t *testing.T) {
	r := serve(t)
	// Each case has a tenant of its own. They share the rig, which fails the whole test.
	for _, check := range []func(*testing.T, *rig.Rig){
		checkFormats, checkPreview, checkFilters, checkFailingExpressions, checkStrictExpression, checkUndecidedFilter, checkRenderedArrays,
		checkArraysOfOne,
	} {
		check(t, r)
	}
}

func checkFormats(t *testing.T, r *rig.Rig) {
	const data = `{"big": 123456789012345678901234567890,  "s": "\u00e9<"}`
	tn := r.Tenant("formats", rig.Fields{"body_format": "data"})
	bare, callback := tn.Endpoint(accept, rig.Fields{"headers": rig.Fields{"x-webhook-sequence": "mine"}}), tn.Receiver(accept)
	cloud := tn.Endpoint(accept, rig.Fields{"body_format": "cloudevents"})
	shaped := tn.Endpoint(accept, rig.Fields{"body_format": "cloudevents", "transform": `{"of": type}`})
	id := tn.Emit(rig.Event{ResourceID: "inv 1/é+", Data: []byte(data), CallbackURL: callback.URL})[0]
	r.AwaitFinished()

	equal(t, "the data", bodiesAt(bare), data)
	equal(t, "the callback's data", string(callback.Await(1)[0].Body), data)
	h := bare.Requests()[0].Header
	equal(t, "headers", fmt.Sprint(h["X-Webhook-Event-Id"], h["X-Webhook-Resource-Id"], h["X-Webhook-Sequence"]), "["+id+"] [inv%201%2F%C3%A9%2B] [mine]")
	parsed, err := cloudevents.NewEventFromHTTPRequest(asHTTP(cloud.Requests()[0]))
	rig.Must(t, err)
	rig.Must(t, parsed.Validate())
	equal(t, "the CloudEvent", fmt.Sprintln(parsed.ID(), parsed.Type(), parsed.Subject(), parsed.Extensions()["sequence"], string(parsed.Data())),
		fmt.Sprintln(id, rig.DefaultType, "inv 1/é+", "00000000000000000001", data))
	equal(t, "a transform's type", shaped.Requests()[0].Header.Get("Content-Type"), "application/json")

	r.Admin.Patch("/v1/tenants/formats", rig.Fields{"body_format": nil})
	tn.Patch(shaped.Path, rig.Fields{"transform": `{"ping": type}`, "filter": "false"})
	for _, e := range []*rig.Endpoint{bare, cloud, shaped} {
		wantShownAsSent(t, tn, e.Requests()[0])
	}
	tn.Post(shaped.Path+"/test", nil)
	tn.Patch(shaped.Path, rig.Fields{"transform": `data.amount`})
	wantFields(t, tn.Post(shaped.Path+"/test", nil), map[string]string{"ok": "false", "error": "expression_error"})
	equal(t, "an event and a ping", bodiesAt(shaped), `{"of":"order.updated"} {"ping":"webhook.ping"}`)
}

func checkPreview(t *testing.T, r *rig.Rig) {
	const path = "/v1/webhooks/preview"
	tn := r.Tenant("preview", nil)
	r.Admin.Put("/v1/event-types/order.paid", rig.Fields{"example": rig.Fields{"amount": 5}})
	id := tn.Emit(withData("a", `{"amount": 9007199254740993}`)...)[0]
	r.AwaitFinished()
	wantFields(t, tn.Post(path, rig.Fields{"event_id": id, "filter": "data.amount > 1000", "transform": "[data.amount]"}),
		map[string]string{"matches": "true", "body": "[9007199254740993]"})
	wantFields(t, tn.Post(path, rig.Fields{"type": "order.paid", "filter": "data.amount > 1000", "body_format": "data", "transform": nil}),
		map[string]string{"matches": "false", "body": `{"amount":5}`})
	wantFields(t, tn.Post(path, rig.Fields{"event_id": id, "event_types": []string{"user.*"}}), map[string]string{"matches": "false"})
	wantFields(t, tn.Post(path, rig.Fields{"event_id": id, "transform": "[data.total]"}),
		map[string]string{"matches": "true", "body": "", "error.field": "transform", "error.column": "6", "error.message": "no such key: total"})
	wantFields(t, tn.Post(path, rig.Fields{"event_id": id, "transform": "sequence", "batch": rig.Fields{"max_events": 5}}), map[string]string{"body": "[1]"})
	wantFields(t, tn.Post(path, rig.Fields{"event_id": id, "body_format": "cloudevents", "batch": rig.Fields{"max_events": 5}}),
		map[string]string{"content_type": "application/cloudevents-batch+json"})
	for _, route := range []string{path, "/v1/webhooks"} {
		fields := rig.Fields{"filter": "true &&\n amount", map[bool]string{true: "event_id", false: "url"}[route == path]: "x"}
		_, reply := tn.Do(http.MethodPost, route, fields)
		wantFields(t, reply, map[string]string{"status": "400", "details.reason": "invalid_expression", "details.position": `{"field":"filter","line":2,"column":2}`})
	}
	wantRefusal(t, tn, path, rig.Fields{"filter": "true"}, http.StatusBadRequest, "invalid_request")
	wantRefusal(t, tn, path, rig.Fields{"event_id": id, "body_format": "xml"}, http.StatusBadRequest, "invalid_body_format")
	wantRefusal(t, r.Tenant("nosy", nil), path, rig.Fields{"event_id": id}, http.StatusNotFound, "not_found")
}

func checkFilters(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("filters", nil)
	e := tn.Endpoint(accept, rig.Fields{"filter": "data.n > 2", "transform": "data.n", "event_types": []string{"order.*"}})
	ids := tn.Emit(append(withData("a", `{"n": 1}`, `{"n": 2}`, `{}`, `{"n": 3}`), rig.Event{Type: "user.new", ResourceID: "a", Data: []byte(`{"n": 9}`)})...)
	r.AwaitFinished()
	equal(t, "what passed", bodiesAt(e), "3")
	equal(t, "deliveries", len(tn.Get("/v1/webhooks/deliveries").Get("data").Array()), 1)
	equal(t, "a replay to the subscribers", tn.Post("/v1/events/"+ids[0]+"/replay", nil).Get("data.#").Int(), 0)

	tn.Patch(e.Path, rig.Fields{"filter": "data.n > 1"})
	wantFields(t, tn.Post(e.Path+"/backfill", rig.Fields{"since": "1h", "dry_run": true}), map[string]string{"total": "1"})
	wantFields(t, awaitJob(r, tn, tn.Post(e.Path+"/backfill", rig.Fields{"since": "1h"})), map[string]string{"total": "1", "delivered": "1"})
	tn.Post("/v1/events/"+ids[0]+"/replay", rig.Fields{"endpoint_id": e.ID})
	r.AwaitFinished()
	equal(t, "after a backfill, and a replay that names the endpoint", bodiesAt(e), "3 2 1")
}

func checkFailingExpressions(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("failing", nil)
	e := tn.Endpoint(accept, rig.Fields{"filter": "data.n > 1", "transform": "data.s"})
	ids := tn.Emit(withData("a", `{"n": "0", "s": "a"}`, `{"n": "0", "s": "b"}`, `{"n": "5", "s": "c"}`, `{"n": 5}`, `{"n": 5, "s": "e"}`)...)
	r.AwaitFinished()
	equal(t, "what passed", bodiesAt(e), `"e"`)
	letters := tn.Get("/v1/webhooks/dead-letters?reason=expression_error").Get("data").Array()
	equal(t, "dead letters", len(letters), 4)
	equal(t, "a dead letter's body", gjson.Get(tn.Get("/v1/webhooks/dead-letters/"+letters[0].Get("id").Str).Get("body").Str, "id").Str, letters[0].Get("event_id").Str)
	equal(t, "failures in the endpoint's health", tn.Get(e.Path).Get("health.failure_ratio").Num, 0)

	tn.Patch(e.Path, rig.Fields{"filter": "int(data.n) > 1", "transform": `data.?s.orValue("d")`})
	first := deliveryPath(deliveryOf(tn, ids[0]).Get("id").Str)
	wantFields(t, tn.Get(first), map[string]string{"attempt_count": "0", "body_kind": "envelope", "expression_error": "filter: line 1, column 8: no such overload for values of these types"})
	wantFields(t, tn.Get(deliveryPath(deliveryOf(tn, ids[3]).Get("id").Str)), map[string]string{"expression_error": "transform: line 1, column 5: no such key: s"})
	resend := tn.Post(first+"/resend", nil).Get("delivery_id").Str
	r.AwaitFinished()
	wantFields(t, tn.Get(deliveryPath(resend)), map[string]string{"status": "cancelled", "reason": "filtered"})
	job := awaitJob(r, tn, tn.Post("/v1/webhooks/dead-letters/replay", rig.Fields{"endpoint_id": e.ID}))
	wantFields(t, job, map[string]string{"total": "3", "delivered": "2", "skipped": "1", "failed": "0"})
	equal(t, "after the replay", bodiesAt(e), `"e" "c" "d"`)
	equal(t, "missed", tn.Get("/v1/webhooks/dead-letters?missed=true").Get("data.#").Int(), 0)
	wantFields(t, tn.Get("/v1/webhooks/dead-letters/"+letters[3].Get("id").Str), map[string]string{"outcome": "filtered"})
}

func checkStrictExpression(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("strict", policy(r, "hourly", "1h"))
	e := tn.Endpoint(accept, rig.Fields{"ordering": "strict", "transform": "data.s"})
	ids := tn.Emit(withData("a", `{}`, `{"s": 2}`)...)
	r.Await("a blocked lane", func() bool {
		lane := tn.Get(e.Path + "/lanes").Get("data.0")
		return lane.Get("head.last_error").Str == "expression_error" && lane.Get("waiting").Int() == 2
	})
	wantFields(t, tn.Get(deliveryPath(deliveryOf(tn, ids[0]).Get("id").Str)), map[string]string{"status": "pending", "expression_error": "transform: line 1, column 5: no such key: s"})
	wantFields(t, tn.Get(deliveryPath(deliveryOf(tn, ids[1]).Get("id").Str)), map[string]string{"body": "2", "body_kind": "next"})
	tn.Patch(e.Path, rig.Fields{"transform": "data.?s.orValue(1)"})
	r.AwaitFinished()
	equal(t, "once it is mended", bodiesAt(e), "1 2")
	equal(t, "the first request's number", e.Requests()[0].Attempt, 1)
}

// A filter that is too costly for routing still decides, also after a wait in the backlog.
func checkUndecidedFilter(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("costly", nil)
	e := tn.Endpoint(accept, rig.Fields{"filter": "data.l.all(a, data.l.all(b, a == b)) && data.keep", "transform": "sequence"})
	tn.Post(e.Path+"/pause", nil)
	list := `{"l": [` + strings.Repeat("1,", 60) + `1], "keep": `
	tn.Emit(withData("a", list+"false}", list+"true}", list+"false}", list+"true}")...)
	r.AwaitConsumed()
	equal(t, "held", countDeliveries(tn, "held"), 4)
	tn.Post(e.Path+"/resume", nil)
	r.AwaitFinished()
	equal(t, "what passed", bodiesAt(e), "2 4")
	equal(t, "cancelled", countDeliveries(tn, "cancelled"), 2)
}

func checkRenderedArrays(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("arrays", nil)
	e := tn.Endpoint(accept, rig.Fields{"transform": "data.s + data.s + data.s + data.s", "batch": rig.Fields{"max_events": 10, "max_bytes": 2048}})
	cloud := tn.Endpoint(accept, rig.Fields{"body_format": "cloudevents", "batch": rig.Fields{"max_events": 10}})
	both := func(action string) { tn.Post(e.Path+action, nil); tn.Post(cloud.Path+action, nil) }
	both("/pause")
	long := `{"s": "` + strings.Repeat("x", 300) + `"}`
	ids := tn.Emit(withData("a", `{"s": 1}`, `{"s": 2}`, `{}`, long, long)...)
	r.AwaitConsumed()
	both("/resume")
	r.AwaitFinished()
	element := `["` + strings.Repeat("x", 1200) + `"]`
	equal(t, "the arrays", bodiesAt(e), "[4,8] "+element+" "+element)
	equal(t, "dead", countDeliveries(tn, "dead"), 1)
	second := tn.Get("/v1/events/" + ids[1]).Get(`deliveries.#(endpoint_id=="` + e.ID + `").id`).Str
	wantFields(t, tn.Get(deliveryPath(second)), map[string]string{"body": "8", "attempts.0.array_size": "2"})
	parsed, err := cloudevents.NewEventsFromHTTPRequest(asHTTP(cloud.Requests()[0]))
	rig.Must(t, err)
	equal(t, "the second CloudEvent", parsed[1].ID(), ids[1])
}

// A customer turns arrays on before their handler can read them, and off again.
func checkArraysOfOne(t *testing.T, r *rig.Rig) {
	tn := r.Tenant("alone", policy(r, "hourly", "1h"))
	e := tn.Endpoint(failing(func(req rig.Request) bool { return req.Body[0] == '[' }), rig.Fields{"transform": "sequence", "batch": rig.Fields{"max_events": 10}})
	id := tn.Emit(withData("a", `{}`)...)[0]
	refused := e.Await(1)[0]
	r.Await("the delivery to be logged", func() bool { return countDeliveries(tn, "pending") == 1 })
	equal(t, "attempts", tn.Get(deliveryPath(refused.DeliveryID)).Get("attempts.#").Int(), 1)
	wantShownAsSent(t, tn, refused)
	tn.Patch(e.Path, rig.Fields{"batch": nil})
	r.AwaitFinished()
	equal(t, "the requests", bodiesAt(e), "[1] 1")
	equal(t, "status", deliveryOf(tn, id).Get("status").Str, "delivered")
}

func TestAParkedDeliveryWhoseExpressionFailsBlocksAStrictLane(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "hourly", "1h"))
	endpoint := acme.Endpoint(accept, rig.Fields{"ordering": "strict", "transform": "data.absent"})
	emitWhilePaused(r, acme, endpoint, rig.Event{ResourceID: "inv_1"})
	r.Await("the lane to block", func() bool { return r.Count("fanlane.backlog WHERE blocked_at IS NOT NULL AND due_at > now()") == 1 })
	equal(t, "evaluations", r.Count("fanlane.full_delivery_log WHERE tenant = 'acme'"), 1)
}

func TestAResendIsFilteredUnlessItsEventPassedOrItsEndpointIsNamed(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	endpoint := acme.Endpoint(accept, rig.Fields{"filter": "data.n / 0 == 1"})
	// The ledger would take a filtered event for a lost one, so these are emitted past it.
	emit := func() string {
		return r.Admin.Post("/v1/events", rig.Fields{"tenant": "acme", "type": "a", "resource_id": "inv_1", "data": rig.Fields{"n": 1}}).Get("id").Str
	}
	filtered := func(n int) {
		t.Helper()
		r.Await("the filter", func() bool {
			return r.Count("fanlane.delivery_log WHERE tenant = 'acme' AND status = 'cancelled'") == n
		})
	}
	dead := emit()
	r.AwaitFinished()
	deadID := deliveryOf(acme, dead).Get("id").Str
	acme.Post(endpoint.Path+"/pause", nil)
	waiting := emit()
	r.AwaitConsumed()
	acme.Patch(endpoint.Path, rig.Fields{"filter": "data.n > 5"})
	r.Exec("DELETE FROM fanlane.delivery_log")
	acme.Post("/v1/webhooks/deliveries/"+deadID+"/resend", nil)
	acme.Post("/v1/webhooks/deliveries/"+deliveryOf(acme, waiting).Get("id").Str+"/resend", nil)
	acme.Post(endpoint.Path+"/resume", nil)
	filtered(3)
	equal(t, "requests", endpoint.Count(), 0)

	acme.Post("/v1/events/"+waiting+"/replay", rig.Fields{"endpoint_id": endpoint.ID})
	equal(t, "the event", endpoint.Await(1)[0].EventID, waiting)
}
