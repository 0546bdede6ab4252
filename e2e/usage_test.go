package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// seen is usage as receivers and clients would count it.
type seen struct {
	deliveries          map[string]bool
	delivered, attempts int
}

// add counts a request or a reply. A delivery is known by its destination, its event and, for a resend, its own id.
func (s *seen) add(destination string, accepted bool, requests ...rig.Request) {
	s.attempts++
	for _, req := range requests {
		if req.ReplayOf != "" {
			destination += req.DeliveryID
		}
		events := []gjson.Result{gjson.ParseBytes(req.Body)}
		if events[0].IsArray() {
			events = events[0].Array()
		}
		for _, event := range events {
			if s.deliveries[destination+event.Get("id").Str] = true; accepted {
				s.delivered++
			}
		}
	}
}

func TestUsageIsWhatReceiversSaw(t *testing.T) {
	r := install(t)
	services := r.StartAll("api", "relay", "dispatcher", "dlq")
	acme, idle := r.Tenant("acme", policy(r, "quick", "50ms")), r.Tenant("idle", nil)
	plain := acme.Endpoint(slowly(flaky), nil)
	callback := acme.Receiver(flaky)
	receivers := []*rig.Receiver{
		plain.Receiver, callback,
		acme.Endpoint(fail, rig.Fields{"filter": "data.n == 1"}).Receiver,
		acme.Endpoint(slowly(failing(func(req rig.Request) bool { return req.Attempt == 1 && failsFirstAttempt(string(req.Body)) })),
			rig.Fields{"batch": rig.Fields{"max_events": 8}}).Receiver,
	}
	queue, saw, events := acme.Queue(nil), seen{deliveries: map[string]bool{}}, 0
	emit := func() string {
		batch := append(rig.Events("order-", 12, 3), rig.Event{ResourceID: "job-1", CallbackURL: callback.URL})
		events += len(batch)
		ids := acme.Emit(batch...)
		plain.Await(plain.Count() + 1)
		return ids[0]
	}
	pull := func(p rig.Pull, acknowledge bool) (deliveries int) {
		reply, err := queue.Pull(t.Context(), r.APIURL(), p)
		rig.Must(t, err)
		if len(reply.Deliveries) > 0 {
			saw.add(queue.ID, acknowledge, reply.Deliveries...)
		}
		for i := 0; acknowledge && reply.Receipt != "" && i < 2; i++ {
			acme.Post(queue.Path+"/pull", rig.Fields{"max": 0, "ack": reply.Receipt})
		}
		return len(reply.Deliveries)
	}

	first := emit()
	idle.Emit(rig.Events("order-", 3, 1)...)
	r.Await("a pull that lapses", func() bool { return pull(rig.Pull{Max: 5, Lease: time.Second}, false) > 0 })
	second := r.Launch("dispatcher", "log.keep=failures")
	emit()
	r.Await("the second dispatcher to own its share", func() bool { return second.Metric("fanlane_dispatcher_partitions") == rig.Partitions/2 })
	emit()
	services["dispatcher"].Stop()
	emit()
	acme.Post("/v1/events/"+first+"/replay", rig.Fields{"endpoint_id": plain.ID})
	acme.Post(plain.Path+"/test", nil)
	r.AwaitConsumed()
	r.Await("all to be pulled", func() bool {
		pull(rig.Pull{Max: 50, Lease: time.Minute}, true)
		return r.Count("fanlane.backlog") == 0
	})
	second.Stop()

	for _, receiver := range receivers {
		for _, req := range receiver.Requests() {
			if req.Type != "webhook.ping" {
				saw.add(receiver.URL, req.Status == http.StatusOK, req)
			}
		}
	}
	total := r.Admin.Get("/v1/tenants/acme/usage").Get("total")
	equal(t, "events", int(total.Get("events").Int()), events)
	equal(t, "deliveries", int(total.Get("deliveries").Int()), len(saw.deliveries))
	equal(t, "delivered", int(total.Get("delivered").Int()), saw.delivered)
	equal(t, "attempts", int(total.Get("attempts").Int()), saw.attempts)
	equal(t, "deliveries that were seen", len(saw.deliveries), 3*events+4*12+4+1)
	wantFields(t, idle.Get("/v1/usage"), map[string]string{"total.events": "3", "total.deliveries": "0", "total.attempts": "0"})
}
