package lane

const (
	// requestOverhead is what a connection and its goroutines take in memory.
	requestOverhead = 40 << 10
	// A tenant leaves free 1/headroom of what it holds, so that a newcomer
	// usually finds room without cutting anything off.
	headroom = 8
	// wideDestination is the holding, in small requests, at which a destination
	// leaves free as much again, for its siblings.
	wideDestination = 32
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

// weightedHolding is what a tenant holds, once d has gained so many bytes. It weighs up to
// twice as much for a destination that has much in flight.
func (e *Engine) weightedHolding(d *destination, gained int64) int64 {
	held := d.tenant.flight
	return gained + held + held*min((d.flight+gained)/e.requestCost, wideDestination)/wideDestination
}

// flightRoom is the most that d's next request may cost.
func (e *Engine) flightRoom(d *destination) int64 { return e.roomWithin(e.flightFree(), d, 0) }

// roomWithin is the flightRoom if so many bytes were free, and d had gained so many.
func (e *Engine) roomWithin(free int64, d *destination, gained int64) int64 {
	return (free*headroom - e.weightedHolding(d, gained)) / (headroom + 1)
}

// fits lets a request start in an empty engine whatever its size.
func (e *Engine) fits(d *destination, cost int64) bool {
	return cost <= e.flightRoom(d) || e.flight == 0 && e.unwritten == 0
}
