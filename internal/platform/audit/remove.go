package audit

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// ClearChanges leaves of a tenant's entries only who did what and when. It returns how many it cleared.
func ClearChanges(ctx context.Context, db postgres.DB, tenant string) (int64, error) {
	return postgres.InBatches(ctx, db, func(ctx context.Context, tx pgx.Tx) (int64, error) {
		if err := postgres.UseIndexes(ctx, tx); err != nil {
			return 0, err
		}
		return queries.New(tx).ClearAuditChanges(ctx, tenant)
	})
}

// Sweep deletes the entries that are older than keep. Any number of processes may run it at once.
func Sweep(ctx context.Context, db postgres.DB, keep time.Duration) error {
	_, err := postgres.InBatches(ctx, db, func(ctx context.Context, tx pgx.Tx) (int64, error) {
		return queries.New(tx).DeleteOldAuditEntries(ctx, keep.Seconds())
	})
	return err
}
