package dashboard

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/web/historypages"
	"github.com/fanlane/fanlane/internal/web/site"
)

const (
	pageRows = 50
	// tenantsOffered is how many of the tenants that have an id a search lists.
	tenantsOffered = 100
)

func (d *Dashboard) tenants(ctx context.Context, v *site.Visit) error {
	list, err := d.Endpoints.Tenants.Search(ctx, v.Value("name"), v.Page(pageRows))
	if err != nil {
		return err
	}
	report, err := d.report(ctx)
	if err != nil {
		return err
	}
	worst, trouble := report.WorstTenants(), map[string]*status.Tenant{}
	for _, t := range worst {
		trouble[t.ID] = t
	}
	if v.Value("name")+v.Value("cursor") != "" {
		worst = nil
	}
	return v.Render(pages["tenants"], map[string]any{
		"Tenants": list.Data, "Next": list.NextCursor, "Trouble": trouble, "Worst": worst[:min(len(worst), worstShown)],
	})
}

func (d *Dashboard) tenant(ctx context.Context, v *site.Visit) error {
	if v.UnknownTenant {
		return v.Redirect(v.URL("/deliveries"))
	}
	t, err := d.Endpoints.Tenants.Get(ctx, v.Tenant)
	if err != nil {
		return err
	}
	endpoints, err := d.Endpoints.List(ctx, v.Tenant, endpoint.Query{Page: v.Page(pageRows)})
	if err != nil {
		return err
	}
	views, err := d.views.Views(ctx, endpoints.Data...)
	if err != nil {
		return err
	}
	report, err := d.report(ctx)
	if err != nil {
		return err
	}
	return v.Render(pages["tenant"], map[string]any{
		"Tenant": t, "Limits": limitInputs(t.Limits), "Endpoints": views, "Next": endpoints.NextCursor, "Chart": d.views.Chart(ctx, v, ""),
		"Callbacks": slices.DeleteFunc(slices.Clone(report.Worst), func(e status.Endpoint) bool { return e.Tenant != t.ID || e.ID != "" }),
	})
}

// openPortal signs the operator in as the tenant, beside the dashboard's own session.
func openPortal(ctx context.Context, v *site.Visit) error {
	if err := v.SignInAs(ctx, v.Tenant); err != nil {
		return err
	}
	if id := v.Value("endpoint"); id != "" {
		return v.Redirect(site.Home(v.Tenant) + "/endpoints/" + url.PathEscape(id))
	}
	return v.Redirect(site.Home(v.Tenant))
}

// find looks up which tenant has an id, and redirects to that tenant's search.
func (d *Dashboard) find(ctx context.Context, v *site.Visit) error {
	id := v.Value("q")
	if id == "" {
		return historypages.NoResults(v)
	}
	if tenant := v.Value("tenant"); tenant != "" {
		return v.Redirect(v.TenantURL(tenant, "/find", "q", v.Untrimmed("q")))
	}
	isTenant, err := d.History.IsUnknownTenant(ctx, id)
	if err != nil {
		return err
	}
	if _, err := d.Endpoints.Tenants.Get(ctx, id); err == nil {
		isTenant = true
	}
	tenants, err := d.History.TenantsHolding(ctx, id)
	tooMany := errors.Is(err, history.ErrTooManyTenants)
	switch {
	case err != nil && !tooMany:
		return err
	case len(tenants) == 0 && isTenant:
		return v.Redirect(v.TenantURL(id, ""))
	case len(tenants) == 0 && !tooMany:
		return historypages.NoResults(v)
	case len(tenants) == 1 && !isTenant:
		return v.Redirect(v.TenantURL(tenants[0], "/find", "q", id))
	}
	return v.Render(pages["choosetenant"], map[string]any{"Offered": tenants[:min(len(tenants), tenantsOffered)], "Total": len(tenants), "IsTenant": isTenant})
}
