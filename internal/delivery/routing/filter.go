package routing

import (
	"time"

	"github.com/fanlane/fanlane/internal/delivery/expression"
	"github.com/fanlane/fanlane/internal/event"
)

// Routing holds the lock that checkpoints need, so filters get few steps here:
// enough to parse the event, and for each filter less than a delivery costs.
const (
	stepsPerEvent  = 2000
	stepsPerFilter = 50
	bytesPerStep   = 4
)

// Compiling may take a tenth of the time, of which compileBurst can be saved up.
const (
	compileShare = 10
	compileBurst = 100 * time.Millisecond
)

// QuickFilter applies filters where nothing may wait: in routing, a replay and a backfill.
// What it cannot decide cheaply is left to the attempt, where tenants have fair shares.
// The zero value is ready for one goroutine.
type QuickFilter struct {
	// Spent is the steps that it has taken.
	Spent int

	event *event.Event
	input *expression.Input
	// compiledUntil is when the time taken for compiling will have been earned.
	compiledUntil time.Time
}

// Passes reports whether an event may match a filter, which can be nil, and
// whether that remains to be decided. Calls in a row for one event parse it once.
func (q *QuickFilter) Passes(filter *expression.Program, ev *event.Event) (passes, undecided bool) {
	if filter == nil {
		return true, false
	}
	if !filter.Compiled() && !q.compile(filter) {
		return true, true
	}
	if q.event != ev {
		q.event, q.input = ev, expression.NewInput(ev, stepsPerEvent+len(ev.Body)/bytesPerStep)
	}
	// Half of what is left is kept from each filter, for those that come after it.
	kept := q.input.Steps / 2
	q.input.Steps += stepsPerFilter - kept
	allowed := q.input.Steps
	matches, decided := filter.TryFilter(q.input)
	q.Spent += allowed - q.input.Steps
	q.input.Steps += kept
	return matches || !decided, !decided
}

func (q *QuickFilter) compile(filter *expression.Program) bool {
	began := time.Now()
	if q.compiledUntil.Before(began) {
		q.compiledUntil = began
	}
	if q.compiledUntil.Sub(began) > compileShare*compileBurst {
		return false
	}
	filter.Compile()
	q.compiledUntil = q.compiledUntil.Add(compileShare * time.Since(began))
	return true
}
