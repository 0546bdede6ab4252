package dashboard

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/manage/operatortoken"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/web/site"
)

func askForToken(_ context.Context, v *site.Visit) error {
	next := v.CurrentURL()
	if v.Posted() {
		next = home
	}
	return v.RenderStatus(http.StatusUnauthorized, pages["signin"], map[string]any{"Next": next})
}

func (d *Dashboard) signIn(ctx context.Context, v *site.Visit) error {
	next := safeRedirect(v.Value("next"))
	refuse := func(status int, why string) error {
		return v.RenderStatus(status, pages["signin"], map[string]any{"Next": next, "Refusal": why})
	}
	who, err := d.identify(ctx, v)
	switch {
	case errors.Is(err, admintoken.ErrThrottled):
		v.RetryAfter(admintoken.TryEvery)
		return refuse(http.StatusTooManyRequests, "Too many sign-ins from your address have failed, so the admin token is not accepted just now. "+
			"Try again in "+admintoken.TryEvery.String()+", or use an operator token or a dashboard link.")
	case errors.Is(err, admintoken.ErrWrong):
		return refuse(http.StatusUnauthorized, "That is not the admin token, or an operator token that still works.")
	case err != nil:
		return err
	case !who.Role.Allows(principal.Read):
		return refuse(http.StatusForbidden, "That token has the role "+string(who.Role)+", and the dashboard needs read, operate or admin.")
	}
	if err := v.SignIn(ctx, who); err != nil {
		return err
	}
	return v.Redirect(next)
}

// identify accepts an operator token however many sign-ins have failed, so that nobody can lock its holder out.
func (d *Dashboard) identify(ctx context.Context, v *site.Visit) (principal.Principal, error) {
	token := v.Value("token")
	if strings.HasPrefix(token, operatortoken.Prefix) {
		if who, err := d.Tokens.Authenticate(ctx, token); !errors.Is(err, operatortoken.ErrUnknownToken) {
			return who, err
		}
	}
	if err := d.Admin.CheckSignIn(v.Request(), token); err != nil {
		return principal.Principal{}, err
	}
	return principal.AdminToken, nil
}

// safeRedirect returns address if it is one of the dashboard's, and otherwise the dashboard's home.
func safeRedirect(address string) string {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, home) || !strings.HasPrefix(path.Clean(u.Path)+"/", home+"/") {
		return home
	}
	return u.RequestURI()
}
