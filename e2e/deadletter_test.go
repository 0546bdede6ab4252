package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// fragileJSON changes if anything on its way decodes and encodes it again.
const fragileJSON = `{"z":1, "a":1.10, "n":9007199254740993, "t":"R&D <b> é 😀", "s":"a\u0000b"}`

func TestAnExhaustedDeliveryIsKeptAndResentVerbatim(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "thrice", "50ms", "50ms"))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.Sequence == 1 && req.ReplayOf == "" }), nil)
	ids := acme.Emit(rig.Event{ResourceID: "inv_42", Data: []byte(fragileJSON)}, rig.Event{ResourceID: "inv_42"})
	r.AwaitFinished()

	requests := endpoint.Await(4)
	dead := requests[0]
	if !bytes.Contains(dead.Body, []byte(fragileJSON)) {
		t.Errorf("the data changed: %s", dead.Body)
	}
	for i, req := range requests[:3] {
		equal(t, "attempt", req.Attempt, i+1)
	}
	equal(t, "the event after the last attempt", requests[3].EventID, ids[1])

	records := r.Records(r.DLQTopic)
	if len(records) != 1 {
		t.Fatalf("the DLQ topic has %d records", len(records))
	}
	equal(t, "key", string(records[0].Key), "inv_42")
	equal(t, "value", string(records[0].Value), string(dead.Body))
	headers := map[string]string{}
	for _, h := range records[0].Headers {
		headers[h.Key] = string(h.Value)
	}
	for name, want := range map[string]string{
		"tenant": "acme", "id": ids[0], "type": rig.DefaultType, "sequence": "1", "endpoint": endpoint.ID,
		"delivery-id": dead.DeliveryID, "reason": "exhausted", "attempts": "3", "last-error": "http_status",
	} {
		equal(t, "the header fanlane-"+name, headers["fanlane-"+name], want)
	}

	stored := map[string]string{
		"id": dead.DeliveryID, "event_id": ids[0], "endpoint_id": endpoint.ID, "reason": "exhausted",
		"attempts": "3", "last_error": "http_status", "status_code": "500", "body": string(dead.Body),
	}
	wantFields(t, acme.Get("/v1/webhooks/dead-letters/"+dead.DeliveryID), stored)
	wantFields(t, gjson.Parse(r.Run("dlq", "show", dead.DeliveryID, "--json")), stored)
	wantFields(t, gjson.Parse(r.Run("dlq", "export", "--resource", "inv_42")), stored)

	// Once as an operator, and once more as the customer.
	r.Run("dlq", "replay", "--tenant", "acme")
	replayed := endpoint.Await(5)[4]
	resendID := acme.Post("/v1/webhooks/deliveries/"+dead.DeliveryID+"/resend", nil).Get("delivery_id").Str
	resent := endpoint.Await(6)[5]
	equal(t, "the resend's id", resent.DeliveryID, resendID)
	for _, req := range []rig.Request{replayed, resent} {
		equal(t, "body", string(req.Body), string(dead.Body))
		equal(t, "replay of", req.ReplayOf, dead.DeliveryID)
		equal(t, "attempt", req.Attempt, 1)
	}
	equal(t, "distinct delivery ids", len(map[string]bool{dead.DeliveryID: true, replayed.DeliveryID: true, resendID: true}), 3)
	equal(t, "dead", r.CheckGuarantees().Dead, 1)
}

func TestRetentionKeepsWhatCanStillBeResent(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.Type == "doomed" && req.ReplayOf == "" }), nil)
	cases := []struct {
		eventType string
		days      int
		kept      bool
	}{{"doomed", 80, true}, {"doomed", 89, true}, {"doomed", 91, false}, {"fine", 2, true}, {"fine", 4, false}}
	var ids []string
	for _, c := range cases {
		ids = append(ids, acme.Emit(rig.Event{Type: c.eventType, ResourceID: "inv_42", Data: []byte(fragileJSON)})...)
		r.AwaitFinished() // so that no pack has events that are about to get different ages
	}
	originals := endpoint.Await(len(cases))

	for i, c := range cases {
		r.Exec(`WITH age AS (SELECT make_interval(days => $2) AS age),
			events AS (UPDATE fanlane.event_log SET logged_at = logged_at - age, created_at = created_at - age FROM age WHERE id = $1),
			deliveries AS (UPDATE fanlane.delivery_log SET logged_at = logged_at - age, created_at = created_at - age FROM age WHERE event_id = $1)
			UPDATE fanlane.dead_letters SET dead_at = dead_at - age, created_at = created_at - age FROM age WHERE event_id = $1`, ids[i], c.days)
	}
	r.Await("the purges", func() bool {
		return r.Count("fanlane.event_log WHERE tenant = 'acme'") <= 3 &&
			r.Count("fanlane.delivery_log") <= 3 && r.Count("fanlane.delivery_log WHERE sent") <= 1
	})

	for i, c := range cases {
		want := map[bool]int{true: http.StatusOK, false: http.StatusNotFound}[c.kept]
		for _, path := range []string{"/v1/events/" + ids[i], "/v1/webhooks/deliveries/" + originals[i].DeliveryID} {
			equal(t, fmt.Sprint(path, " after ", c.days, " days"), acme.Status("GET", path), want)
		}
	}
	wantFields(t, gjson.Parse(r.Run("dlq", "list", "--json")), map[string]string{"#": "2", "0.event_id": ids[0], "1.event_id": ids[1]})
	old := "/v1/webhooks/deliveries/" + originals[0].DeliveryID
	wantFields(t, acme.Get(old), map[string]string{"status": "dead", "attempts.#": "0"})
	wantFields(t, acme.Get("/v1/webhooks/deliveries/"+originals[3].DeliveryID), map[string]string{"status": "delivered", "attempts.#": "1"})

	acme.Post(old+"/resend", nil)
	equal(t, "the resend after 80 days", string(endpoint.Await(6)[5].Body), string(originals[0].Body))
}

func TestABulkReplaySurvivesARestartOfTheAPI(t *testing.T) {
	const total = 1500 // more than one step of a job takes
	r := install(t)
	services := r.StartAll("api", "relay", "dispatcher", "dlq")
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.ReplayOf == "" }), nil)
	for batch := range slices.Chunk(rig.Events("order-", total/5, 5), 500) {
		acme.Emit(batch...)
	}
	r.AwaitFinished()
	services["dlq"].Stop() // it would carry on with the job
	wantFields(t, acme.Post("/v1/webhooks/dead-letters/replay", rig.Fields{"dry_run": true}), map[string]string{"total": "1500"})

	// A lock on the last dead letter keeps the job from finishing.
	lock, err := r.DB.Begin(t.Context())
	rig.Must(t, err)
	_, err = lock.Exec(t.Context(), `SELECT FROM fanlane.dead_letters ORDER BY resource_id DESC, sequence DESC LIMIT 1 FOR UPDATE`)
	rig.Must(t, err)
	job := "/v1/replays/" + acme.Post("/v1/webhooks/dead-letters/replay", nil).Get("id").Str
	r.Await("the job to begin", func() bool { return acme.Get(job).Get("resent").Int() > 0 })
	equal(t, "status", acme.Get(job).Get("status").Str, "running")
	services["api"].Kill()
	rig.Must(t, lock.Rollback(t.Context()))

	r.Start("api")
	r.Await("the job to end", func() bool { return acme.Get(job).Get("status").Str != "running" })
	wantFields(t, acme.Get(job), map[string]string{"status": "done", "total": "1500", "resent": "1500", "skipped": "0"})
	equal(t, "dead", r.CheckGuarantees().Dead, total)
	wantInOrder(t, endpoint.Requests()[total:], total)
}
