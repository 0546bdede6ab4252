package api

import (
	"context"

	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type putPolicy struct {
	Name string `path:"name"`
	Body retrypolicy.RetryRules
}

func (r *router) retryPolicyRoutes() {
	handle(r, route{
		id: "listRetryPolicies", pattern: "GET /v1/retry-policies", access: forAdmin, role: principal.Read,
		summary: "List retry policies",
	}, func(ctx context.Context, in *request.Page) (*output[request.List[retrypolicy.RetryPolicy]], error) {
		return reply(retrypolicy.List(ctx, r.pool, *in))
	})

	handle(r, route{
		id: "putRetryPolicy", pattern: "PUT /v1/retry-policies/{name}", access: forAdmin, role: principal.Admin,
		summary: "Create or replace a retry policy",
	}, func(ctx context.Context, in *putPolicy) (*output[retrypolicy.RetryPolicy], error) {
		return reply(retrypolicy.Put(ctx, r.pool, in.Name, in.Body))
	})
}
