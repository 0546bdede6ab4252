package postgres_test

import (
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestAPoolPreparesNoStatementUnlessTheURLAsks(t *testing.T) {
	t.Parallel()
	url, _ := testbed.EmptyPostgres(t)
	for suffix, want := range map[string]int{"": 0, "&default_query_exec_mode=cache_statement": 1} {
		pool, err := postgres.Open(t.Context(), url+suffix, 1)
		if err != nil {
			t.Fatal(err)
		}
		var prepared int
		var now time.Time
		err = pool.QueryRow(t.Context(), "SELECT count(*), now() FROM pg_prepared_statements WHERE $1", true).Scan(&prepared, &now)
		pool.Close()
		if err != nil || prepared != want || now.Location() != time.UTC {
			t.Errorf("%q: %d prepared statements at %v, %v; want %d, in UTC", suffix, prepared, now, err, want)
		}
	}
}

func TestCloseDoesNotWaitForABusyConnection(t *testing.T) {
	t.Parallel()
	_, pool := testbed.EmptyPostgres(t)
	busy, err := pool.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Release()
	postgres.Close(pool)
}
