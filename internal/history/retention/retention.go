// Package retention maintains the tables that are partitioned by day: it adds future
// partitions and removes what has expired.
package retention

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	day          = 24 * time.Hour
	queryTimeout = 10 * time.Second
)

// Interval is how long to wait between passes for a retention of keep.
func Interval(keep time.Duration) time.Duration {
	return min(max(keep/10, time.Second), 10*time.Second)
}

// DeadLetters makes one pass over the dead letters.
func DeadLetters(ctx context.Context, pool *pgxpool.Pool, keep time.Duration) error {
	return runPass(ctx, pool, keep, []table{deadLetters}, func(p *pass) error {
		return errors.Join(p.addDays(ctx, deadLetters), p.purge(ctx, deadLetters))
	})
}

// Log makes one pass over the log, the expressions that it names, and the endpoints'
// statistics. It also removes old usage, whose retention is fixed.
func Log(ctx context.Context, pool *pgxpool.Pool, keep time.Duration) error {
	// Events are purged first, because an event that remains keeps its body and the rows of its
	// deliveries. Successes are unpacked into delivery_log, so that is purged last.
	tables := []table{eventLog, bodyPacks, successPacks, deliveryLog}
	return runPass(ctx, pool, keep, tables, func(p *pass) error {
		var added, purged error
		for _, t := range tables {
			added = errors.Join(added, p.addDays(ctx, t))
		}
		for _, t := range tables {
			if purged == nil {
				purged = p.purge(ctx, t)
			}
		}
		if purged == nil {
			_, purged = postgres.InBatches(ctx, pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
				return queries.New(tx).DeleteOldSuccessRanges(ctx, p.cutoff)
			})
		}
		_, err := postgres.InBatches(ctx, pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
			return queries.New(tx).DeleteOldStats(ctx, p.cutoff)
		})
		_, forgotten := postgres.InBatches(ctx, pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
			return queries.New(tx).DeleteOldExpressions(ctx, p.cutoff)
		})
		_, swept := postgres.InBatches(ctx, pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
			return queries.New(tx).DeleteOldUsage(ctx, p.now.Add(-usage.Retention))
		})
		return errors.Join(added, purged, err, forgotten, swept)
	})
}

// pass is one round of retention, on the clock of Postgres.
type pass struct {
	pool   *pgxpool.Pool
	now    time.Time
	cutoff time.Time
}

func (p *pass) keepsWholeDays() bool { return p.now.Sub(p.cutoff) >= day }

// runPass runs a pass unless another instance is running one. The lock only avoids duplicate
// work: each step is safe to repeat and to run concurrently.
func runPass(ctx context.Context, pool *pgxpool.Pool, keep time.Duration, tables []table, run func(*pass) error) error {
	if keep <= 0 {
		return fmt.Errorf("a retention of %s would remove everything", keep)
	}
	call, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	tx, err := pool.Begin(call)
	if err != nil {
		return err
	}
	defer func() {
		call, cancel := context.WithTimeout(ctx, queryTimeout)
		defer cancel()
		_ = tx.Rollback(call) // a failure closes the connection, which releases the lock too
	}()
	lock, err := queries.New(tx).LockRetention(call, tables[0].name)
	if err != nil {
		return err
	}
	p := &pass{pool: pool, now: lock.Now, cutoff: lock.Now.Add(-keep)}
	if lock.Acquired {
		err = errors.Join(p.handOverDays(ctx), run(p))
	}
	return errors.Join(err, p.updateMetrics(ctx, tables))
}

// purge drops the partitions that have wholly expired. It deletes rows one batch at a time
// where no drop would remove them soon enough.
func (p *pass) purge(ctx context.Context, t table) error {
	days, err := p.days(ctx, t)
	if err != nil {
		return err
	}
	var blocked error
	swept := []string{t.defaultPartition()}
	for _, d := range days {
		switch {
		case !d.attached || !d.end().After(p.cutoff):
			if blocked == nil {
				blocked = p.dropDay(ctx, t, d)
			}
		case d.start.Before(p.cutoff) && !p.keepsWholeDays():
			swept = append(swept, d.name)
		}
	}
	sweep := p.sweep
	if t.unpack != nil {
		sweep = p.sweepPacks
	}
	for _, partition := range swept {
		err = errors.Join(err, sweep(ctx, t, partition))
	}
	if err = errors.Join(blocked, err, p.recheck(ctx, t)); err != nil {
		return fmt.Errorf("purge %s: %w", t.name, err)
	}
	return p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error { return queries.New(tx).MarkPurged(ctx, t.name) })
}

func (p *pass) updateMetrics(ctx context.Context, tables []table) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	for _, t := range tables {
		purge, err := queries.New(p.pool).GetPurge(ctx, t.name)
		if err != nil {
			return err
		}
		if gauge := lastPurge(ctx).WithLabelValues(t.name); purge.PurgedAt != nil {
			gauge.Set(float64(purge.PurgedAt.Unix()))
		}
	}
	return nil
}

func (p *pass) inTx(ctx context.Context, work func(context.Context, pgx.Tx) error) error {
	return postgres.InTxWithTimeout(ctx, p.pool, postgres.BatchTimeout, work)
}

func qualified(name string) string { return pgx.Identifier{"fanlane", name}.Sanitize() }

func lastPurge(ctx context.Context) *prometheus.GaugeVec {
	return health.MetricsOf(ctx).GaugeVec("fanlane_retention_last_purge_timestamp_seconds",
		"When any instance last removed all that had expired from a table.", "table")
}
