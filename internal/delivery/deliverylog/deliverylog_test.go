package deliverylog_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entryOf(tenant string, n int, body []byte, at time.Time) lane.EventEntry {
	return lane.EventEntry{At: at, EndpointIDs: []string{"ep_1"}, Event: &event.Event{Tenant: tenant, ID: fmt.Sprint("evt_", n), Sequence: int64(n), CreatedAt: at, Body: body}}
}

func successOf(e lane.EventEntry) lane.DeliveryEntry {
	return lane.DeliveryEntry{
		Delivery: lane.Delivery{ID: event.DeliveryID(e.Event.Tenant, e.Event.ID, "ep_1"), Event: e.Event, EndpointID: "ep_1", CreatedAt: e.At, Attempts: 1},
		At:       e.At, Status: lane.Delivered, Attempted: true,
	}
}

func TestBodiesOfEverySizeComeBackFromBoundedPacks(t *testing.T) {
	t.Parallel()
	db, midnight := deadlettertest.Open(t), time.Now().Truncate(24*time.Hour)
	var (
		entries []lane.EventEntry
		ids     []string
	)
	add := func(count, size int, at time.Time) {
		for range count {
			entry := entryOf("acme", len(entries), deadlettertest.JSONOfSize(size), at)
			entries, ids = append(entries, entry), append(ids, entry.Event.ID)
		}
	}
	add(6, 32<<10, midnight)
	add(2, 32<<10+1, midnight)
	add(300, 2, midnight)
	add(3, 100, midnight.Add(-time.Microsecond))
	add(1, 100, midnight)
	entries[len(entries)-1].EndpointIDs = nil // as in a log of failures
	entries = append(entries, entryOf("quiet", 0, []byte(`"its own"`), midnight))
	must(t, deliverylog.WriteEvents(t.Context(), queries.New(db.Pool), entries))

	db.Want("3 4 46 256", `SELECT string_agg(cardinality(event_keys)::text, ' ' ORDER BY cardinality(event_keys)) FROM fanlane.body_packs`)
	db.Want("acme acme acme quiet", `SELECT string_agg(tenant, ' ' ORDER BY tenant) FROM fanlane.event_log WHERE body IS NOT NULL`)
	logged, err := deliverylog.Events(t.Context(), db.Pool, "acme", ids...)
	must(t, err)
	for i, id := range ids {
		if logged[id] == nil || !bytes.Equal(logged[id].Body, entries[i].Event.Body) {
			t.Fatalf("%s came back changed", id)
		}
	}
}

func TestNoBodyIsMadeUpForALostOrDamagedPack(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	entries := []lane.EventEntry{entryOf("acme", 1, []byte("11"), time.Now()), entryOf("acme", 2, []byte("22"), time.Now())}
	entries[1].At = entries[0].At
	must(t, deliverylog.WriteEvents(t.Context(), queries.New(db.Pool), entries))
	for _, damage := range []string{
		`UPDATE fanlane.event_log SET body_size = 5`,
		`UPDATE fanlane.event_log SET body_size = 2; UPDATE fanlane.body_packs SET bodies = overlay(bodies PLACING '3' FROM length(bodies) - 4)`,
	} {
		db.Exec(damage)
		if _, err := deliverylog.Events(t.Context(), db.Pool, "acme", "evt_1"); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("after %s: %v", damage, err)
		}
	}
	db.Exec(`DELETE FROM fanlane.body_packs`)
	if logged, err := deliverylog.Events(t.Context(), db.Pool, "acme", "evt_1", "evt_2"); len(logged) > 0 || err != nil {
		t.Errorf("without their pack: %v, %v", logged, err)
	}
}

func TestExtremeSuccessesAreLoggedExactly(t *testing.T) {
	t.Parallel()
	db, at := deadlettertest.Open(t), time.Now().Truncate(time.Second).Add(100*time.Millisecond-time.Nanosecond)
	longURL := "https://hooks.example/" + string(deadlettertest.JSONOfSize(20_000))
	var c lane.Changes
	for n := range 112 {
		entry := entryOf("acme", n, []byte("{}"), at)
		entry.Event.Sequence = math.MaxInt64 - int64(n)
		success := successOf(entry)
		success.URL, success.Response = longURL, deadlettertest.JSONOfSize(4096)
		success.At, success.Duration = at.Add(time.Duration(n-56)*1100*time.Millisecond), time.Duration(n)*20*time.Second
		c.EventLog, c.DeliveryLog = append(c.EventLog, entry), append(c.DeliveryLog, success)
	}
	must(t, deliverylog.WriteEvents(t.Context(), queries.New(db.Pool), c.EventLog))
	must(t, deliverylog.WriteDeliveries(t.Context(), queries.New(db.Pool), c.DeliveryLog))
	db.Want("88 112", `SELECT count(exchanges) || ' ' || count(*) FROM fanlane.full_delivery_log`)
	for _, entry := range c.DeliveryLog {
		db.Want(true, `SELECT (logged_at, created_at, duration_us, url) = ($3, $4, $5, $6) FROM fanlane.full_delivery_log WHERE event_key = $1 AND id = $2`,
			event.Key("acme", entry.Delivery.Event.ID), entry.Delivery.ID, entry.At, at, entry.Duration.Microseconds(), entry.URL)
	}

	must(t, deliverylog.WriteDeliveries(t.Context(), queries.New(db.Pool), c.DeliveryLog))
	db.Want(2, `SELECT count(*) FROM fanlane.success_ranges`)
}
