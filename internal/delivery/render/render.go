// Package render makes the body that an endpoint gets for an event. Attempts,
// pulls, pings, previews and the delivery log all call Renderer.Render.
package render

import (
	"context"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/expression"
	"github.com/fanlane/fanlane/internal/event"
)

// ErrFiltered means that the endpoint's filter does not match the event.
var ErrFiltered = errors.New("the filter does not match")

// Error means that an event cannot be rendered with the endpoint's present
// settings. It may quote the event's data, so it is never logged.
type Error struct {
	Setting string // filter, transform or body_format
	Recipe  Recipe // what failed
	Cause   error
}

func (e *Error) Error() string { return e.Setting + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Body is what is sent for one event.
type Body struct {
	Bytes  []byte
	Recipe Recipe
}

// ArrayOfOne is the request that carries one body to an endpoint that takes arrays.
func ArrayOfOne(body []byte) []byte { return slices.Concat([]byte("["), body, []byte("]")) }

// Renderer is an endpoint's filter, transform and format. A nil one sends every
// event as its envelope. It is safe for concurrent use.
type Renderer struct {
	filter, transform    *expression.Program
	filterRecipe, recipe Recipe
}

// New compiles nothing yet. It returns nil for an endpoint that uses none of the three.
func New(filter, transform string, format Format) *Renderer {
	if format == Envelope {
		format = ""
	}
	if filter == "" && transform == "" && format == "" {
		return nil
	}
	r := &Renderer{expression.New(filter), expression.New(transform), Recipe(filterPrefix + Version(filter)), Recipe(format)}
	if transform != "" {
		r.recipe = Recipe(transformPrefix + Version(transform))
	}
	return r
}

// Filter is nil if there is none.
func (r *Renderer) Filter() *expression.Program {
	if r == nil {
		return nil
	}
	return r.filter
}

// Version changes whenever the settings do.
func (r *Renderer) Version() string {
	if r == nil {
		return ""
	}
	return string(r.filterRecipe + " " + r.recipe)
}

// MaxBody returns the function that bounds a body by the size of its envelope, or nil if envelopes are sent.
func (r *Renderer) MaxBody() func(int) int {
	switch {
	case r == nil || r.recipe == "":
		return nil
	case r.transform != nil:
		return expression.MaxOutput
	}
	return func(envelope int) int { return envelope + cloudEventOverhead }
}

// Render returns the body for an event. undecided says that routing has left
// the filter to be applied here. The error is ErrFiltered, an *Error, or that of
// ctx, which ends the wait of a costly expression for its turn.
func (r *Renderer) Render(ctx context.Context, ev *event.Event, undecided bool) (Body, error) {
	if r == nil {
		return Body{Bytes: ev.Body}, nil
	}
	if undecided && r.filter != nil {
		if matches, err := r.filter.Matches(ctx, ev); err != nil {
			return Body{}, failure("filter", r.filterRecipe, err)
		} else if !matches {
			return Body{}, ErrFiltered
		}
	}
	if r.transform != nil {
		body, err := r.transform.JSON(ctx, ev)
		return Body{body, r.recipe}, failure("transform", r.recipe, err)
	}
	body, err := Format(r.recipe).apply(ev)
	return Body{body, r.recipe}, failure("body_format", r.recipe, err)
}

func failure(setting string, recipe Recipe, err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return &Error{setting, recipe, err}
}

// Version names the text of an expression.
func Version(source string) string {
	sum := event.Digest(source)
	return hex.EncodeToString(sum[:12])
}
