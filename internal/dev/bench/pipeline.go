package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/dev/stack"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// stallTimeout bounds any wait that makes no progress.
const stallTimeout = 5 * time.Minute

// pipeline is an installation of one build: a database, topics and service processes.
type pipeline struct {
	*run
	name     string
	stack    *stack.Stack // never started, because the build's own programs install everything
	pool     *pgxpool.Pool
	client   *kgo.Client
	services map[string]*service
	// application is the database that events are committed in, if that is not Fanlane's own.
	application *pgxpool.Pool
}

// withPipeline starts the named services, runs work, and then removes all that it created.
func withPipeline[T any](ctx context.Context, r *run, services []string, work func(*pipeline) (T, error)) (result T, err error) {
	p := &pipeline{run: r, name: event.NewID("fanlane_bench"), services: map[string]*service{}}
	defer func() { err = errors.Join(err, p.close(ctx)) }()
	if err := p.open(ctx); err != nil {
		return result, err
	}
	if err := p.start(ctx, services...); err != nil {
		return result, err
	}
	return work(p)
}

func (p *pipeline) open(ctx context.Context) error {
	url, err := p.servers.createDatabase(ctx, p.name)
	if err != nil {
		return err
	}
	apiPort, err := child.FreePort(0)
	if err != nil {
		return err
	}
	cfg := config.Default()
	p.stack = &stack.Stack{Dir: filepath.Join(p.servers.dir, p.name), Config: cfg}
	cfg.Database.URL, cfg.Kafka.Brokers = config.Secret(url), p.servers.broker.addrs
	cfg.Kafka.EventsTopic, cfg.Kafka.DLQTopic = p.name+".events", p.name+".dlq"
	cfg.Dispatcher.Group, cfg.DLQ.Group = p.name+"-dispatcher", p.name+"-dlq"
	cfg.API.Listen, cfg.API.AdminToken, cfg.Secrets.MasterKey = child.Loopback(apiPort), config.Secret(rand.Text()), config.Secret(rand.Text())
	cfg.Egress.AllowCIDRs, cfg.Egress.AllowHTTP = []string{"127.0.0.0/8"}, !p.TLS
	if err := os.Mkdir(p.stack.Dir, 0o700); err != nil {
		return err
	}
	if p.TLS {
		cfg.Egress.CAFile = filepath.Join(p.stack.Dir, "ca.pem")
		if err := os.WriteFile(cfg.Egress.CAFile, p.receiver.authority, 0o600); err != nil {
			return err
		}
	}
	if err := p.migrate(ctx, url); err != nil {
		return err
	}
	if p.client, err = kafka.NewClient(cfg.Kafka, zap.NewNop()); err != nil {
		return err
	}
	p.pool, err = postgres.Open(ctx, url, 2*emitters)
	return err
}

func (p *pipeline) await(ctx context.Context, what string, done func() (bool, error)) error {
	for deadline := time.Now().Add(stallTimeout); time.Now().Before(deadline); {
		if ok, err := done(); ok || err != nil {
			return err
		}
		for _, s := range p.services {
			select {
			case <-s.Done():
				return s.Failure()
			default:
			}
		}
		if err := pause(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
	return fmt.Errorf("gave up waiting for %s", what)
}

// awaitRead waits until every emitted event is delivered or parked.
func (p *pipeline) awaitRead(ctx context.Context) error {
	err := p.await(ctx, "the outbox to be empty", func() (bool, error) {
		var waiting bool
		if err := p.pool.QueryRow(ctx, "SELECT EXISTS (SELECT FROM fanlane.outbox ORDER BY id DESC)").Scan(&waiting); err != nil || waiting {
			return false, errors.Join(err, pause(ctx, 200*time.Millisecond))
		}
		return true, nil
	})
	if err != nil {
		return err
	}
	return p.awaitCommitted(ctx)
}

// awaitCommitted waits until checkpoints have covered all that is in the topic.
func (p *pipeline) awaitCommitted(ctx context.Context) error {
	cfg := p.stack.Config
	return p.await(ctx, "the topic to be read", func() (bool, error) {
		lag, err := kafka.Lag(ctx, kadm.NewClient(p.client), cfg.Dispatcher.Group, cfg.Kafka.EventsTopic)
		return lag == 0, err
	})
}

func (p *pipeline) close(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
	defer cancel()
	p.receiver.reset()
	p.stop(slices.Collect(maps.Keys(p.services))...)
	for _, pool := range []*pgxpool.Pool{p.pool, p.application} {
		if pool != nil {
			pool.Close()
		}
	}
	if p.client != nil {
		cfg, admin := p.stack.Config, kadm.NewClient(p.client)
		_, groupsErr := admin.DeleteGroups(ctx, cfg.Dispatcher.Group, cfg.DLQ.Group)
		_, topicsErr := admin.DeleteTopics(ctx, cfg.Kafka.EventsTopic, cfg.Kafka.DLQTopic)
		err = errors.Join(groupsErr, topicsErr)
		p.client.Close()
	}
	if p.stack != nil {
		err = errors.Join(err, os.RemoveAll(p.stack.Dir))
	}
	return errors.Join(err, p.servers.dropDatabase(ctx, p.name), p.servers.dropDatabase(ctx, p.applicationName()))
}

func pause(ctx context.Context, d time.Duration) error {
	wait.For(ctx, d)
	return ctx.Err()
}
