package replay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/publish/outboxstore"
)

// Backfill selects the logged events from a range of creation times that an
// endpoint subscribes to, and that it has neither had, nor awaits, nor skipped.
type Backfill struct {
	Endpoint     *endpointstore.Endpoint
	Since, Until time.Time
}

// Count returns how many events Start would send.
func (b Backfill) Count(ctx context.Context, pool *pgxpool.Pool) (n int64, err error) {
	err = b.inTx(ctx, pool, func(ctx context.Context, tx pgx.Tx, types, rejected []string) error {
		n, err = queries.New(tx).CountUnsent(ctx, queries.CountUnsentParams{
			Tenant: b.Endpoint.Tenant, EndpointID: b.Endpoint.ID, Since: b.Since, Until: b.Until, Types: types, Rejected: rejected,
		})
		return err
	})
	return n, err
}

// Start creates the job. It holds the endpoint as an enable does, so that the
// events merge in sequence with those that wait, but leaves its status alone.
func (b Backfill) Start(ctx context.Context, pool *pgxpool.Pool) (job Job, err error) {
	params := queries.InsertJobParams{
		ID: event.NewID("rpl"), Tenant: b.Endpoint.Tenant, EndpointID: b.Endpoint.ID, Enables: true, Backfills: true,
		Status: statusRunning, Phase: backfilling, DelayMs: checkpointDelay.Milliseconds(),
	}
	err = b.inTx(ctx, pool, func(ctx context.Context, tx pgx.Tx, types, rejected []string) error {
		params.Total, err = queries.New(tx).PlanBackfill(ctx, queries.PlanBackfillParams{
			ReplayID: params.ID, Tenant: params.Tenant, EndpointID: params.EndpointID, Since: b.Since, Until: b.Until, Types: types, Rejected: rejected,
		})
		if err != nil {
			return err
		}
		if params.Total == 0 {
			params.Status, params.Phase = statusDone, finished
		} else if err := endpointstore.Hold(ctx, tx, params.EndpointID, params.ID); err != nil {
			return err
		}
		row, err := queries.New(tx).InsertJob(ctx, params)
		if err != nil {
			return err
		}
		job = toJob(row)
		return audit.Write(ctx, tx, audit.Entry{
			Action: audit.EndpointBackfilled, Tenant: job.Tenant, Target: job.EndpointID,
			New: audit.Fields{"replay_id": job.ID, "since": b.Since.UTC(), "until": b.Until.UTC(), "total": job.Total},
		})
	})
	return job, err
}

// inTx passes on the types in the range that the endpoint subscribes to, and the events that its filter rejects.
func (b Backfill) inTx(ctx context.Context, pool *pgxpool.Pool, do func(context.Context, pgx.Tx, []string, []string) error) error {
	err := postgres.InTxWithTimeout(ctx, pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) error {
		types, err := queries.New(tx).LoggedTypes(ctx, b.Endpoint.Tenant, b.Since, b.Until)
		if err != nil {
			return err
		}
		types = slices.DeleteFunc(types, func(name string) bool { return !routing.Subscribes(b.Endpoint, name) })
		rejected, err := b.rejected(ctx, tx, types)
		if err != nil {
			return err
		}
		return do(ctx, tx, types, rejected)
	})
	if err != nil {
		return fmt.Errorf("plan a backfill: %w", err)
	}
	return nil
}

// queueLoggedEvents sends those of the items that are still unsent.
func (s *step) queueLoggedEvents(ctx context.Context, after int64, items []queries.NextItemsRow) (made deliveries, err error) {
	j := &s.job
	if err := s.q.DeleteItems(ctx, j.ID, after, after+int64(len(items))); err != nil {
		return made, err
	}
	keys, ids := make([]int64, len(items)), make([]string, len(items))
	for i, item := range items {
		keys[i], ids[i] = event.Key(j.Tenant, item.ID), item.ID
	}
	unsent, err := s.q.StillUnsent(ctx, keys, ids, j.EndpointID)
	if err != nil {
		return made, err
	}
	logged, err := deliverylog.Events(ctx, s.tx, j.Tenant, ids...)
	if err != nil {
		return made, err
	}
	var (
		events    []*event.Event
		replayOfs []string
	)
	for _, e := range unsent {
		if ev := logged[e.ID]; ev != nil {
			// The plan does not say which events a filter has left undecided.
			made.add(event.MarkUndecided(event.NewResendID(j.Tenant, e.ID)), j.EndpointID, e.EventKey)
			events, replayOfs = append(events, ev), append(replayOfs, e.LastDelivery)
		}
	}
	if err := deadletter.MarkResent(ctx, s.tx, j.Tenant, j.ID, replayOfs, made.ids); err != nil {
		return made, err
	}
	return made, outboxstore.QueueEvents(ctx, s.tx, j.EndpointID, events, made.ids, replayOfs)
}
