package lane

import (
	"slices"
	"time"
)

const (
	// AnnouncementLife is how long others respect an announcement that is not
	// renewed. Its maker has stopped starting requests by then.
	AnnouncementLife = lease + time.Second
	// MostChanges is the most that an announcement has. With little memory it has fewer.
	MostChanges = 1024
	// mostAsks is for how many of a tenant's destinations a dispatcher asks for more
	// slots than its share. That many could fill its flight pool as they are.
	mostAsks = 256
)

// Announcement says what one dispatcher may use of each destination's limits.
type Announcement struct {
	Dispatcher string
	// Share is its part of every limit for which it has no Portion.
	Share float64
	// Changes are those since its last announcement, or with Anew, since it had no portions.
	Changes []PortionChange
	Anew    bool
}

// PortionChange replaces a portion, or with nil, withdraws it.
type PortionChange struct {
	Destination Destination
	Portion     *Portion
}

// WantsAnnouncement reports whether deliveries wait for the next Announce.
func (e *Engine) WantsAnnouncement() bool { return e.limits.wantsAnnouncement }

// Announce says what this dispatcher will use. The caller writes that, reads
// what the others have written, and calls Heard before it announces again.
//
// Changes that do not fit wait for the next one. That is safe, because a dispatcher
// keeps to the portion that it has announced.
func (e *Engine) Announce(now time.Time) *Announcement {
	l := &e.limits
	next := &Announcement{Dispatcher: e.cfg.ID}
	for _, number := range e.partitions.keys {
		if int(number) < l.partitionsInUse {
			next.Share += 1 / float64(l.partitionsInUse)
		}
	}
	overShare, byTenant := e.dueChanges(now, next.Share)
	room := int(max(MostChanges*e.queueBudget/maxQueueBudget, 1))
	if len(overShare) > room {
		// The new share would deny what is in use.
		overShare, next.Share = overShare[:room], l.pendingShare
	}
	next.Changes = slices.Concat(overShare, takeInTurns(byTenant, room-len(overShare), e.cfg.Random))

	shareChanged := next.Share != l.pendingShare
	l.pendingShare, l.pendingAt, l.wantsAnnouncement = next.Share, now, len(next.Changes) == room
	for _, change := range next.Changes {
		p := e.portionsFor(change.Destination)
		if p.dest != nil && p.pending != nil && change.Portion != nil && change.Portion.Since.After(p.pending.Since) {
			p.dest.turnBegan = time.Time{} // it has gone to the back of the line
		}
		p.pending, l.unconfirmed = change.Portion, append(l.unconfirmed, p)
		e.applyPortions(p)
	}
	if shareChanged {
		e.allowAll()
	}
	return next
}

// dueChanges has first the destinations that have no portion and use more than the share allows.
func (e *Engine) dueChanges(now time.Time, share float64) (overShare []PortionChange, byTenant [][]PortionChange) {
	var due deterministicMap[string, *[]PortionChange]
	propose := func(key Destination, last *Portion, p Portion, needed bool) {
		if !needed && last == nil || needed && last != nil && *last == p {
			return
		}
		change := PortionChange{Destination: key}
		if needed {
			change.Portion = new(p)
		}
		if due.get(key.Tenant) == nil {
			due.add(key.Tenant, new([]PortionChange))
		}
		*due.get(key.Tenant) = append(*due.get(key.Tenant), change)
	}
	for _, t := range e.tenants.values {
		asks := 0
		for _, d := range t.destinations.values {
			p, needed := e.portionFor(now, d, share, asks < mostAsks)
			if p.Short {
				asks++
			}
			if d.portions.pending == nil && d.exceeds(now, d.config.portionOf(share)) {
				overShare = append(overShare, PortionChange{d.Destination, new(p)})
			} else {
				propose(d.Destination, d.portions.pending, p, needed)
			}
		}
	}
	for _, p := range e.limits.portions.values {
		if p.dest == nil {
			propose(p.key, p.pending, Portion{}, p.asked())
		}
	}
	for _, changes := range due.values {
		byTenant = append(byTenant, *changes)
	}
	return overShare, byTenant
}

// takeInTurns takes up to n items, one from each group at a time. If not all fit, it
// draws them at random, so that none is always last.
func takeInTurns[T any](groups [][]T, n int, random func() float64) []T {
	all := slices.Concat(groups...)
	if len(all) <= n {
		return all
	}
	draw := func(count int) int { return int(random() * float64(count)) }
	taken := all[:0]
	for next := draw(len(groups)); len(taken) < n; next %= len(groups) {
		group := groups[next]
		i := draw(len(group))
		taken, group[i] = append(taken, group[i]), group[0]
		if groups[next] = group[1:]; len(group) > 1 {
			next++
		} else {
			groups = slices.Delete(groups, next, next+1)
		}
	}
	return taken
}

// Heard takes an announcement from each of the other dispatchers. One that is not among them is gone.
func (e *Engine) Heard(others []*Announcement) {
	l := &e.limits
	changed := l.unconfirmed
	for _, p := range changed {
		p.confirmed = p.pending
	}
	for _, known := range l.others {
		if slices.ContainsFunc(others, func(a *Announcement) bool { return a.Dispatcher == known.dispatcher && !a.Anew }) {
			continue
		}
		for _, p := range l.portions.values {
			if p.of(known.dispatcher) != nil {
				p.set(known.dispatcher, nil)
				changed = append(changed, p)
			}
		}
	}
	var shares []otherShare
	for _, a := range others {
		shares = append(shares, otherShare{a.Dispatcher, a.Share})
		for _, change := range a.Changes {
			p := e.portionsFor(change.Destination)
			p.set(a.Dispatcher, change.Portion)
			changed = append(changed, p)
		}
	}

	sharesChanged := l.confirmedShare != l.pendingShare || !slices.Equal(shares, l.others)
	l.confirmedShare, l.others, l.unconfirmed, l.validUntil = l.pendingShare, shares, nil, l.pendingAt.Add(lease)
	for _, p := range changed {
		e.applyPortions(p)
	}
	if sharesChanged {
		e.allowAll()
	}
}
