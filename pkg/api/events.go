package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/pkg/outbox"
)

type newEvent struct {
	Tenant         string          `json:"tenant,omitempty" doc:"Required, unless the Fanlane-Tenant header gives it."`
	Type           string          `json:"type"`
	ResourceID     string          `json:"resource_id" doc:"A resource's events arrive in order."`
	Data           json.RawMessage `json:"data" doc:"Any JSON value. Receivers get exactly these bytes."`
	IdempotencyKey string          `json:"idempotency_key,omitempty" doc:"A repeat within 7 days emits nothing and returns the first id."`
	APIVersion     string          `json:"api_version,omitempty" doc:"Default v1."`
	CallbackURL    string          `json:"callback_url,omitempty"`
	Traceparent    string          `json:"traceparent,omitempty"`
}

// forTenant settles the event's tenant with that of the request's header, which may be empty.
func (e newEvent) forTenant(header string) (outbox.Event, error) {
	if e.Tenant = cmp.Or(e.Tenant, header); header != "" && header != e.Tenant {
		return outbox.Event{}, request.Invalid("invalid_event", "tenant and the %s header differ", tenantHeader)
	}
	return outbox.Event(e), nil
}

type emitRequest struct {
	Tenant string `header:"Fanlane-Tenant"`
	Body   newEvent
}

type acceptedEvent struct {
	ID string `json:"id"`
}

type eventQuery struct {
	history.EventFilter
	request.Page
}

type eventReplayOptions struct {
	EndpointID string `json:"endpoint_id,omitempty" doc:"Default: every endpoint that now subscribes to the type, and the callback."`
}

type replayedEvent struct {
	Deliveries []history.Resend `json:"deliveries" nullable:"false"`
}

func (r *router) eventRoutes() {
	handle(r, route{
		id: "emitEvent", pattern: "POST /v1/events", access: forAdmin, role: principal.Emit, status: http.StatusAccepted, raw: true,
		summary: "Emit an event",
	}, func(ctx context.Context, in *emitRequest) (*output[acceptedEvent], error) {
		ev, err := in.Body.forTenant(in.Tenant)
		if err != nil {
			return nil, err
		}
		id, err := r.ingester.Emit(ctx, ev)
		return reply(acceptedEvent{id}, err)
	})
	r.eventBatchRoute()

	handle(r, route{
		id: "listEvents", pattern: "GET /v1/events", access: forTenant, role: principal.Read,
		summary: "List events",
	}, func(ctx context.Context, in *eventQuery) (*output[request.List[history.Event]], error) {
		return reply(r.history.Events(ctx, tenantOf(ctx), in.EventFilter, in.Page))
	})

	handle(r, route{
		id: "getEvent", pattern: "GET /v1/events/{id}", access: forTenant, role: principal.Read,
		summary: "Read an event and its deliveries",
	}, func(ctx context.Context, in *byID) (*output[history.EventDetail], error) {
		return reply(r.history.Event(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "replayEvent", pattern: "POST /v1/events/{id}/replay", access: forTenant, role: principal.Operate, status: http.StatusAccepted,
		summary: "Send an event again",
	}, func(ctx context.Context, in *withID[*eventReplayOptions]) (*output[replayedEvent], error) {
		resends, err := r.history.ReplayEvent(ctx, tenantOf(ctx), in.ID, request.OrZero(in.Body).EndpointID)
		return reply(replayedEvent{resends}, err)
	})
}
