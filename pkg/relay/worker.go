package relay

import (
	"context"
	"errors"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/wait"
	"github.com/fanlane/fanlane/internal/publish/outboxstore"
	"github.com/fanlane/fanlane/internal/publish/publisher"
)

const (
	// For flowingFor after a row, the worker waits for the next one inside Postgres. Otherwise
	// it polls, and the pause between polls is a share of the time since the last row.
	flowingFor = 250 * time.Millisecond
	busyPause  = time.Millisecond
	idlePause  = 200 * time.Millisecond
	idleShare  = 50

	// A batch costs Postgres, Kafka and the dispatchers much the same whatever its size. So after
	// a dense one, rows gather for a multiple of the time that it took.
	gatherShare   = 3
	longestGather = 25 * time.Millisecond

	// standbyPause is the pause when another relay holds the lock, or the topic does
	// not exist yet.
	standbyPause = 50 * time.Millisecond

	firstRetry = 50 * time.Millisecond
	lastRetry  = 2 * time.Second

	// probeInterval is the most time between two health reports. It covers a round in
	// which Kafka uses its whole timeout.
	probeInterval = 30 * time.Second
)

// worker is the loop that empties one outbox.
type worker struct {
	relay     *relay
	log       *zap.Logger
	source    *outboxstore.Store
	publisher *publisher.Publisher
	// essential is set for Fanlane's own outbox. An application's database
	// that is down must not take the process out of service.
	essential bool

	metrics *sourceMetrics
	probe   *health.Probe
	blocked blockedSet
	lastRow time.Time
	// dense is set when the latest batch had more rows than Await returns.
	dense bool
	// standby makes the next batch a single row, so that a relay which keeps
	// losing the lock does not read everything for nothing.
	standby bool
}

func (w *worker) run(ctx context.Context) {
	name := w.source.Name()
	w.metrics = newSourceMetrics(health.MetricsOf(ctx), name)
	defer w.metrics.close()
	w.probe = health.NewProbe(ctx, "relay "+name, probeInterval)
	defer w.probe.Close()
	defer w.publisher.Close()

	w.lastRow = time.Now()
	var retry time.Duration
	for {
		pause, err := w.round(ctx)
		if ctx.Err() != nil {
			return
		}
		w.report(err)
		if err != nil {
			retry = min(max(2*retry, firstRetry), lastRetry)
			pause = retry
			w.metrics.failures.Inc()
			w.log.Warn("relaying failed; retrying", zap.Error(err), zap.Duration("retry_in", retry))
		} else if retry > 0 {
			retry = 0
			w.log.Info("relaying recovered")
		}
		if pause > 0 && !wait.For(ctx, pause) {
			return
		}
	}
}

func (w *worker) report(err error) {
	if !w.essential {
		err = nil
	}
	w.probe.Report(err)
}

// round publishes the next batch, if there is one, and says how long to pause.
func (w *worker) round(ctx context.Context) (time.Duration, error) {
	batch, err := w.next(ctx)
	if err != nil {
		w.metrics.up.Set(0)
		w.source.Reconnect()
		return 0, err
	}
	w.metrics.up.Set(1)
	w.metrics.setOldest(earlier(batch.Oldest, w.blocked.oldest))

	if len(batch.IDs) == 0 {
		w.dense = false
		return w.pause(), w.recheckBlocked(ctx)
	}
	w.lastRow, w.dense = time.Now(), len(batch.IDs) > outboxstore.MaxAwaitedRows
	if !w.relay.hasTopics() {
		return standbyPause, nil
	}
	err = w.publish(ctx, batch)
	w.standby = errors.Is(err, outboxstore.ErrTaken)
	switch {
	case w.standby:
		return standbyPause, w.recheckBlocked(ctx)
	case err != nil:
		return 0, err
	case batch.More:
		return 0, w.recheckBlocked(ctx)
	case w.dense:
		return min(gatherShare*time.Since(w.lastRow), longestGather), w.recheckBlocked(ctx)
	default:
		return w.pause(), w.recheckBlocked(ctx)
	}
}

func (w *worker) next(ctx context.Context) (outboxstore.Batch, error) {
	if w.awaits() {
		if batch, err := w.source.Await(ctx, w.blocked.resources); err != nil || len(batch.IDs) > 0 {
			return batch, err
		}
	}
	limit := outboxstore.MaxRows
	if w.standby || !w.relay.hasTopics() {
		limit = 1
	}
	return w.source.Next(ctx, limit, w.blocked.resources)
}

// awaits reports whether events are flowing a few at a time.
func (w *worker) awaits() bool {
	return time.Since(w.lastRow) < flowingFor && !w.dense && w.source.CanAwait() && w.publisher.Connected()
}

func (w *worker) pause() time.Duration {
	if w.awaits() {
		return 0
	}
	return min(max(time.Since(w.lastRow)/idleShare, busyPause), idlePause)
}

func (r *relay) hasTopics() bool {
	select {
	case <-r.topicsExist:
		return true
	default:
		return false
	}
}

// earlier takes the zero time to mean none.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
