package bench

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
)

// statementCounter loads pg_stat_statements but leaves it off, so that it costs nothing
// in a database that does not turn it on.
var statementCounter = []string{"shared_preload_libraries=pg_stat_statements", "pg_stat_statements.track=none", "compute_query_id=off"}

// canCountStatements is false for a Postgres that was given, or that lacks the extension.
func (s *servers) canCountStatements(ctx context.Context) (can bool, err error) {
	if s.own != nil {
		err = s.admin.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pg_stat_statements')").Scan(&can)
	}
	return can, err
}

func (p *pipeline) applicationName() string { return p.name + "_app" }

// addApplication gives the pipeline an application's database with only an outbox, as one
// of relay.sources. If counted, Postgres counts what every client but the application sends there.
func (p *pipeline) addApplication(ctx context.Context, counted bool) error {
	name := p.applicationName()
	url, err := p.servers.createDatabase(ctx, name)
	if err != nil {
		return err
	}
	if err := p.migrate(ctx, url, "--outbox-only"); err != nil {
		return err
	}
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		return err
	}
	cfg.MaxConns = 2 * emitters
	if counted {
		cfg.ConnConfig.RuntimeParams["pg_stat_statements.track"], cfg.ConnConfig.RuntimeParams["compute_query_id"] = "none", "off"
		for _, statement := range []string{
			"CREATE EXTENSION IF NOT EXISTS pg_stat_statements",
			"ALTER DATABASE " + name + " SET pg_stat_statements.track = top",
			"ALTER DATABASE " + name + " SET compute_query_id = on",
		} {
			if _, err := p.servers.admin.Exec(ctx, statement); err != nil {
				return err
			}
		}
	}
	if p.application, err = pgxpool.NewWithConfig(ctx, cfg); err != nil {
		return err
	}
	p.stack.Config.Relay.Sources = []config.Secret{config.Secret(url)}
	return p.restart(ctx, "relay")
}

// countStatements runs work, and returns how many statements and queries Fanlane sent
// to the application's database in each second of it.
func (p *pipeline) countStatements(ctx context.Context, work func() error) (statements, queries float64, err error) {
	if _, err := p.servers.admin.Exec(ctx, "SELECT pg_stat_statements_reset()"); err != nil {
		return 0, 0, err
	}
	began := time.Now()
	if err := work(); err != nil {
		return 0, 0, err
	}
	seconds := time.Since(began).Seconds()
	err = p.servers.admin.QueryRow(ctx, `
		SELECT coalesce(sum(calls), 0), coalesce(sum(calls) FILTER (WHERE query !~* '^\s*(begin|start|set|commit|rollback)\M'), 0)
		FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid WHERE datname = $1`, p.applicationName()).Scan(&statements, &queries)
	return statements / seconds, queries / seconds, err
}
