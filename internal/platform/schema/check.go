package schema

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// outboxFormat is what fanlane.outbox_format() returns in the folder outbox.
const outboxFormat = 1

const (
	firstPause   = 100 * time.Millisecond
	longestPause = time.Second
)

// ErrMismatch marks a database that answered, but lacks the schema or has
// a version of it that this binary cannot run on.
var ErrMismatch = errors.New("the database does not match this binary")

// Check asks once whether this binary can run on Fanlane's own database. An error
// other than ErrMismatch means that the version could not be read.
func Check(ctx context.Context, pool *pgxpool.Pool) error {
	found, err := Read(ctx, pool)
	if err == nil {
		err = found.admits(Version())
	}
	if err != nil {
		return err
	}
	return CheckOutbox(ctx, pool)
}

// CheckOutbox is Check for a database that needs only the outbox. Every format up
// to this binary's passes, so that an application upgrades when it likes.
func CheckOutbox(ctx context.Context, pool *pgxpool.Pool) error {
	format, err := readNumber(ctx, pool, "SELECT fanlane.outbox_format()")
	switch {
	case err != nil:
		return fmt.Errorf("read the version of the outbox: %w", err)
	case format == 0:
		return fmt.Errorf("%w: the outbox is not installed; run `fanlane migrate --outbox-only`", ErrMismatch)
	case format > outboxFormat:
		return fmt.Errorf("%w: the outbox has version %d, newer than %d; upgrade Fanlane", ErrMismatch, format, outboxFormat)
	}
	return nil
}

// Await is Check for a service that is starting. It retries while the database is
// unavailable, and returns at once any error that retrying cannot fix.
func Await(ctx context.Context, pool *pgxpool.Pool, log *zap.Logger) error {
	probe := health.NewProbe(ctx, "database", 3*readTimeout+longestPause)
	defer probe.Close()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := Check(ctx, pool)
		switch sqlState(err) {
		case "28000", "28P01", "3D000", "42501": // a wrong role, password, database or grant
			return err
		}
		if err == nil || errors.Is(err, ErrMismatch) || postgres.URLRefused(err) || ctx.Err() != nil {
			return err
		}
		probe.Report(err)
		log.Warn("database schema check failed; retrying", zap.Error(err))
		if !wait.For(ctx, pause) {
			return ctx.Err()
		}
	}
}

func sqlState(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return pgErr.Code
	}
	return ""
}
