package lane

import (
	"cmp"
	"slices"
	"time"
)

// usualRivals is how many fit on the stack.
const usualRivals = 8

// rival is a dispatcher that has work for a destination.
type rival struct {
	dispatcher string
	demand     int
	since      time.Time
}

// divide returns one rival's part of total. Each gets what it wants or an equal
// part, and what is left over is spread evenly. If there is less than one each,
// those that have waited longest get one. Every dispatcher works out the same parts.
func divide(total int, me rival, others []rival, wants func(demand int) int) int {
	all := append(append(make([]rival, 0, usualRivals), others...), me)
	slices.SortFunc(all, func(a, b rival) int { return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.dispatcher, b.dispatcher)) })
	if total < len(all) {
		if slices.Index(all, me) < total {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b rival) int { return cmp.Compare(a.demand, b.demand) })
	mine := 0
	for i, r := range all {
		part := min(wants(r.demand), total/(len(all)-i))
		if total -= part; r == me {
			mine = part
		}
	}
	return mine + total/len(all)
}
