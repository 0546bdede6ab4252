package api

import (
	"bytes"
	"context"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/pkg/outbox"
)

const (
	maxBatchEvents = 1000
	maxBatchBytes  = 16 << 20
)

type newEvents struct {
	Events eventList `json:"events" doc:"Each as for POST /v1/events. A resource's events get their sequence in this order."`
}

type emitBatchRequest struct {
	Tenant string `header:"Fanlane-Tenant"`
	Body   newEvents
}

type acceptedEvents struct {
	IDs []string `json:"ids" nullable:"false" doc:"In the order of the events."`
}

// eventList is left as JSON until its events are read one by one, so that
// an error has an index, and millions of them are refused before they are decoded.
type eventList struct{ jsontext.Value }

// Schema implements huma.SchemaProvider.
func (eventList) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: r.Schema(reflect.TypeFor[newEvent](), true, ""), MinItems: new(1), MaxItems: new(maxBatchEvents)}
}

func (l eventList) read(headerTenant string) (events []outbox.Event, err error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(l.Value), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if open, _ := decoder.ReadToken(); open.Kind() != '[' || decoder.PeekKind() == ']' {
		return nil, request.Invalid("invalid_request", "events must be an array of 1 to %d events", maxBatchEvents)
	}
	for i := 0; decoder.PeekKind() != ']'; i++ {
		if i == maxBatchEvents {
			return nil, request.Invalid("too_many_events", "events has at most %d entries", maxBatchEvents)
		}
		var given newEvent
		text, err := decoder.ReadValue()
		if err == nil {
			err = decode(text, &given)
		}
		if err != nil {
			return nil, request.AtIndex("events", i, request.Invalid("invalid_request", "%.300s", err))
		}
		ev, err := given.forTenant(headerTenant)
		if err != nil {
			return nil, request.AtIndex("events", i, err)
		}
		events = append(events, ev)
	}
	return events, nil
}

func (r *router) eventBatchRoute() {
	handle(r, route{
		id: "emitEvents", pattern: "POST /v1/events/batch", access: forAdmin, role: principal.Emit, status: http.StatusAccepted, raw: true, maxBody: maxBatchBytes,
		summary: "Emit many events, all or none",
	}, func(ctx context.Context, in *emitBatchRequest) (*output[acceptedEvents], error) {
		events, err := in.Body.Events.read(in.Tenant)
		if err != nil {
			return nil, err
		}
		ids, err := r.ingester.EmitAll(ctx, events)
		return reply(acceptedEvents{ids}, err)
	})
}
