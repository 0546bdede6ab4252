package dashboard

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/manage/operatortoken"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/site"
)

type choice struct{ Value, Text string }

var (
	roleChoices = []choice{
		{"read", "read: read everything, and preview"},
		{"operate", "operate: read, and also pause, enable, retry, resend and the like"},
		{"emit", "emit: emit events, and nothing else"},
		{"portal", "portal: make portal links, and nothing else"},
		{"admin", "admin: everything"},
	}
	lifetimeChoices = []choice{{"", "Never"}, {"24h", "After a day"}, {"30d", "After 30 days"}, {"90d", "After 90 days"}, {"365d", "After a year"}}
)

func (d *Dashboard) tokens(ctx context.Context, v *site.Visit) error {
	return d.showTokens(ctx, v, http.StatusOK, "")
}

func (d *Dashboard) showTokens(ctx context.Context, v *site.Visit, status int, refusal string) error {
	list, err := d.Tokens.List(ctx, v.Page(pageRows))
	if err != nil {
		return err
	}
	return v.RenderStatus(status, pages["tokens"], map[string]any{"List": list, "Refusal": refusal, "Roles": roleChoices, "Lifetimes": lifetimeChoices})
}

// createToken answers with the token itself, as a redirect would have to keep it somewhere.
func (d *Dashboard) createToken(ctx context.Context, v *site.Visit) error {
	lifetime, err := v.Duration("expires_in")
	if err != nil {
		return err
	}
	created, err := d.Tokens.Create(ctx, operatortoken.NewOperatorToken{Name: v.Value("name"), Role: principal.Role(v.Value("role")), ExpiresIn: lifetime})
	if refusal := site.FormError(err); refusal != nil {
		return d.showTokens(ctx, v, http.StatusBadRequest, wording.Capital(refusal.Message)+".")
	} else if err != nil {
		return err
	}
	return v.Render(pages["newtoken"], created)
}

func (d *Dashboard) revokeToken(ctx context.Context, v *site.Visit) error {
	if err := d.Tokens.Revoke(ctx, v.Param("id")); err != nil {
		return err
	}
	return v.Redirect(v.URL("/tokens", "done", "token-revoked"))
}
