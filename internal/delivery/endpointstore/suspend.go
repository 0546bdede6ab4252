package endpointstore

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	lockNotAvailable = "55P03"
	contentionPause  = 20 * time.Millisecond
)

// Suspend holds or releases all the endpoints of a tenant whose row tx has locked. A checkpoint
// may lock several of them in any order, so this never waits for one while it has another.
func Suspend(ctx context.Context, tx pgx.Tx, tenant string, suspended bool) error {
	for {
		err := pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error { return queries.New(tx).SuspendEndpoints(ctx, suspended, tenant) })
		if refusal, refused := errors.AsType[*pgconn.PgError](err); !refused || refusal.Code != lockNotAvailable || !wait.For(ctx, contentionPause) {
			return err
		}
	}
}
