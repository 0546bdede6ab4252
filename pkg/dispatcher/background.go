package dispatcher

import (
	"context"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/history/retention"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// healthyEvery is how many rounds of the breaker pass between writes of the
// endpoints that only succeed.
const healthyEvery = 5

// startBackgroundTasks starts the work that belongs to no partition. Any number of
// dispatchers may do it at once.
func (d *dispatcher) startBackgroundTasks(ctx context.Context, tasks *sync.WaitGroup) {
	every := func(pause time.Duration, name string, task func(context.Context) error) {
		tasks.Go(func() { health.Loop(ctx, d.log, name, pause, task) })
	}
	round := 0
	every(time.Second, "the breaker", func(ctx context.Context) error {
		round++
		return d.runBreaker(ctx, round%healthyEvery == 0)
	})
	every(time.Second, "measuring the backlog", d.measureBacklog)
	every(usage.RollUpEvery, "adding up usage", func(ctx context.Context) error { return usage.RollUp(ctx, d.pool) })
	every(webhook.ForgetEvery, "forgetting removed secrets", d.webhooks.ForgetRemoved)
	every(time.Hour, "sweeping tombstones", d.sweepTombstones)
	every(retention.Interval(d.cfg.Log.Retention), "log retention", func(ctx context.Context) error {
		return retention.Log(ctx, d.pool, d.cfg.Log.Retention)
	})
}

func (d *dispatcher) runBreaker(ctx context.Context, all bool) error {
	// A stop must not cut a flush short, which would lose its counts.
	flush, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(leaveTimeout, cancel) })()
	if err := d.attempts.Flush(flush, d.clock.now(), all); err != nil {
		return err
	}
	tripped, err := endpointstore.DisableFailing(flush, d.pool, d.cfg.Breaker.For)
	for _, id := range tripped {
		d.log.Warn("the breaker disabled an endpoint", zap.String("endpoint", id))
	}
	return err
}

// flushAttempts writes what was counted since the breaker's last round, once nothing more is sent.
func (d *dispatcher) flushAttempts(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
	defer cancel()
	if err := d.attempts.Flush(ctx, d.clock.now(), true); err != nil {
		d.log.Warn("the last attempts are missing from the statistics", zap.Error(err))
	}
}

func (d *dispatcher) measureBacklog(ctx context.Context) error {
	began := time.Now()
	callCtx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	size, err := backlog.Measure(callCtx, d.pool)
	if err != nil {
		return err
	}
	d.metrics.backlog.WithLabelValues("pending").Set(float64(size.Pending))
	d.metrics.backlog.WithLabelValues("held").Set(float64(size.Held))
	d.metrics.oldestPending.Set(size.OldestPending.Seconds())
	// Counting takes longer as the backlog grows, and gets a 500th of the time.
	wait.For(ctx, min(500*time.Since(began), time.Minute))
	return nil
}

// sweepTombstones keeps each for as long as the topic may hold its record, or a
// repeat of it that the relay published a little later.
func (d *dispatcher) sweepTombstones(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	topic := d.cfg.Kafka.EventsTopic
	listed, err := kadm.NewClient(d.client).ListStartOffsets(ctx, topic)
	if err != nil {
		return err
	}
	firstOffsets := make([]int64, len(listed[topic]))
	for partition, first := range listed[topic] {
		if first.Err == nil && partition >= 0 && int(partition) < len(firstOffsets) {
			firstOffsets[partition] = first.Offset
		}
	}
	return backlog.SweepTombstones(ctx, d.pool, d.clock.now().Add(-d.cfg.Kafka.Retention-24*time.Hour), firstOffsets)
}
