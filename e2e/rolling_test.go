//go:build programs

package e2e

import (
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// The test follows docs/upgrading.md, and knows no migration or stored format by name.
func TestARollingUpgradeFromTheLastReleaseLosesNothing(t *testing.T) {
	t.Parallel()
	r := rig.NewUnmigrated(t, servers(t))
	appURL, app := r.AppDatabase()
	rig.Output(t, r.Released("migrate"))
	rig.Output(t, r.Released("migrate", "--outbox-only", "--database.url", appURL))

	// Two dispatchers, so that an old and a new one share the partitions for a while.
	order := []string{"dlq", "dispatcher", "dispatcher", "relay", "api"}
	var old []*rig.Process
	for _, service := range order {
		old = append(old, r.Spawn(service, r.Released(service, "--relay.sources", appURL)))
	}
	for _, p := range old {
		p.AwaitReady()
	}

	// The shop emits in its own database, whose outbox is never upgraded.
	shop, acme := r.Tenant("shop", policy(r, "quick", "100ms")), r.Tenant("acme", nil)
	shop.Outbox = app
	busy := shop.Endpoint(slowly(flaky), nil)
	dying := acme.Endpoint(fail, policy(r, "once"))
	parked := acme.Endpoint(fail, policy(r, "hourly", "50ms", "1h"))
	held := acme.Endpoint(accept, nil)
	acme.Post(held.Path+"/pause", nil)
	stopShop := shop.Stream(100*time.Millisecond, rig.Events("order-", 10, 2)...)
	stopAcme := acme.Stream(200*time.Millisecond, rig.Events("invoice-", 6, 1)...)
	awaitProgress := func() {
		t.Helper()
		stored := r.Count("fanlane.dead_letters")
		busy.Await(busy.Count() + 100)
		r.Await("more dead letters", func() bool { return r.Count("fanlane.dead_letters") > stored })
	}
	parked.Await(12)
	awaitProgress()

	r.Run("fanlane", "migrate")
	// The release holds even an endpoint that it creates for a suspended tenant.
	frozen := r.Tenant("frozen", nil)
	r.Exec("UPDATE fanlane.tenants SET suspended_at = now() WHERE id = 'frozen'")
	suspended := frozen.Endpoint(accept, nil)
	frozen.Emit(rig.Events("order-", 4, 2)...)
	awaitProgress()
	for i, service := range order {
		releasedAPI := r.APIURL()
		successor := r.Start(service, "relay.sources="+appURL)
		if service == "api" {
			checkSessionsAcrossVersions(t, r, releasedAPI)
			checkLogAcrossVersions(t, r, releasedAPI)
		}
		if service == "dispatcher" {
			r.Await("the new dispatcher to send", func() bool { return successor.Metric("fanlane_dispatcher_attempts_total") > 0 })
		}
		awaitProgress()
		old[i].Stop()
	}
	awaitProgress()
	stopShop()
	stopAcme()

	r.AwaitConsumed()
	equal(t, "requests to the paused endpoint", held.Count(), 0)
	equal(t, "requests to the suspended tenant", suspended.Count(), 0)
	r.Admin.Patch("/v1/tenants/frozen", rig.Fields{"suspended": false})
	parked.Answer(accept)
	acme.Post(parked.Path+"/retry", nil)
	acme.Post(held.Path+"/resume", nil)
	report := r.CheckGuarantees()
	equal(t, "dead letters", report.Dead, held.Count())
	equal(t, "attempts that made them", dying.Count(), report.Dead)
	equal(t, "repeats", report.Repeats, 0)
}
