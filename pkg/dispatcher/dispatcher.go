// Package dispatcher delivers the events in Kafka to endpoints and callbacks.
package dispatcher

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/event/tracing"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/membership"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/platform/startup"
	"github.com/fanlane/fanlane/internal/secret"
)

const (
	maxConns = 12
	// callTimeout ends a call to Postgres or Kafka whose connection has gone silent.
	callTimeout = 20 * time.Second
	// readyTimeout is how long a loop may go without progress and stay ready.
	readyTimeout = 30 * time.Second
)

// dispatcher is what outlives a member of the consumer group.
type dispatcher struct {
	cfg      *config.Config
	name     string // for people to read
	sockets  webhook.Sockets
	log      *zap.Logger
	pool     *pgxpool.Pool
	client   *kgo.Client // publishes dead letters, and asks about topics
	producer *kafka.Producer
	webhooks *webhook.Client
	attempts *breaker.Recorder
	clock    clock

	metrics *metrics
	tracer  *tracing.Tracer
}

// Run dispatches until ctx ends, and then hands its partitions over.
func Run(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	if err := run(ctx, cfg, log); ctx.Err() == nil {
		return err
	}
	return nil
}

func run(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	ctx = audit.WithLog(ctx, log)
	probe := health.NewProbe(ctx, "dispatcher", readyTimeout)
	defer probe.Close()
	metrics := newMetrics(health.MetricsOf(ctx))
	pool, err := postgres.Open(ctx, string(cfg.Database.URL), maxConns)
	if err != nil {
		return err
	}
	defer postgres.Close(pool)
	store, err := secret.Open(ctx, cfg.Secrets, pool)
	if err != nil {
		return err
	}
	sockets := webhook.SocketsFor(startup.OpenFileLimit(), int64(cfg.Dispatcher.Memory))
	if needed := webhook.FilesFor(lane.MostRequests(int64(cfg.Dispatcher.Memory))); startup.OpenFileLimit() < needed {
		log.Warn("the limit on open files allows fewer requests in flight than dispatcher.memory does",
			zap.Int("limit", startup.OpenFileLimit()), zap.Int("needed", needed), zap.Int("requests", sockets.InFlight))
	}
	webhooks, err := webhook.NewClient(cfg.Egress, store, sockets)
	if err != nil {
		return err
	}
	defer webhooks.Close()
	client, err := kafka.NewClient(cfg.Kafka, log, deadLetterOptions(cfg.Kafka)...)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := schema.Await(ctx, pool, log); err != nil {
		return err
	}
	if err := kafka.EnsureTopics(ctx, cfg.Kafka, client, pool); err != nil {
		return err
	}

	rule := breaker.Rule{Window: cfg.Breaker.Window, FailureRatio: cfg.Breaker.FailureRatio}
	host, _ := os.Hostname()
	d := &dispatcher{
		name: fmt.Sprintf("%s/%d", host, os.Getpid()), sockets: sockets, producer: kafka.NewProducer(cfg.Kafka, client),
		cfg: cfg, log: log, pool: pool, client: client, webhooks: webhooks, attempts: breaker.NewRecorder(pool, rule),
		metrics: metrics, tracer: tracing.FromContext(ctx),
	}
	tasksCtx, stopTasks := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	defer d.flushAttempts(ctx)
	defer tasks.Wait()
	defer stopTasks()
	d.startBackgroundTasks(tasksCtx, &tasks)
	tasks.Go(func() { store.RenewToken(tasksCtx, log) })

	return membership.Keep(log, func() error { return d.runMember(ctx, probe) }, errRefused)
}
