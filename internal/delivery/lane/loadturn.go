package lane

import (
	"cmp"
	"slices"
)

// loadTurn orders those that wait for a load: tenants, or one tenant's destinations.
// It counts the bytes that each has loaded, and the least goes first.
type loadTurn int64

// loadRound follows one load behind the turns that are being served. Whoever has
// been away starts there, and so gets ahead of the others for one load at most.
type loadRound loadTurn

func (r loadRound) join(turn *loadTurn) { *turn = max(*turn, loadTurn(r)) }

func (r *loadRound) charge(turn *loadTurn, bytes, loadSize int64) {
	*r, *turn = max(*r, loadRound(*turn)-loadRound(loadSize)), *turn+loadTurn(bytes)
}

// orderForLoad alternates between two orders of a tenant's destinations. By bytes alone, one large row would wait for
// thousands of small ones. By waiting alone, small rows would get one load for each large row of every sibling.
func (t *tenant) orderForLoad(due []*destination) {
	place := func(d *destination) int64 { return int64(d.loadTurn) + d.rowCost }
	if t.loadsByWaiting = !t.loadsByWaiting; t.loadsByWaiting {
		place = func(d *destination) int64 { return int64(d.lastLoad) }
	}
	slices.SortFunc(due, func(a, b *destination) int { return cmp.Compare(place(a), place(b)) })
}
