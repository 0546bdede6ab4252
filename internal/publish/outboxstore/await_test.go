package outboxstore

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func newAwaitingStore(t *testing.T) (*Store, *pgxpool.Pool) {
	t.Helper()
	_, pool := testbed.Postgres(t)
	s := New(pool)
	if wantTaken(t, take(t, s, 9)); !s.CanAwait() {
		t.Fatal("the store cannot await")
	}
	return s, pool
}

func await(t *testing.T, s *Store, skipped ...string) []string {
	t.Helper()
	batch, err := s.Await(t.Context(), skipped)
	must(t, err)
	return finish(t, s, batch)
}

func TestAwaitFindsALateCommitBeforeItsSuccessors(t *testing.T) {
	t.Parallel()
	s, pool := newAwaitingStore(t)
	late := open(t, pool, pgx.ReadCommitted)
	emit(t, late, "a", 2)
	emit(t, pool, "b", 1)
	emit(t, pool, "blocked", 1)
	wantTaken(t, await(t, s, "acme/blocked"), "b1")
	wantTaken(t, await(t, s, "acme/blocked"))
	must(t, late.Commit(t.Context()))
	emit(t, pool, "a", 1)
	wantTaken(t, await(t, s, "acme/blocked"), "a1", "a2", "a3")
}

func TestAwaitHoldsTheLockOnlyWithRows(t *testing.T) {
	t.Parallel()
	s, pool := newAwaitingStore(t)
	other := New(pool)
	take(t, other, 9)
	emit(t, pool, "a", 1)
	batch, err := s.Await(t.Context(), nil)
	must(t, err)
	wantTaken(t, await(t, other))
	if _, err := other.LockBatch(t.Context(), Batch{IDs: batch.IDs}); !errors.Is(err, ErrTaken) {
		t.Errorf("a second lock gave %v", err)
	}
	batch.locked.Release(t.Context())
	wantTaken(t, await(t, s), "a1") // as it was not done
	wantTaken(t, await(t, other))
}

func TestAwaitLeavesToNextWhatItCannotTake(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		statement string
		rows      int
	}{
		"many rows":       {fmt.Sprintf(`SELECT fanlane.emit('acme', 'a.b', 'a', '1') FROM generate_series(0, %d)`, MaxAwaitedRows), MaxAwaitedRows + 1},
		"large data":      {`SELECT fanlane.emit('acme', 'a.b', 'a', to_json(repeat('x', 9000))) FROM generate_series(1, 2)`, 2},
		"large callbacks": {`SELECT fanlane.emit('acme', 'a.b', 'a', '1', callback_url => repeat('x', 9000)) FROM generate_series(1, 2)`, 2},
		"a restore": {`DROP INDEX fanlane.outbox_xid; CREATE INDEX outbox_xid ON fanlane.outbox (xid);
			SELECT fanlane.emit('acme', 'a.b', 'a', '1')`, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, pool := newAwaitingStore(t)
			exec(t, pool, c.statement)
			wantTaken(t, await(t, s))
			if taken := take(t, s, MaxRows); len(taken) != c.rows {
				t.Errorf("took %v, want %d rows", taken, c.rows)
			}
		})
	}
}

func TestAnOutboxWithoutTheFunctionIsPolled(t *testing.T) {
	t.Parallel()
	s, pool := newAwaitingStore(t)
	exec(t, pool, "DROP FUNCTION fanlane.await_batch")
	emit(t, pool, "a", 1)
	s.Rewind()
	if wantTaken(t, take(t, s, 9), "a1"); s.CanAwait() {
		t.Error("the store would await")
	}
}

func TestAwaitWorksInEveryExecMode(t *testing.T) {
	t.Parallel()
	url, admin := testbed.Postgres(t)
	for _, mode := range []string{"cache_statement", "cache_describe", "describe_exec", "exec", "simple_protocol"} {
		pool, err := postgres.Open(t.Context(), url+"&default_query_exec_mode="+mode, 1)
		must(t, err)
		t.Cleanup(pool.Close)
		s := New(pool)
		take(t, s, 9)
		wantTaken(t, await(t, s))
		emit(t, admin, mode, 2)
		wantTaken(t, await(t, s, "acme/blocked"), mode+"1", mode+"2")
	}
}
