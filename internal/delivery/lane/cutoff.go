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

// turnover counts the requests of a tenant or a destination since the last Tick.
type turnover struct{ answered, peak int }

// claim is how many more requests a cut-off finds room for: as many as were in flight at
// once, if that many were answered, and one at least. So one that hangs gains little.
func (t turnover) claim() int64 { return int64(max(min(t.answered, t.peak), 1)) }

// makeRoom cuts off requests until so many more of d's would fit, and returns how many do. victim
// says who pays for d's gain of some bytes, and is nil once that would be unfair.
func (e *Engine) makeRoom(h *holdings, d *destination, requests int64, victim func(gain int64) *tenantHolding) int64 {
	cost := e.nextCost(d)
	for n := range requests {
		for cost > e.roomWithin(h.free, d, n*cost) {
			from := victim((n + 1) * cost)
			if from == nil {
				return n
			}
			h.cutFrom(from)
		}
		h.free -= cost
	}
	return requests
}

// cutForTenant reports whether it met a tenant's claim at the cost of larger tenants.
func (e *Engine) cutForTenant(h *holdings, t *tenant) bool {
	largerTenant := func(gain int64) *tenantHolding {
		if len(h.tenants) == 0 || t.flight+gain > fairAgainst(h.tenants.first().flight) {
			return nil
		}
		return h.tenants.first()
	}
	return e.makeRoom(h, t.ready.first(), t.turnover.claim(), largerTenant) == t.turnover.claim()
}

// cutForSiblings meets each destination's claim at the cost of larger siblings. A tenant that is
// behind another in line also gives up half of the difference, since that one takes room first.
func (e *Engine) cutForSiblings(now time.Time, h *holdings, t *tenant, behind int64) {
	own := h.of[t]
	mayCut := func(slot queueSlot[*destination]) bool { return own.yieldsTo(now, slot.value, e.nextCost(slot.value)) }
	if own == nil || !slices.ContainsFunc(t.ready, mayCut) {
		return
	}
	for _, slot := range slices.SortedFunc(slices.Values(t.ready), queueSlot[*destination].compare) {
		if !mayCut(slot) {
			continue
		}
		for behind > 0 && t.flight-own.flight <= behind/2 && mayCut(slot) {
			h.cutFrom(own)
		}
		d := slot.value
		largerSibling := func(gain int64) *tenantHolding {
			if !own.yieldsTo(now, d, gain) {
				return nil
			}
			return own
		}
		if e.makeRoom(h, d, min(d.turnover.claim(), int64(len(d.ready)), int64(d.freeSlots())), largerSibling) == 0 {
			return
		}
		d.goesFirst = d.mayAnswerAtOnce()
		e.schedule(d)
	}
}

// yieldsTo reports whether a tenant's largest destination has to give way, so that d gains some
// bytes. While the largest is answering, it gives room back by itself.
func (t *tenantHolding) yieldsTo(now time.Time, d *destination, gain int64) bool {
	if len(t.destinations) == 0 {
		return false
	}
	largest := t.destinations.first()
	return now.Sub(largest.attempts[0].dest.progressAt) >= cutOffAfter && (d.flight+gain <= fairAgainst(largest.flight) || d.mayAnswerAtOnce())
}

// mayAnswerAtOnce reports whether a destination with nothing in flight would perhaps give its room back
// quickly. It may cut off a sibling that holds as little. One that hangs gets that chance only once.
func (d *destination) mayAnswerAtOnce() bool { return d.inFlight == 0 && !d.wasSlow }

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
	a.dest.wasSlow = true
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
