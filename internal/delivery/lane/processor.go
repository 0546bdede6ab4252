package lane

import "time"

// A request that is answered promptly keeps the processor busy, and one that
// hangs does not. So the processor is shared by limiting each tenant's recent
// requests: those in flight that began in this tick or the one before.
//
// The limit is the same for all tenants. It falls while goroutines queue for the
// processor, which slows only the tenants that have most, and rises otherwise. A
// tenant whose receivers answer at once does far more with that limit than one
// whose receivers take a while. So any may begin half as many as the busiest did.
// A tenant that has the dispatcher to itself is not held back for anybody.
const (
	// leastRecent lets one endpoint have its default max_in_flight.
	leastRecent = 32
	// usualRecent is where the limit rests while no tenant needs more.
	usualRecent = 1024
	// sharedTicks is how long the processor counts as shared after two tenants have used it.
	sharedTicks = 100
)

// ProcessorLoad is how goroutines have fared since the last Tick.
type ProcessorLoad int

// The loads, in rising order.
const (
	// Unloaded means that they hardly had to wait for the processor.
	Unloaded ProcessorLoad = iota
	// Contended means that they had to, perhaps for other processes.
	Contended
	// Saturated means that they also still queue for it.
	Saturated
)

// mostYielded leaves a destination that gives way to intake an eighth of its slots.
const mostYielded = 7.0 / 8

func (t *tenant) recent() int { return t.recentByTick[0] + t.recentByTick[1] }

// mayBegin reports whether the processor has room for another of a tenant's requests.
func (e *Engine) mayBegin(t *tenant) bool {
	return !e.processorShared() || t.recent() < e.recentLimit || t.starts < e.freeStarts
}

func (e *Engine) processorShared() bool { return e.ticks < e.sharedUntil }

// countStart notes that a tenant has begun a request.
func (e *Engine) countStart(t *tenant) {
	t.starts, t.peakRecent = t.starts+1, max(t.peakRecent, t.recent())
	if e.lastStarter != t.name && e.lastStarter != "" {
		e.sharedUntil = e.ticks + sharedTicks
	}
	e.lastStarter = t.name
}

// countRecent adds an attempt to its tenant's recent requests, or takes it off if it still is one.
func (e *Engine) countRecent(a *Attempt, sign int) {
	if e.ticks-a.tick < 2 {
		a.dest.tenant.recentByTick[a.tick%2] += sign
	}
}

// shareProcessor begins a tick.
func (e *Engine) shareProcessor(now time.Time, load ProcessorLoad) {
	most := 0
	e.ticks, e.freeStarts = e.ticks+1, 0
	for _, t := range e.tenants.values {
		most, t.recentByTick[e.ticks%2] = max(most, t.peakRecent), 0
		e.freeStarts, t.starts, t.peakRecent = max(e.freeStarts, t.starts/2), 0, t.recent()
	}
	shared := e.processorShared()
	if shared && load >= Contended && e.intakeWaited {
		e.intakeSlowedAt = now
	}
	if e.intakeWaited = false; shared && load == Saturated {
		e.recentLimit = max(min(e.recentLimit, most)*2/3, leastRecent)
	} else {
		e.recentLimit = min(e.recentLimit*5/4, max(2*most, usualRecent))
	}
	for _, t := range e.tenants.values {
		e.scheduleTenant(t)
	}
}

// yieldToIntake makes a destination that cannot keep up cost intake no more than a paused one.
// While everybody's events wait for the processor, it gives up as large a part of its slots
// as the part of its deliveries that is parking anyway. One that keeps up gives up none.
func (e *Engine) yieldToIntake(now time.Time, d *destination) {
	yielded := 0.0
	if d.parkingPace > 0 && now.Sub(e.intakeSlowedAt) < e.loadAhead() {
		yielded = min(d.parkingPace/(d.parkingPace+d.pace), mostYielded)
	}
	if yielded != d.slotsYielded {
		d.slotsYielded = yielded
		e.schedule(d)
	}
}
