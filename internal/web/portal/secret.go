package portal

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
	"github.com/fanlane/fanlane/pkg/signature"
)

// secret describes the tenant's keys, or those of the endpoint in the query.
func (p *Portal) secret(ctx context.Context, v *site.Visit) error {
	t, err := p.Endpoints.Tenants.Get(ctx, v.Tenant)
	if err != nil {
		return err
	}
	id := v.Value("endpoint")
	status, err := p.Endpoints.SecretStatus(ctx, v.Tenant, id)
	if err != nil {
		return err
	}
	data := map[string]any{"Status": status, "Tenant": t, "Scheme": t.SignatureScheme}
	// The schemes of everything that the secret signs.
	schemes := []signature.Scheme{t.SignatureScheme}
	if id == "" {
		var all endpoint.Summaries
		all, err = p.Endpoints.Summaries(ctx, v.Tenant)
		for _, e := range all {
			if e.OwnSecretSince == nil {
				schemes = append(schemes, e.Scheme)
			}
		}
		data["Own"] = slices.DeleteFunc(all, func(e endpoint.Summary) bool { return e.OwnSecretSince == nil })
	} else {
		var e endpoint.Endpoint
		e, err = p.Endpoints.Get(ctx, v.Tenant, id)
		data["Endpoint"], data["Scheme"] = e, e.SignatureScheme
		schemes[0] = e.SignatureScheme
	}
	if err != nil {
		return err
	}
	data["Replaces"] = cmp.Or(status.CreatedAt, new(time.Time)).UTC().Format(time.RFC3339Nano)
	data["Asymmetric"] = data["Scheme"] == signature.Ed25519
	data["Split"] = slices.Contains(schemes, signature.Split)
	return v.Render(pages["secret"], data)
}

// rotate answers with the secret itself, as a redirect would have to keep it somewhere.
func (p *Portal) rotate(ctx context.Context, v *site.Visit) error {
	rotation := endpoint.Rotation{EndpointID: v.Value("endpoint"), Secret: request.Optional(v.Untrimmed("secret"))}
	if shown, err := time.Parse(time.RFC3339Nano, v.Value("replaces")); err == nil {
		rotation.Replaces = &shown
	}
	grace, err := v.Duration("grace")
	if err != nil {
		return err
	}
	rotation.GracePeriod, rotation.RevokeRetired = grace, grace != nil && *grace == 0
	rotated, err := p.Endpoints.Rotate(ctx, v.Tenant, rotation)
	if err != nil {
		return err
	}
	if rotation.Secret != nil {
		return v.Redirect(v.URL("/secret", "endpoint", rotation.EndpointID, "done", "saved"))
	}
	return p.reveal(ctx, v, revealPage{
		Title: "Your new signing secret", Secret: rotated.SigningSecret, Next: v.URL("/secret", "endpoint", rotation.EndpointID),
	}, rotation.EndpointID, signature.Scheme(v.Value("scheme")))
}

func (p *Portal) revoke(ctx context.Context, v *site.Visit) error {
	if _, err := p.Endpoints.RevokeRetired(ctx, v.Tenant, v.Value("endpoint")); err != nil {
		return err
	}
	return v.Redirect(v.URL("/secret", "endpoint", v.Value("endpoint"), "done", "revoked"))
}

// revealPage shows a secret that has just been made.
type revealPage struct {
	Title, Secret string
	PublicKey     string // set if the scheme verifies with that, and not with the secret
	Retired       []endpoint.RetiredKey
	Next, Test    string // Test is set if a ping is still to be sent
}

// reveal must not fail, or the secret would be lost.
func (p *Portal) reveal(ctx context.Context, v *site.Visit, page revealPage, endpointID string, scheme signature.Scheme) error {
	status, err := p.Endpoints.SecretStatus(ctx, v.Tenant, endpointID)
	if err != nil {
		v.Warn("reading the signing keys failed", err)
	}
	if page.Retired = status.RetiredKeys; scheme == signature.Ed25519 && len(status.PublicKeys) > 0 {
		page.PublicKey = status.PublicKeys[len(status.PublicKeys)-1]
	}
	return v.Render(pages["reveal"], page)
}
