package dispatcher

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	// announceEvery is how often a dispatcher hears from the others. Alone, it only renews.
	announceEvery = 200 * time.Millisecond
	announceGap   = 5 * time.Millisecond
	// announceTimeout leaves time for another try before the lease lapses.
	announceTimeout = 2 * time.Second
	// partitionCountEvery is how often it reads how many partitions are in use.
	partitionCountEvery = 5 * time.Second
)

// announceLimits keeps this dispatcher's part of the endpoints' limits, and tells
// the operator whose work waits, for the lifetime of the member.
func (m *member) announceLimits() {
	var reportAt, countedAt time.Time
	for every := announceEvery; wait.For(m.lifetime, announceGap); {
		select {
		case <-m.lifetime.Done():
			return
		case <-m.announceNow:
		case <-time.After(every):
		}
		if every = renewEvery; m.announce() > 0 {
			every = announceEvery
		}
		if now := time.Now(); now.After(reportAt) {
			if reportAt = now.Add(renewEvery - announceEvery); m.reportWaiting() {
				reportAt, every = now.Add(announceEvery), announceEvery
			}
		}
		if time.Since(countedAt) >= partitionCountEvery {
			countedAt = time.Now()
			m.readPartitionCount()
		}
	}
}

// announce returns the number of other dispatchers.
func (m *member) announce() int {
	var mine *lane.Announcement
	var others []*lane.Announcement
	m.withEngine(func(now time.Time) { mine = m.engine.Announce(now) })
	err := retryUntilDone(m.lifetime, m.log, m.probe, "announcing limits", func(ctx context.Context) (err error) {
		ctx, cancel := context.WithTimeout(ctx, announceTimeout)
		defer cancel()
		others, err = m.peer.Exchange(ctx, mine)
		return err
	})
	if err == nil {
		m.withEngine(func(time.Time) { m.engine.Heard(others) })
	}
	return len(others)
}

// reportWaiting returns whether there is more to report than one call takes.
func (m *member) reportWaiting() bool {
	var waiting map[lane.Destination]lane.WaitReason
	m.withEngine(func(now time.Time) { waiting = m.engine.Waiting(now) })
	counts := map[lane.WaitReason]int{}
	for _, reason := range waiting {
		counts[reason]++
	}
	for _, reason := range lane.WaitReasons {
		m.metrics.waiting.WithLabelValues(string(reason)).Set(float64(counts[reason]))
	}
	ownFault := ""
	if cause := m.ownFault.Load(); cause != nil && counts[lane.ForOwnFault] > 0 {
		ownFault = (*cause).Error()
	}
	ctx, cancel := context.WithTimeout(m.lifetime, announceTimeout)
	defer cancel()
	more, err := m.peer.ReportWaiting(ctx, waiting, ownFault)
	if err != nil && m.lifetime.Err() == nil {
		m.log.Warn("reporting whose work waits failed; retrying", zap.Error(err))
	}
	return more
}

// readPartitionCount keeps the old count if it cannot read the new one: the
// checkpoints report a database that is away.
func (m *member) readPartitionCount() {
	ctx, cancel := context.WithTimeout(m.lifetime, announceTimeout)
	defer cancel()
	if inUse, err := kafka.PartitionsInUse(ctx, m.pool, m.cfg.Kafka.EventsTopic); err == nil {
		m.withEngine(func(time.Time) { m.engine.SetPartitionsInUse(inUse) })
	}
}
