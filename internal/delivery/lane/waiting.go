package lane

import (
	"time"
)

// WaitReason is why a destination's deliveries wait although they are due.
type WaitReason string

// The reasons.
const (
	// ForRateLimit and ForMaxInFlight are the endpoint's own limits.
	ForRateLimit   WaitReason = "rate_limit"
	ForMaxInFlight WaitReason = "max_in_flight"
	// ForShare means that the dispatcher is full, and the tenant or the endpoint has its share of it.
	ForShare WaitReason = "share"
	// ForOwnFault means that Fanlane cannot make the attempt, or cannot read the backlog.
	ForOwnFault WaitReason = "own_fault"
)

// WaitReasons lists them.
var WaitReasons = []WaitReason{ForRateLimit, ForMaxInFlight, ForShare, ForOwnFault}

// Waiting returns the destinations that have deliveries due and cannot send them now.
func (e *Engine) Waiting(now time.Time) map[Destination]WaitReason {
	waiting := map[Destination]WaitReason{}
	for _, d := range e.destinations.values {
		if !d.sending() || len(d.ready) == 0 && !d.needsLoad(now) && d.load == nil {
			continue
		}
		switch {
		case d.ownFault || d.readAlone && d.waiting == 0:
			waiting[d.Destination] = ForOwnFault
		case d.config.RateLimit > 0 && (d.rate == 0 || d.notBefore.After(now)):
			waiting[d.Destination] = ForRateLimit
		case d.inFlight >= d.slots:
			waiting[d.Destination] = ForMaxInFlight
		case d.freeSlots() <= 0 || d.readyEntry.queued() || !e.fits(d, e.requestCost+d.rowCost) || d.awaitsTurn && len(d.ready) == 0:
			waiting[d.Destination] = ForShare
		}
	}
	return waiting
}
