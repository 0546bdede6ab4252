package api

import (
	"context"
	"sync"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/deadletter/replay"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/history/erasure"
	"github.com/fanlane/fanlane/internal/history/retention"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/secret/keyring"
)

// runBackgroundTasks does the work that belongs to no request, until ctx ends.
func (s *server) runBackgroundTasks(ctx context.Context, cfg *config.Config, probe *health.Probe) {
	var wg sync.WaitGroup
	defer wg.Wait()
	repeat := func(name string, every, timeout time.Duration, task func(context.Context) error) {
		wg.Go(func() { health.LoopWithTimeout(ctx, s.log, name, every, timeout, task) })
	}
	repeat("pinging the database", probeEvery, probeTimeout, func(ctx context.Context) error {
		err := s.pool.Ping(ctx)
		probe.Report(err)
		return err
	})
	wg.Go(func() { s.secrets.Run(ctx, s.log) })
	wg.Go(func() { s.secrets.RenewToken(ctx, s.log) })
	repeat("removing expired keys", cleanupInterval, cleanupTimeout, func(ctx context.Context) error {
		return keyring.RemoveExpired(ctx, s.pool, s.secrets)
	})
	repeat("forgetting removed secrets", webhook.ForgetEvery, cleanupTimeout, s.endpoints.Webhooks.ForgetRemoved)
	repeat("deleting old resend records", cleanupInterval, cleanupTimeout, s.history.DeleteOldResends)
	repeat("deleting expired sessions", cleanupInterval, cleanupTimeout, s.sessions.Sweep)
	repeat("audit retention", retention.Interval(cfg.Audit.Retention), cleanupTimeout, func(ctx context.Context) error {
		return audit.Sweep(ctx, s.pool, cfg.Audit.Retention)
	})
	repeat("deleting abandoned endpoints", abandonedInterval, cleanupTimeout, s.endpoints.DeleteAbandoned)
	wg.Go(func() { s.pulls.Run(ctx) })
	wg.Go(func() { replay.Work(ctx, s.pool, s.log) })
	wg.Go(func() { erasure.Work(ctx, s.pool, s.secrets, s.log) })
}
