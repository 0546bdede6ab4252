package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// puller is one client of a pull endpoint. Its leases last an hour, unless a pull says otherwise.
type puller struct {
	*testing.T
	*rig.Queue
	rig *rig.Rig
}

func (c puller) pull(p rig.Pull) *rig.Reply {
	c.Helper()
	p.Lease = cmp.Or(p.Lease, time.Hour)
	reply, err := c.Pull(c.Context(), c.rig.APIURL(), p)
	if rig.Must(c, err); reply.Status != http.StatusOK {
		c.Fatalf("a pull was answered %d %s", reply.Status, reply.Reason)
	}
	return reply
}

// await pulls until a reply has deliveries.
func (c puller) await(p rig.Pull) (reply *rig.Reply) {
	c.Helper()
	p.Wait = time.Second
	c.rig.Await("deliveries to pull", func() bool {
		reply = c.pull(p)
		return len(reply.Deliveries) > 0
	})
	return reply
}

// drain handles n deliveries.
func (c puller) drain(n int) (all []rig.Request) {
	c.Helper()
	for len(all) < n {
		reply := c.await(rig.Pull{Max: 100})
		all = append(all, reply.Deliveries...)
		c.pull(rig.Pull{Ack: reply.Handle()})
	}
	return all
}

func listed(deliveries []rig.Request) string {
	var words []string
	for _, d := range deliveries {
		words = append(words, fmt.Sprint(d.ResourceID, "#", d.Sequence))
	}
	return strings.Join(words, " ")
}

func awaitTidy(r *rig.Rig) {
	r.Await("nothing to be left of the backlog", func() bool {
		return r.Count("fanlane.lanes")+r.Count("fanlane.backlog_events")+r.Count("fanlane.leased_lanes")+r.Count("fanlane.vacated") == 0
	})
}

func TestALeaseHoldsItsResourcesUntilItIsAcknowledgedOrLapses(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	c := puller{t, acme.Queue(nil), r}
	wantFields(t, acme.Post(c.Path+"/pull", nil), map[string]string{"data": "[]", "receipt": ""})
	a := acme.Emit(rig.Events("a", 1, 3)...)
	r.AwaitConsumed()
	acme.Emit(rig.Events("b", 1, 2)...)
	r.AwaitConsumed()
	wantFields(t, deliveryOf(acme, a[0]), map[string]string{"status": "held", "blocked_by.reason": "awaiting_pull", "next_attempt_at": ""})

	first := c.pull(rig.Pull{Max: 2})
	equal(t, "the first reply", listed(first.Deliveries), "a0#1 a0#2")
	wantFields(t, deliveryOf(acme, a[2]), map[string]string{"status": "held", "blocked_by.reason": "awaiting_ack"})
	acme.Post(c.Path+"/retry", nil)
	dropped := c.pull(rig.Pull{Max: 100, Lease: 100 * time.Millisecond})
	equal(t, "the second reply", listed(dropped.Deliveries), "b0#1 b0#2")
	dropped.Drop()
	again := c.await(rig.Pull{Max: 100})
	equal(t, "after the lapse", listed(again.Deliveries), "b0#1 b0#2")
	equal(t, "its attempt", again.Deliveries[1].Attempt, 2)
	status, refusal := acme.Do(http.MethodPost, c.Path+"/pull", rig.Fields{"ack": dropped.Receipt})
	equal(t, "a late receipt", fmt.Sprint(status, " ", refusal.Get("details.reason")), "409 lease_expired")
	status, _ = acme.Do(http.MethodPost, acme.Queue(rig.Fields{"event_types": []string{"none"}}).Path+"/pull", rig.Fields{"ack": first.Receipt})
	equal(t, "another endpoint's receipt", status, http.StatusConflict)

	settings := r.Count("fanlane.settings_version, generate_series(1, version)")
	equal(t, "only acknowledging", len(c.pull(rig.Pull{Ack: first.Handle()}).Deliveries), 0)
	wantFields(t, deliveryOf(acme, a[1]), map[string]string{"status": "delivered", "attempt_count": "1"})
	last := c.pull(rig.Pull{Max: 100, Ack: first.Receipt})
	equal(t, "after acknowledging twice", listed(last.Deliveries), "a0#3")
	c.pull(rig.Pull{Ack: last.Handle()})
	c.pull(rig.Pull{Ack: again.Handle()})
	equal(t, "changes to the settings", r.Count("fanlane.settings_version, generate_series(1, version)"), settings)

	sent := again.Deliveries[0]
	wantFields(t, acme.Get("/v1/webhooks/deliveries/"+sent.DeliveryID), map[string]string{
		"status": "delivered", "attempts.#": "2", "attempts.0.error": "lease_expired", "attempts.1.error": "", "attempts.1.request_body": string(sent.Body),
		`attempts.1.request_headers.#(name="Webhook-Timestamp").value`: sent.Header.Get("Webhook-Timestamp"),
	})
	r.Await("the leases to be counted", func() bool { return acme.Get(c.Path).Get("health.recent_attempts").Int() == 4 })
	wantFields(t, acme.Get(c.Path), map[string]string{"status": "active", "held_since": "", "health.failure_ratio": "0.25", "health.backlog": "0"})
	equal(t, "repeats", r.CheckGuarantees().Repeats, 0)
	awaitTidy(r)
}

func TestPulledDeliveriesCanBePausedSkippedResentAndBackfilled(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	c := puller{t, acme.Queue(nil), r}
	ids := acme.Emit(rig.Events("a", 1, 4)...)
	r.AwaitConsumed()

	first := c.pull(rig.Pull{Max: 1})
	acme.Post(c.Path+"/pause", nil)
	equal(t, "while paused", listed(c.pull(rig.Pull{Max: 100, Ack: first.Handle()}).Deliveries), "")
	wantFields(t, deliveryOf(acme, ids[1]), map[string]string{"status": "held", "blocked_by.reason": "endpoint_paused"})
	acme.Post(c.Path+"/resume", nil)

	skipped := deliveryOf(acme, ids[2]).Get("id").Str
	acme.Post("/v1/webhooks/deliveries/"+skipped+"/skip", nil)
	equal(t, "after a skip", listed(c.drain(2)), "a0#2 a0#4")
	r.AwaitFinished()
	acme.Post("/v1/webhooks/deliveries/"+skipped+"/resend", nil)
	equal(t, "the resend's origin", c.drain(1)[0].ReplayOf, skipped)

	// One that is skipped under a lease is a dead letter, and has arrived all the same.
	late := acme.Emit(rig.Event{ResourceID: "a0"})
	reply := c.await(rig.Pull{Max: 1})
	acme.Post("/v1/webhooks/deliveries/"+reply.Deliveries[0].DeliveryID+"/skip", nil)
	c.pull(rig.Pull{Ack: reply.Handle()})
	r.CheckGuarantees()
	wantFields(t, deliveryOf(acme, late[0]), map[string]string{"status": "delivered"})

	newcomer := puller{t, acme.Queue(rig.Fields{"ordering": "none"}), r}
	acme.Post(newcomer.Path+"/backfill", rig.Fields{"since": "1h"})
	one := newcomer.await(rig.Pull{Max: 1})
	equal(t, "beside a lease, without ordering", len(newcomer.pull(rig.Pull{Max: 2}).Deliveries), 2)
	acme.Delete(newcomer.Path)
	status, _ := acme.Do(http.MethodPost, newcomer.Path+"/pull", rig.Fields{"ack": one.Receipt})
	equal(t, "a pull after the deletion", status, http.StatusNotFound)
	r.Await("the cancellations", func() bool { return countDeliveries(acme, "cancelled") == 5 && r.Count("fanlane.backlog") == 0 })

	r.Admin.Delete("/v1/tenants/acme")
	r.Await("the erasure", func() bool { return r.Count("fanlane.leases")+r.Count("fanlane.last_pulls") == 0 })
	awaitTidy(r)
}

func TestWhatNobodyPullsExpires(t *testing.T) {
	r := install(t)
	r.StartAll("api", "relay", "dlq")
	dispatcher := r.Start("dispatcher", "hold.max_age=500ms")
	acme := r.Tenant("acme", nil)
	loose, strict := puller{t, acme.Queue(nil), r}, puller{t, acme.Queue(rig.Fields{"ordering": "strict"}), r}
	acme.Emit(rig.Events("a", 1, 2)...)
	r.AwaitFinished()
	equal(t, "dead letters", r.Count("fanlane.dead_letters WHERE reason = 'expired'"), 4)
	wantFields(t, acme.Get(loose.Path), map[string]string{"status": "active"})
	wantFields(t, acme.Get(strict.Path), map[string]string{"status": "disabled", "disabled_reason": "expired"})

	dispatcher.Stop()
	r.Start("dispatcher")
	acme.Emit(rig.Event{ResourceID: "a0"})
	equal(t, "past the gap", listed(loose.drain(1)), "a0#3")
	equal(t, "past the gap, if strict", listed(strict.pull(rig.Pull{Max: 100}).Deliveries), "")
	acme.Post(strict.Path+"/enable", nil)
	equal(t, "once enabled", listed(strict.drain(3)), "a0#1 a0#2 a0#3")
	acme.Post("/v1/webhooks/dead-letters/replay", rig.Fields{"endpoint_id": loose.ID})
	equal(t, "replayed", listed(loose.drain(2)), "a0#1 a0#2")
	r.CheckGuarantees()
}

func TestAReplyIsBoundedAndALogOfFailuresKeepsOnlyLapses(t *testing.T) {
	r := serve(t, "log.keep=failures")
	acme := r.Tenant("acme", nil)
	c := puller{t, acme.Queue(nil), r}
	large := rig.Event{ResourceID: "a0", Data: []byte(`"` + strings.Repeat("x", 850<<10) + `"`)}
	ids := acme.Emit(large, large, large, large, large)
	r.AwaitConsumed()
	full := c.pull(rig.Pull{Max: 100})
	equal(t, "the first 4 MiB", listed(full.Deliveries), "a0#1 a0#2 a0#3 a0#4")
	c.pull(rig.Pull{Max: 100, Ack: full.Handle(), Lease: 100 * time.Millisecond}).Drop()
	c.drain(1)
	equal(t, "logged events", r.Count("fanlane.event_log WHERE id = $1", ids[4]), r.Count("fanlane.event_log"))
	equal(t, "logged attempts", r.Count("fanlane.full_delivery_log"), 2)
	wantFields(t, deliveryOf(acme, ids[4]), map[string]string{"status": "delivered", "attempt_count": "2"})
	r.CheckGuarantees()
}
