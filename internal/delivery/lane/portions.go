package lane

import (
	"slices"
	"time"
)

// Portion is a dispatcher's part of one destination's limits.
type Portion struct {
	// Slots is its part of max_in_flight, and RateUnits of the units that rate_limit is divided in.
	Slots     int `json:"slots,omitempty"`
	RateUnits int `json:"rate_units,omitempty"`
	// Demand is how many requests it could have in flight. Short says that this
	// is more than its share allows, which asks the others for their portions.
	Demand int  `json:"demand,omitempty"`
	Short  bool `json:"short,omitempty"`
	// Since is its place in line for a limit that is too small to divide.
	Since time.Time `json:"since,omitzero"`
	// SentAt is its last request under a rate limit that it has given up, so that
	// the next dispatcher keeps the pace.
	SentAt time.Time `json:"sent_at,omitzero"`
}

// portions is what dispatchers have announced for one destination. Without a
// Portion, a dispatcher goes by its share.
type portions struct {
	key  Destination
	dest *destination // nil unless it is in memory
	// confirmed was written before the others were read, and pending is being written.
	confirmed, pending *Portion
	others             []otherPortion
}

type otherPortion struct {
	dispatcher string
	*Portion
}

// noPortions is shared by the destinations for which nothing is announced, and never changes.
var noPortions = new(portions)

func (p *portions) of(dispatcher string) *Portion {
	if i := slices.IndexFunc(p.others, func(o otherPortion) bool { return o.dispatcher == dispatcher }); i >= 0 {
		return p.others[i].Portion
	}
	return nil
}

func (p *portions) set(dispatcher string, portion *Portion) {
	p.others = slices.DeleteFunc(p.others, func(o otherPortion) bool { return o.dispatcher == dispatcher })
	if portion != nil {
		p.others = append(p.others, otherPortion{dispatcher, portion})
	}
}

// asked reports whether another dispatcher is short.
func (p *portions) asked() bool {
	return slices.ContainsFunc(p.others, func(o otherPortion) bool { return o.Short })
}

// portionsFor finds a destination's portions, or starts them.
func (e *Engine) portionsFor(key Destination) *portions {
	p := e.limits.portions.get(key)
	if p == nil {
		p = &portions{key: key, dest: e.destinations.get(key)}
		e.limits.portions.add(key, p)
		if p.dest != nil {
			p.dest.portions = p
		}
	}
	return p
}

// applyPortions follows a change to them, and forgets them if none is left.
func (e *Engine) applyPortions(p *portions) {
	unused := p.confirmed == nil && p.pending == nil && len(p.others) == 0
	if unused {
		e.limits.portions.remove(p.key)
	}
	if p.dest != nil {
		if unused {
			p.dest.portions = noPortions
		}
		e.allow(p.dest)
	}
}

// attach links a destination that has come into memory with its portions.
func (l *limits) attach(d *destination) {
	d.portions = noPortions
	if p := l.portions.get(d.Destination); p != nil {
		d.portions, p.dest = p, d
	}
}

func (l *limits) detach(d *destination) {
	if d.portions != noPortions {
		d.portions.dest, d.portions = nil, noPortions
	}
}
