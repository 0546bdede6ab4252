package api

import (
	"context"

	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/platform/principal"
)

type tenantDays struct {
	ID string `path:"id"`
	usage.Range
}

func (r *router) usageRoutes() {
	handle(r, route{
		id: "getTenantUsage", pattern: "GET /v1/tenants/{id}/usage", access: forAdmin, role: principal.Read,
		summary: "Read a tenant's usage for each day",
	}, func(ctx context.Context, in *tenantDays) (*output[usage.Usage], error) {
		return reply(r.tenants.Usage(ctx, in.ID, in.Range))
	})

	handle(r, route{
		id: "getUsage", pattern: "GET /v1/usage", access: forTenant, role: principal.Read,
		summary: "Read your own usage for each day",
	}, func(ctx context.Context, in *usage.Range) (*output[usage.Usage], error) {
		return reply(r.tenants.Usage(ctx, tenantOf(ctx), *in))
	})
}
