package endpoint

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Options are the optional parts of a new endpoint, or of a change to one.
type Options struct {
	endpointstore.Change
	Headers request.Field[map[string]string] `json:"headers,omitzero" writeOnly:"true" doc:"Custom request headers. A change replaces them all."`
	Auth    request.Field[credential.Auth]   `json:"auth,omitzero" writeOnly:"true" doc:"How requests get their Authorization header: oauth2 or basic. Null removes it."`
	TLS     request.Field[credential.TLS]    `json:"tls,omitzero" writeOnly:"true" doc:"A client certificate, a private CA or both, in PEM. A change replaces all of it, and null removes it."`
}

// PatchEndpoint is a change to an endpoint.
type PatchEndpoint struct {
	Kind endpointstore.Kind `json:"kind,omitempty" doc:"It cannot be changed, so only its present value is accepted."`
	URL  *string            `json:"url,omitempty" doc:"Waiting deliveries are tried at the new URL at once."`
	Options
	// If lets a form refuse the change when it finds the endpoint other than it showed it.
	If func(*endpointstore.Endpoint) error `json:"-"`

	tlsSummary *credential.TLSSummary // set by check
}

// UnmarshalJSON notes which settings are given.
func (c *PatchEndpoint) UnmarshalJSON(data []byte) error {
	type fields PatchEndpoint
	return c.ReadJSON(data, (*fields)(c))
}

// Update changes the settings that are given.
func (s *Service) Update(ctx context.Context, tenantID, id string, change PatchEndpoint) (Endpoint, error) {
	if err := s.update(ctx, tenantID, id, change, func(pgx.Tx, *endpointstore.Endpoint) error { return nil }); err != nil {
		return Endpoint{}, err
	}
	return s.Get(ctx, tenantID, id)
}

// update commits a change, and calls also in the same transaction, with the endpoint as it was.
func (s *Service) update(ctx context.Context, tenantID, id string, change PatchEndpoint, also func(pgx.Tx, *endpointstore.Endpoint) error) error {
	stored, err := s.load(ctx, tenantID, id)
	if err != nil {
		return err
	}
	if change.Kind != "" && change.Kind != stored.Kind {
		return request.Invalid("invalid_kind", "kind is fixed at creation, and this endpoint's is %s", stored.Kind)
	}
	if err := s.check(ctx, tenantID, stored.Kind, &change); err != nil {
		return err
	}
	return s.change(ctx, tenantID, id, func(tx pgx.Tx, t tenant.Tenant, e *endpointstore.Endpoint) error {
		if change.If != nil {
			if err := change.If(e); err != nil {
				return err
			}
		}
		if change.URL != nil && *change.URL != e.URL || change.ChangesBody(e) || change.Auth.Given || change.TLS.Given {
			if err := wake.All(ctx, tx, tenantID, id); err != nil {
				return err
			}
		}
		if err := checkUID(ctx, tx, tenantID, id, change.UID); err != nil {
			return err
		}
		before := *e
		if err := s.apply(ctx, tx, t, e, change); err != nil {
			return err
		}
		if err := also(tx, &before); err != nil {
			return err
		}
		if err := tenant.CheckKeys(ctx, tx, tenantID); err != nil {
			return err
		}
		return endpointstore.Record(ctx, tx, audit.EndpointUpdated, &before)
	})
}

// check runs the validation that needs no lock, such as resolving the URL. It also trims the URL.
func (s *Service) check(ctx context.Context, tenantID string, kind endpointstore.Kind, c *PatchEndpoint) error {
	if err := c.checkWithoutDatabase(ctx, tenantID, kind, s.Webhooks.Check); err != nil {
		return err
	}
	return retrypolicy.CheckExists(ctx, s.Pool, c.RetryPolicy)
}

// checkUID refuses a uid that an endpoint other than id has. The caller holds the tenant's row.
func checkUID(ctx context.Context, tx pgx.Tx, tenantID, id, uid string) error {
	if uid == "" {
		return nil
	}
	found, err := endpointstore.WithUID(ctx, tx, tenantID, uid)
	if len(found) > 0 && found[0].ID != id {
		return &request.ExistsError{Refusal: request.Conflict("endpoint_exists", "the endpoint %s already has this uid", found[0].ID), ID: found[0].ID}
	}
	return err
}

// apply writes a change that check has passed.
func (s *Service) apply(ctx context.Context, tx pgx.Tx, t tenant.Tenant, e *endpointstore.Endpoint, c PatchEndpoint) error {
	if err := t.Limits.CheckChange(e.Kind, &c.Change); err != nil {
		return err
	}
	if c.URL != nil {
		e.URL = *c.URL
	}
	if c.Headers.Given {
		if err := s.replaceHeaders(ctx, tx, t, &e.Headers, c.Headers.Or(nil, nil)); err != nil {
			return err
		}
	}
	if err := s.applyCredentials(ctx, tx, e, c); err != nil {
		return err
	}
	return endpointstore.Update(ctx, tx, e, c.Change)
}

// replaceHeaders keeps custom headers as a secret, since they often are credentials.
func (s *Service) replaceHeaders(ctx context.Context, tx pgx.Tx, t tenant.Tenant, stored *endpointstore.Headers, headers map[string]string) error {
	if err := checkHeaders(headers, t.HeaderPrefix); err != nil {
		return err
	}
	if err := s.Secrets.Release(ctx, tx, stored.HeadersSecretID); err != nil {
		return err
	}
	stored.HeaderNames, stored.HeadersSecretID = []string{}, ""
	if len(headers) == 0 {
		return nil
	}
	encoded, err := json.Marshal(headers)
	if err != nil {
		return err
	}
	stored.HeaderNames = slices.Sorted(maps.Keys(headers))
	stored.HeadersSecretID, err = s.Secrets.Put(ctx, tx, t.ID, encoded)
	return err
}
