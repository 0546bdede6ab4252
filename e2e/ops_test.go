package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestServeDeliversAndExitsCleanlyOnSIGTERM(t *testing.T) {
	r := install(t)
	all := r.Start("serve")
	stream := startTraffic(r)
	stream.awaitProgress()
	all.Stop()

	r.Start("serve")
	stream.awaitProgress()
	stream.stop()
	equal(t, "repeats", r.CheckGuarantees().Repeats, 0)
}

func TestEachServiceReportsItsHealthAndMetrics(t *testing.T) {
	began := float64(time.Now().Unix())
	r := install(t)
	services := r.StartAll("api", "relay", "dispatcher", "dlq")
	acme := r.Tenant("acme", policy(r, "hourly", "1h"))
	endpoint := acme.Endpoint(fail, nil)
	awaitMetric := func(service, series string, holds func(float64) bool) {
		t.Helper()
		r.Await(service+" to report "+series, func() bool { return holds(services[service].Metric(series)) })
	}
	is := func(want float64) func(float64) bool { return func(got float64) bool { return got == want } }
	atLeast := func(want float64) func(float64) bool { return func(got float64) bool { return got >= want } }

	// An outbox whose rows cannot be removed is a stall that an operator must see.
	r.Exec(`CREATE FUNCTION public.refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''refused''; END';
		CREATE TRIGGER refuse BEFORE DELETE ON fanlane.outbox FOR EACH ROW EXECUTE FUNCTION public.refuse()`)
	acme.Emit(rig.Event{ResourceID: "inv_42"})
	awaitMetric("relay", "fanlane_relay_oldest_pending_age_seconds", atLeast(1))
	awaitMetric("dispatcher", "go_gc_gomemlimit_bytes", is(224<<20)) // seven eighths of its memory
	r.Await("the relay to be unready", func() bool {
		status, _ := services["relay"].Ops("/readyz")
		return status == http.StatusServiceUnavailable
	})
	r.Exec(`DROP FUNCTION public.refuse CASCADE`)
	awaitMetric("relay", "fanlane_relay_oldest_pending_age_seconds", is(0))

	awaitMetric("dispatcher", "fanlane_dispatcher_oldest_pending_age_seconds", atLeast(1))
	awaitMetric("dispatcher", `fanlane_dispatcher_backlog_deliveries{status="pending"}`, is(1))
	endpoint.Answer(accept)
	acme.Post(endpoint.Path+"/enable", nil)
	awaitMetric("dispatcher", "fanlane_dispatcher_oldest_pending_age_seconds", is(0))
	awaitMetric("dispatcher", `fanlane_dispatcher_attempts_total{result="delivered"}`, atLeast(1))

	awaitMetric("dispatcher", `fanlane_retention_last_purge_timestamp_seconds{table="delivery_log"}`, atLeast(began))
	awaitMetric("dlq", `fanlane_retention_last_purge_timestamp_seconds{table="dead_letters"}`, atLeast(began))
	awaitMetric("api", "fanlane_api_", atLeast(1))
	for name, p := range services {
		p.AwaitReady()
		status, _ := p.Ops("/healthz")
		equal(t, "/healthz of "+name, status, http.StatusOK)
	}
}
