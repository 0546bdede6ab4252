// Package portal is the pages on which a tenant manages its own endpoints.
package portal

import (
	"context"
	"embed"
	"html/template"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/web/endpointpages"
	"github.com/fanlane/fanlane/internal/web/historypages"
	"github.com/fanlane/fanlane/internal/web/site"
)

//go:embed templates
var templates embed.FS

var pages = site.Pages(templates, "endpoints", "form", "delete", "secret", "reveal", "eventtypes", "eventtype", "signedout")

func init() { template.Must(pages["form"].ParseFS(templates, "templates/bodies.html")) }

// Portal serves the pages.
type Portal struct {
	Endpoints *endpoint.Service
	History   *history.Service
	// Allow counts a request against a tenant's rate limit.
	Allow func(tenant string) bool

	views *endpointpages.Handlers
}

// Mount adds the portal to a site.
func (p *Portal) Mount(s *site.Site) {
	s.Public("GET /portal", signedOut)
	a := site.Area{
		Site: s, Prefix: "/portal/{tenant}", SignedOut: signedOut, Enter: p.enter,
		Owner: func(v *site.Visit) string { return v.Param("tenant") },
	}
	p.views = &endpointpages.Handlers{History: p.History, Endpoints: p.Endpoints}
	p.views.Mount(a)
	a.Handle("GET", principal.Read, p.list)
	a.Handle("GET /endpoints/new", principal.Admin, p.newForm)
	a.Handle("POST /endpoints/new", principal.Admin, p.create)
	a.Handle("GET /endpoints/{id}/edit", principal.Admin, p.editForm)
	a.Handle("POST /endpoints/{id}/edit", principal.Admin, p.update)
	a.Handle("GET /endpoints/{id}/delete", principal.Admin, p.confirmDelete)
	a.Handle("POST /endpoints/{id}/delete", principal.Admin, p.delete)
	a.Handle("POST /endpoints/{id}/test", principal.Operate, p.test)
	a.Handle("GET /secret", principal.Read, p.secret)
	a.Handle("POST /secret", principal.Admin, p.rotate)
	a.Handle("POST /secret/revoke", principal.Admin, p.revoke)
	a.Handle("GET /event-types", principal.Read, p.listEventTypes)
	a.Handle("GET /event-types/{type}", principal.Read, p.showEventType)
	a.Handle("POST /sign-out", principal.Read, site.SignOut)
	(&historypages.Handlers{History: p.History, Endpoints: p.Endpoints}).Mount(a)
}

func (p *Portal) enter(ctx context.Context, v *site.Visit) error {
	v.Tenant, v.Base = v.Param("tenant"), v.Home
	v.Nav = []site.Tab{
		{Name: "Endpoints", Path: v.Home},
		{Name: "Deliveries", Path: v.URL("/deliveries"), Also: []string{v.URL("/timeline"), v.URL("/events"), v.URL("/find")}},
		{Name: "Dead letters", Path: v.URL("/dead-letters"), Also: []string{v.URL("/replays")}},
		{Name: "Event types", Path: v.URL("/event-types")},
		{Name: "Secret", Path: v.URL("/secret")},
		{Name: "Audit log", Path: v.URL("/audit")},
	}
	if !p.Allow(v.Tenant) {
		return &site.PageError{Status: http.StatusTooManyRequests, Title: "Too many requests", Help: "Wait a moment, and try again."}
	}
	t, err := p.Endpoints.Tenants.Get(ctx, v.Tenant)
	v.Suspended = t.Suspended
	return err
}

func signedOut(_ context.Context, v *site.Visit) error {
	return v.RenderStatus(http.StatusUnauthorized, pages["signedout"], nil)
}
