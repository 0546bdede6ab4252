// Package postgres opens connection pools, and runs transactions with the timeouts
// and planner settings that every service needs.
package postgres

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	connectTimeout = 10 * time.Second
	closeTimeout   = 500 * time.Millisecond
	pingTimeout    = 3 * time.Second
)

// Open returns a pool of connections to the primary, which follows a failover. It connects on
// first use, so only a bad URL fails here. What the URL sets wins over maxConns and the other defaults.
func Open(ctx context.Context, url string, maxConns int32) (*pgxpool.Pool, error) {
	cfg, err := configure(url, maxConns)
	if err != nil {
		return nil, err
	}
	// With pool_min_conns, the pool connects before it is returned.
	var opened atomic.Pointer[pgxpool.Pool]
	followPrimary(cfg, func() {
		if pool := opened.Load(); pool != nil {
			pool.Reset()
		}
	})
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	opened.Store(pool)
	return pool, err
}

// OpenAny is Open for a command that can do some of its work on a standby.
func OpenAny(ctx context.Context, url string, maxConns int32) (*pgxpool.Pool, error) {
	cfg, err := configure(url, maxConns)
	if err != nil {
		return nil, err
	}
	preferPrimary(cfg)
	return pgxpool.NewWithConfig(ctx, cfg)
}

func configure(url string, maxConns int32) (*pgxpool.Config, error) {
	cfg, err := parse(url)
	if err != nil {
		return nil, err
	}
	if maxConns > 0 && !strings.Contains(url, "pool_max_conns=") {
		cfg.MaxConns = maxConns
	}
	// A named prepared statement belongs to a server connection, which a transaction
	// pooler does not keep from one transaction to the next.
	cfg.AfterConnect = scanTimesAsUTC
	if !strings.Contains(url, "default_query_exec_mode=") {
		cfg.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
		cfg.ConnConfig.OnPgError = closeIfStale(cfg.ConnConfig.OnPgError)
		cfg.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			ctx, cancel := context.WithTimeout(ctx, cfg.ConnConfig.ConnectTimeout)
			defer cancel()
			return errors.Join(scanTimesAsUTC(ctx, conn), allowPreparingIfDirect(ctx, conn))
		}
	}
	if cfg.ConnConfig.ConnectTimeout == 0 {
		cfg.ConnConfig.ConnectTimeout = connectTimeout
	}
	// A half-open idle connection must not use up its caller's whole deadline.
	if cfg.PingTimeout == 0 {
		cfg.PingTimeout = pingTimeout
	}
	if cfg.ConnConfig.RuntimeParams["application_name"] == "" {
		cfg.ConnConfig.RuntimeParams["application_name"] = "fanlane"
	}
	cfg.ConnConfig.Tracer = commitWatcher{}
	return cfg, nil
}

// Close closes pools and does not wait long. pgx spends 15 s on a connection
// that is half-open, or whose last message was cut short.
func Close(pools ...*pgxpool.Pool) {
	closed := make(chan struct{}, len(pools))
	for _, pool := range pools {
		go func() {
			pool.Close()
			closed <- struct{}{}
		}()
	}
	timeout := time.After(closeTimeout)
	for range pools {
		select {
		case <-closed:
		case <-timeout:
			return
		}
	}
}

func scanTimesAsUTC(_ context.Context, conn *pgx.Conn) error {
	conn.TypeMap().RegisterType(&pgtype.Type{
		Name:  "timestamptz",
		OID:   pgtype.TimestamptzOID,
		Codec: &pgtype.TimestamptzCodec{ScanLocation: time.UTC},
	})
	return nil
}

// Now reads the database's clock, which all processes share.
func Now(ctx context.Context, db queries.DBTX) (time.Time, error) { return queries.New(db).Now(ctx) }
