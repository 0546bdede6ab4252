package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	statusRunning   = "running"
	statusDone      = "done"
	statusCancelled = "cancelled"
)

// ErrNotFound means that there is no such job or endpoint, or that it is another tenant's.
var ErrNotFound = errors.New("no such replay or endpoint")

// Filter selects the dead letters to replay.
type Filter = deadletter.Filter

// Kind says what a job sends.
type Kind string

// The kinds of job. All but the first hold their endpoint while they run.
const (
	OfDeadLetters Kind = "replay"
	OfEnable      Kind = "enable"
	OfBareEnable  Kind = "bare_enable" // its window leaves every dead letter out
	OfBackfill    Kind = "backfill"
)

// Job sends many events again.
type Job struct {
	ID, Tenant, EndpointID string
	Kind                   Kind

	Status  string // running, done or cancelled
	Total   int64
	Resent  int64
	Skipped int64 // resent by someone else, purged or left without an endpoint since the start
	// What has become of the others. Waiting includes those that are yet to be resent.
	Delivered, Waiting, Failed int64

	CreatedAt  time.Time
	FinishedAt *time.Time
}

func toJob(r queries.FanlaneReplay) Job {
	j := Job{
		ID: r.ID, Tenant: r.Tenant, EndpointID: r.EndpointID, Kind: OfDeadLetters, Status: r.Status,
		Total: r.Total, Resent: r.Resent, Skipped: r.Skipped, Delivered: r.Delivered, Waiting: r.Awaited, Failed: r.Failed,
		CreatedAt: r.CreatedAt, FinishedAt: r.FinishedAt,
	}
	switch {
	case r.Backfills:
		j.Kind = OfBackfill
	case r.Enables && r.Since == nil:
		j.Kind = OfBareEnable
	case r.Enables:
		j.Kind = OfEnable
	}
	if r.Status == statusRunning {
		j.Waiting += r.Total - r.Resent - r.Skipped
	}
	return j
}

// toResend narrows a filter to what a replay sends: one dead letter for each
// event that is missed, or that was skipped if the filter names that reason.
func toResend(f Filter) Filter {
	f.Missed, f.OrSkipped = true, !f.Missed && slices.Contains(f.Reasons, string(event.Skipped))
	return f
}

// Count returns how many dead letters a replay would resend.
func Count(ctx context.Context, db postgres.DB, f Filter) (int64, error) {
	return deadletter.Count(ctx, db, toResend(f))
}

// Any reports whether Count is above zero, and is quicker.
func Any(ctx context.Context, db deadletter.DB, f Filter) (bool, error) {
	n, err := deadletter.CountUpTo(ctx, db, toResend(f), 1)
	return n > 0, err
}

// Start creates a job for the dead letters that Count counts. The list is fixed here, so the
// job does not resend a resend that fails again.
func Start(ctx context.Context, pool *pgxpool.Pool, f Filter) (Job, error) {
	params := queries.InsertJobParams{ID: event.NewID("rpl"), Status: statusRunning, Phase: resending}
	if request.IsText(f.Tenants.Only()) {
		params.Tenant = f.Tenants.Only()
	}
	if request.IsText(f.EndpointIDs.Only()) {
		params.EndpointID = f.EndpointIDs.Only()
	}
	var row queries.FanlaneReplay
	err := postgres.InTxWithTimeout(ctx, pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
		if params.Total, err = insertItems(ctx, tx, params.ID, 0, f, false); err != nil {
			return err
		}
		if params.Total == 0 {
			params.Status, params.Phase = statusDone, finished
		}
		if row, err = queries.New(tx).InsertJob(ctx, params); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.ReplayStarted, Tenant: row.Tenant, Target: row.ID, New: f.Audited(row.Total)})
	})
	if err != nil {
		return Job{}, fmt.Errorf("start a replay: %w", err)
	}
	return toJob(row), nil
}

// insertItems lists a job's dead letters at the positions after done, in sequence order per
// resource. The job's own resends that became dead letters again are listed only with again.
func insertItems(ctx context.Context, tx pgx.Tx, id string, done int64, f Filter, again bool) (int64, error) {
	where, args := toResend(f).Where()
	args["replay_id"], args["done"] = id, done
	if done > 0 && !again {
		where += ` AND (replay_of = '' OR NOT EXISTS (
			SELECT FROM fanlane.dead_letters d WHERE d.id = r.replay_of AND d.replay_id = @replay_id))`
	}
	tag, err := tx.Exec(ctx, `INSERT INTO fanlane.replay_items (replay_id, position, id, dead_at, size)
		SELECT @replay_id::text, @done + row_number() OVER (ORDER BY tenant, resource_id, sequence, id, dead_at), id, dead_at, octet_length(body)
		FROM fanlane.dead_letter_outcomes r WHERE `+where, args)
	return tag.RowsAffected(), err
}

// Get returns a job. An empty tenant matches any.
func Get(ctx context.Context, pool *pgxpool.Pool, tenant, id string) (Job, error) {
	if !request.IsText(tenant) || !request.IsText(id) {
		return Job{}, ErrNotFound
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if err := countOutcomes(ctx, pool, tenant, id); err != nil {
		return Job{}, err
	}
	row, err := queries.New(pool).GetJob(ctx, id, tenant)
	if errors.Is(err, pgx.ErrNoRows) {
		return Job{}, ErrNotFound
	} else if err != nil {
		return Job{}, fmt.Errorf("read a replay: %w", err)
	}
	return toJob(row), nil
}

// Recent returns the last few jobs that had something to resend. An empty id matches any.
func Recent(ctx context.Context, pool *pgxpool.Pool, tenant, endpointID string) ([]Job, error) {
	rows, err := queries.New(pool).RecentJobs(ctx, tenant, endpointID)
	jobs := make([]Job, len(rows))
	for i, row := range rows {
		jobs[i] = toJob(row)
	}
	return jobs, err
}

// Cancel stops a job after its current batch. It does nothing to a job that has ended. A
// cancelled enable still releases its endpoint, once its resends have reached the backlog.
// If that would leave a gap under strict ordering, it disables the endpoint.
func Cancel(ctx context.Context, pool *pgxpool.Pool, tenant, id string) (Job, error) {
	if !request.IsText(tenant) || !request.IsText(id) {
		return Job{}, ErrNotFound
	}
	err := postgres.InTxWithTimeout(ctx, pool, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) error {
		owner, err := queries.New(tx).CancelJob(ctx, id, tenant)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.ReplayCancelled, Tenant: owner, Target: id})
	})
	if err != nil {
		return Job{}, fmt.Errorf("cancel a replay: %w", err)
	}
	return Get(ctx, pool, tenant, id)
}
