package outboxstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type executor interface {
	Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
}

func exec(t *testing.T, db executor, statement string, args ...any) {
	t.Helper()
	_, err := db.Exec(t.Context(), statement, args...)
	must(t, err)
}

func emit(t *testing.T, db executor, resource string, count int) {
	t.Helper()
	exec(t, db, `SELECT fanlane.emit('acme', 'a.b', $1, '1') FROM generate_series(1, $2::int)`, resource, count)
}

func open(t *testing.T, pool *pgxpool.Pool, level pgx.TxIsoLevel) pgx.Tx {
	t.Helper()
	tx, err := pool.BeginTx(t.Context(), pgx.TxOptions{IsoLevel: level})
	must(t, err)
	t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	exec(t, tx, "SELECT 1")
	return tx
}

func take(t *testing.T, s *Store, limit int, skipped ...string) []string {
	t.Helper()
	batch, err := s.Next(t.Context(), limit, skipped)
	must(t, err)
	return finish(t, s, batch)
}

// finish removes a batch, and returns its rows as resource and sequence.
func finish(t *testing.T, s *Store, batch Batch) (taken []string) {
	t.Helper()
	if len(batch.IDs) == 0 {
		return nil
	}
	locked, err := s.LockBatch(t.Context(), batch)
	must(t, err)
	must(t, locked.Finish(t.Context(), batch.IDs))
	s.Done(batch)
	for _, row := range locked.Rows {
		taken = append(taken, fmt.Sprint(row.Event.ResourceID, row.Event.Sequence))
	}
	return taken
}

func wantTaken(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("took %v, want %v", got, want)
	}
}

func TestLateCommitIsFoundBeforeItsSuccessors(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	s := New(pool)
	late, later := open(t, pool, pgx.ReadCommitted), open(t, pool, pgx.ReadCommitted)
	emit(t, late, "a", 3)
	emit(t, pool, "b", 3)
	wantTaken(t, take(t, s, 2), "b1", "b2")

	// This one is not even among the open transactions of the next snapshot.
	exec(t, later, "SAVEPOINT s")
	emit(t, later, "c", 1)
	must(t, late.Commit(t.Context()))
	emit(t, pool, "a", 1)
	wantTaken(t, take(t, s, 2), "a1", "a2")
	wantTaken(t, take(t, s, 9), "a3", "b3", "a4")
	wantTaken(t, take(t, s, 9))
	must(t, later.Commit(t.Context()))
	wantTaken(t, take(t, s, 9), "c1")
}

func TestBatchThatIsNotDoneComesAgain(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	s, other := New(pool), New(pool)
	emit(t, pool, "a", 3)
	batch, err := s.Next(t.Context(), 2, nil)
	must(t, err)
	locked, err := s.LockBatch(t.Context(), batch)
	must(t, err)
	if _, err := other.LockBatch(t.Context(), batch); !errors.Is(err, ErrTaken) {
		t.Errorf("a second lock gave %v", err)
	}
	must(t, locked.Finish(t.Context(), batch.IDs[:1]))
	wantTaken(t, take(t, s, 9), "a2", "a3")
	if _, err := other.LockBatch(t.Context(), batch); !errors.Is(err, ErrTaken) {
		t.Errorf("locking published rows gave %v", err)
	}
}

func TestBatchIsBoundedInBytes(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	exec(t, pool, `SELECT fanlane.emit('acme', 'a.b', 'a', to_json(repeat('x', 900000))) FROM generate_series(1, 7)`)
	s := New(pool)
	wantTaken(t, take(t, s, MaxRows), "a1", "a2", "a3", "a4", "a5")
	wantTaken(t, take(t, s, MaxRows), "a6", "a7")
}

func TestCursorFromAnotherServerIsDropped(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	s := New(pool)
	wantTaken(t, take(t, s, 9))

	emit(t, pool, "a", 1)
	s.cursor.doneID, s.cursor.snapshot = 99, "9999999999:9999999999:"
	wantTaken(t, take(t, s, 9), "a1")

	// A restore loads rows with foreign transaction ids, then builds the index.
	exec(t, pool, `DROP INDEX fanlane.outbox_xid;
		INSERT INTO fanlane.outbox (id, xid, created_at, sequence, event_id, tenant, type, resource_id, data)
		OVERRIDING SYSTEM VALUE VALUES (1, '3', now(), 1, 'evt_1', 'acme', 'a.b', 'b', '1');
		CREATE INDEX outbox_xid ON fanlane.outbox (xid)`)
	wantTaken(t, take(t, s, 9), "b1")
}

// Work is counted in pages, which unlike time is the same on every machine.
func TestScanTouchesFewPagesWhateverLiesBehindIt(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	exec(t, pool, "ALTER TABLE fanlane.outbox SET (autovacuum_enabled = false)")
	exec(t, pool, "VACUUM ANALYZE fanlane.outbox")
	single, err := postgres.Open(t.Context(), url, 1) // keeps the plans made for an empty table
	must(t, err)
	defer single.Close()
	s := New(single)
	wantTaken(t, take(t, s, 9))

	open(t, pool, pgx.RepeatableRead)
	const fill = `INSERT INTO fanlane.outbox (created_at, sequence, event_id, tenant, type, resource_id, data)
		SELECT now(), n, 'evt', 'acme', 'a.b', $1, repeat('1', 500) FROM generate_series(1, 10000) n`
	exec(t, pool, fill, "blocked")
	exec(t, pool, fill, "deleted")
	exec(t, open(t, pool, pgx.ReadCommitted), fill, "uncommitted")
	skipped := []string{"acme/blocked"}
	wantFewPages := func(when string) {
		t.Helper()
		var plans []struct{ Plan map[string]any }
		must(t, single.QueryRow(t.Context(), `EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT * FROM fanlane.next_batch($1, $2, $3, 10, 99999)`,
			s.cursor.doneID, s.cursor.snapshot, skipped).Scan(&plans))
		hit, _ := plans[0].Plan["Shared Hit Blocks"].(float64)
		read, _ := plans[0].Plan["Shared Read Blocks"].(float64)
		if hit == 0 || hit+read > 150 {
			t.Errorf("%s, a scan touched %v of the table's 2,000 pages", when, hit+read)
		}
	}
	take(t, s, MaxRows, skipped...)
	take(t, s, MaxRows, skipped...)
	wantFewPages("half way")
	for len(take(t, s, MaxRows, skipped...)) > 0 {
		continue
	}
	wantFewPages("once drained")
	exec(t, pool, "ANALYZE fanlane.outbox")
	wantFewPages("with new statistics")
}
