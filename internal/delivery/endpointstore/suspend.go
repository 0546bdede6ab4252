package endpointstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const contentionPause = 20 * time.Millisecond

// Suspend holds or releases all the endpoints of a tenant whose row tx has locked. A checkpoint
// may lock several of them in any order, so this never waits for one while it has another.
func Suspend(ctx context.Context, tx pgx.Tx, tenant string, suspended bool) error {
	for {
		err := pgx.BeginFunc(ctx, tx, func(tx pgx.Tx) error { return queries.New(tx).SuspendEndpoints(ctx, suspended, tenant) })
		if !postgres.HasCode(err, postgres.LockNotAvailable) || !wait.For(ctx, contentionPause) {
			return err
		}
	}
}
