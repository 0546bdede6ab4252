package lane

import (
	"slices"
	"time"
)

type partition struct {
	number int32
	epoch  int64
	// closing: it is being handed over, so its lanes park instead of sending.
	closing bool
	// records are the records read and not yet passed, in order. Offsets have
	// gaps, so the next position is whatever was read next.
	records []*recordState
	readAt  time.Time

	changes                      Changes // for the next checkpoint
	unwritten, unwrittenOutcomes int64   // as in the Engine
	position                     int64   // the number of changes that it has checkpointed in this epoch
}

// recordState says whether a Kafka record's offset may be committed.
type recordState struct {
	offset      int64
	leaderEpoch int32
	waiting     int // deliveries that are neither finished nor in the backlog
}

// nextOffset takes the finished records off the front, and returns the offset to
// commit if there were any.
func (p *partition) nextOffset() *Offset {
	n := slices.IndexFunc(p.records, func(r *recordState) bool { return r.waiting > 0 })
	if n < 0 {
		n = len(p.records)
	}
	if n == 0 {
		return nil
	}
	last := p.records[n-1]
	p.records = slices.Delete(p.records, 0, n)
	return &Offset{Next: last.offset + 1, LeaderEpoch: last.leaderEpoch}
}

// Assign starts owning a partition, under the epoch that its claim was given.
// Sending needs a recent checkpoint, and a recent announcement.
func (e *Engine) Assign(number int32, epoch int64) {
	e.Drop(number)
	e.partitions.add(number, &partition{number: number, epoch: epoch})
}

// owns is false for a partition that was dropped, even if its number was assigned again.
func (e *Engine) owns(p *partition) bool { return e.partitions.get(p.number) == p }

// Partitions lists those that are owned.
func (e *Engine) Partitions() []int32 { return slices.Clone(e.partitions.keys) }

// BeginHandover begins a hand-over: nothing more starts in the partition, and the next
// checkpoint parks all that it has.
func (e *Engine) BeginHandover(number int32) {
	if p := e.partitions.get(number); p != nil {
		p.closing = true
	}
}

// Draining reports whether a closing partition still waits for a response, or
// with deadLetters set, for Kafka to acknowledge a dead letter.
func (e *Engine) Draining(deadLetters bool) bool {
	return slices.ContainsFunc(e.lanes.values, func(l *lane) bool {
		return l.partition.closing && (l.inFlight != nil || deadLetters && len(l.dead) > 0)
	})
}

// Drop forgets a partition, with whatever it has not written.
func (e *Engine) Drop(number int32) {
	p := e.partitions.get(number)
	if p == nil {
		return
	}
	e.partitions.remove(number)
	e.CutOffPartitions(number)
	e.unwritten, e.unwrittenOutcomes = e.unwritten-p.unwritten, e.unwrittenOutcomes-p.unwrittenOutcomes
	e.clearGone(p.changes.Gone)
	e.toPublish = slices.DeleteFunc(e.toPublish, func(d *Delivery) bool { return d.Lane.Partition() == number })
	e.lanes.each(func(l *lane) {
		if l.partition == p {
			for _, it := range l.dead {
				e.countDead(l, it, -1)
			}
			for _, it := range l.queue {
				e.countQueued(l, it, -1)
			}
			l.dead, l.queue, l.overflow = nil, nil, nil
			e.setReady(l, false)
			e.forgetLane(l)
		}
	})
}
