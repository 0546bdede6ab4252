package lane

import (
	"slices"
	"time"
)

const (
	// parkAfter is how long a delivery from Kafka stays only in memory. It holds its
	// partition's offset back meanwhile, and a crash repeats all that came after it.
	parkAfter = 1500 * time.Millisecond
	// parkingTime is how much longer overdue lanes may make a checkpoint, for which
	// every tenant's retries wait. The rest park in the checkpoints that follow at
	// once, and none later than parkAtLatest.
	parkingTime  = 50 * time.Millisecond
	parkAtLatest = 4 * parkAfter
)

// Checkpoint is every change since the one before. The engine counts on it being
// written: the caller tries each part until it is, or until its partitions are refused.
type Checkpoint struct {
	Partitions []*PartitionCheckpoint

	// earliest gathers the heads that its parts found. Loads pass over its lanes
	// until it is all written, so only then are they told.
	earliest []Earliest
}

// PartitionCheckpoint is one partition's changes in a checkpoint.
type PartitionCheckpoint struct {
	Partition int32
	// Offset may be committed once the checkpoint is done. It is nil if it has not moved.
	Offset *Offset

	changes Changes
	// The changes have the positions from start to end, and those before next are written.
	start, next, end int64

	partition                *partition
	lanes                    []*lane
	destinations             map[ID]Destination // of those lanes
	dead                     []*Delivery
	bytes, unwrittenOutcomes int64
}

// Changes are written in the order of these fields. A crash between two parts
// leaves a prefix of them, which at worst repeats a delivery.
type Changes struct {
	EventLog    []EventEntry
	DeliveryLog []DeliveryEntry
	Usage       []Tally // at most one for each partition
	Gone        []Gone
	Removed     []Delivery // leave the backlog
	Updated     []Delivery // are in the backlog, and have had an attempt or died
	// Added are new to the backlog, unless their record was read twice. They are
	// in lane order, so that a lane never has a later one without the earlier.
	Added []Delivery
	// StaleHeads are the lanes whose heads have to be found again.
	StaleHeads []Ref
}

// Join returns the changes of several partitions as one.
func Join(all []*Changes) *Changes {
	return &Changes{
		EventLog:    gather(all, func(c *Changes) []EventEntry { return c.EventLog }),
		DeliveryLog: gather(all, func(c *Changes) []DeliveryEntry { return c.DeliveryLog }),
		Usage:       gather(all, func(c *Changes) []Tally { return c.Usage }),
		Gone:        gather(all, func(c *Changes) []Gone { return c.Gone }),
		Removed:     gather(all, func(c *Changes) []Delivery { return c.Removed }),
		Updated:     gather(all, func(c *Changes) []Delivery { return c.Updated }),
		Added:       gather(all, func(c *Changes) []Delivery { return c.Added }),
		StaleHeads:  gather(all, func(c *Changes) []Ref { return c.StaleHeads }),
	}
}

func gather[T any](all []*Changes, field func(*Changes) []T) []T {
	lists := make([][]T, len(all))
	for i, c := range all {
		lists[i] = field(c)
	}
	return slices.Concat(lists...)
}

// Offset is a position for Kafka to remember.
type Offset struct {
	Next        int64
	LeaderEpoch int32
}

// Gone is an endpoint that answered 410.
type Gone struct {
	Destination Destination
	Generation  int64
}

// Ref names a lane and its destination.
type Ref struct {
	Lane        ID
	Destination Destination
}

// HeadTimes are those of the first delivery of a parked lane. They decide when the lane is loaded.
type HeadTimes struct {
	DueAt, CreatedAt time.Time // DueAt allows for an early attempt that it is owed
	Wake             int64     // the latest that it has taken note of, or NoWake
}

// Head is a parked lane as a load finds it.
type Head struct {
	Lane ID
	HeadTimes
}

// Earliest is the least of each time among some heads of one destination.
type Earliest struct {
	Destination Destination
	HeadTimes
}

// Empty reports whether the checkpoint would only renew the lease.
func (c *Checkpoint) Empty() bool {
	return !slices.ContainsFunc(c.Partitions, func(pc *PartitionCheckpoint) bool { return pc.Offset != nil || pc.end > pc.start || pc.bytes > 0 })
}

// WantsCheckpoint reports whether something waits for the next checkpoint: a
// dead letter, a lane that has used up what was loaded for it, or intake.
func (e *Engine) WantsCheckpoint() bool { return e.wantsCheckpoint || e.unwritten > e.queueBudget/4 }

// CheckpointCanWait reports whether the next checkpoint would write only a little of the
// log and move the offsets. No delivery waits for that.
func (e *Engine) CheckpointCanWait() bool {
	const little = 128 << 10
	return e.unwritten < little && e.unwrittenOutcomes == 0 && !e.wantsCheckpoint &&
		!slices.ContainsFunc(e.lanes.values, func(l *lane) bool { return l.parked || l.changed() })
}

func (e *Engine) addUnwritten(p *partition, bytes int64) {
	p.unwritten += bytes
	e.unwritten += bytes
}

// addOutcome charges for a change to a delivery that is in the backlog. Loads
// answer for those, so that a busy backlog cannot use up intake's room.
func (e *Engine) addOutcome(p *partition, bytes int64) {
	e.addUnwritten(p, bytes)
	p.unwrittenOutcomes += bytes
	e.unwrittenOutcomes += bytes
}

// addUnwrittenWithBody charges for a row, and for its body once in a checkpoint.
func (e *Engine) addUnwrittenWithBody(p *partition, body *sharedBody, size int) {
	if body.chargedInCheckpoint > e.checkpoints {
		size = 0
	}
	body.chargedInCheckpoint = e.checkpoints + 1
	e.addUnwritten(p, int64(size)+deliveryOverhead)
}

// BeginCheckpoint parks the lanes that have waited too long, and takes every
// change since the last checkpoint together with the offsets that they cover.
// The last one must be done, or empty.
func (e *Engine) BeginCheckpoint(now time.Time) *Checkpoint {
	c, of := new(Checkpoint), map[*partition]*PartitionCheckpoint{}
	for _, p := range e.partitions.values {
		of[p] = &PartitionCheckpoint{Partition: p.number, changes: p.changes, partition: p, destinations: map[ID]Destination{}}
		// The next log will be about as long, and growing it would copy it several times.
		c.Partitions, p.changes = append(c.Partitions, of[p]), Changes{DeliveryLog: make([]DeliveryEntry, 0, len(p.changes.DeliveryLog)*5/4)}
	}
	room := max(int64(parkingTime.Seconds()/e.secondsPerByte)/parkingWork, measuredWork)
	for _, l := range e.lanes.values {
		after := parkAfter
		if room <= 0 || l.aboutToBeSent(now) {
			after = parkAtLatest
		}
		if room -= e.parkIfOverdue(now, l, after); l.changed() {
			e.addToCheckpoint(of[l.partition], l)
		}
	}
	for _, pc := range c.Partitions {
		// This order also keeps the deliveries of one event together, so its body is sent once.
		slices.SortStableFunc(pc.changes.Added, func(a, b Delivery) int { return a.place().compare(b.place()) })
		p := pc.partition
		pc.start, pc.next, pc.end = p.position, p.position, p.position+pc.changes.count()
		pc.Offset, pc.bytes, pc.unwrittenOutcomes, p.position = p.nextOffset(), p.unwritten, p.unwrittenOutcomes, pc.end
	}
	for _, t := range e.tenants.values {
		t.loadedRows = 0
	}
	e.checkpoints, e.loadedRows, e.intakeBytes = e.checkpoints+1, 0, e.unwritten-e.unwrittenOutcomes
	e.wantsCheckpoint, e.checkpointAt, e.checkpointInterval = room <= 0, now, min(now.Sub(e.checkpointAt), longestRound)
	return c
}

// aboutToBeSent reports whether a lane only waits its turn, at a destination that will get to it
// before parkAtLatest. Parking it would cost several times as much as sending it.
func (l *lane) aboutToBeSent(now time.Time) bool {
	hangs := l.inFlight != nil && now.Sub(l.sentAt) > parkAfter
	return !hangs && float64(l.dest.waiting) < l.dest.presentPace(now)*(parkAtLatest-parkAfter).Seconds()
}

// parkIfOverdue parks a lane that has waited too long, and has a slow request
// written down, so that their offsets can move on. What was loaded from the
// backlog holds no offset back, and may wait. It returns the bytes that this
// adds to the checkpoint.
func (e *Engine) parkIfOverdue(now time.Time, l *lane, after time.Duration) (bytes int64) {
	overdue := func(it *item) bool { return !it.stored() && (l.partition.closing || now.Sub(it.CreatedAt) > after) }
	for _, it := range l.inFlight {
		if overdue(it) {
			l.writeAll, bytes = true, bytes+it.ownCost()
		}
	}
	before := e.unwritten
	if len(l.queue) > 0 && (l.partition.closing || l.dest.freshWaiting > 0 && slices.ContainsFunc(l.queue, overdue)) {
		e.park(l)
	}
	return bytes + e.unwritten - before
}

func (e *Engine) addToCheckpoint(pc *PartitionCheckpoint, l *lane) {
	c := &pc.changes
	rows, added := len(c.Removed)+len(c.Updated)+len(c.Added), len(c.Added)
	if l.writeAll || len(l.overflow) > 0 {
		e.writeDeliveries(pc, l)
	}
	c.Removed = append(c.Removed, l.removed...)
	if rows == len(c.Removed)+len(c.Updated)+len(c.Added) {
		// A part finds the heads of the lanes whose rows it changes, and this is not among them.
		c.StaleHeads = append(c.StaleHeads, Ref{l.id, l.dest.Destination})
	}

	write := laneWrite{addsFrom: lastPlace, changesFront: l.backlogStale}
	for i := range c.Added[added:] {
		write.addsFrom = minPlace(write.addsFrom, c.Added[added+i].place())
	}
	if l.dest.load != nil {
		l.dest.load.noteWrite(l.id, write)
	}
	pc.lanes, pc.destinations[l.id] = append(pc.lanes, l), l.dest.Destination
	l.removed, l.overflow, l.writeAll, l.backlogStale, l.writing, l.inBacklog = nil, nil, false, false, &write, true
}

func (e *Engine) writeDeliveries(pc *PartitionCheckpoint, l *lane) {
	c := &pc.changes
	// A record that was read twice can be in overflow beside its first copy. The
	// copy with more attempts is the one.
	added := map[string]int{}
	write := func(it *item) {
		// An acknowledgement may have removed the row of a delivery that has
		// expired since it was read, and a dead letter needs one until it is published.
		hasRow := it.stored() && (!it.Dead() || !l.dest.config.Pull)
		switch i, twice := added[it.ID]; {
		case hasRow && it.changed:
			c.Updated = append(c.Updated, it.withoutBody())
		case hasRow:
		case !twice:
			added[it.ID], c.Added = len(c.Added), append(c.Added, it.Delivery)
			if it.Attempts == 0 {
				l.dest.newlyParked++
			}
		case it.Attempts > c.Added[i].Attempts:
			c.Added[i] = it.Delivery
		}
		it.changed = false
		it.releaseOffset()
	}
	for _, it := range l.dead {
		if it.changed {
			pc.dead = append(pc.dead, &it.Delivery)
			write(it)
		}
	}
	for _, it := range l.inFlight {
		write(it)
	}
	for _, it := range l.queue {
		e.countQueued(l, it, -1)
		write(it)
		e.countQueued(l, it, +1)
	}
	for _, it := range l.overflow {
		write(it)
	}
}

// finishCheckpoint lets the lanes of a checkpoint that is all written move on.
func (e *Engine) finishCheckpoint(now time.Time, c *Checkpoint) {
	for _, h := range c.earliest {
		if d := e.destinations.get(h.Destination); d != nil {
			d.loadBy(d.config.eligibleAt(h.HeadTimes, e.cfg.HoldMaxAge))
		}
	}
	for _, pc := range c.Partitions {
		e.clearGone(pc.changes.Gone)
		if !e.owns(pc.partition) {
			pc.Offset = nil
			continue
		}
		e.addOutcome(pc.partition, -pc.unwrittenOutcomes)
		e.addUnwritten(pc.partition, pc.unwrittenOutcomes-pc.bytes)
		for _, d := range pc.dead {
			e.markedDead(d)
		}
		for _, l := range pc.lanes {
			l.writing = nil
			e.advance(now, l)
		}
	}
}

func (e *Engine) clearGone(gone []Gone) {
	for _, g := range gone {
		if d := e.destinations.get(g.Destination); d != nil {
			d.gone = false
		}
	}
}
