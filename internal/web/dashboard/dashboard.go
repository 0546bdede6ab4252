// Package dashboard is the operator's pages.
package dashboard

import (
	"cmp"
	"context"
	"embed"

	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/operatortoken"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/web/chart"
	"github.com/fanlane/fanlane/internal/web/endpointpages"
	"github.com/fanlane/fanlane/internal/web/historypages"
	"github.com/fanlane/fanlane/internal/web/session"
	"github.com/fanlane/fanlane/internal/web/site"
)

//go:embed templates
var templates embed.FS

var (
	pages = site.Pages(templates, "signin", "overview", "worst", "tenants", "tenant", "choosetenant", "usage", "tokens", "newtoken")
	home  = site.Home(session.Operator)
)

// Dashboard serves the pages.
type Dashboard struct {
	Endpoints *endpoint.Service
	History   *history.Service
	Monitor   *status.Monitor
	Admin     *admintoken.Guard
	Tokens    *operatortoken.Service

	views   *endpointpages.Handlers
	reports cache[*status.Report]
	charts  cache[*chart.Chart]
}

// Mount adds the dashboard to a site.
func (d *Dashboard) Mount(s *site.Site) {
	s.Public("POST "+home+"/sign-in", d.signIn)
	all := site.Area{
		Site: s, Prefix: home, SignedOut: askForToken, Enter: enter,
		Owner: func(*site.Visit) string { return session.Operator },
	}
	all.Handle("GET", principal.Read, d.overview)
	all.Handle("GET /endpoints", principal.Read, d.worst)
	all.Handle("GET /tenants", principal.Read, d.tenants)
	all.Handle("GET /usage", principal.Read, d.usage)
	all.Handle("GET /usage.csv", principal.Read, d.usageFile)
	all.Handle("GET /find", principal.Read, d.find)
	all.Handle("GET /tokens", principal.Read, d.tokens)
	all.Handle("POST /tokens", principal.Admin, d.createToken)
	all.Handle("POST /tokens/{id}/revoke", principal.Admin, d.revokeToken)
	all.Handle("POST /sign-out", principal.Read, site.SignOut)

	one := all
	one.Prefix, one.Enter = home+"/tenants/{tenant}", d.enterTenant
	one.Handle("GET", principal.Read, d.tenant)
	one.Handle("GET /usage", principal.Read, d.usage)
	one.Handle("GET /usage.csv", principal.Read, d.usageFile)
	one.Handle("POST /limits", principal.Admin, d.setLimits)
	one.Handle("POST /suspend", principal.Admin, d.suspend)
	one.Handle("POST /lift-suspension", principal.Admin, d.liftSuspension)
	one.Handle("POST /portal", principal.Read, openPortal)

	d.views = &endpointpages.Handlers{History: d.History, Endpoints: d.Endpoints}
	d.views.Mount(one)

	events := &historypages.Handlers{History: d.History, Endpoints: d.Endpoints}
	events.MountDeadLetters(all)
	events.MountAudit(all)
	events.Mount(one)
}

func enter(_ context.Context, v *site.Visit) error {
	v.Operator, v.Base = true, home
	v.Nav = []site.Tab{
		{Name: "Pipeline", Path: home},
		{Name: "Endpoints", Path: home + "/endpoints"},
		{Name: "Tenants", Path: home + "/tenants"},
		{Name: "Dead letters", Path: home + "/dead-letters", Also: []string{home + "/replays"}},
		{Name: "Usage", Path: home + "/usage"},
		{Name: "Tokens", Path: home + "/tokens"},
		{Name: "Audit log", Path: home + "/audit"},
	}
	return nil
}

func (d *Dashboard) enterTenant(ctx context.Context, v *site.Visit) error {
	if err := enter(ctx, v); err != nil {
		return err
	}
	id := v.Param("tenant")
	t, missing := d.Endpoints.Tenants.Get(ctx, id)
	if site.IsNotFound(missing) {
		unknown, err := d.History.IsUnknownTenant(ctx, id)
		if v.UnknownTenant = unknown; !unknown {
			return cmp.Or(err, missing)
		}
	} else if missing != nil {
		return missing
	}
	v.Tenant, v.Base, v.Suspended = id, v.TenantURL(id, ""), t.Suspended
	v.Subnav = []site.Tab{
		{Name: "Overview", Path: v.Base},
		{Name: "Deliveries", Path: v.URL("/deliveries"), Also: []string{v.URL("/timeline"), v.URL("/events"), v.URL("/find")}},
		{Name: "Dead letters", Path: v.URL("/dead-letters"), Also: []string{v.URL("/replays")}},
		{Name: "Audit log", Path: v.URL("/audit")},
	}
	if !v.UnknownTenant {
		v.Subnav = append(v.Subnav, site.Tab{Name: "Usage", Path: v.URL("/usage")})
	}
	return nil
}
