package lane

import (
	"cmp"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/send"
)

// An endpoint with a Batch is sent arrays. One takes the front of each lane that can
// send, so a lane still has one request in flight at a time, and its order holds.
//
// When an array of several fails, nobody knows which delivery is to blame, so none
// is charged. The head of each lane goes alone, under its retry policy as usual.

// Batch bounds an endpoint's arrays. The zero Batch sends none.
type Batch struct{ MaxEvents, MaxBytes int }

// perRequest is the most deliveries that one request carries.
func (c *DestinationConfig) perRequest() int { return max(c.Batch.MaxEvents, 1) }

func (d *Delivery) joinsArrays() bool { return d.Attempts == 0 && !d.Alone }

// fillArray adds to an attempt what waits behind its first delivery, and then in the other lanes.
func (e *Engine) fillArray(now time.Time, a *Attempt) {
	d := a.dest
	bytes, room := a.Delivery.Size, e.flightRoom(d)
	most := min(d.config.Batch.MaxEvents, cmp.Or(d.arrayLimit, d.config.Batch.MaxEvents))
	takeFrom := func(l *lane) (taken int) {
		for _, it := range l.queue {
			// The array is a second copy of each body.
			cost := it.cost() + int64(it.Size)
			if 1+len(a.Rest) == most || bytes+it.Size > d.config.Batch.MaxBytes || a.cost+cost > room ||
				!it.joinsArrays() || !d.config.expiresAt(it.CreatedAt, e.cfg.HoldMaxAge).After(now) {
				break
			}
			a.Rest, a.cost, bytes, taken = append(a.Rest, &it.Delivery), a.cost+cost, bytes+it.Size, taken+1
		}
		return taken
	}
	e.moveToFlight(now, a.lanes[0], takeFrom(a.lanes[0]))
	for len(d.ready) > 0 {
		l := d.ready.first()
		if e.canSend(now, l) {
			taken := takeFrom(l)
			if taken == 0 {
				return
			}
			e.moveToFlight(now, l, taken)
			a.lanes = append(a.lanes, l)
		}
		d.ready.remove(&l.readyEntry)
	}
}

// noteLeftOut keeps arrays near the size that their sender can use. If every
// expression fails, each attempt would otherwise take a full array and put it back.
func (d *destination) noteLeftOut(sent, leftOut int) {
	if leftOut > 0 {
		d.arrayLimit = 2 * sent
	} else if d.arrayLimit > 0 && sent >= d.arrayLimit {
		d.arrayLimit = min(2*d.arrayLimit, d.config.perRequest())
	}
}

// Deliveries yields what the attempt carries, in order.
func (a *Attempt) Deliveries(yield func(int, *Delivery) bool) {
	for i, more := 0, yield(0, a.Delivery); more && i < len(a.Rest); i++ {
		more = yield(1+i, a.Rest[i])
	}
}

// Sent is how many of the attempt's deliveries, from the first, a result is about.
func (a *Attempt) Sent(r send.Result) int {
	if r.Answer == send.OwnFault {
		return 0
	}
	return 1 + len(a.Rest) - r.LeftOut
}

// failedInArray has a lane's head go alone, once any Retry-After has passed.
func (e *Engine) failedInArray(now time.Time, a *Attempt, l *lane, head *item, r send.Result) {
	if a.Config.Generation == l.dest.config.Generation {
		notBefore := a.Config.Policy.NotBefore(r, now)
		head.answerWakes(a)
		head.DueAt, head.RetryAfter, head.LastError, head.StatusCode = notBefore, notBefore, r.Failure, r.StatusCode
		l.sendAlone(head)
		if a.Config.Policy.Judge(a.failed(r), now, 0).Disable {
			e.noteGone(l)
		}
	}
	e.putBack(l, head)
}

// sendAlone is written to the backlog. A lane that forgot it by parking could fail arrays for ever.
func (l *lane) sendAlone(it *item) {
	it.Alone = true
	l.markChanged(it)
}
