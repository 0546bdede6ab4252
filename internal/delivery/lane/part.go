package lane

import (
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

const (
	// maxPartBytes bounds a transaction, and so each of its statements.
	maxPartBytes = 4 << 20
	// slowPart is how long a part may take before the next is made smaller. Each
	// renews the lease, which must not lapse between two.
	slowPart = lease / 4

	// parkingWork is how many times as long a byte takes to park as to log.
	parkingWork = 3
	// measuredWork is the least part whose time says more about its size than about a commit.
	measuredWork = 256 << 10
	// firstSecondsPerByte stands in until such a part has been written.
	firstSecondsPerByte = 30e-9
)

// Part is as much of a checkpoint as one transaction writes.
type Part struct {
	// Partitions has each that the checkpoint covers, even if nothing is left to write for it.
	Partitions []PartitionPart

	checkpoint     *Checkpoint
	beganAt        time.Time
	logged, parked int64 // bytes
}

// PartitionPart is some of a partition's changes. They are written only if the
// partition still has the Epoch, and stands at the position From. It then stands
// at To. So a part whose commit went unanswered is never written twice.
type PartitionPart struct {
	Partition int32
	Epoch     int64
	From, To  int64
	Changes

	// Once the partition stands at End, all before Offset is delivered or parked. Offset is nil if it has not moved.
	End    int64
	Offset *Offset
}

// PartResult is the backlog's answer to a part.
type PartResult struct {
	// Refused partitions have another owner, and nothing was written for them.
	Refused []int32
	// Positions says where each of the others stands now.
	Positions map[int32]int64
	// Earliest has, for each destination, the least times among the heads of the part's lanes.
	Earliest []Earliest
	// Repeated lists the partitions that did not stand at From, as an earlier try had committed.
	Repeated []int32
}

// NextPart returns what to write next. The caller writes it and calls
// PartWritten, or after a failure asks for the next part again.
func (e *Engine) NextPart(now time.Time, c *Checkpoint) *Part {
	part := &Part{checkpoint: c, beganAt: now}
	for _, pc := range c.Partitions {
		if !e.owns(pc.partition) {
			continue
		}
		cut := cutter{skip: pc.next - pc.start, room: e.partSize.bytes - part.logged - part.parked}
		changes, logged, parked := cut.from(&pc.changes)
		changes.StaleHeads = append(slices.Clip(changes.StaleHeads), pc.lanesOf(changes.Removed, changes.Updated, changes.Added)...)
		part.logged, part.parked = part.logged+logged, part.parked+parked
		part.Partitions = append(part.Partitions, PartitionPart{pc.Partition, pc.partition.epoch, pc.next, pc.next + cut.taken, changes, pc.end, pc.Offset})
	}
	return part
}

// PartTimedOut makes the next parts smaller.
func (e *Engine) PartTimedOut(part *Part) { e.partSize.tooSlow(part.logged + part.parked) }

// PartWritten says that a part was written, and reports whether that ends its
// checkpoint. The caller has brought the configs up to date since, so they show
// each endpoint that the part disabled.
func (e *Engine) PartWritten(now time.Time, part *Part, r PartResult) (done bool) {
	e.leaseUntil = part.beganAt.Add(lease)
	e.measure(part, now.Sub(part.beganAt))
	part.checkpoint.earliest = append(part.checkpoint.earliest, r.Earliest...)
	done = true
	for _, pc := range part.checkpoint.Partitions {
		switch {
		case !e.owns(pc.partition):
			continue
		case slices.Contains(r.Refused, pc.Partition):
			e.Drop(pc.Partition)
			continue
		case slices.Contains(r.Repeated, pc.Partition):
			// The heads that the earlier try found were lost with its answer.
			for _, l := range pc.lanes {
				part.checkpoint.earliest = append(part.checkpoint.earliest, Earliest{l.dest.Destination, HeadTimes{CreatedAt: DueImmediately}})
			}
		}
		pc.next = r.Positions[pc.Partition]
		done = done && pc.next == pc.end
	}
	if done {
		e.finishCheckpoint(now, part.checkpoint)
	}
	return done
}

func (e *Engine) measure(part *Part, took time.Duration) {
	if took > slowPart {
		e.PartTimedOut(part)
	} else {
		e.partSize.inTime()
	}
	if work := part.logged + parkingWork*part.parked; work >= measuredWork {
		e.secondsPerByte += (took.Seconds()/float64(work) - e.secondsPerByte) / 4
	}
}

func (pc *PartitionCheckpoint) lanesOf(lists ...[]Delivery) (lanes []Ref) {
	seen := map[ID]bool{}
	for _, deliveries := range lists {
		for i := range deliveries {
			if id := deliveries[i].Lane; !seen[id] {
				seen[id], lanes = true, append(lanes, Ref{id, pc.destinations[id]})
			}
		}
	}
	return lanes
}

func (c *Changes) count() int64 {
	return int64(len(c.EventLog) + len(c.DeliveryLog) + len(c.Usage) + len(c.Gone) + len(c.Removed) + len(c.Updated) + len(c.Added) + len(c.StaleHeads))
}

// cutter takes a run of changes: it skips some, and takes the next until its room is used up.
type cutter struct{ skip, taken, room int64 }

func (cut *cutter) from(all *Changes) (run Changes, logged, parked int64) {
	room := cut.room
	run.EventLog = take(cut, all.EventLog, func(e *EventEntry) int64 { return int64(len(e.Event.Body)) })
	run.DeliveryLog = take(cut, all.DeliveryLog, func(e *DeliveryEntry) int64 { return int64(e.Size()) })
	run.Usage = take(cut, all.Usage, noBody)
	logged = room - cut.room

	run.Gone = take(cut, all.Gone, noBody)
	run.Removed = take(cut, all.Removed, noBody)
	run.Updated = take(cut, all.Updated, noBody)
	var previous *event.Event
	run.Added = take(cut, all.Added, func(d *Delivery) int64 {
		if d.Event == previous {
			return 0
		}
		previous = d.Event
		return int64(d.Size)
	})
	run.StaleHeads = take(cut, all.StaleHeads, noBody)
	return run, logged, room - cut.room - logged
}

func noBody[T any](*T) int64 { return 0 }

func take[T any](cut *cutter, rows []T, bodySize func(*T) int64) []T {
	skipped := min(cut.skip, int64(len(rows)))
	rows, cut.skip = rows[skipped:], cut.skip-skipped
	n := 0
	for ; n < len(rows) && cut.room > 0; n++ {
		cut.room -= deliveryOverhead + bodySize(&rows[n])
	}
	cut.taken += int64(n)
	return rows[:n]
}
