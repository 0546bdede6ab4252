package portal

import (
	"context"
	"slices"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/web/format"
	"github.com/fanlane/fanlane/internal/web/site"
)

const endpointRows = 50

func (p *Portal) list(ctx context.Context, v *site.Visit) error {
	list, err := p.Endpoints.List(ctx, v.Tenant, endpoint.Query{Page: v.Page(endpointRows)})
	if err != nil {
		return err
	}
	views, err := p.views.Views(ctx, list.Data...)
	if err != nil {
		return err
	}
	// These are shown whichever page of the list they are on.
	all, err := p.Endpoints.Summaries(ctx, v.Tenant)
	if err != nil {
		return err
	}
	t, err := p.Endpoints.Tenants.Get(ctx, v.Tenant)
	if err != nil {
		return err
	}
	count := len(all)
	disabled := slices.DeleteFunc(all, func(e endpoint.Summary) bool { return !e.Disabled })
	return v.Render(pages["endpoints"], map[string]any{
		"Endpoints": views, "Next": list.NextCursor, "Disabled": disabled, "Chart": p.views.Chart(ctx, v, ""),
		"Limits": format.Limits(t.Limits, count), "Full": t.Limits.CheckRoom(int64(count)) != nil,
	})
}
