package postgres

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// sentBefore is the key of the statements that a connection has sent in a Pipeline.
// Only a connection that may prepare them has it.
const sentBefore = "sent before"

// allowPreparingIfDirect finds out whether a connection leads straight to one Postgres process.
// A pooler greets its clients with a process id of its own, as it has to route their cancellations.
func allowPreparingIfDirect(ctx context.Context, conn *pgx.Conn) error {
	var pid int64
	err := conn.QueryRow(ctx, "SELECT pg_catalog.pg_backend_pid()").Scan(&pid)
	if pid == int64(conn.PgConn().PID()) {
		conn.PgConn().CustomData()[sentBefore] = map[string]bool{}
	}
	return err
}

// prepareRepeats has Postgres keep a statement parsed and planned from its second use on.
// A statement that Postgres refuses has then been reported with its real cause.
func prepareRepeats(ctx context.Context, conn *pgx.Conn, batch *pgx.Batch) {
	sent, direct := conn.PgConn().CustomData()[sentBefore].(map[string]bool)
	if !direct {
		return
	}
	for _, query := range batch.QueuedQueries {
		// BEGIN and its like have no plan, and pg_stat_statements stops counting them once they are prepared.
		if sent[query.SQL] && strings.Contains(query.SQL, "SELECT") {
			_, _ = conn.Prepare(ctx, query.SQL, query.SQL) // what makes this fail makes the batch fail
		}
		sent[query.SQL] = true
	}
}

// closeIfStale ends a connection whose prepared statement is gone, or has another result type since
// a migration. pgx never prepares such a statement again, so each later use would fail too.
func closeIfStale(survives pgconn.PgErrorHandler) pgconn.PgErrorHandler {
	const unknownStatement, notSupported = "26000", "0A000"
	return func(c *pgconn.PgConn, refusal *pgconn.PgError) bool {
		stale := refusal.Code == unknownStatement || refusal.Code == notSupported && refusal.Routine == "RevalidateCachedQuery"
		return !stale && survives(c, refusal)
	}
}
