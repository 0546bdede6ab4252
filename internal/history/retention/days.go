package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/schema"
)

const (
	daysAhead = 3
	// longLockAge is how long a transaction may hold a table's lock before retention gives up
	// changing that table's partitions in this pass.
	longLockAge = 500 * time.Millisecond
)

// partition is one day of a table. One that is not attached is left from a
// drop that was interrupted.
type partition struct {
	name     string
	start    time.Time
	attached bool
}

func (d partition) end() time.Time { return d.start.Add(day) }

func (p *pass) days(ctx context.Context, t table) (days []partition, err error) {
	err = p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error {
		rows, err := queries.New(tx).DayPartitions(ctx, t.name)
		for _, row := range rows {
			if start, err := time.Parse("20060102", strings.TrimPrefix(row.Name, t.name+"_")); err == nil {
				days = append(days, partition{name: row.Name, start: start, attached: row.Attached})
			}
		}
		return err
	})
	return days, err
}

// handOverDays gives the owner the partitions that this login holds, so that they outlast it.
func (p *pass) handOverDays(ctx context.Context) error {
	call, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	strays, err := schema.Strays(call, p.pool)
	for _, s := range strays {
		if s.Day && s.ActsAsHolder {
			err = errors.Join(err, p.ddl(ctx, s.HandOver()))
		}
	}
	return err
}

// addDays creates the partitions from today on. A day that already has rows in the default
// partition cannot get its own. Its rows stay there until a sweep deletes them.
func (p *pass) addDays(ctx context.Context, t table) error {
	days, err := p.days(ctx, t)
	if err != nil {
		return err
	}
	for i := range daysAhead + 1 {
		start := p.now.UTC().Truncate(day).AddDate(0, 0, i)
		if slices.ContainsFunc(days, func(d partition) bool { return d.start.Equal(start) }) {
			continue
		}
		var occupied bool
		err := p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error {
			return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+qualified(t.defaultPartition())+`
				WHERE `+t.time+` >= $1 AND `+t.time+` < $2)`, start, start.Add(day)).Scan(&occupied)
		})
		if err == nil && !occupied {
			err = p.awaitLockHolders(ctx, t.defaultPartition())
		}
		if err == nil && !occupied {
			err = p.alter(ctx, func(ctx context.Context, tx pgx.Tx) error { return queries.New(tx).AddDayPartition(ctx, t.name, start) })
		}
		if err != nil {
			return fmt.Errorf("add %s to %s: %w", start.Format(time.DateOnly), t.name, err)
		}
	}
	return nil
}

// dropDay detaches a day's partition, moves its pinned rows to the default partition, and
// drops it. It finds the pinned rows first, because readers cannot see them between the detach
// and the move.
func (p *pass) dropDay(ctx context.Context, t table, d partition) error {
	locked := d.name
	if d.attached {
		locked = t.name
	}
	if err := p.awaitLockHolders(ctx, locked); err != nil {
		return err
	}
	pinned, err := p.pinnedIn(ctx, t, d)
	if err != nil {
		return err
	}
	if d.attached {
		if err := p.unpackDay(ctx, t, d); err != nil {
			return err
		}
		if err := p.ddl(ctx, `ALTER TABLE `+qualified(t.name)+` DETACH PARTITION `+qualified(d.name)); err != nil {
			return err
		}
	}
	for keys := range slices.Chunk(pinned, batchRows) {
		if err := p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error { return moveBack(ctx, tx, t, d, keys) }); err != nil {
			return err
		}
	}
	return p.ddl(ctx, `DROP TABLE IF EXISTS `+qualified(d.name))
}

func (p *pass) pinnedIn(ctx context.Context, t table, d partition) (keys []int64, err error) {
	if t.pins == "" {
		return nil, nil
	}
	err = postgres.InTxWithTimeout(ctx, p.pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
		keys, err = queryKeys(ctx, tx, `SELECT DISTINCT event_key FROM `+qualified(d.name)+`
			WHERE event_key IN (`+t.pins+`) ORDER BY event_key`, pgx.NamedArgs{"horizon": d.end()})
		return err
	})
	return keys, err
}

// moveBack reinserts pinned rows. It skips those of deleted tenants, because erasure cannot
// see a detached partition.
func moveBack(ctx context.Context, tx pgx.Tx, t table, d partition, keys []int64) error {
	if err := postgres.UseIndexes(ctx, tx); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `WITH moved AS (
			DELETE FROM `+qualified(d.name)+` WHERE event_key = ANY($1) AND `+t.keepIf+` RETURNING *)
		INSERT INTO `+qualified(t.name)+` SELECT * FROM moved
		WHERE NOT EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = moved.tenant AND t.deleted_at IS NOT NULL)`, keys)
	return err
}

func (p *pass) ddl(ctx context.Context, statement string) error {
	return p.alter(ctx, func(ctx context.Context, tx pgx.Tx) error {
		_, err := tx.Exec(ctx, statement)
		return err
	})
}

// alter changes partitions. Every later query queues behind an ALTER that waits for its lock,
// so alter gives up quickly and leaves the change to the next pass.
func (p *pass) alter(ctx context.Context, work func(context.Context, pgx.Tx) error) error {
	return p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error {
		if err := queries.New(tx).LimitLockWait(ctx); err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

// awaitLockHolders fails if a long transaction, such as pg_dump's, holds a lock on the table.
// Writers then avoid even the short wait behind an ALTER that cannot succeed.
func (p *pass) awaitLockHolders(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	q := queries.New(p.pool)
	holders, err := q.LockHolders(ctx, name)
	for deadline := time.Now().Add(longLockAge); err == nil && len(holders) > 0; {
		if time.Now().After(deadline) {
			return fmt.Errorf("a long transaction holds %s; its partitions wait for a later pass", name)
		}
		time.Sleep(longLockAge / 10)
		var current []string
		current, err = q.LockHolders(ctx, name)
		holders = slices.DeleteFunc(holders, func(h string) bool { return !slices.Contains(current, h) })
	}
	return err
}
