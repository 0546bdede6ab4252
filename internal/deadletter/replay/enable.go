package replay

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	// checkpointDelay gives dispatchers time to checkpoint the dead letters from just before an enable.
	checkpointDelay = 200 * time.Millisecond
	// lostRecordTimeout ends a wait for a record that Kafka may have lost.
	lostRecordTimeout = time.Hour
	// Everything is a window that leaves no dead letter out.
	Everything = 50 * 365 * 24 * time.Hour
)

// Enable makes an endpoint active, resets its breaker and starts a replay of what it has
// missed within window. The endpoint stays held until the resends are in the backlog, where they
// merge in order with the held deliveries. older is the number of dead letters outside the
// window.
func Enable(ctx context.Context, pool *pgxpool.Pool, tenant, endpointID string, window time.Duration) (job Job, older int64, err error) {
	if !request.IsText(tenant) || !request.IsText(endpointID) {
		return Job{}, 0, ErrNotFound
	}
	params := queries.InsertJobParams{
		ID: event.NewID("rpl"), Tenant: tenant, EndpointID: endpointID, Enables: true,
		Status: statusRunning, Phase: catchingUp, DelayMs: checkpointDelay.Milliseconds(),
	}
	err = postgres.InTxWithTimeout(ctx, pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) error {
		q := queries.New(tx)
		if window > 0 {
			now, err := postgres.Now(ctx, tx)
			if err != nil {
				return err
			}
			params.Since = new(now.Add(-window))
		}
		// Count before taking any lock, so that no checkpoint waits for the count.
		dead, err := q.CountForEnable(ctx, params.Since, endpointID)
		if err != nil {
			return err
		}
		params.Total, older = dead.Inside, dead.Total-dead.Inside
		if err := breaker.Reset(ctx, tx, endpointID); err != nil {
			return err
		}
		was, err := endpointstore.BeginEnable(ctx, tx, tenant, endpointID, params.ID)
		if err != nil {
			return err
		} else if was == nil {
			return ErrNotFound
		}
		// The job is inserted under the endpoint's lock, so that jobs are ordered like their enables.
		row, err := q.InsertJob(ctx, params)
		if err != nil {
			return err
		}
		job = toJob(row)
		enabled := audit.Fields{"status": endpointstore.Active, "disabled_reason": "", "replay_id": job.ID, "total": job.Total}
		if window < Everything {
			enabled["since"] = params.Since
		}
		return audit.Write(ctx, tx, audit.Entry{
			Action: audit.EndpointEnabled, Tenant: tenant, Target: endpointID,
			Old: audit.Fields{"status": was.Status, "disabled_reason": was.DisabledReason}, New: enabled,
		})
	})
	if err != nil {
		return Job{}, 0, fmt.Errorf("enable an endpoint: %w", err)
	}
	return job, older, nil
}
