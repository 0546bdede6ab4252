package endpoint

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret/keyring"
)

// NewEndpoint asks for an endpoint.
type NewEndpoint struct {
	Kind      endpointstore.Kind `json:"kind,omitempty" doc:"http, the default, or pull. It cannot be changed."`
	URL       string             `json:"url,omitempty" doc:"A public HTTPS URL without credentials. Required, unless kind is pull."`
	Temporary bool               `json:"temporary,omitempty" doc:"Delete this pull endpoint after ten minutes without a pull."`
	Options
	OwnSecret bool    `json:"own_secret,omitempty" doc:"Give the endpoint a secret of its own instead of the tenant's."`
	Secret    *string `json:"secret,omitempty" writeOnly:"true" doc:"A secret to import as the endpoint's own, or under ed25519 a whsk_ key."`
	Ping      *bool   `json:"ping,omitempty" doc:"Whether to send a webhook.ping. Default true, unless a secret is imported or kind is pull."`
	// SameURL is how many endpoints a form expects to have the URL already.
	SameURL *int64 `json:"-"`
}

// UnmarshalJSON notes which settings are given.
func (in *NewEndpoint) UnmarshalJSON(data []byte) error {
	type fields NewEndpoint
	return in.ReadJSON(data, (*fields)(in))
}

// CreatedEndpoint is an endpoint with the fields that are returned only on creation.
type CreatedEndpoint struct {
	Endpoint
	SigningSecret string      `json:"signing_secret,omitempty" doc:"Present only if this request generated it. It is never shown again."`
	Ping          *PingResult `json:"ping,omitempty"`
}

// Create registers an endpoint, and then pings it.
func (s *Service) Create(ctx context.Context, tenantID string, in NewEndpoint) (created CreatedEndpoint, err error) {
	in.Kind = cmp.Or(in.Kind, endpointstore.HTTP)
	if err := in.checkKind(); err != nil {
		return created, err
	}
	change := PatchEndpoint{URL: &in.URL, Options: in.Options}
	if err := s.check(ctx, tenantID, in.Kind, &change); err != nil {
		return created, err
	}
	err = s.Tenants.Change(ctx, tenantID, func(tx pgx.Tx, t tenant.Tenant) error {
		if err := checkUID(ctx, tx, tenantID, "", in.UID); err != nil {
			return err
		}
		e, err := insert(ctx, tx, t, *change.URL, &in)
		if err != nil {
			return err
		}
		if err := s.apply(ctx, tx, t, e, change); err != nil {
			return err
		}
		if e, err = endpointstore.Get(ctx, tx, tenantID, e.ID); err != nil {
			return err
		}
		own := in.OwnSecret || in.Secret != nil
		created.Endpoint = describe(e, queries.EndpointHealthsRow{OwnSecret: own})
		owner := keyring.Owner{Tenant: tenantID}
		if own {
			owner.EndpointID = e.ID
		}
		if in.Secret != nil {
			err = s.Tenants.Import(ctx, tx, owner, *in.Secret, created.SignatureScheme)
		} else {
			created.SigningSecret, err = s.provision(ctx, tx, owner)
		}
		if err != nil {
			return err
		}
		if err := tenant.CheckKeys(ctx, tx, tenantID); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.EndpointCreated, Tenant: tenantID, Target: e.ID, New: e.Audited()})
	})
	if err != nil {
		return CreatedEndpoint{}, err
	}
	// From here on nothing may fail the call, or its secret would be lost.
	if in.wantsPing() {
		ping, err := s.FirstPing(ctx, tenantID, created.ID)
		if err != nil {
			if !errors.Is(err, ErrSuspended) {
				s.Log.Warn("sending the ping failed", zap.String("endpoint", created.ID), zap.Error(err))
			}
			ping = PingResult{Error: new("not_sent")}
		}
		created.Ping = &ping
	}
	return created, nil
}

func (in NewEndpoint) wantsPing() bool {
	if in.Ping != nil {
		return *in.Ping
	}
	return in.Secret == nil && in.Kind == endpointstore.HTTP
}

func insert(ctx context.Context, tx pgx.Tx, t tenant.Tenant, url string, in *NewEndpoint) (*endpointstore.Endpoint, error) {
	count, err := queries.New(tx).CountEndpoints(ctx, url, t.ID)
	if err != nil {
		return nil, err
	}
	if in.SameURL != nil && url != "" && count.SameUrl > *in.SameURL {
		return nil, request.Conflict("duplicate_url", "you already have an endpoint with this URL, and a second would get its events too")
	}
	if err := t.Limits.CheckRoom(count.Total); err != nil {
		return nil, err
	}
	return endpointstore.Insert(ctx, tx, t.ID, in.Kind, in.Temporary)
}

// provision returns the owner's secret only if it had none before.
func (s *Service) provision(ctx context.Context, tx pgx.Tx, owner keyring.Owner) (string, error) {
	secret, generated, err := keyring.Provision(ctx, tx, s.Secrets, owner, "")
	if !generated {
		return "", err
	}
	return secret, err
}

// Delete removes an endpoint. Dispatchers then cancel what was waiting for it.
func (s *Service) Delete(ctx context.Context, tenantID, id string) error {
	return s.change(ctx, tenantID, id, func(tx pgx.Tx, _ tenant.Tenant, e *endpointstore.Endpoint) error {
		if err := keyring.Remove(ctx, tx, s.Secrets, keyring.Owner{Tenant: tenantID, EndpointID: id}); err != nil {
			return err
		}
		if err := s.Secrets.Release(ctx, tx, e.HeadersSecretID, e.AuthSecretID, e.TLSSecretID); err != nil {
			return err
		}
		if err := endpointstore.Delete(ctx, tx, e); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.EndpointDeleted, Tenant: tenantID, Target: id, Old: e.Audited()})
	})
}
