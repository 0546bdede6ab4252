package dispatcher

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/position"
	"github.com/fanlane/fanlane/internal/platform/postgres"
)

const (
	checkpointEvery = 100 * time.Millisecond
	// calmCheckpointEvery applies while few events arrive and all are accepted. A checkpoint
	// would then cost more than the deliveries that it records.
	calmCheckpointEvery = 350 * time.Millisecond
	// checkpointGap is the least time between the starts of two, however urgent.
	checkpointGap = 10 * time.Millisecond
	// renewEvery is how often an idle dispatcher confirms what it owns.
	renewEvery = time.Second
)

// writeCheckpoints runs for the lifetime of the member.
func (m *member) writeCheckpoints() {
	m.whenBusy(checkpointEvery, checkpointGap, m.checkpointLoop, func() {
		if !m.checkpointCanWait() {
			m.probe.Report(m.checkpoint())
		}
	})
}

func (m *member) checkpointCanWait() bool {
	m.storeMu.Lock()
	defer m.storeMu.Unlock()
	m.engineMu.Lock()
	defer m.engineMu.Unlock()
	return time.Since(m.writtenAt) < calmCheckpointEvery && m.engine.CheckpointCanWait()
}

// checkpoint writes every change so far, and only then lets their offsets be
// committed. It fails only when the member's lifetime ends.
func (m *member) checkpoint() error {
	m.storeMu.Lock()
	defer m.storeMu.Unlock()
	var c *lane.Checkpoint
	m.withEngine(func(now time.Time) {
		c = m.engine.BeginCheckpoint(now)
		m.metrics.memory.Set(float64(m.engine.Bytes()))
	})
	if c.Empty() && time.Since(m.writtenAt) < renewEvery {
		return nil
	}

	m.writtenAt = time.Now()
	for done := false; !done; {
		err := retryUntilDone(m.lifetime, m.log, m.probe, "checkpoint", func(ctx context.Context) (err error) {
			done, err = m.writePart(ctx, c)
			return err
		})
		if err != nil {
			return err
		}
	}
	m.metrics.checkpointSeconds.Observe(time.Since(m.writtenAt).Seconds())
	signal(m.loadLoop.now)
	return nil
}

func (m *member) writePart(ctx context.Context, c *lane.Checkpoint) (done bool, err error) {
	var part *lane.Part
	m.withEngine(func(now time.Time) { part = m.engine.NextPart(now, c) })
	var confirm func()
	result, err := backlog.Write(ctx, m.pool, m.name, part, func(tx pgx.Tx, result lane.PartResult) (err error) {
		confirm, err = m.positions.Record(ctx, tx, slices.Collect(maps.Keys(result.Positions)), safeOffsets(part, result))
		return err
	})
	if errors.Is(err, position.ErrWentBack) {
		m.startOver()
		return true, nil
	}
	if err != nil {
		return false, errors.Join(err, m.recoverFrom(err, part))
	}
	confirm()
	m.lookupMu.Lock()
	defer m.lookupMu.Unlock()
	if err := m.refresh(ctx); err != nil {
		return false, err
	}
	m.withEngine(func(now time.Time) { done = m.engine.PartWritten(now, part, result) })
	if len(result.Refused) > 0 {
		// The group may still think these are ours. Only a new claim settles it.
		m.positions.Forget(result.Refused)
		m.metrics.refusals.Inc()
		m.end(errRefused)
	}
	return done, nil
}

// safeOffsets has those of the partitions whose changes this part completes.
func safeOffsets(part *lane.Part, result lane.PartResult) map[int32]kgo.EpochOffset {
	offsets := map[int32]kgo.EpochOffset{}
	for _, p := range part.Partitions {
		if at, owned := result.Positions[p.Partition]; owned && at == p.End && p.Offset != nil {
			offsets[p.Partition] = kgo.EpochOffset{Epoch: p.Offset.LeaderEpoch, Offset: p.Offset.Next}
		}
	}
	return offsets
}

// startOver ends a member whose memory is ahead of Postgres. The marks that it
// leaves in Kafka tell the next owners so, even if no offset has moved.
func (m *member) startOver() {
	partitions := m.owned()
	m.dropFromEngine(partitions)
	_ = m.commitOffsets() // they start at the position in Postgres all the same
	m.drop(partitions)
	// This comes last, because a member that has left its group cannot commit the marks.
	m.end(position.ErrWentBack)
}

// recoverFrom prepares the next try after a part has failed.
func (m *member) recoverFrom(failure error, part *lane.Part) error {
	answer, answered := errors.AsType[*pgconn.PgError](failure)
	if answered && answer.Code == postgres.QueryCanceled || errors.Is(failure, context.DeadlineExceeded) {
		m.withEngine(func(time.Time) { m.engine.PartTimedOut(part) })
	}
	// A connection that went silent is rarely alone, and its backend still has
	// the locks of that try.
	if !answered {
		m.pool.Reset()
	}
	ctx, cancel := context.WithTimeout(m.lifetime, callTimeout)
	defer cancel()
	return backlog.Evict(ctx, m.pool, m.owned())
}
