package lane

import (
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

// giveUp makes a delivery a dead letter. Its lane sends nothing more until a
// checkpoint has recorded that and Kafka has the dead letter.
func (e *Engine) giveUp(now time.Time, l *lane, it *item, reason event.Reason, entry DeliveryEntry) {
	it.DeadReason, it.DeadAt = reason, now.Truncate(time.Microsecond)
	entry.Status = Dead
	e.log(l, it, entry)
	l.markChanged(it)
	l.dead, e.wantsCheckpoint = append(l.dead, it), true
	e.countDead(l, it, +1)
}

// markedDead lines a dead letter up for Kafka, now that a checkpoint has recorded it.
// If a skip may have come first, the row has the reason, and a load brings it back.
func (e *Engine) markedDead(d *Delivery) {
	l, i := e.findDead(d)
	if i < 0 || !l.dead[i].edited {
		e.toPublish = append(e.toPublish, d)
		return
	}
	e.countDead(l, l.dead[i], -1)
	l.dead = slices.Delete(l.dead, i, i+1)
	l.dest.loadBy(DueImmediately)
}

// DeadLettersToPublish returns the dead deliveries that are ready for the DLQ topic. Each is
// returned once, and does not change.
func (e *Engine) DeadLettersToPublish() []*Delivery {
	deadLetters := e.toPublish
	e.toPublish = nil
	return deadLetters
}

// AwaitsPublishing reports whether a lane still waits for this dead letter.
func (e *Engine) AwaitsPublishing(d *Delivery) bool {
	_, i := e.findDead(d)
	return i >= 0
}

// Published lets a lane move on, now that Kafka has its dead letter.
func (e *Engine) Published(now time.Time, d *Delivery) {
	if l, i := e.findDead(d); i >= 0 {
		e.countDead(l, l.dead[i], -1)
		e.end(l, l.dead[i])
		l.dead = slices.Delete(l.dead, i, i+1)
		e.advance(now, l)
	}
}

func (e *Engine) findDead(d *Delivery) (*lane, int) {
	l := e.laneByID[d.Lane]
	if l == nil {
		return nil, -1
	}
	return l, slices.IndexFunc(l.dead, func(it *item) bool { return &it.Delivery == d })
}

// countDead adds a dead letter to what waits for Kafka, or takes it off. Nothing
// can make room by parking it, so it is no part of the queue pool.
func (e *Engine) countDead(l *lane, it *item, sign int) {
	l.dest.waiting += sign
	e.deadBytes += it.charge(&it.body.dead, sign)
}
