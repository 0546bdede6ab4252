package retention

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const packCounts = `SELECT concat_ws(' ', (SELECT count(*) FROM fanlane.body_packs), (SELECT count(*) FROM fanlane.success_packs),
	(SELECT count(*) FROM fanlane.success_ranges))`

// logPacked logs events whose bodies share a pack, and whose successes share another.
func (f fixture) logPacked(at time.Time, ids ...string) {
	var c lane.Changes
	for i, id := range ids {
		ev := &event.Event{Tenant: "acme", ID: id, ResourceID: "inv_1", Sequence: int64(100 + i), CreatedAt: at, Body: fmt.Appendf(nil, "%q", id)}
		c.EventLog = append(c.EventLog, lane.EventEntry{Event: ev, At: at, EndpointIDs: []string{"ep_2"}})
		c.DeliveryLog = append(c.DeliveryLog, lane.DeliveryEntry{
			Delivery: lane.Delivery{ID: event.DeliveryID("acme", id, "ep_2"), Event: ev, EndpointID: "ep_2", CreatedAt: at, Attempts: 1},
			At:       at, Status: lane.Delivered, Attempted: true,
		})
	}
	f.must(deliverylog.WriteEvents(f.t.Context(), queries.New(f.Pool), c.EventLog))
	f.must(deliverylog.WriteDeliveries(f.t.Context(), queries.New(f.Pool), c.DeliveryLog))
}

// A dispatcher from before packs moves a pinned event's row out of its day, and leaves the packs.
// A pass that is interrupted may have unpacked a day without dropping it.
func TestPacksAreUnpackedWhoeverPurgedTheirEvents(t *testing.T) {
	f := setUp(t)
	const age = 10 * day
	f.Exec(`CREATE PUBLICATION everything FOR ALL TABLES`)
	for _, name := range []string{"event_log", "body_packs", "success_packs", "delivery_log"} {
		f.addDay(name, age)
	}
	f.logPacked(time.Now().Add(-age), "before", "pinned", "after")
	f.addDeadLetter("pinned")
	older := &pass{pool: f.Pool, now: time.Now(), cutoff: time.Now().Add(-3 * day)}
	f.must(older.purge(t.Context(), eventLog))
	f.must(older.purge(t.Context(), deliveryLog))
	f.Want("1 1 1", packCounts)
	f.InTx(func(tx pgx.Tx) error {
		return deliverylog.UnpackSuccesses(t.Context(), tx, []int64{event.Key("acme", "pinned")})
	})

	f.must(Log(t.Context(), f.Pool, 3*day))
	f.Want("0 0 0", packCounts)
	f.Want(`"pinned"`, `SELECT string_agg(convert_from(body, 'UTF8'), ' ') FROM fanlane.event_log`)
	f.Want("(pinned,delivered,f)", `SELECT string_agg((event_id, status, sent)::text, ' ') FROM fanlane.full_delivery_log`)
}

func TestPacksWithoutADayWaitForTheDayOfTheirEvents(t *testing.T) {
	f := setUp(t)
	start := time.Now().UTC().Add(-5 * day).Truncate(day)
	f.addDay("event_log", time.Since(start.Add(time.Hour)))
	f.logPacked(start.Add(time.Hour), "one", "two")
	f.must(Log(t.Context(), f.Pool, time.Since(start.Add(12*time.Hour))))
	f.Want("1 1 1", packCounts)
	f.Want(2, `SELECT count(pack_id) FROM fanlane.event_log`)
}
