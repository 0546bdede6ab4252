package deliverylog

import (
	"context"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// maxPackedDelay is how long after its delivery's creation a packed attempt may begin.
	// Retention looks no further for the attempts that keep an event.
	maxPackedDelay = time.Minute
	// maxPackedDuration fits in 32 bits as microseconds.
	maxPackedDuration = 30 * time.Minute
)

// WriteDeliveries logs attempts and the ends of deliveries.
func WriteDeliveries(ctx context.Context, q *queries.Queries, entries []lane.DeliveryEntry) error {
	var successes, others []*lane.DeliveryEntry
	for i := range entries {
		if entry := &entries[i]; len(entries) > 1 && packable(entry) {
			successes = append(successes, entry)
		} else {
			others = append(others, entry)
		}
	}
	successes, eventless, err := splitByLoggedEvent(ctx, q, successes)
	if err != nil {
		return err
	}
	alone, err := writeSuccesses(ctx, q, successes)
	if others = slices.Concat(others, eventless, alone); err != nil || len(others) == 0 {
		return err
	}
	rows := make([]queries.LogDeliveriesParams, len(others))
	for i, entry := range others {
		rows[i] = deliveryRow(entry)
	}
	_, err = q.LogDeliveries(ctx, rows)
	return err
}

// packable reports whether a pack has a place for all that the entry says.
func packable(entry *lane.DeliveryEntry) bool {
	d := &entry.Delivery
	return entry.Status == lane.Delivered && entry.Attempted && d.Attempts == 1 && d.ReplayOf == "" && d.LastError == "" && !d.Dead() &&
		entry.At.Sub(d.CreatedAt).Abs() < maxPackedDelay && entry.Duration.Abs() < maxPackedDuration
}

// splitByLoggedEvent sets apart the successes that no row of event_log would lead to. They are
// resends, or their events were read while the log kept only failures.
func splitByLoggedEvent(ctx context.Context, q *queries.Queries, successes []*lane.DeliveryEntry) (with, without []*lane.DeliveryEntry, err error) {
	var (
		keys  []int64
		times []time.Time
	)
	for _, entry := range successes {
		if d := &entry.Delivery; !entry.EventLogged {
			keys, times = append(keys, d.EventKey()), append(times, d.CreatedAt)
		}
	}
	if len(keys) == 0 {
		return successes, nil, nil
	}
	// The range spares Postgres a search of each other day's index.
	rows, err := q.EventLogTimes(ctx, keys, slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare))
	logged := make(map[[2]int64]bool, len(rows))
	for _, row := range rows {
		logged[[2]int64{row.EventKey, row.LoggedAt.UnixMicro()}] = true
	}
	for _, entry := range successes {
		if d := &entry.Delivery; entry.EventLogged || logged[[2]int64{d.EventKey(), d.CreatedAt.UnixMicro()}] {
			with = append(with, entry)
		} else {
			without = append(without, entry)
		}
	}
	return with, without, err
}

func deliveryRow(entry *lane.DeliveryEntry) queries.LogDeliveriesParams {
	d, ev := &entry.Delivery, entry.Delivery.Event
	reason := d.DeadReason
	if entry.Filtered {
		reason = event.Filtered
	}
	return queries.LogDeliveriesParams{
		LoggedAt: entry.At, CreatedAt: d.CreatedAt, EventKey: d.EventKey(),
		Tenant: ev.Tenant, EventID: ev.ID, Type: ev.Type, ResourceID: ev.ResourceID, Sequence: ev.Sequence,
		ID: d.ID, EndpointID: d.EndpointID, Url: entry.URL, ReplayOf: d.ReplayOf,
		Status: string(entry.Status), Sent: entry.Attempted, Attempt: int32(d.Attempts), StatusCode: int32(d.StatusCode),
		Error: string(d.LastError), DeadReason: string(reason),
		DurationUs: entry.Duration.Microseconds(), Response: entry.Response,
		RequestHeaders: &entry.RequestHeaders, ResponseHeaders: entry.ResponseHeaders, Recipe: &entry.Recipe,
	}
}
