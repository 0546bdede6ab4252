// Package preview shows what an endpoint with some settings would get for an event. It sends nothing.
package preview

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/expression"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// PreviewRequest is an endpoint's settings, and the event to try them on.
type PreviewRequest struct { //nolint:revive // the name of a schema in the OpenAPI document
	EventID    string               `json:"event_id,omitempty" doc:"A logged event of the tenant. Give this or type."`
	Type       string               `json:"type,omitempty" doc:"A type in the catalogue, whose example is the event's data."`
	EventTypes []string             `json:"event_types,omitempty" nullable:"true"`
	Filter     string               `json:"filter,omitempty" nullable:"true"`
	Transform  string               `json:"transform,omitempty" nullable:"true"`
	BodyFormat render.Format        `json:"body_format,omitempty" nullable:"true" doc:"Default: the tenant's."`
	Batch      *endpointstore.Batch `json:"batch,omitempty" doc:"With it, the body is an array of this one event."`
}

// Preview is what the endpoint would get.
type Preview struct {
	Matches     bool     `json:"matches" doc:"Whether the event passes event_types and the filter."`
	Body        *string  `json:"body" doc:"The request body, exactly as it would be sent if the event matched. Null if it cannot be made."`
	ContentType string   `json:"content_type,omitempty"`
	Error       *Failure `json:"error,omitempty" doc:"Present if the delivery would fail with expression_error."`

	// The pages also show the event, whether its type is why it does not match, and why one that does not match has no body.
	Envelope   string   `json:"-"`
	Subscribed bool     `json:"-"`
	NoBody     *Failure `json:"-"`
}

// Failure is an expression's failure on one event.
type Failure struct {
	request.Place
	Message string `json:"message"`
}

// Service makes previews.
type Service struct {
	Tenants *tenant.Service
	History *history.Service
}

// Preview checks the settings as saving them would, and applies them to the event.
func (s Service) Preview(ctx context.Context, tenantID string, in PreviewRequest) (out Preview, err error) {
	t, err := s.Tenants.Get(ctx, tenantID)
	if err != nil {
		return out, err
	}
	e := &endpointstore.Endpoint{Settings: endpointstore.Defaults()}
	e.EventTypes, e.Filter, e.Transform, e.BodyFormat = in.EventTypes, in.Filter, in.Transform, cmp.Or(in.BodyFormat, t.BodyFormat)
	e.Batch = in.Batch
	if err := cmp.Or(e.Check(), e.CheckExpressions(ctx, tenantID)); err != nil {
		return out, err
	}
	ev, err := s.event(ctx, tenantID, in)
	if err != nil {
		return out, err
	}
	out.Envelope, out.Subscribed = string(ev.Body), routing.Subscribes(e, ev.Type)

	renderer := e.Renderer()
	body, err := renderer.Render(ctx, ev, out.Subscribed)
	failure, failed := errors.AsType[*render.Error](err)
	if errors.Is(err, render.ErrFiltered) {
		body, err = renderer.Render(ctx, ev, false)
	} else if out.Subscribed {
		out.Matches = !failed || failure.Setting != "filter"
		if failed {
			out.Error = describe(failure)
		}
	}
	if failure, failed := errors.AsType[*render.Error](err); failed {
		out.NoBody = describe(failure)
	} else if err == nil {
		if e.Batch != nil {
			body.Bytes = render.ArrayOfOne(body.Bytes)
		}
		out.Body, out.ContentType = new(string(body.Bytes)), body.Recipe.ContentType(e.Batch != nil)
	}
	return out, ctx.Err()
}

func describe(failure *render.Error) *Failure {
	if fault, ok := errors.AsType[*expression.Error](failure); ok {
		return &Failure{request.Place{Field: failure.Setting, Line: fault.Line, Column: fault.Column}, fault.Message}
	}
	return &Failure{request.Place{Field: failure.Setting}, failure.Cause.Error()}
}

func (s Service) event(ctx context.Context, tenantID string, in PreviewRequest) (*event.Event, error) {
	if (in.EventID == "") == (in.Type == "") || !request.IsText(in.EventID+in.Type) {
		return nil, request.Invalid("invalid_request", "give either event_id or type, to say which event to preview")
	}
	if in.EventID != "" {
		return s.History.StoredEvent(ctx, tenantID, in.EventID)
	}
	published, err := eventtype.Get(ctx, s.History.Pool, in.Type)
	if err != nil {
		return nil, err
	}
	if published.Example == nil {
		return nil, request.Invalid("no_example", "the type %s has no example: preview a recent event instead", in.Type)
	}
	ev := &event.Event{
		Tenant: tenantID, ID: "evt_example", Type: in.Type, ResourceID: "example", Sequence: 1, CreatedAt: published.CreatedAt.Truncate(time.Second),
	}
	ev.Body = event.AppendEnvelope(nil, ev, event.Content{Data: published.Example})
	return ev, nil
}
