package lane

import (
	"slices"
	"time"
)

// cutOffAfter is how long a request goes unanswered before it can be cut off.
const cutOffAfter = 500 * time.Millisecond

// fairAgainst is how much one may come to hold by cutting off the requests of a
// holder of other. It is less, so that two never take turns at that.
func fairAgainst(other int64) int64 { return other * 2 / 3 }

// cutOff ends requests of those that hold most, when the pool is full and another
// holds much less. Those that came first could otherwise keep the pool until their
// timeouts. The attempts do not count, and are made again.
func (e *Engine) cutOff(now time.Time) {
	if len(e.ready) == 0 {
		return
	}
	h, line := e.holdings(now), slices.SortedFunc(slices.Values(e.ready), queueSlot[*tenant].compare)
	unserved := line
	for len(unserved) > 0 && e.cutForTenant(h, unserved[0].value) {
		unserved = unserved[1:]
	}
	for _, slot := range unserved {
		e.cutForSiblings(now, h, slot.value, slot.key-line[0].key)
	}
}

// cutForTenant reports whether it found room for as many more requests as the tenant has had in flight at
// once since the last Tick, if that many were answered, and for one at least. So one whose own requests hang gains little.
func (e *Engine) cutForTenant(h *holdings, t *tenant) bool {
	d, requests := t.ready.first(), max(min(t.answered, t.peakAttempts), 1)
	cost := e.nextCost(d)
	for n := int64(1); n <= int64(requests); n++ {
		for h.free < cost+e.weightedHolding(d, n*cost)/headroom {
			if len(h.tenants) == 0 || t.flight+n*cost > fairAgainst(h.tenants.first().flight) {
				return false
			}
			h.cutFrom(h.tenants.first())
		}
		h.free -= cost
	}
	return true
}

// cutForSiblings finds room for one request of each destination within its tenant's own
// holding. While the largest sibling is answering, it gives room back by itself. A tenant
// that is behind another in line also gives up half of the difference, since that one takes room first.
func (e *Engine) cutForSiblings(now time.Time, h *holdings, t *tenant, behind int64) {
	own := h.of[t]
	mayCutFor := func(slot queueSlot[*destination]) bool {
		if len(own.destinations) == 0 {
			return false
		}
		largest := own.destinations.first()
		return now.Sub(largest.attempts[0].dest.progressAt) >= cutOffAfter &&
			(slot.key <= fairAgainst(largest.flight) || slot.value.mayAnswerAtOnce())
	}
	if own == nil || !slices.ContainsFunc(t.ready, mayCutFor) {
		return
	}
	for _, slot := range slices.SortedFunc(slices.Values(t.ready), queueSlot[*destination].compare) {
		if !mayCutFor(slot) {
			continue
		}
		d, cost := slot.value, e.nextCost(slot.value)
		for h.free < cost+e.weightedHolding(d, cost)/headroom || behind > 0 && t.flight-own.flight <= behind/2 {
			if !mayCutFor(slot) {
				return
			}
			h.cutFrom(own)
		}
		h.free, d.goesFirst = h.free-cost, d.mayAnswerAtOnce()
		e.schedule(d)
	}
}

// mayAnswerAtOnce reports whether a destination with nothing in flight would perhaps give its room back
// quickly. It may cut off a sibling that holds as little. One that hangs gets that chance only once.
func (d *destination) mayAnswerAtOnce() bool {
	return d.inFlight == 0 && !d.wasCutOff && d.latency < cutOffAfter
}

// holdings has the tenants and destinations with requests that can be cut off, the largest first.
type holdings struct {
	tenants priorityQueue[*tenantHolding]
	of      map[*tenant]*tenantHolding
	free    int64 // includes the requests that were cut off and have yet to come back
}

type holding struct {
	entry  queueEntry
	flight int64
}

type tenantHolding struct {
	holding
	destinations priorityQueue[*destinationHolding]
}

type destinationHolding struct {
	holding
	attempts []*Attempt // oldest first
}

func (e *Engine) holdings(now time.Time) *holdings {
	h := &holdings{of: map[*tenant]*tenantHolding{}, free: e.flightFree() + e.flight}
	for _, t := range e.tenants.values {
		own, old := new(tenantHolding), []*Attempt(nil)
		for _, a := range t.attempts.values {
			if own.flight += a.cost; now.Sub(a.started) >= cutOffAfter {
				old = append(old, a)
			}
		}
		if h.free -= own.flight; len(old) > 0 {
			own.destinations, h.of[t] = byDestination(old), own
			h.tenants.put(&own.entry, own, -own.flight, e.nextTurn())
		}
	}
	return h
}

// byDestination puts the one with the newest request first among equals.
func byDestination(attempts []*Attempt) (destinations priorityQueue[*destinationHolding]) {
	slices.SortStableFunc(attempts, func(a, b *Attempt) int { return a.started.Compare(b.started) })
	of := map[*destination]*destinationHolding{}
	for _, a := range attempts {
		if of[a.dest] == nil {
			of[a.dest] = new(destinationHolding)
		}
		of[a.dest].flight, of[a.dest].attempts = of[a.dest].flight+a.cost, append(of[a.dest].attempts, a)
	}
	for turn := range attempts {
		d := of[attempts[len(attempts)-1-turn].dest]
		destinations.put(&d.entry, d, -d.flight, uint64(turn))
	}
	return destinations
}

// cutFrom ends the newest request of a tenant's largest destination, which has least to lose.
func (h *holdings) cutFrom(t *tenantHolding) {
	d := t.destinations.first()
	a := d.attempts[len(d.attempts)-1]
	a.cut()
	a.dest.wasCutOff = true
	h.free, t.flight, d.flight = h.free+a.cost, t.flight-a.cost, d.flight-a.cost
	if d.attempts = d.attempts[:len(d.attempts)-1]; len(d.attempts) > 0 {
		t.destinations.put(&d.entry, d, -d.flight, 0)
	} else {
		t.destinations.remove(&d.entry)
	}
	if len(t.destinations) > 0 {
		h.tenants.put(&t.entry, t, -t.flight, 0)
	} else {
		h.tenants.remove(&t.entry)
	}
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
