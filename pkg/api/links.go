package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// linkOptions are those of a portal link.
type linkOptions struct {
	ExpiresIn *request.Duration `json:"expires_in,omitempty" doc:"How long the link works. Default 15m, at most 24h."`
	Actor     string            `json:"actor,omitempty" nullable:"true" doc:"What the audit log calls whoever uses the link. Default link:portal."`
	ReadOnly  bool              `json:"read_only,omitempty" doc:"Its holder can see the tenant's pages, and change nothing."`
}

type dashboardLinkOptions struct {
	ExpiresIn *request.Duration `json:"expires_in,omitempty" doc:"How long the link works. Default 15m, at most 24h, and no longer than the token that makes it."`
	Actor     string            `json:"actor,omitempty" nullable:"true" doc:"What the audit log calls whoever uses the link. Default: the token that makes it."`
	Role      *principal.Role   `json:"role,omitempty" doc:"read, operate, or admin, the default."`
}

// rawRequest gives a handler the request, whose host a link may be built on.
type rawRequest struct{ raw *http.Request }

// Resolve implements huma.Resolver.
func (in *rawRequest) Resolve(ctx huma.Context) []error {
	in.raw, _ = humago.Unwrap(ctx)
	return nil
}

type portalLinkRequest struct {
	rawRequest
	ID   string `path:"id"`
	Body *linkOptions
}

type dashboardLinkRequest struct {
	rawRequest
	Body *dashboardLinkOptions
}

func (r *router) linkRoutes() {
	handle(r, route{
		id: "createPortalLink", pattern: "POST /v1/tenants/{id}/portal-links", access: forAdmin, role: principal.Portal, status: http.StatusCreated,
		summary: "Create a link that signs a customer in to the portal",
	}, r.createPortalLink)

	handle(r, route{
		id: "createDashboardLink", pattern: "POST /v1/dashboard-links", access: forAdmin, role: principal.Admin, status: http.StatusCreated,
		summary: "Create a link that signs an operator in to the dashboard",
	}, r.createDashboardLink)
}

// createPortalLink makes a link that is the customer's, so it outlives the token that asks for it.
func (r *router) createPortalLink(ctx context.Context, in *portalLinkRequest) (*output[site.Link], error) {
	options := request.OrZero(in.Body)
	if err := principal.CheckActor(options.Actor); err != nil {
		return nil, err
	}
	if in.ID == principal.OperatorTenant && !principal.From(ctx).Role.Allows(principal.Admin) {
		return nil, newProblem(http.StatusForbidden, "insufficient_role", "the tenant %s has the operator's notices, so a link to it needs the role admin", in.ID)
	}
	t, err := r.tenants.Get(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	holder := principal.Principal{Actor: cmp.Or(options.Actor, principal.Customer), Role: principal.Admin, Tenant: t.ID}
	if options.ReadOnly {
		holder.Role = principal.Read
	}
	return reply(r.site.NewLink(ctx, in.raw, holder, options.ExpiresIn))
}

// createDashboardLink makes a link that has at most the rights of the token that asks for it, and ends with that.
func (r *router) createDashboardLink(ctx context.Context, in *dashboardLinkRequest) (*output[site.Link], error) {
	options, maker := request.OrZero(in.Body), principal.From(ctx)
	if err := principal.CheckActor(options.Actor); err != nil {
		return nil, err
	}
	holder := principal.Principal{Actor: cmp.Or(options.Actor, maker.Actor), Role: *cmp.Or(options.Role, &maker.Role), TokenID: maker.TokenID}
	if !holder.Role.Allows(principal.Read) {
		return nil, request.Invalid("invalid_role", "role must be read, operate or admin")
	}
	return reply(r.site.NewLink(ctx, in.raw, holder, options.ExpiresIn))
}
