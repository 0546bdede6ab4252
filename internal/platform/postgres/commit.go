package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"
)

const (
	afterCommit = "after commit"
	// noTransaction is the status of a connection between transactions.
	noTransaction = 'I'
)

// AfterCommit calls f once Postgres has confirmed the commit of tx, and never if tx ends in any
// other way. tx must come from a pool of this package, and must not be a savepoint.
func AfterCommit(tx pgx.Tx, f func()) {
	data := tx.Conn().PgConn().CustomData()
	waiting, _ := data[afterCommit].([]func())
	data[afterCommit] = append(waiting, f)
}

// commitWatcher sees the end of every statement, so AfterCommit works however a transaction was begun.
type commitWatcher struct{}

func (commitWatcher) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (commitWatcher) TraceQueryEnd(_ context.Context, conn *pgx.Conn, end pgx.TraceQueryEndData) {
	data := conn.PgConn().CustomData()
	waiting, found := data[afterCommit].([]func())
	if !found || conn.PgConn().TxStatus() != noTransaction {
		return
	}
	delete(data, afterCommit)
	// The commit of a transaction that has failed is answered with ROLLBACK.
	if end.Err == nil && end.CommandTag.String() == "COMMIT" {
		for _, f := range waiting {
			f()
		}
	}
}
