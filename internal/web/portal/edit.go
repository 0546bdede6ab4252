package portal

import (
	"context"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/endpointpages"
	"github.com/fanlane/fanlane/internal/web/site"
)

func (p *Portal) newForm(ctx context.Context, v *site.Visit) error {
	return p.renderForm(ctx, v, form{Ping: true, Kind: endpointstore.Kind(v.Value("kind"))}, nil, nil)
}

// create leaves the ping until the secret has been shown, since a receiver may hang.
func (p *Portal) create(ctx context.Context, v *site.Visit) error {
	f := readForm(v)
	f.Ping = f.Ping && !v.Suspended
	if asksForPreview(v, &f) {
		return p.renderForm(ctx, v, f, nil, nil)
	}
	var created endpoint.CreatedEndpoint
	opts, err := f.options()
	if err == nil {
		created, err = p.Endpoints.Create(ctx, v.Tenant, endpoint.NewEndpoint{
			Kind: f.Kind, URL: f.URL, Options: opts, OwnSecret: f.OwnSecret, Secret: request.Optional(f.secret), Ping: new(false), SameURL: &f.SameURL,
		})
	}
	if formErr := site.FormError(err); formErr != nil {
		if formErr.Reason == "duplicate_url" {
			all, err := p.Endpoints.Summaries(ctx, v.Tenant)
			if err != nil {
				return err
			}
			f.SameURL = int64(len(slices.DeleteFunc(all, func(e endpoint.Summary) bool { return e.Name != f.URL })))
		}
		return p.renderForm(ctx, v, f, nil, formErr)
	} else if err != nil {
		return err
	}
	page := revealPage{Title: "Your endpoint is added", Secret: created.SigningSecret, Next: v.URL("/endpoints/" + created.ID)}
	switch {
	case page.Secret != "" && f.Ping:
		page.Test = page.Next + "/test"
	case f.Ping:
		return ping(ctx, v, created.ID, p.Endpoints.FirstPing)
	case page.Secret == "":
		return v.Redirect(page.Next + "?done=saved")
	}
	return p.reveal(ctx, v, page, created.ID, created.SignatureScheme)
}

func (p *Portal) editForm(ctx context.Context, v *site.Visit) error {
	e, err := p.views.Load(ctx, v)
	if err != nil {
		return err
	}
	f := formOf(e.Endpoint)
	f.Enable = v.Value("enable") != ""
	return p.renderForm(ctx, v, f, e, nil)
}

func (p *Portal) update(ctx context.Context, v *site.Visit) error {
	e, err := p.views.Load(ctx, v)
	if err != nil {
		return err
	}
	f := readForm(v)
	if asksForPreview(v, &f) {
		return p.renderForm(ctx, v, f, e, nil)
	}
	next, err := p.save(ctx, v, &f, e.ID)
	if formErr := site.FormError(err); formErr != nil {
		return p.renderForm(ctx, v, f, e, formErr)
	} else if err != nil {
		return err
	}
	return v.Redirect(next)
}

// save returns the page to go to next.
func (p *Portal) save(ctx context.Context, v *site.Visit, f *form, id string) (string, error) {
	opts, err := f.options()
	if err != nil {
		return "", err
	}
	change := endpoint.PatchEndpoint{Options: opts, If: func(stored *endpointstore.Endpoint) error {
		now := formOf(endpoint.Endpoint{URL: stored.URL, Settings: stored.Settings, Inherited: stored.Inherited, HeaderNames: stored.HeaderNames})
		if conflicts := f.rebase(now); len(conflicts) > 0 {
			return request.Conflict("changed", "while this form was open, someone else changed the %s. Save again to replace that with yours", strings.Join(conflicts, ", and the "))
		}
		if f.Enable {
			return endpointpages.CheckStatus(v, stored.Status)
		}
		return nil
	}}
	if f.changes("url") {
		change.URL = new(f.URL)
	}
	if f.Enable {
		enabled, err := p.Endpoints.ChangeAndSendMissed(ctx, v.Tenant, id, change)
		return v.URL("/replays/" + enabled.Job.ID), err
	}
	_, err = p.Endpoints.Update(ctx, v.Tenant, id, change)
	return v.URL("/endpoints/"+id, "done", "saved"), err
}
