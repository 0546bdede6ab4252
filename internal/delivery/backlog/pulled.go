package backlog

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// A pull endpoint's deliveries are read, counted and removed here without the
// lock of their partition, so that no checkpoint waits for a client. That is safe
// because a dispatcher keeps none of them in memory, except to give it up. Only
// the holder of the lock touches lanes and bodies: see vacated.go.

// Pullable returns an endpoint's deliveries that may be offered now, lane after
// lane. They have at most so many bytes of bodies, unless there is only one.
func Pullable(ctx context.Context, tx pgx.Tx, endpointID string, most, bytes int) ([]lane.Delivery, error) {
	q := queries.New(tx)
	rows, err := q.PullableDeliveries(ctx, int32(most), endpointID)
	if err != nil {
		return nil, err
	}
	for i := range rows {
		if bytes -= int(rows[i].Size); bytes < 0 && i > 0 {
			rows = rows[:i]
			break
		}
	}
	return withBodies(ctx, q, rows)
}

func withBodies(ctx context.Context, q *queries.Queries, rows []queries.FanlaneBacklog) ([]lane.Delivery, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	deliveries, events := make([]lane.Delivery, len(rows)), sharedEvents{}
	for i := range rows {
		deliveries[i] = delivery(&rows[i], events.of(&rows[i]))
	}
	return deliveries, reader{ctx, q}.Bodies([]lane.Front{{Rows: deliveries}})
}

// Acknowledge ends deliveries that a client has accepted. One that was skipped or
// has expired meanwhile stays a dead letter, and the log says that it arrived all the same.
func Acknowledge(ctx context.Context, tx pgx.Tx, attempts []lane.DeliveryEntry, logFailuresOnly bool) error {
	q := queries.New(tx)
	keys, ids := identities(attempts)
	untroubled, err := q.RemovePulled(ctx, keys, ids)
	if err != nil {
		return err
	}
	if logFailuresOnly {
		slices.Sort(untroubled)
		attempts = slices.DeleteFunc(slices.Clone(attempts), func(a lane.DeliveryEntry) bool {
			_, found := slices.BinarySearch(untroubled, a.Delivery.ID)
			return found && a.Delivery.ReplayOf == ""
		})
	}
	return logDeliveries(ctx, q, &lane.Changes{DeliveryLog: attempts})
}

// Lapse counts an attempt that was not acknowledged, for those of its deliveries that still wait.
func Lapse(ctx context.Context, tx pgx.Tx, attempts []lane.DeliveryEntry, logFailuresOnly bool) error {
	q, byID := queries.New(tx), map[string]lane.DeliveryEntry{}
	arg := queries.CountLapseParams{Failure: string(event.LeaseExpired)}
	arg.Keys, arg.Ids = identities(attempts)
	for _, a := range attempts {
		arg.Attempts, byID[a.Delivery.ID] = append(arg.Attempts, int32(a.Delivery.Attempts)), a
	}
	rows, err := q.CountLapse(ctx, arg)
	if err != nil {
		return err
	}
	var changes lane.Changes
	var unlogged []queries.FanlaneBacklog
	for _, row := range rows {
		a := byID[row.ID]
		if changes.DeliveryLog = append(changes.DeliveryLog, a); logFailuresOnly && a.Delivery.Attempts == 1 && a.Delivery.ReplayOf == "" {
			unlogged = append(unlogged, row)
		}
	}
	firstFailures, err := withBodies(ctx, q, unlogged)
	if err != nil {
		return err
	}
	for _, d := range firstFailures {
		changes.EventLog = append(changes.EventLog, lane.EventEntry{Event: d.Event, At: d.CreatedAt})
	}
	return apply(ctx, q, &changes)
}

func identities(attempts []lane.DeliveryEntry) (keys []int64, ids []string) {
	for i := range attempts {
		keys, ids = append(keys, attempts[i].Delivery.EventKey()), append(ids, attempts[i].Delivery.ID)
	}
	return keys, ids
}
