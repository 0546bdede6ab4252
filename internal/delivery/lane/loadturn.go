package lane

import (
	"cmp"
	"slices"
)

// loadTurn orders those that wait for a load: tenants, or one tenant's destinations.
type loadTurn struct {
	bytes int64  // that it has loaded
	last  uint64 // the engine's turn at its latest load
}

// compare puts the fewest bytes first, and among equals the longest wait.
func (t loadTurn) compare(other loadTurn) int {
	return cmp.Or(cmp.Compare(t.bytes, other.bytes), cmp.Compare(t.last, other.last))
}

// loadRound follows one load behind the bytes of those that are being served. Whoever has
// been away starts there, and so gets ahead of the others for one load at most.
type loadRound int64

func (r loadRound) join(t *loadTurn) { t.bytes = max(t.bytes, int64(r)) }

func (e *Engine) chargeLoad(d *destination, bytes int64) {
	charge := func(r *loadRound, t *loadTurn) {
		*r, *t = max(*r, loadRound(t.bytes-e.loadSize.bytes)), loadTurn{t.bytes + bytes, e.nextTurn()}
	}
	charge(&e.loadRound, &d.tenant.loadTurn)
	charge(&d.tenant.loadRound, &d.loadTurn)
}

// orderForLoad alternates between two orders of a tenant's destinations. By bytes alone, one large row would wait for
// thousands of small ones. By waiting alone, small rows would get one load for each large row of every sibling.
func (t *tenant) orderForLoad(due []*destination) {
	t.loadsByWaiting = !t.loadsByWaiting
	place := func(d *destination) loadTurn {
		if t.loadsByWaiting {
			return loadTurn{last: d.loadTurn.last}
		}
		return loadTurn{d.loadTurn.bytes + d.rowCost, d.loadTurn.last}
	}
	slices.SortFunc(due, func(a, b *destination) int { return place(a).compare(place(b)) })
}
