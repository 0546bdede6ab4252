package lane

import (
	"slices"
	"time"
)

const (
	// requestOverhead is what a connection and its goroutines take in memory.
	requestOverhead = 40 << 10
	// A tenant leaves free 1/headroom of what it holds, so that a newcomer
	// usually finds room without cutting anything off.
	headroom = 8
	// wideDestination is the number of requests in flight at which a destination
	// leaves free as much again, for its siblings.
	wideDestination = 32
	// cutOffAfter is how long a request goes unanswered before it can be cut off.
	cutOffAfter = 500 * time.Millisecond
)

// flightCost counts the body for each request, since TLS and HTTP/2 copy it.
func (e *Engine) flightCost(d *destination, it *item) int64 {
	return e.requestCost + int64(it.Size) + d.config.renderingCost(it.Size)
}

// countFlight adds a request to the flight pool, or takes it off.
func (e *Engine) countFlight(a *Attempt, sign int) {
	bytes := int64(sign) * a.cost
	a.dest.inFlight += sign
	a.dest.carried += sign * (1 + len(a.Rest))
	a.dest.flight += bytes
	a.dest.tenant.flight += bytes
	e.flight += bytes
}

// flightFree also answers for failed requests whose bodies have yet to be written.
func (e *Engine) flightFree() int64 {
	return e.flightBudget - e.flight - max(0, e.unwritten+e.deadBytes-2*e.queueBudget)
}

// weightedHolding is what a tenant would hold with one more request to d. It weighs up to
// twice as much for a destination that has many in flight already.
func (e *Engine) weightedHolding(d *destination, cost int64) int64 {
	held := d.tenant.flight
	return cost + held + held*int64(min(d.inFlight, wideDestination))/wideDestination
}

// flightRoom is the most that d's next request may cost.
func (e *Engine) flightRoom(d *destination) int64 {
	return (e.flightFree()*headroom - e.weightedHolding(d, 0)) / (headroom + 1)
}

// fits lets a request start in an empty engine whatever its size.
func (e *Engine) fits(d *destination, cost int64) bool {
	return cost <= e.flightRoom(d) || e.flight == 0 && e.unwritten == 0
}

// fairAgainst is how much a tenant may come to hold by cutting off the requests
// of one that holds other. It is less, so that two never take turns at that.
func fairAgainst(other int64) int64 { return other * 2 / 3 }

// cutOff ends requests of the tenants that hold most, when the pool is full and
// another tenant holds much less. Those that came first could otherwise keep the
// pool until their timeouts. The attempts do not count, and are made again.
//
// A tenant gets room for as many more requests as it has had in flight at once since the last Tick, if
// that many were answered, and for one at least. So one whose own requests hang gains little.
func (e *Engine) cutOff(now time.Time) {
	if len(e.ready) == 0 {
		return
	}
	holders, free := e.holders(now)
	for _, slot := range slices.SortedFunc(slices.Values(e.ready), queueSlot[*tenant].compare) {
		t := slot.value
		d, requests := t.ready.first(), max(min(t.answered, t.peakAttempts), 1)
		cost := e.nextCost(d)
		for n := int64(1); n <= int64(requests); n++ {
			for free < cost+e.weightedHolding(d, n*cost)/headroom {
				if len(holders) == 0 || t.flight+n*cost > fairAgainst(holders.first().flight) {
					return
				}
				free += e.cutNewest(&holders)
			}
			free -= cost
		}
	}
}

// holder is a tenant with requests that can be cut off.
type holder struct {
	entry    queueEntry
	flight   int64
	attempts []*Attempt // oldest first
}

// holders lists them, the largest first. free includes the requests that were
// cut off and have yet to come back.
func (e *Engine) holders(now time.Time) (holders priorityQueue[*holder], free int64) {
	free = e.flightFree() + e.flight
	for _, t := range e.tenants.values {
		h := new(holder)
		for _, a := range t.attempts.values {
			h.flight += a.cost
			if now.Sub(a.started) >= cutOffAfter {
				h.attempts = append(h.attempts, a)
			}
		}
		if free -= h.flight; len(h.attempts) > 0 {
			slices.SortStableFunc(h.attempts, func(a, b *Attempt) int { return a.started.Compare(b.started) })
			holders.put(&h.entry, h, -h.flight, e.nextTurn())
		}
	}
	return holders, free
}

// cutNewest takes the request that has least to lose from the largest holder, and returns its cost.
func (e *Engine) cutNewest(holders *priorityQueue[*holder]) int64 {
	h := holders.first()
	a := h.attempts[len(h.attempts)-1]
	a.cut()
	if h.attempts, h.flight = h.attempts[:len(h.attempts)-1], h.flight-a.cost; len(h.attempts) > 0 {
		holders.put(&h.entry, h, -h.flight, 0)
	} else {
		holders.remove(&h.entry)
	}
	return a.cost
}

func (a *Attempt) cut() {
	a.cancel()
	a.dest.tenant.attempts.remove(&a.entry)
}

// CutOffPartitions ends the requests in flight of some partitions.
func (e *Engine) CutOffPartitions(partitions ...int32) {
	for _, t := range e.tenants.values {
		t.attempts.each(func(a *Attempt) {
			if slices.ContainsFunc(a.lanes, func(l *lane) bool { return slices.Contains(partitions, l.partition.number) }) {
				a.cut()
			}
		})
	}
}
