package outboxstore

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestAPublishedRowIsDeletedWhileSomeoneUpdatesIt(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	s := New(pool)
	emit(t, pool, "a", 2)
	batch, err := s.Next(t.Context(), 9, nil)
	must(t, err)
	locked, err := s.LockBatch(t.Context(), batch)
	must(t, err)

	editor := open(t, pool, pgx.ReadCommitted)
	exec(t, editor, "UPDATE fanlane.outbox SET data = '2' WHERE sequence = 1")
	finished := make(chan error)
	go func() { finished <- locked.Finish(t.Context(), batch.IDs) }()
	for waits := false; !waits; {
		must(t, editor.QueryRow(t.Context(), `SELECT EXISTS (
			SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))`).Scan(&waits))
	}
	must(t, editor.Commit(t.Context()))
	must(t, <-finished)
	s.Rewind()
	wantTaken(t, take(t, s, 9))
}

func TestPlansKeptForAnEmptyOutboxReadOnlyTheBatch(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	exec(t, pool, "ALTER TABLE fanlane.outbox SET (autovacuum_enabled = false)")
	exec(t, pool, "VACUUM ANALYZE fanlane.outbox")
	single, err := postgres.Open(t.Context(), url+"&plan_cache_mode=force_generic_plan", 1)
	must(t, err)
	defer single.Close()
	s := New(single)
	for range 3 {
		emit(t, pool, "a", 1)
		take(t, s, 9)
	}
	exec(t, pool, `INSERT INTO fanlane.outbox (created_at, sequence, event_id, tenant, type, resource_id, data)
		SELECT now(), n, 'evt', 'acme', 'a.b', 'b', repeat('1', 500) FROM generate_series(1, 10000) n`)

	batch, err := s.Next(t.Context(), 9, nil)
	must(t, err)
	locked, err := s.begin(t.Context())
	must(t, err)
	defer locked.Release(t.Context())
	pages := func() (n int) {
		must(t, locked.tx.QueryRow(t.Context(), "SELECT pg_stat_get_xact_blocks_fetched('fanlane.outbox'::regclass)").Scan(&n))
		return n
	}
	before := pages()
	must(t, locked.readAndLock(t.Context(), batch.IDs))
	firsts, lasts := runsOf(batch.IDs)
	must(t, queries.New(locked.tx).DeleteOutboxRows(t.Context(), firsts, lasts))
	if touched := pages() - before; touched <= 0 || touched > 100 {
		t.Errorf("a batch of 9 touched %d of the table's 700 pages", touched)
	}
}
