package api

import (
	"context"

	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type putEventType struct {
	Type string `path:"type"`
	Body eventtype.EventTypeDefinition
}

type eventTypePath struct {
	Type string `path:"type"`
}

type eventTypeQuery struct {
	IncludeRetired bool `query:"include_retired" doc:"List the retired types too."`
	request.Page
}

func (r *router) eventTypeRoutes() {
	handle(r, route{
		id: "putEventType", pattern: "PUT /v1/event-types/{type}", access: forAdmin, role: principal.Admin, raw: true,
		summary: "Publish an event type",
	}, func(ctx context.Context, in *putEventType) (*output[eventtype.EventType], error) {
		return reply(eventtype.Put(ctx, r.pool, in.Type, in.Body))
	})

	handle(r, route{
		id: "retireEventType", pattern: "DELETE /v1/event-types/{type}", access: forAdmin, role: principal.Admin,
		summary: "Retire an event type",
	}, func(ctx context.Context, in *eventTypePath) (*noContent, error) {
		return nil, eventtype.Retire(ctx, r.pool, in.Type)
	})

	handle(r, route{
		id: "listEventTypes", pattern: "GET /v1/event-types", access: forAnyKey, role: principal.Read,
		summary: "List event types",
	}, func(ctx context.Context, in *eventTypeQuery) (*output[request.List[eventtype.EventType]], error) {
		return reply(eventtype.List(ctx, r.pool, in.IncludeRetired, in.Page))
	})

	handle(r, route{
		id: "getAsyncAPI", pattern: "GET /v1/asyncapi.json", access: forAnyKey, role: principal.Read,
		summary: "Read the event types as AsyncAPI 3",
	}, func(ctx context.Context, _ *struct{}) (*output[map[string]any], error) {
		return reply(eventtype.AsyncAPI(ctx, r.pool))
	})
}
