// Package outboxstore reads one database's outbox: which rows are next, the lock
// under which they are published, and the events that they stand for.
package outboxstore

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/schema"
)

const (
	// MaxRows bounds a batch. So does maxBytes, which only its last row may cross.
	MaxRows  = 2000
	maxBytes = 4 << 20

	callTimeout = 8 * time.Second
	// A scan from the start walks every deleted row that an old snapshot keeps.
	fullScanTimeout = 30 * time.Second

	// Rows that were inserted by hand can lie behind the cursor. A periodic scan from
	// the start finds them, and may take 1/rescanShare of the time.
	rescanEvery = time.Minute
	rescanShare = 500

	sweepRows = 2000
)

// cursor says which rows are done: those up to doneID that were visible in the
// snapshot. A row that commits later is not among them, however low its id. It is
// never stored, because transaction ids mean nothing after a restore.
type cursor struct {
	doneID   int64
	snapshot string
	epoch    string // "" while nothing is known
}

// Store reads one outbox. Only Name and SweepKeys are safe for concurrent use.
type Store struct {
	pool     *pgxpool.Pool
	cursor   cursor
	rescanAt time.Time
	// source is as of the last scan from the start.
	source queries.DescribeSourceRow
}

// New returns the outbox of the pool's database.
func New(pool *pgxpool.Pool) *Store { return &Store{pool: pool} }

// Name is the database's address and name, without credentials.
func (s *Store) Name() string {
	conn := s.pool.Config().ConnConfig
	return net.JoinHostPort(conn.Host, strconv.Itoa(int(conn.Port))) + "/" + conn.Database
}

// Batch names the lowest pending rows of one snapshot.
type Batch struct {
	IDs []int64
	// Oldest is when the longest waiting of them was queued, by this machine's clock.
	Oldest time.Time
	// More is set when the batch was cut short.
	More bool

	after  cursor
	locked *LockedBatch // if it comes from Await
}

// Next finds up to limit rows, with one statement. It leaves out the skipped resources, named
// as by Row.Resource, and does not return their rows until a Rewind.
func (s *Store) Next(ctx context.Context, limit int, skipped []string) (Batch, error) {
	if time.Now().After(s.rescanAt) {
		s.Rewind()
	}
	found, err := s.scan(ctx, limit, skipped)
	if err == nil && s.cursor.epoch != "" && s.cursor.epoch != found.Epoch {
		s.Rewind()
		found, err = s.scan(ctx, limit, skipped)
	}
	if err != nil {
		s.Rewind()
		return Batch{}, err
	}

	return s.advanceTo(found), nil
}

// advanceTo moves the cursor up to the first row that a scan has found.
func (s *Store) advanceTo(found queries.NextBatchRow) Batch {
	s.cursor = cursor{doneID: found.LastID, snapshot: found.Snapshot, epoch: found.Epoch}
	batch := Batch{IDs: found.Ids, More: found.More, after: s.cursor}
	if len(batch.IDs) == 0 {
		return batch
	}
	batch.Oldest = time.Now().Add(-time.Duration(found.Waited * float64(time.Second)))
	if last := batch.IDs[len(batch.IDs)-1]; batch.More || last > found.LastID {
		batch.after.doneID = last
	}
	s.cursor.doneID = batch.IDs[0] - 1
	return batch
}

func (s *Store) scan(ctx context.Context, limit int, skipped []string) (queries.NextBatchRow, error) {
	timeout := callTimeout
	if s.cursor.epoch == "" {
		if err := s.checkDatabase(ctx); err != nil {
			return queries.NextBatchRow{}, err
		}
		timeout = fullScanTimeout
		defer func(start time.Time) {
			s.rescanAt = time.Now().Add(max(rescanEvery, rescanShare*time.Since(start)))
		}(time.Now())
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var found queries.NextBatchRow
	err := s.query(ctx, s.source.Serializable, func(q *queries.Queries) (err error) {
		found, err = q.NextBatch(ctx, queries.NextBatchParams{
			DoneID: s.cursor.doneID, Seen: s.cursor.snapshot, Skipped: skipped, MaxRows: int32(limit), MaxBytes: maxBytes,
		})
		return err
	})
	if err != nil {
		return found, fmt.Errorf("scan the outbox: %w", err)
	}
	return found, nil
}

func (s *Store) checkDatabase(ctx context.Context) error {
	err := schema.CheckOutbox(ctx, s.pool)
	if err == nil {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		s.source, err = queries.New(s.pool).DescribeSource(ctx)
	}
	return err
}

// query runs one statement. With forceReadCommitted it spends two more round trips
// on a READ COMMITTED transaction, because a serializable reader of the outbox
// makes Postgres abort emitters.
func (s *Store) query(ctx context.Context, forceReadCommitted bool, statement func(*queries.Queries) error) error {
	if !forceReadCommitted {
		return statement(queries.New(s.pool))
	}
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		return statement(queries.New(tx))
	})
}

// Done records that each row of the latest batch has left the outbox or
// belongs to a resource that is skipped from now on.
func (s *Store) Done(batch Batch) { s.cursor = batch.after }

// Rewind makes the next scan start from the first row.
func (s *Store) Rewind() { s.cursor = cursor{} }

// Reconnect drops every connection, because the others have usually failed too. It
// also rewinds, because a Postgres crash can bring deleted rows back.
func (s *Store) Reconnect() {
	s.pool.Reset()
	s.Rewind()
}

// SweepKeys deletes the idempotency keys that have expired, a batch at a time.
func (s *Store) SweepKeys(ctx context.Context) error {
	for {
		call, cancel := context.WithTimeout(ctx, callTimeout)
		var swept int64
		err := s.query(call, true, func(q *queries.Queries) (err error) {
			swept, err = q.SweepIdempotencyKeys(call, sweepRows)
			return err
		})
		cancel()
		if err != nil {
			return fmt.Errorf("delete expired idempotency keys: %w", err)
		}
		if swept < sweepRows {
			return nil
		}
	}
}
