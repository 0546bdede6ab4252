package outboxstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// begin opens a batch's transaction.
//
// The idle timeout frees the lock of a relay that is frozen or cut off. It does
// not apply in the middle of a message, so the TCP settings cover that case. The
// commit need not wait for the disk: a crash that loses it only repeats events.
var begin = []string{"BEGIN ISOLATION LEVEL READ COMMITTED", `SELECT
	set_config('idle_in_transaction_session_timeout', '8s', true), set_config('statement_timeout', '8s', true),
	set_config('tcp_keepalives_idle', '5', true), set_config('tcp_keepalives_interval', '1', true), set_config('tcp_user_timeout', '8s', true),
	set_config('synchronous_commit', 'off', true),
	set_config('jit', 'off', true), set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true)`}

const readRuns = `SELECT o.* FROM unnest($1::bigint[], $2::bigint[]) AS run (first, last),
	LATERAL (SELECT ` + rowColumns + ` FROM fanlane.outbox WHERE id BETWEEN run.first AND run.last OFFSET 0) o`

// ErrTaken means that another relay is publishing the batch, or has done so.
var ErrTaken = errors.New("another relay has the batch")

// LockedBatch is a transaction that holds an outbox's lock. Only its holder may
// publish from that outbox.
type LockedBatch struct {
	// Rows are those of the batch that were pending once the lock was held, in order.
	Rows []Row

	tx *postgres.Pipeline
}

// begin takes a connection, whose first statement will open the transaction.
func (s *Store) begin(ctx context.Context) (*LockedBatch, error) {
	conn, err := postgres.Acquire(ctx, s.pool)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", s.Name(), err)
	}
	return &LockedBatch{tx: conn.Before(begin...)}, nil
}

// LockBatch reads a batch's rows and takes the outbox's lock. The caller must call
// Release, and KeepAlive every few seconds until then.
func (s *Store) LockBatch(ctx context.Context, batch Batch) (*LockedBatch, error) {
	if batch.locked != nil {
		return batch.locked, nil
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	locked, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	if err := locked.readAndLock(ctx, batch.IDs); err != nil {
		locked.Release(ctx)
		return nil, err
	}
	return locked, nil
}

// Lock waits for the outbox's lock and reads no rows. No relay can publish from
// the outbox until the result is released.
func (s *Store) Lock(ctx context.Context) (*LockedBatch, error) {
	locked, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	if err := queries.New(locked.tx).LockOutbox(ctx); err != nil {
		locked.Release(ctx)
		return nil, fmt.Errorf("hold %s: %w", s.Name(), err)
	}
	return locked, nil
}

// readAndLock reads the rows before it takes the lock. No timeout ends a Postgres
// backend that is stuck writing megabytes to a frozen relay, so the backend must
// not hold the lock during the read.
func (b *LockedBatch) readAndLock(ctx context.Context, ids []int64) error {
	q := queries.New(b.tx)
	firsts, lasts := runsOf(ids)
	stored, _ := b.tx.Query(ctx, readRuns, firsts, lasts) // the rows carry the error
	rows, err := scanRows(stored, len(ids))
	if err != nil {
		return fmt.Errorf("read a batch: %w", err)
	}
	acquired, err := q.TryLockOutbox(ctx)
	if err != nil {
		return fmt.Errorf("lock the outbox: %w", err)
	}
	if !acquired {
		return ErrTaken
	}
	pending, err := q.StillPending(ctx, firsts, lasts)
	if err != nil {
		return fmt.Errorf("check a batch: %w", err)
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(a.ID, b.ID) })
	b.Rows = slices.DeleteFunc(rows, func(row Row) bool {
		_, found := slices.BinarySearch(pending, row.ID)
		return !found
	})
	if len(b.Rows) == 0 {
		return ErrTaken
	}
	return nil
}

// KeepAlive resets the idle timeout. After an error, another relay may hold the lock.
func (b *LockedBatch) KeepAlive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := queries.New(b.tx).KeepAlive(ctx); err != nil {
		return fmt.Errorf("hold the outbox's lock: %w", err)
	}
	return nil
}

// Finish deletes the rows that Kafka acknowledged, and gives the lock up.
func (b *LockedBatch) Finish(ctx context.Context, acknowledged []int64) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	defer b.Release(ctx)
	b.tx.ThenCommit()
	firsts, lasts := runsOf(acknowledged)
	if err := queries.New(b.tx).DeleteOutboxRows(ctx, firsts, lasts); err != nil {
		return fmt.Errorf("delete published rows: %w", err)
	}
	return nil
}

// Release gives the lock up, if Finish has not.
func (b *LockedBatch) Release(ctx context.Context) { b.tx.Close(ctx) }

// StillPending returns those of the rows that are in the outbox, in order.
func (s *Store) StillPending(ctx context.Context, ids []int64) (pending []int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	unlocked, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer unlocked.Release(ctx)
	firsts, lasts := runsOf(ids)
	if pending, err = queries.New(unlocked.tx).StillPending(ctx, firsts, lasts); err != nil {
		return nil, fmt.Errorf("look up rows: %w", err)
	}
	return pending, nil
}
