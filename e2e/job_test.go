package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// awaitJob returns a job once all of its deliveries have ended.
func awaitJob(r *rig.Rig, tn *rig.Tenant, job gjson.Result) gjson.Result {
	path := "/v1/replays/" + job.Get("id").Str
	r.Await("the job's deliveries to end", func() bool {
		_, job = tn.Do(http.MethodGet, path, nil)
		return job.Get("status").Str == "done" && job.Get("waiting").Int() == 0
	})
	return job
}

func TestAMissedEventIsSentOnceAndAJobReportsWhatArrived(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(fail, nil)
	ids := acme.Emit(rig.Events("order-", 5, 4)...)
	r.AwaitFinished()
	replay := func() gjson.Result { return awaitJob(r, acme, acme.Post("/v1/webhooks/dead-letters/replay", nil)) }
	resend := func(eventID string) {
		acme.Post("/v1/webhooks/deliveries/"+deliveryOf(acme, eventID).Get("id").Str+"/resend", nil)
	}
	wantFields(t, replay(), map[string]string{"total": "20", "delivered": "0", "failed": "20"})
	resend(ids[0])
	resend(ids[0])
	r.AwaitFinished()

	endpoint.Answer(accept)
	acme.Post("/v1/events/"+ids[1]+"/replay", nil)
	r.AwaitFinished()
	equal(t, "missed", acme.Get("/v1/webhooks/dead-letters?missed=true").Get("data.#").Int(), 19)
	wantFields(t, awaitJob(r, acme, acme.Post(endpoint.Path+"/enable", nil).Get("replay")), map[string]string{"total": "19", "delivered": "19", "failed": "0"})
	wantFields(t, replay(), map[string]string{"total": "0"})
	wantInOrder(t, accepted(endpoint)[1:], 19)
}

func TestABackfillSendsWhatWasNeverDeliveredInSequence(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "once"))
	acme.Emit(rig.Events("order-", 4, 3)...)
	acme.Emit(rig.Event{ResourceID: "order-0", Type: "other.kind"})
	r.AwaitFinished()
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.ResourceID == "order-1" }), rig.Fields{"event_types": []string{"order.*"}})
	acme.Emit(rig.Events("order-", 2, 1)...)
	r.AwaitFinished()
	acme.Post(endpoint.Path+"/pause", nil)
	acme.Emit(rig.Events("order-", 4, 2)...)
	r.AwaitConsumed()
	endpoint.Answer(accept)

	path := endpoint.Path + "/backfill"
	wantRefusal(t, acme, path, rig.Fields{"since": "soon"}, http.StatusBadRequest, "invalid_time")
	wantRefusal(t, acme, path, rig.Fields{"since": "1h", "until": "2h"}, http.StatusBadRequest, "invalid_time")
	wantFields(t, acme.Post(path, rig.Fields{"since": "2h", "until": "1h", "dry_run": true}), map[string]string{"total": "0"})
	dry := acme.Post(path, rig.Fields{"since": "1h", "dry_run": true})
	wantFields(t, dry, map[string]string{"status": "dry_run", "total": "13"})
	equal(t, "how far the log reaches back", time.Since(dry.Get("log_starts_at").Time()).Round(time.Hour), config.Default().Log.Retention)

	jobs := []gjson.Result{acme.Post(path, rig.Fields{"since": "1h"}), acme.Post(path, rig.Fields{"since": "1h"})}
	wantFields(t, acme.Get(endpoint.Path), map[string]string{"status": "paused"})
	acme.Post(endpoint.Path+"/resume", nil)
	equal(t, "delivered", awaitJob(r, acme, jobs[0]).Get("delivered").Int()+awaitJob(r, acme, jobs[1]).Get("delivered").Int(), 13)
	r.AwaitFinished()
	wantInOrder(t, accepted(endpoint)[1:], 21)
	equal(t, "whether some bodies were packed", r.Count("fanlane.body_packs") > 0, true)
	for _, req := range accepted(endpoint) {
		equal(t, "the event in a body", req.EventID, req.Header.Get("Webhook-Id"))
	}
	wantFields(t, acme.Post(path, rig.Fields{"since": "1h"}), map[string]string{"total": "0"})
	equal(t, "missed", acme.Get("/v1/webhooks/dead-letters?missed=true").Get("data.#").Int(), 0)

	r.Start("api", "log.keep=failures")
	wantRefusal(t, acme, path, rig.Fields{"since": "1h"}, http.StatusConflict, "log_incomplete")
}

func TestABackfillRightAfterCreationHasTheLatestEvents(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	first := acme.Endpoint(accept, nil)
	for events := 1; events <= 3; events++ {
		acme.Emit(rig.Event{ResourceID: "order-1"})
		r.Await("the event's arrival", func() bool { return len(accepted(first)) == events })
		dry := acme.Post(acme.Endpoint(accept, nil).Path+"/backfill", rig.Fields{"since": "1h", "dry_run": true})
		equal(t, "events to backfill", dry.Get("total").Int(), int64(events))
	}
}

func TestAReplayOutlivesOutagesOfDLQAndPostgres(t *testing.T) {
	const total = 2400
	r := install(t)
	dlq := r.StartAll("api", "relay", "dispatcher", "dlq")["dlq"]
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(fail, nil)
	acme.Emit(rig.Events("order-", 24, total/24)...)
	r.AwaitFinished()
	admin, err := pgx.Connect(t.Context(), r.PostgresURL)
	rig.Must(t, err)
	defer admin.Close(t.Context())
	database := r.DB.Config().ConnConfig.Database
	allowConnections := func(allow string) {
		_, err := admin.Exec(t.Context(), "ALTER DATABASE "+pgx.Identifier{database}.Sanitize()+" ALLOW_CONNECTIONS "+allow)
		rig.Must(t, err)
	}

	// The job's last batch waits for this lock, so the outages come between its batches.
	tx, err := r.DB.Begin(t.Context())
	rig.Must(t, err)
	_, err = tx.Exec(t.Context(), `SELECT FROM fanlane.dead_letters WHERE resource_id = 'order-9' FOR UPDATE`)
	rig.Must(t, err)
	endpoint.Answer(accept)
	job := acme.Post("/v1/webhooks/dead-letters/replay", nil)
	endpoint.Await(total + 100)
	dlq.Kill()
	allowConnections("false")
	_, err = admin.Exec(t.Context(), `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1`, database)
	rig.Must(t, err)
	_ = tx.Rollback(t.Context()) // its connection was ended too
	equal(t, "the job while Postgres is away", acme.Status(http.MethodGet, "/v1/replays/"+job.Get("id").Str), http.StatusServiceUnavailable)
	allowConnections("true")
	r.DB.Reset()

	wantFields(t, awaitJob(r, acme, job), map[string]string{"resent": "2400", "delivered": "2400", "failed": "0"})
	r.Start("dlq")
	r.CheckGuarantees()
	wantInOrder(t, accepted(endpoint), total)
}

func TestCountsIncludeCallbacksAndSurviveACleanStop(t *testing.T) {
	r := install(t)
	dispatcher := r.StartAll("api", "relay", "dispatcher")["dispatcher"]
	acme := r.Tenant("acme", nil)
	endpoint, callback := acme.Endpoint(accept, nil), acme.Receiver(accept)
	acme.Emit(rig.Events("order-", 10, 10)...)
	acme.Emit(rig.Event{ResourceID: "job", CallbackURL: callback.URL})
	endpoint.Await(101)
	callback.Await(1)
	dispatcher.Stop()
	_, page, err := rig.Fetch(t.Context(), http.MethodGet, r.Admin.Post("/v1/tenants/acme/portal-links", nil).Get("url").Str, nil, "")
	rig.Must(t, err)
	equal(t, "the chart counts them all", strings.Contains(page, "102 succeeded"), true)
}
