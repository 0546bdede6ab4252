package webhook

import (
	"context"
	"encoding/hex"
	"errors"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// slowRendering is how long making a body can take before its array goes as it
// is, and before the request has to ask whether it may still begin.
const slowRendering = 250 * time.Millisecond

// content is what a request's deliveries come to.
type content struct {
	body   []byte
	recipe render.Recipe
	// signedID is the event's id, or for an array one that is derived from its deliveries.
	signedID string
	// arrayOf counts the deliveries in an array, and is 0 for a bare event.
	arrayOf int
}

// contentOf fails if the first delivery cannot be sent. An array ends before a later one
// that cannot, or that does not fit. That one is judged when it comes first.
func contentOf(ctx context.Context, t *Target, deliveries []send.Delivery, began time.Time) (content, error) {
	first, err := t.Renderer.Render(ctx, deliveries[0].Event, deliveries[0].NeedsFilter)
	if err != nil || t.ArrayBytes == 0 {
		return content{body: first.Bytes, recipe: first.Recipe, signedID: deliveries[0].Event.ID}, err
	}
	size := len("]")
	for _, d := range deliveries {
		size += len(",") + len(d.Event.Body)
	}
	body, ids := append(append(make([]byte, 0, size), '['), first.Bytes...), append(make([]string, 0, len(deliveries)), deliveries[0].ID)
	for _, d := range deliveries[1:] {
		if t.Renderer != nil && time.Since(began) > slowRendering {
			break
		}
		next, err := t.Renderer.Render(ctx, d.Event, d.NeedsFilter)
		if err != nil || len(body)+len(",]")+len(next.Bytes) > t.ArrayBytes {
			break
		}
		body, ids = append(append(body, ','), next.Bytes...), append(ids, d.ID)
	}
	sum := event.Digest(ids...)
	return content{body: append(body, ']'), recipe: first.Recipe, signedID: "bat_" + hex.EncodeToString(sum[:16]), arrayOf: len(ids)}, nil
}

// unrendered is the result for a request whose first delivery got an error from Render.
func unrendered(r *send.Request, err error) send.Result {
	result := send.Result{Answer: send.Filtered, LeftOut: len(r.Deliveries) - 1}
	if failure, ok := errors.AsType[*render.Error](err); ok {
		result.Answer, result.Failure, result.Recipe = send.Unrenderable, event.ExpressionFailed, string(failure.Recipe)
	} else if !errors.Is(err, render.ErrFiltered) {
		return send.NotSent(send.CutOff, err)
	}
	return result
}
