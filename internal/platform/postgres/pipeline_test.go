package postgres_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestAPipelineReportsAnyFailureAndKeepsItsConnection(t *testing.T) {
	t.Parallel()
	url, admin := testbed.EmptyPostgres(t)
	_, err := admin.Exec(t.Context(), `CREATE TABLE numbers (n int CHECK (n > 0) UNIQUE DEFERRABLE INITIALLY DEFERRED)`)
	must(t, err)
	pool, err := postgres.Open(t.Context(), url, 1)
	must(t, err)
	defer pool.Close()

	const insert = `INSERT INTO numbers VALUES ($1) RETURNING n`
	calls := []func(p *postgres.Pipeline, n int) error{
		func(p *postgres.Pipeline, n int) error {
			_, err := p.Exec(t.Context(), insert, n)
			return err
		},
		func(p *postgres.Pipeline, n int) error { return p.QueryRow(t.Context(), insert, n).Scan(&n) },
		func(p *postgres.Pipeline, n int) error {
			rows, _ := p.Query(t.Context(), insert, n)
			_, err := pgx.CollectRows(rows, pgx.RowTo[int])
			return err
		},
	}
	for i, call := range calls {
		for _, c := range []struct {
			failing, before string
			n               int
		}{{"the first statement", "SELECT 1/0", i + 1}, {"the call", "SELECT", 0}, {"", "SELECT", i + 1}, {"the commit", "SELECT", i + 1}} {
			p, err := postgres.Acquire(t.Context(), pool)
			must(t, err)
			if err := call(p.Before("BEGIN", c.before).ThenCommit(), c.n); (err != nil) != (c.failing != "") {
				t.Errorf("call %d returned %v where %q should fail", i, err, c.failing)
			}
			p.Close(t.Context())
		}
	}
	var numbers string
	must(t, admin.QueryRow(t.Context(), `SELECT array_agg(n ORDER BY n)::text FROM numbers`).Scan(&numbers))
	if opened := pool.Stat().NewConnsCount(); numbers != "{1,2,3}" || opened != 1 {
		t.Errorf("%s were committed, over %d connections", numbers, opened)
	}
}

// preparedAfterRepeats is how many statements a session has prepared once a pipeline has repeated one.
func preparedAfterRepeats(t *testing.T, url string) (prepared int) {
	t.Helper()
	pool, err := postgres.Open(t.Context(), url, 1)
	must(t, err)
	defer pool.Close()
	for range 3 {
		p, err := postgres.Acquire(t.Context(), pool)
		must(t, err)
		err = p.Before("BEGIN").ThenCommit().QueryRow(t.Context(), "SELECT count(*) FROM pg_prepared_statements").Scan(&prepared)
		p.Close(t.Context())
		must(t, err)
	}
	return prepared
}

func TestAPipelinePreparesWhatItRepeatsUnlessTheURLForbids(t *testing.T) {
	t.Parallel()
	url, _ := testbed.EmptyPostgres(t)
	for suffix, want := range map[string]int{"": 1, "&default_query_exec_mode=cache_describe": 0} {
		if got := preparedAfterRepeats(t, url+suffix); got != want {
			t.Errorf("%q: %d prepared statements, want %d", suffix, got, want)
		}
	}
}

func TestAPipelineRecoversFromAPreparedStatementThatPostgresRefuses(t *testing.T) {
	t.Parallel()
	const statement = "SELECT * FROM answer()"
	calls := map[string]func(*postgres.Pipeline) error{
		"Exec": func(p *postgres.Pipeline) error {
			_, err := p.Exec(t.Context(), statement)
			return err
		},
		"QueryRow": func(p *postgres.Pipeline) error { return p.QueryRow(t.Context(), statement).Scan(new(int64)) },
		"Query": func(p *postgres.Pipeline) error {
			rows, _ := p.Query(t.Context(), statement)
			return rows.Err()
		},
	}
	const create = "DROP FUNCTION IF EXISTS answer; CREATE FUNCTION answer() RETURNS %s LANGUAGE sql AS 'SELECT 1'"
	url, _ := testbed.EmptyPostgres(t)
	for name, call := range calls {
		for _, change := range []string{fmt.Sprintf(create, "bigint"), "DEALLOCATE ALL"} {
			pool, err := postgres.Open(t.Context(), url, 1)
			must(t, err)
			t.Cleanup(pool.Close)
			run := func() error {
				p, err := postgres.Acquire(t.Context(), pool)
				must(t, err)
				defer p.Close(t.Context())
				return call(p.Before("BEGIN").ThenCommit())
			}
			_, err = pool.Exec(t.Context(), fmt.Sprintf(create, "int"))
			must(t, errors.Join(err, run(), run()))
			_, err = pool.Exec(t.Context(), change)
			must(t, err)
			_ = run() // this call finds the change
			if err := run(); err != nil {
				t.Errorf("%s after %s: %v", name, change, err)
			}
		}
	}
}
