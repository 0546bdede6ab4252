package outboxstore

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// MaxAwaitedRows is the most rows that Await returns.
	MaxAwaitedRows = 16
	// maxWait stays below the durations at which people log a statement as slow.
	maxWait = 50 * time.Millisecond

	// The rows are scanned into the type of ReadOutboxRows, which a generated query would not share.
	awaitBatch = `SELECT * FROM fanlane.await_batch($1, $2, $3, coalesce($4::text[], '{}'), $5, $6)`
)

// CanAwait is false for an outbox before revision 3, and whenever a scan from the start is due.
func (s *Store) CanAwait() bool {
	return s.source.CanAwait && s.cursor.epoch != "" && time.Now().Before(s.rescanAt)
}

// Await has Postgres wait a moment for the next few rows, and takes the lock in the same round
// trip. The caller must pass a batch with rows to LockBatch. An empty one says nothing about
// the outbox: there may be rows that only Next will return.
func (s *Store) Await(ctx context.Context, skipped []string) (Batch, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	locked, err := s.begin(ctx)
	if err != nil {
		return Batch{}, err
	}
	found := queries.NextBatchRow{Epoch: s.cursor.epoch}
	rows, _ := locked.tx.Query(ctx, awaitBatch, s.cursor.doneID, s.cursor.snapshot, s.cursor.epoch, skipped, MaxAwaitedRows+1, maxWait)
	stored, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (o queries.ReadOutboxRowsRow, err error) {
		err = row.Scan(&found.LastID, &found.Snapshot, &found.Waited,
			&o.ID, &o.QueuedAt, &o.CreatedAt, &o.Sequence, &o.EventID, &o.Tenant,
			&o.Type, &o.ResourceID, &o.ApiVersion, &o.IdempotencyKey, &o.CallbackUrl,
			&o.Traceparent, &o.Data, &o.Body, &o.ResendID, &o.EndpointID, &o.ReplayOf)
		found.Ids = append(found.Ids, o.ID)
		return o, err
	})
	if err != nil || len(stored) == 0 {
		locked.Release(ctx)
		if err != nil {
			err = fmt.Errorf("wait for rows in the outbox: %w", err)
		}
		return Batch{}, err
	}
	batch := s.advanceTo(found)
	batch.locked, locked.Rows = locked, toRows(stored)
	return batch, nil
}
