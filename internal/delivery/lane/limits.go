package lane

import (
	"cmp"
	"math/bits"
	"slices"
	"time"
)

// An endpoint's max_in_flight and rate_limit hold across all dispatchers.
//
// Each dispatcher announces what it may use, and then reads the announcements
// of the others. It uses no more than it announced, and no more than theirs
// leave over. Of two that announce at once, at least one sees the other, so the
// sum never passes the limit and no lock is needed.
//
// By default a dispatcher has the same part of each limit as it has of the
// partitions, which costs no round trip. Only where one of them is short do they
// announce a Portion, and divide the limit by their demand.

const (
	// rateUnit is the least rate worth dividing, in requests a second. Below it,
	// dispatchers that each kept their own pace would send in bursts.
	rateUnit = 5
	// limitTurn is how long a dispatcher keeps a limit that is too small to divide.
	limitTurn = time.Second
)

// rateUnits is how many parts the rate limit is divided in. Without one it is 0.
func (c *DestinationConfig) rateUnits() int {
	if c.RateLimit == 0 {
		return 0
	}
	return max(1, min(int(c.RateLimit/rateUnit), c.MaxInFlight))
}

func (c *DestinationConfig) portionOf(share float64) Portion {
	part := func(total int) int { return int(float64(total)*share + 1e-6) }
	return Portion{Slots: part(c.MaxInFlight), RateUnits: part(c.rateUnits())}
}

// orShare is the portion, or without one, what the share gives.
func (c *DestinationConfig) orShare(p *Portion, share float64) Portion {
	if p != nil {
		return *p
	}
	return c.portionOf(share)
}

type limits struct {
	partitionsInUse int
	// confirmedShare was written before the others were read, and pendingShare is being written.
	confirmedShare, pendingShare float64
	others                       []otherShare
	portions                     deterministicMap[Destination, *portions]
	unconfirmed                  []*portions // are being written

	pendingAt, validUntil time.Time
	wantsAnnouncement     bool
}

type otherShare struct {
	dispatcher string
	share      float64
}

// noteWork asks for an announcement if a destination cannot send until there is one.
func (l *limits) noteWork(d *destination) {
	if pending := d.portions.pending; d.slots == 0 && (pending == nil || pending.Demand == 0) {
		l.wantsAnnouncement = true
	}
}

// reserved is the part of the limits for the partitions that nobody announces. They
// may have a dispatcher of an earlier release, which uses their share.
func (l *limits) reserved(config *DestinationConfig, ownShare float64) Portion {
	unannounced := 1 - ownShare
	for _, other := range l.others {
		unannounced -= other.share
	}
	return config.portionOf(max(unannounced, 0))
}

// SetPartitionsInUse says over how many partitions resources are spread.
func (e *Engine) SetPartitionsInUse(count int) { e.limits.partitionsInUse = count }

// portionFor reports false if the dispatcher's share does for the destination.
func (e *Engine) portionFor(now time.Time, d *destination, share float64, mayAsk bool) (p Portion, needed bool) {
	config, byShare := d.config, d.config.portionOf(share)
	p.Demand = d.demand(now)
	p.Short = p.Demand > byShare.Slots && (mayAsk || byShare.Slots == 0) || config.unitsFor(p.Demand) > byShare.RateUnits
	if !d.portions.asked() && !p.Short && !d.exceeds(now, byShare) {
		return p, false
	}

	if p.Demand > 0 {
		if p.Since = now; d.portions.pending != nil {
			p.Since = cmp.Or(d.portions.pending.Since, now)
		}
		rivals := make([]rival, 0, usualRivals)
		for _, theirs := range d.portions.others {
			if theirs.Demand > 0 {
				rivals = append(rivals, rival{theirs.dispatcher, theirs.Demand, theirs.Since})
			}
		}
		// If they divided what is reserved too, each would find nothing left by the others.
		reserved := e.limits.reserved(config, share)
		slots, units := config.MaxInFlight-reserved.Slots, config.rateUnits()-reserved.RateUnits
		inTurns := len(rivals) >= slots || config.RateLimit > 0 && len(rivals) >= units
		if inTurns && !d.turnBegan.IsZero() && now.Sub(d.turnBegan) >= limitTurn {
			p.Since = now
		}
		me := rival{e.cfg.ID, p.Demand, p.Since}
		p.Slots = divide(slots, me, rivals, func(demand int) int { return demand })
		p.RateUnits = divide(units, me, rivals, config.unitsFor)
	}
	p.Slots = max(p.Slots, d.inFlight)
	if d.setsPace(now) && p.RateUnits == 0 {
		p.SentAt = d.sentAt
	}
	return p, true
}

// setsPace reports whether its last request still delays the next.
func (d *destination) setsPace(now time.Time) bool {
	return d.config.RateLimit > 0 && d.sentAt.Add(interval(d.config.RateLimit)).After(now)
}

// exceeds reports whether it is using more than a portion allows.
func (d *destination) exceeds(now time.Time, p Portion) bool {
	return d.inFlight > p.Slots || p.RateUnits == 0 && d.setsPace(now)
}

// demand is rounded up to a power of two, so that announcements seldom change.
func (d *destination) demand(now time.Time) int {
	switch n := d.inFlight + d.waiting; {
	case !d.sending():
		return 0
	case d.needsLoad(now) || d.load != nil || slices.ContainsFunc(d.lanes.values, func(l *lane) bool { return l.parked }):
		return d.config.MaxInFlight
	case n > 0:
		return min(1<<bits.Len(uint(n-1)), d.config.MaxInFlight)
	}
	return 0
}

// unitsFor is the demand for rate units that goes with a demand for slots.
func (c *DestinationConfig) unitsFor(demand int) int {
	if demand == 0 {
		return 0
	}
	return (demand*c.rateUnits() + c.MaxInFlight - 1) / c.MaxInFlight
}

func (e *Engine) allowAll() {
	for _, d := range e.destinations.values {
		e.allow(d)
	}
}

// allow works out what a destination may use now.
func (e *Engine) allow(d *destination) {
	l, config := &e.limits, d.config
	confirmed, pending := config.orShare(d.portions.confirmed, l.confirmedShare), config.orShare(d.portions.pending, l.pendingShare)
	slots, units := config.MaxInFlight, config.rateUnits()
	for _, other := range l.others {
		theirs := config.orShare(d.portions.of(other.dispatcher), other.share)
		slots, units = slots-theirs.Slots, units-theirs.RateUnits
		if config.RateLimit > 0 && !theirs.SentAt.IsZero() {
			d.notBefore = maxTime(d.notBefore, theirs.SentAt.Add(interval(config.RateLimit)))
		}
	}
	rest := l.reserved(config, l.confirmedShare)
	d.slots, d.rate = max(0, min(confirmed.Slots, pending.Slots, slots-rest.Slots)), 0
	if config.RateLimit > 0 {
		units = max(0, min(confirmed.RateUnits, pending.RateUnits, units-rest.RateUnits))
		if d.rate = config.RateLimit * float64(units) / float64(config.rateUnits()); units == 0 {
			d.slots = 0
		}
	}
	e.schedule(d)
}
