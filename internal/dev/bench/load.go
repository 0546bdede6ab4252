package bench

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/publish/outboxstore"
	"github.com/fanlane/fanlane/pkg/outbox"
)

const (
	// emitters is how many connections an application emits on.
	emitters = 8
	// timerSlack is how late Go's timers wake a process that has nothing else to do.
	timerSlack = time.Millisecond
)

// fill emits events as fast as it can, and calls between after each batch.
func (t *traffic) fill(ctx context.Context, events int, between func(context.Context) error) error {
	for end := t.next + events; t.next < end; {
		batch := make([]outbox.Event, min(resources, end-t.next))
		for i := range batch {
			batch[i] = t.event(t.next + i)
		}
		ids, err := outbox.EmitBatch(ctx, t.pool, batch)
		if err != nil {
			return err
		}
		for _, id := range ids {
			t.committed(id, t.next, time.Now())
			t.next++
		}
		if between != nil {
			if err := between(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// drainRound fills the outbox while it holds the relay's lock, then releases the lock
// and times the deliveries. It leaves latency out, because the events were made to wait.
func (t *traffic) drainRound(ctx context.Context, events int) (Result, error) {
	hold, err := outboxstore.New(t.pool).Lock(ctx)
	if err != nil {
		return Result{}, err
	}
	defer hold.Release(ctx)
	if err := t.fill(ctx, events, hold.KeepAlive); err != nil {
		return Result{}, err
	}
	result, err := t.timed(ctx, func() error {
		hold.Release(ctx)
		if err := t.awaitAll(ctx); err != nil {
			return err
		}
		return t.awaitCommitted(ctx) // so that the log's size is final
	})
	return result.withoutLatency(), err
}

// inParallel hands the next events to workers, whose number must divide that of the
// resources. Each resource then stays with one worker, which keeps its events in order.
func (t *traffic) inParallel(ctx context.Context, workers, events int, send func(ctx context.Context, n int) error) error {
	first := t.next
	t.next += events
	group, ctx := errgroup.WithContext(ctx)
	for worker := range min(workers, events) {
		group.Go(func() error {
			for n := first + worker; n < first+events; n += workers {
				if err := send(ctx, n); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// sender sends event n, which was due at the given time. If it is late, that counts as latency.
type sender func(ctx context.Context, n int, due time.Time) error

// onSchedule sends events at a fixed rate, whether or not the pipeline keeps up. Every
// resource has its own worker, so a slow answer does not hold up the next event.
func (t *traffic) onSchedule(ctx context.Context, perSecond float64, span time.Duration, send sender) error {
	// The first is due once the workers have started.
	began, first := time.Now().Add(10*time.Millisecond), t.next
	return t.inParallel(ctx, resources, max(1, int(span.Seconds()*perSecond+0.5)), func(ctx context.Context, n int) error {
		due := began.Add(time.Duration(float64(n-first) / perSecond * float64(time.Second)))
		if err := pause(ctx, time.Until(due)); err != nil {
			return err
		}
		return send(ctx, n, due)
	})
}

func lateness(due time.Time) time.Duration { return max(0, time.Since(due)-timerSlack) }

// commit emits an event in a transaction of its own. Its latency counts from when the commit returns.
func (t *traffic) commit(ctx context.Context, n int, due time.Time) error {
	conn, err := cmp.Or(t.application, t.pool).Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	var id string
	late := lateness(due)
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		id, err = outbox.Emit(ctx, tx, t.event(n))
		return err
	})
	if err == nil {
		t.committed(id, n, time.Now().Add(-late))
	}
	return err
}

// steady commits events at a fixed rate.
func (t *traffic) steady(ctx context.Context, perSecond float64, span time.Duration) error {
	return t.onSchedule(ctx, perSecond, span, t.commit)
}
