package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type deliveryQuery struct {
	history.DeliveryFilter
	request.Page
}

func (r *router) deliveryRoutes() {
	handle(r, route{
		id: "listDeliveries", pattern: "GET /v1/webhooks/deliveries", access: forTenant, role: principal.Read,
		summary: "List deliveries",
	}, func(ctx context.Context, in *deliveryQuery) (*output[request.List[history.Delivery]], error) {
		return reply(r.history.Deliveries(ctx, tenantOf(ctx), in.DeliveryFilter, in.Page))
	})

	handle(r, route{
		id: "getDelivery", pattern: "GET /v1/webhooks/deliveries/{id}", access: forTenant, role: principal.Read,
		summary: "Read a delivery and its attempts",
	}, func(ctx context.Context, in *byID) (*output[history.DeliveryDetail], error) {
		return reply(r.history.Delivery(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "resendDelivery", pattern: "POST /v1/webhooks/deliveries/{id}/resend", access: forTenant, role: principal.Operate, status: http.StatusAccepted,
		summary: "Send a delivery again",
	}, func(ctx context.Context, in *byID) (*output[history.Resend], error) {
		return reply(r.history.Resend(ctx, tenantOf(ctx), in.ID))
	})
}
