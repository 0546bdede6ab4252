package outboxstore

import (
	"context"
	"fmt"
	"time"

	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// MaxAwaitedRows is the most rows that Await returns.
	MaxAwaitedRows = 16
	// maxWait stays below the durations at which people log a statement as slow.
	maxWait = 50 * time.Millisecond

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
	stored, _ := locked.tx.Query(ctx, awaitBatch, s.cursor.doneID, s.cursor.snapshot, s.cursor.epoch, skipped, MaxAwaitedRows+1, maxWait)
	if locked.Rows, err = scanRows(stored, 1, &found.LastID, &found.Snapshot, &found.Waited); err != nil || len(locked.Rows) == 0 {
		locked.Release(ctx)
		if err != nil {
			err = fmt.Errorf("wait for rows in the outbox: %w", err)
		}
		return Batch{}, err
	}
	for _, row := range locked.Rows {
		found.Ids = append(found.Ids, row.ID)
	}
	batch := s.advanceTo(found)
	batch.locked = locked
	return batch, nil
}
