// Package dlq is the service that keeps dead letters. It moves them from the
// DLQ topic to Postgres, expires them, runs replays and sends notices.
package dlq

import (
	"context"
	"sync"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/deadletter/notify"
	"github.com/fanlane/fanlane/internal/deadletter/replay"
	"github.com/fanlane/fanlane/internal/history/retention"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/heartbeat"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
)

const maxConns = 8

// Run serves until ctx ends, and then returns nil. Any number of instances may run.
func Run(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	if err := serve(ctx, cfg, log); ctx.Err() == nil {
		return err
	}
	return nil
}

func serve(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	ctx = audit.WithLog(ctx, log)
	probe := health.NewProbe(ctx, "dlq", 2*storeTimeout)
	defer probe.Close()
	counts := newMetrics(health.MetricsOf(ctx))
	pool, err := postgres.Open(ctx, string(cfg.Database.URL), maxConns)
	if err != nil {
		return err
	}
	defer postgres.Close(pool)
	if err := schema.Await(ctx, pool, log); err != nil {
		return err
	}

	// The background tasks need only Postgres, so they do not wait for Kafka.
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	background.Go(func() { heartbeat.Run(ctx, pool, log, heartbeat.DLQ) })
	background.Go(func() { replay.Work(ctx, pool, log) })
	background.Go(func() { notify.Work(ctx, pool, cfg.SMTP, log) })
	background.Go(func() {
		health.Loop(ctx, log, "dead-letter retention", retention.Interval(cfg.DLQ.Retention), func(ctx context.Context) error {
			return retention.DeadLetters(ctx, pool, cfg.DLQ.Retention)
		})
	})

	c := &consumer{pool: pool, probe: probe, log: log, metrics: counts}
	return c.run(ctx, cfg)
}
