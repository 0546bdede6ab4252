package history

import (
	"cmp"
	"context"
	"errors"

	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/event"
)

// BodyKind says which body a delivery shows.
type BodyKind string

// The kinds of body.
const (
	SentBody     BodyKind = "sent"
	NextBody     BodyKind = "next"
	EnvelopeBody BodyKind = "envelope"
)

// bodySources is what the bodies of a delivery are made from again. The log
// keeps an event's envelope once, and for each attempt only its recipe.
type bodySources struct {
	event       *event.Event      // nil if it is no longer kept
	expressions map[string]string // by version
	failed      *render.Recipe    // what gave the delivery its expression_error
	next        *render.Renderer  // its endpoint's
	nextInArray bool
}

func (s *snapshot) bodySources(ctx context.Context, d *DeliveryDetail) (from bodySources, err error) {
	if from.event, err = s.event(ctx, d.EventID); err != nil {
		return from, err
	}
	var versions []string
	if d.LastError != nil && *d.LastError == string(event.ExpressionFailed) {
		key, _ := event.KeyOf(d.ID)
		recipes, err := s.q.FailedRecipe(ctx, key, s.tenant, d.ID)
		if err != nil {
			return from, err
		}
		for _, recipe := range recipes {
			from.failed = new(render.Recipe(recipe))
			versions = append(versions, from.failed.Version())
		}
	}
	for _, a := range d.Attempts {
		if version := a.recipe.Version(); version != "" {
			versions = append(versions, version)
		}
	}
	e := s.endpoints[d.endpoint()]
	from.next, from.nextInArray, from.expressions = e.Renderer(), e.Batch != nil, map[string]string{}
	if len(versions) == 0 {
		return from, nil
	}
	rows, err := s.q.Expressions(ctx, s.tenant, versions)
	for _, row := range rows {
		from.expressions[row.Version] = row.Source
	}
	return from, err
}

// addBodies may wait for an expression's turn, so it runs after the snapshot has ended.
func (d *DeliveryDetail) addBodies(ctx context.Context, from bodySources) error {
	if d.BodyKind = EnvelopeBody; from.event == nil {
		return nil
	}
	d.Payload = payload(from.event.Body)
	made := map[render.Recipe]*Payload{}
	for i, a := range d.Attempts {
		if _, tried := made[a.recipe]; !tried {
			made[a.recipe], _ = from.repeat(ctx, a.recipe)
		}
		if made[a.recipe] == nil || a.Unsent() {
			continue
		}
		d.Payload, d.BodyKind, d.ArraySize = *made[a.recipe], SentBody, *cmp.Or(a.ArraySize, new(0))
		if d.ArraySize == 1 {
			d.Payload = payload(render.ArrayOfOne([]byte(d.Body)))
		}
		d.Attempts[i].RequestBody, d.InArray = d.Body, d.ArraySize > 1
	}
	if from.failed != nil {
		_, err := from.repeat(ctx, *from.failed)
		if failure, ok := errors.AsType[*render.Error](err); ok {
			d.ExpressionError = failure.Error()
		}
	}
	if d.Waiting() && d.BodyKind != SentBody {
		if next, err := from.next.Render(ctx, from.event, false); err == nil {
			d.Payload, d.BodyKind, d.InArray = payload(next.Bytes), NextBody, from.nextInArray
		}
	}
	return ctx.Err()
}

// repeat returns nil for a recipe that fails, or whose expression is older than the log.
func (from bodySources) repeat(ctx context.Context, recipe render.Recipe) (*Payload, error) {
	source, kept := from.expressions[recipe.Version()]
	if recipe.Version() != "" && !kept {
		return nil, nil
	}
	body, err := recipe.Repeat(ctx, from.event, source)
	if err != nil {
		return nil, err
	}
	return new(payload(body.Bytes)), nil
}
