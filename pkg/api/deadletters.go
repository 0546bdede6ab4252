package api

import (
	"context"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type deadLetterQuery struct {
	history.DeadLetterFilter
	request.Page
}

func (r *router) deadLetterRoutes() {
	handle(r, route{
		id: "listDeadLetters", pattern: "GET /v1/webhooks/dead-letters", access: forTenant, role: principal.Read,
		summary: "List dead letters",
	}, func(ctx context.Context, in *deadLetterQuery) (*output[request.List[history.DeadLetter]], error) {
		filter, err := in.ForTenant(tenantOf(ctx))
		if err != nil {
			return nil, err
		}
		return reply(r.history.DeadLetters(ctx, filter, in.Page))
	})

	handle(r, route{
		id: "getDeadLetter", pattern: "GET /v1/webhooks/dead-letters/{id}", access: forTenant, role: principal.Read,
		summary: "Read a dead letter and its body",
	}, func(ctx context.Context, in *byID) (*output[history.DeadLetterDetail], error) {
		return reply(r.history.DeadLetter(ctx, tenantOf(ctx), in.ID))
	})
}
