// Package erasure removes what deleted tenants and endpoints leave behind.
package erasure

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/secret"
)

const (
	sweepInterval       = 5 * time.Second
	orphanSweepInterval = time.Minute
	// backlogTimeout limits one sweep of the backlog. The next sweep continues from there.
	backlogTimeout = 5 * time.Minute
)

// tables have a tenant column, and can be deleted from without coordinating with another writer.
var tables = []string{
	"api_keys", "endpoints", "signing_keys", "replays", "notices", "digests", "resends", "sessions", "wakes", "expressions",
	"usage", "leases", "leased_lanes", "dead_letters", "delivery_log", "event_log", "success_packs", "body_packs",
	"idempotency_keys", "sequences", "waits",
}

// Begin removes what must go in the transaction that deletes a tenant: its
// endpoints, API keys and accepted resends. Work erases the rest.
func Begin(ctx context.Context, tx pgx.Tx, tenant string) error {
	return queries.New(tx).DeleteTenantAccess(ctx, tenant)
}

// Work erases deleted tenants until ctx ends. Any number of instances may run.
func Work(ctx context.Context, pool *pgxpool.Pool, store *secret.Store, log *zap.Logger) {
	e := &eraser{pool: pool, store: store, log: log}
	health.Loop(ctx, log, "erasing deleted tenants", time.Second, e.round)
}

type eraser struct {
	pool  *pgxpool.Pool
	store *secret.Store
	log   *zap.Logger

	swept        map[string]time.Time // when each unerased tenant was last swept
	orphansSwept time.Time
}

func (e *eraser) round(ctx context.Context) error {
	call, cancel := context.WithTimeout(ctx, postgres.BatchTimeout)
	defer cancel()
	tenants, err := queries.New(e.pool).UnerasedTenants(call)
	if err != nil {
		return err
	}
	swept := make(map[string]time.Time, len(tenants))
	for _, t := range tenants {
		if swept[t.ID] = e.swept[t.ID]; time.Since(swept[t.ID]) < sweepInterval {
			continue
		}
		if failure := e.sweep(ctx, t.ID, t.GraceOver); failure != nil {
			err = errors.Join(err, fmt.Errorf("tenant %s: %w", t.ID, failure))
		}
		swept[t.ID], e.orphansSwept = time.Now(), time.Time{}
	}
	e.swept = swept
	if time.Since(e.orphansSwept) >= orphanSweepInterval {
		e.orphansSwept = time.Now()
		err = errors.Join(err, e.sweepOrphans(ctx))
	}
	return err
}

// sweep deletes a tenant's rows. Services can still write rows just after the tenant is
// deleted, so it is marked erased only by a sweep that finds nothing after the grace period.
func (e *eraser) sweep(ctx context.Context, tenant string, graceOver bool) error {
	var found bool
	err := e.inTx(ctx, func(ctx context.Context, q *queries.Queries) (err error) {
		found, err = q.TenantHasLeftovers(ctx, tenant)
		return err
	})
	if err != nil {
		return err
	}
	// If one part fails, such as an unreachable secrets store, the others still run.
	call, cancel := context.WithTimeout(ctx, backlogTimeout)
	defer cancel()
	err = backlog.Erase(call, e.pool, tenant)
	for _, table := range tables {
		deleted, failure := postgres.InBatches(ctx, e.pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
			return deleteBatch(ctx, tx, table, tenant)
		})
		found, err = found || deleted > 0, errors.Join(err, failure)
	}
	cleared, failure := audit.ClearChanges(ctx, e.pool, tenant)
	if err = errors.Join(err, failure, e.store.EraseTenant(ctx, tenant)); err != nil || found || cleared > 0 || !graceOver {
		return err
	}
	err = postgres.InTxWithTimeout(ctx, e.pool, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) error {
		// Another process may have come first.
		if marked, err := queries.New(tx).MarkTenantErased(ctx, tenant); marked == 0 {
			return err
		}
		return audit.WriteOwn(ctx, tx, audit.Entry{Action: audit.TenantErased, Tenant: tenant, Target: tenant})
	})
	if err != nil {
		return err
	}
	e.log.Info("erased a deleted tenant", zap.String("tenant", tenant))
	return nil
}

// deleteBatch checks the tenant twice because a ctid repeats across partitions. IS TRUE keeps
// the planner from using an index for the outer check.
func deleteBatch(ctx context.Context, tx pgx.Tx, table, tenant string) (int64, error) {
	if err := postgres.UseIndexes(ctx, tx); err != nil {
		return 0, err
	}
	tag, err := tx.Exec(ctx, `DELETE FROM fanlane.`+table+` WHERE (tenant = $1) IS TRUE
		AND ctid = ANY(ARRAY(SELECT ctid FROM fanlane.`+table+` WHERE tenant = $1 LIMIT 500))`, tenant)
	return tag.RowsAffected(), err
}

// sweepOrphans removes what is kept beside endpoints that are gone, and beside the callbacks of deleted tenants.
func (e *eraser) sweepOrphans(ctx context.Context) error {
	var gone []string
	err := e.inTx(ctx, func(ctx context.Context, q *queries.Queries) (err error) {
		if gone, err = q.OrphanedStats(ctx); err != nil {
			return err
		}
		return q.DeleteOrphanedHealth(ctx)
	})
	for _, id := range gone {
		if err == nil {
			err = e.inTx(ctx, func(ctx context.Context, q *queries.Queries) error { return q.DeleteEndpointStats(ctx, id) })
		}
	}
	return err
}

func (e *eraser) inTx(ctx context.Context, work func(context.Context, *queries.Queries) error) error {
	return postgres.InTxWithTimeout(ctx, e.pool, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) error {
		return work(ctx, queries.New(tx))
	})
}
