package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/dev/stack"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/postgres"
)

const cleanUpTimeout = 30 * time.Second

// servers are the Postgres and the broker that every turn has a database and topics on.
type servers struct {
	dir    string
	broker *broker

	url      string
	admin    *pgxpool.Pool
	own      *stack.Postgres // nil if it was given
	password string
}

func startServers(ctx context.Context, opts Options) (_ *servers, err error) {
	s := &servers{password: event.NewID("bench")}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	opts.Progress("starting the servers")
	if s.dir, err = os.MkdirTemp("", "fanlane-bench-"); err != nil {
		return nil, err
	}
	if opts.Postgres == "" {
		err = s.startPostgres(ctx, nil)
	} else {
		err = s.connect(ctx, strings.TrimSpace(opts.Postgres))
	}
	if err != nil {
		return nil, err
	}
	s.broker, err = startBroker(ctx, filepath.Join(s.dir, "kafka"), opts)
	return s, err
}

func (s *servers) startPostgres(ctx context.Context, settings []string) (err error) {
	s.own, err = stack.StartPostgres(ctx, stack.PostgresOptions{Dir: s.dir, Password: s.password, Settings: settings, Log: zap.NewNop()})
	if err != nil {
		return err
	}
	return s.connect(ctx, s.own.URL("postgres"))
}

func (s *servers) connect(ctx context.Context, url string) (err error) {
	s.url = url
	if s.admin, err = postgres.Open(ctx, url, 1); err != nil {
		return err
	}
	return s.admin.Ping(ctx)
}

// withSettings runs work while Postgres has other settings, each as name=value. A
// Postgres that was given stays as it is.
func (s *servers) withSettings(ctx context.Context, settings []string, work func() error) error {
	if s.own == nil {
		return work()
	}
	s.stopPostgres()
	if err := s.startPostgres(ctx, settings); err != nil {
		return err
	}
	err := work()
	if ctx.Err() != nil {
		return err
	}
	s.stopPostgres()
	return errors.Join(err, s.startPostgres(ctx, nil))
}

// createDatabase returns its URL.
func (s *servers) createDatabase(ctx context.Context, name string) (string, error) {
	if _, err := s.admin.Exec(ctx, "CREATE DATABASE "+name); err != nil {
		return "", fmt.Errorf("create a database for the benchmark: %w", err)
	}
	return postgres.With(s.url, "dbname", name), nil
}

func (s *servers) dropDatabase(ctx context.Context, name string) error {
	_, err := s.admin.Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
	return err
}

func (s *servers) stopPostgres() {
	if s.admin != nil {
		s.admin.Close()
	}
	if s.own != nil {
		s.own.Close()
	}
}

func (s *servers) close() {
	if s.broker != nil {
		s.broker.stop()
	}
	s.stopPostgres()
	_ = os.RemoveAll(s.dir) // it is temporary either way
}
