package lane

import (
	"cmp"
	"context"
	"time"
)

// rateSlack lets a rate-limited destination make up for a late timer.
const rateSlack = 20 * time.Millisecond

// Attempt is a request that the caller is to make, and then Finish.
type Attempt struct {
	cancellable
	// Delivery does not change until Finish, nor does the Rest of its array.
	// Those are all on their first attempt, as Delivery then is.
	Delivery    *Delivery
	Rest        []*Delivery
	Destination Destination
	Config      *DestinationConfig
	Number      int
	URL         string
	Early       bool // its delivery is not due yet

	dest    *destination
	lanes   []*lane  // in the order of the array
	oneLane [1]*lane // spares lanes an allocation
	cost    int64    // in the flight pool
	started time.Time
	tick    int
	entry   listEntry // among its tenant's attempts
}

type cancellable struct {
	// Context ends if the engine cuts the attempt off. After Finish it may serve another attempt.
	Context context.Context
	cancel  context.CancelFunc
}

// takeContext prefers a used one, since the first wait on a context costs several allocations.
func (e *Engine) takeContext() (c cancellable) {
	if last := len(e.spareContexts) - 1; last >= 0 {
		c, e.spareContexts = e.spareContexts[last], e.spareContexts[:last]
	} else {
		c.Context, c.cancel = context.WithCancel(context.Background())
	}
	return c
}

// Next returns an attempt that may start now. The caller asks until there is
// none, after every change to the engine and at WakeAt.
//
// The tenant with the least in flight goes first, within it the destination
// with the least, and within that the lane that has waited longest.
func (e *Engine) Next(now time.Time) *Attempt {
	for len(e.throttled) > 0 && !e.WakeAt().After(now) {
		d := e.throttled.first()
		e.throttled.remove(&d.throttledEntry)
		e.schedule(d)
	}
	for len(e.ready) > 0 && now.Before(e.leaseUntil) && now.Before(e.limits.validUntil) {
		l := e.nextInLine()
		d := l.dest
		if !e.canSend(now, l) {
			e.setReady(l, false)
			continue
		}
		if d.notBefore.After(now) {
			e.throttled.put(&d.throttledEntry, d, d.notBefore.UnixNano(), e.nextTurn())
			e.schedule(d)
			continue
		}
		if !e.fits(d, e.flightCost(d, l.queue[0])) {
			break
		}
		return e.beginAttempt(now, l)
	}
	// What could start has left the queue pool. Only the rest has to fit in it.
	e.evict()
	return nil
}

// Leased reports whether a request may still begin. An attempt that has waited long for its body asks again.
func (e *Engine) Leased(now time.Time) bool { return now.Before(e.leaseUntil) }

// nextInLine is nil if no lane can send.
func (e *Engine) nextInLine() *lane {
	if len(e.ready) == 0 {
		return nil
	}
	return e.ready.first().ready.first().ready.first()
}

// WakeAt is when Next may have something though nothing else happens, or zero.
func (e *Engine) WakeAt() time.Time {
	if len(e.throttled) == 0 {
		return time.Time{}
	}
	return time.Unix(0, e.throttled[0].key)
}

func (e *Engine) beginAttempt(now time.Time, l *lane) *Attempt {
	d, it := l.dest, l.queue[0]
	e.moveToFlight(now, l, 1)
	d.ready.remove(&l.readyEntry)
	d.sentAt, d.turnBegan, d.goesFirst = now, cmp.Or(d.turnBegan, now), false
	if d.inFlight == 0 {
		d.progressAt = now
	}
	if d.rate > 0 {
		d.notBefore = maxTime(d.notBefore, now.Add(-rateSlack)).Add(interval(d.rate))
	}
	a := &Attempt{
		Delivery: &it.Delivery, Destination: d.Destination, Config: d.config, Number: it.Attempts + 1, URL: l.url(it),
		Early: it.DueAt.After(now), dest: d, oneLane: [1]*lane{l}, cost: e.flightCost(d, it), started: now, tick: e.ticks,
	}
	if a.lanes = a.oneLane[:]; d.config.perRequest() > 1 && it.joinsArrays() {
		e.fillArray(now, a)
	}
	a.cancellable = e.takeContext()
	d.tenant.attempts.add(&a.entry, a)
	e.countFlight(a, +1)
	d.turnover.peak, d.tenant.turnover.peak = max(d.turnover.peak, d.inFlight), max(d.tenant.turnover.peak, len(d.tenant.attempts.values))
	e.countRecent(a, +1)
	e.countStart(d.tenant)
	e.wantLoadIfLow(now, d)
	// They go behind the others that hold as much.
	d.tenant.ready.remove(&d.readyEntry)
	e.ready.remove(&d.tenant.readyEntry)
	e.schedule(d)
	return a
}

func interval(rate float64) time.Duration { return time.Duration(float64(time.Second) / rate) }

func (l *lane) url(it *item) string {
	if l.dest.Kind() != Endpoint {
		return it.Event.CallbackURL
	}
	return l.dest.config.URL
}

// setReady says whether a lane can send its head.
func (e *Engine) setReady(l *lane, ready bool) {
	d := l.dest
	if ready {
		d.ready.put(&l.readyEntry, l, 0, l.queue[0].arrival)
		e.limits.noteWork(d)
	} else {
		d.ready.remove(&l.readyEntry)
	}
	e.schedule(d)
}

// schedule puts a destination and its tenant in their places in line, or takes
// them out. A place is what it would have in flight with its next request.
func (e *Engine) schedule(d *destination) {
	t := d.tenant
	if len(d.ready) > 0 && d.freeSlots() > 0 && !d.throttledEntry.queued() {
		place := d.flight
		if !d.goesFirst {
			place += e.nextCost(d)
		}
		t.ready.put(&d.readyEntry, d, place, e.nextTurn())
	} else {
		d.goesFirst = false
		t.ready.remove(&d.readyEntry)
	}
	e.scheduleTenant(t)
}

func (e *Engine) scheduleTenant(t *tenant) {
	if len(t.ready) > 0 && e.mayBegin(t) {
		next := t.ready[0]
		e.ready.put(&t.readyEntry, t, e.weightedHolding(next.value, 0)+next.key-next.value.flight, e.nextTurn())
	} else {
		e.ready.remove(&t.readyEntry)
	}
}

// nextCost is for a destination with a ready lane. That lane may be in the
// middle of a change that has emptied it.
func (e *Engine) nextCost(d *destination) int64 {
	if queue := d.ready.first().queue; len(queue) > 0 {
		return e.flightCost(d, queue[0])
	}
	return e.requestCost
}
