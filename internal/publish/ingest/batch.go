package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/pkg/outbox"
)

const (
	maxBatch      = 512
	maxBatchBytes = 4 << 20
	commitTimeout = 10 * time.Second
	// A batch waits long enough for another batch to commit. The halves of a failed batch hardly
	// wait, because they only serve to find the event that caused the failure.
	batchLockWait = 50 * time.Millisecond
	splitLockWait = 2 * time.Millisecond
)

var errBlocked = errors.New("another transaction holds the resource")

// call is one Emit that waits for its batch.
type call struct {
	event     outbox.Event
	abandoned <-chan struct{}

	done chan struct{}
	id   string
	err  error
}

func (c *call) resource() resource { return resource{c.event.Tenant, c.event.ResourceID} }

func (c *call) finish(id string, err error) {
	c.id, c.err = id, err
	close(c.done)
}

// drain commits the calls of a queue in batches. It never waits for a batch to
// fill: each holds what arrived during the previous commit.
func (in *Ingester) drain(ctx context.Context, queue chan *call) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-queue:
			batch, size := []*call{first}, len(first.event.Data)
			for len(queue) > 0 && len(batch) < maxBatch && size < maxBatchBytes {
				next := <-queue
				batch, size = append(batch, next), size+len(next.event.Data)
			}
			in.commitOrSplit(ctx, batch, batchLockWait)
		}
	}
}

// commitOrSplit commits a batch and finishes every call in it. If an event makes
// the batch fail, it halves the batch until that event is alone.
func (in *Ingester) commitOrSplit(ctx context.Context, batch []*call, lockWait time.Duration) {
	batch = slices.DeleteFunc(batch, in.dropFromBatch)
	if len(batch) == 0 {
		return
	}
	events := make([]outbox.Event, len(batch))
	for i, c := range batch {
		events[i] = c.event
	}
	ids, err := in.commit(ctx, events, lockWait)
	switch {
	case err == nil:
		for i, c := range batch {
			c.finish(ids[i], nil)
		}
	case len(batch) > 1 && (isRefusal(err) || isBlocked(err)):
		in.commitOrSplit(ctx, batch[:len(batch)/2], splitLockWait)
		in.commitOrSplit(ctx, batch[len(batch)/2:], splitLockWait)
	default:
		// The commit may have happened, so trying again could emit twice.
		for _, c := range batch {
			c.finish("", err)
		}
	}
}

// dropFromBatch reports whether to leave a call out, because its caller has gone
// or its resource is known to be locked. In the second case it fails the call.
func (in *Ingester) dropFromBatch(c *call) bool {
	select {
	case <-c.abandoned:
		return true
	default:
	}
	held := in.isResourceBlocked(c.resource())
	if held {
		c.finish("", errBlocked)
	}
	return held
}

func (in *Ingester) commit(ctx context.Context, events []outbox.Event, lockWait time.Duration) (ids []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	conn, err := postgres.Acquire(ctx, in.pool)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	conn.Before(begin(lockWait)...).ThenCommit()
	if ids = make([]string, 1); len(events) == 1 {
		ids[0], err = outbox.Emit(ctx, conn, events[0])
	} else {
		ids, err = outbox.EmitBatch(ctx, conn, events)
	}
	if err == nil {
		in.batchSizes.Observe(float64(len(events)))
	}
	return ids, err
}

func begin(lockWait time.Duration) []string {
	return []string{"BEGIN ISOLATION LEVEL READ COMMITTED", fmt.Sprint("SET LOCAL lock_timeout = ", lockWait.Milliseconds())}
}

// isBlocked reports whether nothing was emitted because of another transaction's lock.
func isBlocked(err error) bool {
	// A lock timeout that fires just as the lock is granted is reported as a cancellation.
	return postgres.HasCode(err, postgres.LockNotAvailable, postgres.DeadlockDetected, postgres.QueryCanceled) || errors.Is(err, errBlocked)
}
