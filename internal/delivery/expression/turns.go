package expression

import (
	"runtime"

	"github.com/fanlane/fanlane/internal/platform/turns"
)

// tier gives costly work half of the processors. Tenants take turns at them, as do a
// tenant's expressions, so the memory in use is that of a few evaluations however many wait.
type tier struct {
	*turns.Line
	steps int // what one turn may take
}

// Turns go by count, so short work has a line of its own. It would otherwise wait
// for one of the longest evaluations with each event.
var shortTurns, longTurns = newTier(MaxSteps / 20), newTier(MaxSteps)

func newTier(steps int) tier { return tier{turns.NewLine(max(runtime.GOMAXPROCS(0)/2, 1)), steps} }
