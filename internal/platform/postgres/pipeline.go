package postgres

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const rollbackTimeout = time.Second

// Pipeline is a connection on which a statement that returns nothing of interest, such
// as BEGIN, shares the round trip of another. Generated queries run on it as on any.
//
// It is for the few statements that every event waits for. Postgres may keep
// their plans, so these must be good whatever the arguments and the tables hold.
type Pipeline struct {
	*pgxpool.Conn
	before, after []string
}

// Acquire takes a connection from the pool until Close.
func Acquire(ctx context.Context, pool *pgxpool.Pool) (*Pipeline, error) {
	conn, err := pool.Acquire(ctx)
	return &Pipeline{Conn: conn}, err
}

// Before has the next call begin with these statements.
func (p *Pipeline) Before(statements ...string) *Pipeline {
	p.before = statements
	return p
}

// ThenCommit has the next call end with COMMIT. That call fails if the commit does.
func (p *Pipeline) ThenCommit() *Pipeline {
	p.after = []string{"COMMIT"}
	return p
}

// send returns results whose next one is the statement's. They keep the first error.
func (p *Pipeline) send(ctx context.Context, statement string, args []any) pgx.BatchResults {
	var batch pgx.Batch
	for _, s := range p.before {
		batch.Queue(s)
	}
	batch.Queue(statement, args...)
	for _, s := range p.after {
		batch.Queue(s)
	}
	prepareRepeats(ctx, p.Conn.Conn(), &batch)
	results := p.SendBatch(ctx, &batch)
	for range p.before {
		_, _ = results.Exec()
	}
	p.before, p.after = nil, nil
	return results
}

// Exec runs a statement for its effect.
func (p *Pipeline) Exec(ctx context.Context, statement string, args ...any) (pgconn.CommandTag, error) {
	results := p.send(ctx, statement, args)
	tag, _ := results.Exec()
	return tag, results.Close()
}

// Query runs a statement for its rows, which the caller must close.
func (p *Pipeline) Query(ctx context.Context, statement string, args ...any) (pgx.Rows, error) {
	results := p.send(ctx, statement, args)
	rows, err := results.Query()
	if err != nil {
		_ = results.Close() // it repeats the error
	}
	return &pipelinedRows{Rows: rows, results: results}, err
}

// QueryRow runs a statement for its first row, which the caller must scan.
func (p *Pipeline) QueryRow(ctx context.Context, statement string, args ...any) pgx.Row {
	return pipelinedRow{p.send(ctx, statement, args)}
}

// Close rolls back an open transaction, even if ctx has ended, and returns the connection. It may be called again.
func (p *Pipeline) Close(ctx context.Context) {
	if p.Conn == nil {
		return
	}
	if p.Conn.Conn().PgConn().TxStatus() != noTransaction {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
		defer cancel()
		_, _ = p.Conn.Exec(ctx, "ROLLBACK") // after a failure the pool closes the connection, which does the same
	}
	p.Release()
	p.Conn = nil
}

type pipelinedRow struct{ results pgx.BatchResults }

func (r pipelinedRow) Scan(into ...any) error {
	return cmp.Or(r.results.QueryRow().Scan(into...), r.results.Close())
}

type pipelinedRows struct {
	pgx.Rows
	results pgx.BatchResults
}

func (r *pipelinedRows) Close() { _ = r.Err() }

// Err is for after the last row, as it reads the rest of the round trip.
func (r *pipelinedRows) Err() error {
	r.Rows.Close()
	return cmp.Or(r.Rows.Err(), r.results.Close())
}
