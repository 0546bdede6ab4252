package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/dashboard"
	"github.com/fanlane/fanlane/internal/web/portal"
	"github.com/fanlane/fanlane/internal/web/session"
	"github.com/fanlane/fanlane/internal/web/site"
)

// mountPages builds the portal and the dashboard on what the API's handlers call.
func (s *server) mountPages(publicURL string, monitor *status.Monitor) (err error) {
	if s.site, err = site.NewSite(s.sessions, publicURL, s.log); err != nil {
		return err
	}
	(&portal.Portal{Endpoints: s.endpoints, History: s.history, Allow: s.auth.allow}).Mount(s.site)
	(&dashboard.Dashboard{Endpoints: s.endpoints, History: s.history, Monitor: monitor, IsAdmin: s.auth.isAdmin}).Mount(s.site)
	return nil
}

type linkOptions struct {
	ExpiresIn *request.Duration `json:"expires_in,omitempty" doc:"How long the link works. Default 15m, at most 24h."`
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
	Body *linkOptions
}

func (r *router) linkRoutes() {
	handle(r, route{
		id: "createPortalLink", pattern: "POST /v1/tenants/{id}/portal-links", access: forAdmin, role: principal.Portal, status: http.StatusCreated,
		summary: "Create a link that signs a customer in to the portal",
	}, func(ctx context.Context, in *portalLinkRequest) (*output[site.Link], error) {
		t, err := r.tenants.Get(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return reply(r.site.NewLink(ctx, in.raw, t.ID, orZero(in.Body).ExpiresIn))
	})

	handle(r, route{
		id: "createDashboardLink", pattern: "POST /v1/dashboard-links", access: forAdmin, role: principal.Admin, status: http.StatusCreated,
		summary: "Create a link that signs an operator in to the dashboard",
	}, func(ctx context.Context, in *dashboardLinkRequest) (*output[site.Link], error) {
		return reply(r.site.NewLink(ctx, in.raw, session.Operator, orZero(in.Body).ExpiresIn))
	})
}
