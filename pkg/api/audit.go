package api

import (
	"cmp"
	"context"

	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type auditQuery struct {
	ActingFor string         `header:"Fanlane-Tenant" doc:"Confines the list to this tenant."`
	Tenant    request.Values `query:"tenant,explode" doc:"It may be one that was deleted."`
	Actor     request.Values `query:"actor,explode"`
	Action    request.Values `query:"action,explode"`
	Since     string         `query:"since" doc:"The earliest at: a date, RFC 3339, or a duration ago."`
	Until     string         `query:"until" doc:"The end of the range, written like since."`
	request.Page
}

func (r *router) auditRoutes() {
	handle(r, route{
		id: "listAuditEntries", pattern: "GET /v1/audit", access: forAnyKey, role: principal.Read,
		summary: "List who changed what",
	}, func(ctx context.Context, in *auditQuery) (*output[request.List[audit.AuditEntry]], error) {
		since, sinceErr := request.ParseTime("since", in.Since)
		until, untilErr := request.ParseTime("until", in.Until)
		if err := cmp.Or(sinceErr, untilErr); err != nil {
			return nil, err
		}
		filter := audit.Filter{Within: in.ActingFor, Tenants: in.Tenant, Actors: in.Actor, Actions: in.Action, Since: since, Until: until}
		return reply(audit.List(ctx, r.pool, filter, in.Page))
	})
}
