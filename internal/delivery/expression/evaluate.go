package expression

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/fanlane/fanlane/internal/event"
)

// Work is counted in steps. A step takes some tens of nanoseconds, and allocates some tens of bytes at most.
const (
	// MaxSteps is what one evaluation may take.
	MaxSteps = 1_000_000
	// quickSteps is what it may take without waiting for a turn: about as much as making a request.
	quickSteps = 2000
)

// MaxOutput is how large a transform's result may be, for an envelope of a given size.
// It grows with the event, since that is what a dispatcher sets memory aside by.
func MaxOutput(envelopeBytes int) int { return min(64<<10+4*envelopeBytes, 2<<20) }

// Matches evaluates a filter. Reading an absent field is no match. The error is an *Error, or that of ctx.
func (p *Program) Matches(ctx context.Context, ev *event.Event) (matches bool, err error) {
	err = p.inTurn(ctx, ev, func(in *Input) (failure *Error) {
		matches, failure = p.matches(in)
		return failure
	})
	return matches, err
}

// JSON evaluates a transform. The error is an *Error, or that of ctx.
func (p *Program) JSON(ctx context.Context, ev *event.Event) (body []byte, err error) {
	err = p.inTurn(ctx, ev, func(in *Input) *Error {
		value, failure := p.evaluate(in)
		if failure == nil {
			body, failure = encode(in, value, MaxOutput(len(ev.Body)))
		}
		return failure
	})
	return body, err
}

// TryFilter evaluates a compiled filter with the steps that in has left, and never waits.
// It is not decided if those run out, or if the filter fails.
func (p *Program) TryFilter(in *Input) (matches, decided bool) {
	matches, failure := p.matches(in)
	return matches, failure == nil
}

// inTurn evaluates at once if that is quick. Otherwise it waits for a turn and
// starts again, so that the count of steps does not depend on the first try.
func (p *Program) inTurn(ctx context.Context, ev *event.Event, evaluate func(*Input) *Error) error {
	failure, tiers := errTooCostly, []tier{longTurns}
	if p.Compiled() {
		failure, tiers = evaluate(NewInput(ev, quickSteps)), []tier{shortTurns, longTurns}
	}
	for _, tier := range tiers {
		if failure == nil || !failure.tooCostly {
			break
		}
		done, err := tier.Take(ctx, ev.Tenant, p.source)
		if err != nil {
			return err
		}
		failure = func() *Error {
			defer done()
			p.Compile()
			return evaluate(NewInput(ev, tier.steps))
		}()
	}
	if failure != nil {
		return failure
	}
	return nil
}

func (p *Program) matches(in *Input) (bool, *Error) {
	value, failure := p.evaluate(in)
	if failure != nil {
		if failure.absent {
			return false, nil
		}
		return false, failure
	}
	matches, ok := value.(types.Bool)
	if !ok {
		return false, &Error{Line: 1, Column: 1, Message: "a filter must give true or false, and this gives " + value.Type().TypeName()}
	}
	return bool(matches), nil
}

var errTooCostly = &Error{Line: 1, Column: 1, Message: fmt.Sprintf("the expression takes more than %d steps", MaxSteps), tooCostly: true}

func (p *Program) evaluate(in *Input) (ref.Val, *Error) {
	c := p.compiled.Load()
	if c.err != nil {
		return nil, c.err
	}
	in.operands = in.operands[:0]
	value, _, err := c.program.Eval(in)
	switch {
	case in.Steps < 0:
		in.Steps = 0
		return nil, errTooCostly
	case err == nil:
		return value, nil
	}
	var node int64
	if labelled, ok := errors.AsType[*types.Err](err); ok {
		node = labelled.NodeID()
	}
	message := err.Error()
	if strings.HasPrefix(message, "no such overload") {
		message = "no such overload for values of these types"
	}
	failure := errorAt(c.info, node, "%s", message)
	// The library does not export the type of these errors.
	for _, prefix := range []string{"no such key", "no such attribute", "index out of bounds"} {
		failure.absent = failure.absent || strings.HasPrefix(message, prefix)
	}
	return nil, failure
}
