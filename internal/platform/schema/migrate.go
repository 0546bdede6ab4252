package schema

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	firstMigration = "00001_core.sql"
	installConns   = 2
	lockRetry      = 100 * time.Millisecond
	// tableLockTimeout is how long a migration keeps trying to lock the tables that it changes.
	tableLockTimeout = 2 * time.Minute
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrate brings Fanlane's own database up to date.
func Migrate(ctx context.Context, url string) error { return Install(ctx, url, Options{}) }

// Install brings a database up to date. Any number of calls may run at once. A newer
// schema that this binary can run on is left as it is, apart from the grants in opts.
func Install(ctx context.Context, url string, opts Options) error {
	pool, err := postgres.Open(ctx, url, installConns)
	if err != nil {
		return err
	}
	defer postgres.Close(pool)
	if opts.OutboxOnly {
		if err := runScript(ctx, pool, OutboxScript(opts)); err != nil {
			return err
		}
		return restoreOwner(ctx, pool)
	}
	// The lock has a pool of its own, since the URL may limit a pool to one connection.
	lockPool, err := postgres.Open(ctx, url, 1)
	if err != nil {
		return err
	}
	defer postgres.Close(lockPool)
	guard, err := lockMigrations(ctx, lockPool)
	if err != nil {
		return fmt.Errorf("take the migration lock: %w", err)
	}
	defer func() { _ = guard.Rollback(ctx) }()

	found, err := Read(ctx, pool)
	if err != nil {
		return err
	}
	if found.Version > Version() {
		if err := found.admits(Version()); err != nil {
			return err
		}
		return runScript(ctx, pool, grants(opts))
	}
	// A migration can change only what the owner has, and what it creates belongs to this login.
	if err := restoreOwner(ctx, pool); err != nil {
		return err
	}
	if err := runScript(ctx, pool, OutboxScript(opts)); err != nil {
		return err
	}
	if err := errors.Join(applyMigrations(ctx, pool), restoreOwner(ctx, pool)); err != nil {
		return err
	}
	if err := Check(ctx, pool); err != nil || found.Version == 0 {
		return err
	}
	// Each migration has its own transaction, and the audit log may be among what they have made.
	err = audit.Write(principal.With(ctx, principal.Command()), guard, audit.Entry{
		Action: audit.SchemaMigrated, Target: "fanlane", Old: audit.Fields{"version": found.Version}, New: audit.Fields{"version": Version()},
	})
	if err != nil {
		return err
	}
	return guard.Commit(ctx)
}

// runScript sends its statements together, which makes them one transaction.
func runScript(ctx context.Context, pool *pgxpool.Pool, script string) error {
	if _, err := pool.Exec(ctx, script); err != nil {
		return fmt.Errorf("install the outbox: %w", err)
	}
	return nil
}

// lockMigrations returns a transaction that holds the migration lock. Goose's own locks belong
// to a connection, which PgBouncer does not keep. It polls, because callers that blocked could
// use up the PgBouncer connections that the holder needs.
func lockMigrations(ctx context.Context, pool *pgxpool.Pool) (pgx.Tx, error) {
	for {
		tx, err := pool.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
		if err != nil {
			return nil, err
		}
		var taken bool
		err = tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(1717661292, 0)
			FROM set_config('idle_in_transaction_session_timeout', '0', true)`).Scan(&taken)
		if err == nil && taken {
			return tx, nil
		}
		if err := errors.Join(err, tx.Rollback(ctx)); err != nil {
			return nil, err
		}
		if !wait.For(ctx, lockRetry) {
			return nil, ctx.Err()
		}
	}
}

func applyMigrations(ctx context.Context, pool *pgxpool.Pool) error {
	db := stdlib.OpenDBFromPool(pool)
	defer func() { _ = db.Close() }()
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true),
		goose.WithExcludeNames([]string{firstMigration}), goose.WithGoMigrations(goose.NewGoMigration(1, &goose.GoFunc{RunTx: migrateFirst}, nil)))
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	err = untilLocked(ctx, func() error {
		_, err := provider.Up(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return nil
}

// migrateFirst adds a statement to the first migration, whose text is released. As it commits,
// a trigger updates settings_version, which a publication forbids without a replica identity.
func migrateFirst(ctx context.Context, tx *sql.Tx) error {
	text, err := migrations.ReadFile("migrations/" + firstMigration)
	if err == nil {
		_, err = tx.ExecContext(ctx, string(text)+"ALTER TABLE fanlane.settings_version REPLICA IDENTITY FULL")
	}
	return err
}

// untilLocked repeats a change for as long as it gives way to running services.
func untilLocked(ctx context.Context, change func() error) error {
	for giveUpAt := time.Now().Add(tableLockTimeout); ; wait.For(ctx, lockRetry) {
		err := change()
		if !gaveWay(err) {
			return err
		}
		if time.Now().After(giveUpAt) {
			return fmt.Errorf("a long transaction, such as a dump, has kept Fanlane's tables in use for %s: %w", tableLockTimeout, err)
		}
	}
}

// gaveWay reports whether a change was rolled back for want of a lock.
func gaveWay(err error) bool {
	return postgres.HasCode(err, postgres.LockNotAvailable, postgres.DeadlockDetected)
}
