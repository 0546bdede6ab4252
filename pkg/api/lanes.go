package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type laneQuery struct {
	ID string `path:"id"`
	request.Page
}

func (r *router) laneRoutes() {
	handle(r, route{
		id: "listLanes", pattern: "GET /v1/webhooks/{id}/lanes", access: forTenant, role: principal.Read,
		summary: "List the lanes that wait at an endpoint, oldest first",
	}, func(ctx context.Context, in *laneQuery) (*output[request.List[history.Lane]], error) {
		return reply(r.history.Lanes(ctx, tenantOf(ctx), in.ID, in.Page))
	})

	handle(r, route{
		id: "retryDelivery", pattern: "POST /v1/webhooks/deliveries/{id}/retry", access: forTenant, role: principal.Operate, status: http.StatusAccepted,
		summary: "Try the head of a delivery's lane now",
	}, func(ctx context.Context, in *byID) (*output[history.Delivery], error) {
		return reply(r.history.Retry(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "skipDelivery", pattern: "POST /v1/webhooks/deliveries/{id}/skip", access: forTenant, role: principal.Operate, status: http.StatusAccepted,
		summary: "Give a waiting delivery up, so that its lane moves on",
	}, func(ctx context.Context, in *byID) (*output[history.Delivery], error) {
		return reply(r.history.Skip(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "retryEndpoint", pattern: "POST /v1/webhooks/{id}/retry", access: forTenant, role: principal.Operate, status: http.StatusAccepted,
		summary: "Try the head of each of an endpoint's lanes now",
	}, func(ctx context.Context, in *byID) (*output[endpoint.Endpoint], error) {
		return reply(r.endpoints.Retry(ctx, tenantOf(ctx), in.ID))
	})
}
