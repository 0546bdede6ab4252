package lane

import (
	"cmp"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

// lane is the part of a lane that is in memory. Its deliveries, in order, are:
//
//	dead → inFlight → queue → (the backlog, if parked) → overflow
//
// A lane starts with all of them in memory, and parks when it has to wait:
//
//	              park                      load of a front
//	in memory ───────────▶ parked ◀──────────────────────────▶ parked, with a queue
//	    ▲                    │               park              up to loadedThrough
//	    └────────────────────┘                                    │          ▲
//	     load of all its rows                                     └──────────┘
//	                                                          load of the next front
//
// When any of its deliveries is written to the backlog, all of them are.
// Otherwise a crash would leave a later one there, to be sent before an
// earlier one was read from Kafka again.
type lane struct {
	id        ID
	dest      *destination
	partition *partition

	dead     []*item   // given up, and waiting for Kafka to acknowledge the dead letter
	inFlight []*item   // in one request; nil if there is none
	queue    []*item   // in order, with nothing missing between them
	sentAt   time.Time // its latest request

	// parked says that the backlog may hold deliveries after loadedThrough. New
	// ones that belong among those wait in overflow for the next checkpoint.
	parked        bool
	loadedThrough place
	overflow      []*item

	// The next checkpoint deletes the rows of removed, and with writeAll set it
	// writes every delivery that the backlog lacks. Until it has been begun,
	// backlogStale says that rows there are out of date.
	removed      []Delivery
	writeAll     bool
	backlogStale bool
	// inBacklog is false while the backlog is known to have nothing of the lane, so that no load can find it.
	inBacklog bool
	// writing is nil if the lane is not in the checkpoint under way.
	writing *laneWrite

	readyEntry             queueEntry
	engineEntry, destEntry listEntry
}

// laneWrite is what a checkpoint changes in a lane. A read beside it may see any part of that.
type laneWrite struct {
	addsFrom     place // lastPlace if it adds no row
	changesFront bool  // it updates or deletes rows that have been in memory
}

// lane finds a lane or brings it into memory, which knows better than the
// backlog for as long as it has it.
func (e *Engine) lane(p *partition, id ID, d *destination, parked bool) *lane {
	l := e.laneByID[id]
	if l == nil {
		l = &lane{id: id, dest: d, partition: p, parked: parked, inBacklog: parked}
		e.laneByID[id] = l
		e.lanes.add(&l.engineEntry, l)
		d.lanes.add(&l.destEntry, l)
	}
	return l
}

// enqueue adds a delivery, unless the lane has it already.
func (e *Engine) enqueue(l *lane, it *item) {
	at, queued := find(l.queue, it)
	_, inFlight := find(l.inFlight, it)
	switch {
	case queued || inFlight || slices.ContainsFunc(l.dead, it.sameDelivery):
		it.releaseOffset()
	case l.parked && it.place().compare(l.loadedThrough) > 0:
		e.addToOverflow(l, it)
	default:
		l.queue = slices.Insert(l.queue, at, it)
		e.countQueued(l, it, +1)
	}
}

// find returns a delivery's place among items that are in order, and whether they have it beside that.
func find(items []*item, it *item) (at int, found bool) {
	at, _ = slices.BinarySearchFunc(items, it.place(), func(q *item, p place) int { return q.place().compare(p) })
	from, to := at, at
	for from > 0 && items[from-1].Rank() == it.Rank() {
		from--
	}
	for to < len(items) && items[to].Rank() == it.Rank() {
		to++
	}
	return at, slices.ContainsFunc(items[from:to], it.sameDelivery)
}

func (it *item) sameDelivery(other *item) bool { return other.ID == it.ID }

// addToOverflow drops a delivery that the backlog has as it is.
func (e *Engine) addToOverflow(l *lane, it *item) {
	switch {
	case !it.stored():
		e.addUnwrittenWithBody(l.partition, it.body, it.Size)
	case it.changed:
		it.Delivery = it.withoutBody()
		e.addOutcome(l.partition, deliveryOverhead)
	default:
		return
	}
	l.overflow = append(l.overflow, it)
}

func (e *Engine) pop(l *lane) *item {
	it := l.queue[0]
	l.queue[0], l.queue = nil, l.queue[1:]
	e.countQueued(l, it, -1)
	return it
}

// moveToFlight takes n more deliveries off the queue, for the request that is being made.
func (e *Engine) moveToFlight(now time.Time, l *lane, n int) {
	l.sentAt = now
	for _, it := range l.queue[:n] {
		e.countQueued(l, it, -1)
	}
	// What is in flight lies just before the queue, in the same array.
	if l.inFlight == nil {
		l.inFlight = l.queue[:0]
	}
	l.inFlight, l.queue = l.inFlight[:len(l.inFlight)+n], l.queue[n:]
}

// park hands the queue over to the backlog. A request in flight goes on.
func (e *Engine) park(l *lane) {
	for len(l.queue) > 0 {
		e.addToOverflow(l, e.pop(l))
	}
	l.parked, l.loadedThrough, l.writeAll = true, place{}, true
	e.setReady(l, false)
}

// advance moves a lane as far as it goes without a request, and lines it up
// for one if it can send.
func (e *Engine) advance(now time.Time, l *lane) { e.setReady(l, e.canSend(now, l)) }

// canSend deals with each head that needs no request, and parks a lane that
// has to wait.
func (e *Engine) canSend(now time.Time, l *lane) bool {
	config := l.dest.config
	for l.inFlight == nil && len(l.queue) > 0 {
		head := l.queue[0]
		l.noteWakes(head)
		switch {
		case config.TenantDeleted:
			e.end(l, e.pop(l))
		case config.EndpointDeleted:
			e.log(l, head, DeliveryEntry{At: now, Status: Cancelled})
			e.end(l, e.pop(l))
		case config.DeadLetterReason != "":
			head.LastError = cmp.Or(config.DeadLetterError, head.LastError)
			e.giveUp(now, l, e.pop(l), config.DeadLetterReason, DeliveryEntry{At: now})
		case !config.expiresAt(head.CreatedAt, e.cfg.HoldMaxAge).After(now):
			e.giveUp(now, l, e.pop(l), event.Expired, DeliveryEntry{At: now})
		case config.held() || l.dest.gone || l.partition.closing || head.ReadyAt().After(now):
			e.park(l)
		default:
			return len(l.dead) == 0
		}
	}
	if !l.occupied() && l.begun() {
		l.dest.loadBy(now)
		e.wantsCheckpoint = e.wantsCheckpoint || l.changed()
	}
	if !l.occupied() && !l.changed() && l.writing == nil {
		e.forgetLane(l)
	}
	return false
}

// markChanged has the next checkpoint write a delivery's new state, and with it the rest of its lane.
func (l *lane) markChanged(it *item) { it.changed, l.writeAll, l.backlogStale = true, true, true }

// end finishes a delivery for good.
func (e *Engine) end(l *lane, it *item) {
	if it.stored() {
		l.removed, l.backlogStale = append(l.removed, it.withoutBody()), true
		e.addOutcome(l.partition, deliveryOverhead)
	}
	it.releaseOffset()
	l.dest.finished++
}

func (e *Engine) forgetLane(l *lane) {
	if !l.forgotten() {
		l.dest.lanes.remove(&l.destEntry)
		e.lanes.remove(&l.engineEntry)
		delete(e.laneByID, l.id)
	}
}

// forgotten reports whether the lane has left the engine's memory.
func (l *lane) forgotten() bool { return l.engineEntry == 0 }

// occupied reports whether the front of the lane is in memory.
func (l *lane) occupied() bool { return l.inFlight != nil || len(l.queue) > 0 || len(l.dead) > 0 }

// begun reports whether a front has been loaded since the lane last parked.
func (l *lane) begun() bool { return l.loadedThrough != place{} }

// changed reports whether the next checkpoint has something to do for the lane.
func (l *lane) changed() bool { return l.writeAll || l.backlogStale || len(l.overflow) > 0 }
