package retention

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
)

// batchPacks is how many packs one transaction sweeps. Each has tens or hundreds of events.
const batchPacks = 16

// unpackDay readies a day of packs to be dropped. The events of that day have been
// purged, by this release or an older one, so those that are still there must stay.
func (p *pass) unpackDay(ctx context.Context, t table, d partition) error {
	if t.unpack == nil {
		return nil
	}
	var kept []int64
	err := postgres.InTxWithTimeout(ctx, p.pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
		kept, err = queryKeys(ctx, tx, `SELECT event_key FROM fanlane.event_log
			WHERE logged_at >= @start AND logged_at < @end ORDER BY logged_at`, pgx.NamedArgs{"start": d.start, "end": d.end()})
		return err
	})
	if err != nil {
		return err
	}
	for keys := range slices.Chunk(kept, batchRows) {
		if err := p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error { return unpack(ctx, tx, t, keys) }); err != nil {
			return err
		}
	}
	return nil
}

// sweepPacks deletes a partition's expired packs.
func (p *pass) sweepPacks(ctx context.Context, t table, partition string) error {
	// A day's packs may be in the default partition while its events have one of their own.
	// Sweeping them before that is dropped would unpack every event.
	horizon := p.cutoff
	if p.keepsWholeDays() {
		horizon = horizon.Truncate(day)
	}
	var ctids []string
	err := postgres.InTxWithTimeout(ctx, p.pool, postgres.ScanTimeout, func(ctx context.Context, tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, `SELECT ctid::text FROM `+qualified(partition)+` WHERE `+t.time+` < $1`, horizon) // the rows carry the error
		ctids, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	if err != nil {
		return err
	}
	// A ctid may have been reused since the scan, so the time is checked again.
	same := qualified(partition) + ` WHERE ctid = ANY(@ctids::text[]::tid[]) AND (` + t.time + ` < @horizon) IS TRUE`
	for batch := range slices.Chunk(ctids, batchPacks) {
		err := p.inTx(ctx, func(ctx context.Context, tx pgx.Tx) error {
			keys, err := queryKeys(ctx, tx, `SELECT unnest(event_keys) FROM `+same, pgx.NamedArgs{"ctids": batch, "horizon": horizon})
			if err != nil {
				return err
			}
			if err := unpack(ctx, tx, t, keys); err != nil {
				return err
			}
			_, err = tx.Exec(ctx, `DELETE FROM `+same, pgx.NamedArgs{"ctids": batch, "horizon": horizon})
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func unpack(ctx context.Context, tx pgx.Tx, t table, eventKeys []int64) error {
	if err := postgres.UseIndexes(ctx, tx); err != nil {
		return err
	}
	return t.unpack(ctx, tx, eventKeys)
}
