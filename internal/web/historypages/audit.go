package historypages

import (
	"cmp"
	"context"
	"strings"

	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// MountAudit adds the audit log, which also works across tenants.
func (h *Handlers) MountAudit(a site.Area) {
	a.Handle("GET /audit", principal.Read, h.audit, "tenant", "actor", "action")
}

func (h *Handlers) audit(ctx context.Context, v *site.Visit) error {
	since, sinceErr := request.ParseUTC("the start", v.Value("since"))
	until, untilErr := request.ParseUTC("the end", v.Value("until"))
	if err := cmp.Or(sinceErr, untilErr); err != nil {
		return err
	}
	f := audit.Filter{Within: v.Tenant, Actions: v.Filter("action"), Since: since, Until: until}
	if v.Tenant == "" {
		f.Tenants = v.Filter("tenant")
	}
	for _, typed := range v.Filter("actor") {
		f.Actors = append(f.Actors, strings.TrimSpace(typed))
	}
	list, err := audit.List(ctx, h.History.Pool, f, v.Page(pageRows))
	if err != nil {
		return err
	}
	data := map[string]any{
		"List": list, "Filter": f, "Actions": audit.Actions, "Since": timeInput(since), "Until": timeInput(until), "Kept": h.History.Audit.Retention,
		"Filtered": len(f.Tenants)+len(f.Actors)+len(f.Actions) > 0 || !since.IsZero() || !until.IsZero(),
	}
	if v.Tenant != "" {
		data["Actions"] = audit.ActionsOfTenants()
		if data["Endpoints"], err = h.Endpoints.Summaries(ctx, v.Tenant); err != nil {
			return err
		}
	}
	return v.Render(pages["audit"], data)
}
