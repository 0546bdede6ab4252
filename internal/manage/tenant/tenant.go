// Package tenant manages tenants and their API keys.
package tenant

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/history/erasure"
	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

var validID = regexp.MustCompile(`^[A-Za-z0-9_.-]{1,64}$`)

// Tenant is a customer that receives webhooks.
type Tenant struct {
	ID              string               `json:"id"`
	Name            string               `json:"name"`
	Metadata        request.Metadata     `json:"metadata"`
	SignatureScheme signature.Scheme     `json:"signature_scheme"`
	HeaderPrefix    string               `json:"header_prefix"`
	RetryPolicy     string               `json:"retry_policy"`
	Ordering        string               `json:"ordering"`
	BodyFormat      render.Format        `json:"body_format"`
	RetryWindow     *request.Duration    `json:"retry_window"`
	RotationGrace   request.Duration     `json:"rotation_grace"`
	ContactEmail    *string              `json:"contact_email"`
	Limits          endpointstore.Limits `json:"limits"`
	Suspended       bool                 `json:"suspended" doc:"All its deliveries are held."`
	SuspendedAt     *time.Time           `json:"suspended_at" doc:"When the present suspension began."`
	CreatedAt       time.Time            `json:"created_at"`
}

// NewTenant asks for a tenant.
type NewTenant struct {
	ID string `json:"id" doc:"Up to 64 letters, digits, dots, hyphens and underscores."`
	PatchTenant
	Secret *string `json:"secret,omitempty" writeOnly:"true" doc:"A signing secret to import, or under ed25519 a whsk_ key."`
}

// CreatedTenant carries the tenant's first API key, which is never shown again.
type CreatedTenant struct {
	Tenant
	APIKey string `json:"api_key"`
}

// Service reads and changes tenants.
type Service struct {
	Pool    *pgxpool.Pool
	Secrets *secret.Store
}

// CheckID refuses what cannot be a tenant's id.
func CheckID(id string) error {
	// No URL can name "." or "..".
	if !validID.MatchString(id) || id == "." || id == ".." {
		return request.Invalid("invalid_tenant", "id must match %s, and be neither . nor ..", validID)
	}
	return nil
}

// Create adds a tenant, with an API key.
func (s *Service) Create(ctx context.Context, in NewTenant) (created CreatedTenant, err error) {
	if err := CheckID(in.ID); err != nil {
		return created, err
	}
	if err := retrypolicy.CheckExists(ctx, s.Pool, in.RetryPolicy.Or("", "")); err != nil {
		return created, err
	}
	err = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		row, err := queries.New(tx).InsertTenant(ctx, in.ID)
		if errors.Is(err, pgx.ErrNoRows) {
			return request.Conflict("tenant_exists", "the id %s is taken, by a tenant that exists or was deleted", in.ID)
		} else if err != nil {
			return err
		}
		if created.Tenant, err = in.apply(ctx, tx, row); err != nil {
			return err
		}
		if in.Secret != nil {
			if err := s.Import(ctx, tx, keyring.Owner{Tenant: in.ID}, *in.Secret, created.SignatureScheme); err != nil {
				return err
			}
		}
		key, err := addKey(ctx, tx, in.ID, "")
		if err != nil {
			return err
		}
		created.APIKey = key.Secret
		return audit.Write(ctx, tx, audit.Entry{Action: audit.TenantCreated, Tenant: in.ID, Target: in.ID, New: created.Tenant})
	})
	return created, err
}

// Import makes an existing secret the first key of a tenant or an endpoint.
func (s *Service) Import(ctx context.Context, tx pgx.Tx, owner keyring.Owner, secret string, scheme signature.Scheme) error {
	secret, err := keyring.Parse(secret, scheme)
	if err != nil {
		return request.Invalid("invalid_secret", "%v", err)
	}
	_, _, err = keyring.Provision(ctx, tx, s.Secrets, owner, secret)
	return err
}

// Get returns a tenant that is not deleted.
func (s *Service) Get(ctx context.Context, id string) (Tenant, error) {
	row, err := queries.New(s.Pool).GetTenant(ctx, id)
	return fromRow(row), request.OrNotFound(err, "tenant")
}

// List returns the tenants that are not deleted.
func (s *Service) List(ctx context.Context, page request.Page) (request.List[Tenant], error) {
	w, err := page.Window()
	if err != nil {
		return request.List[Tenant]{}, err
	}
	rows, err := queries.New(s.Pool).ListTenants(ctx, w.After.Time(), w.After.ID, w.Fetch())
	return request.NewList(w, rows, func(row queries.FanlaneTenant) (Tenant, request.Position) {
		return fromRow(row), request.At(row.CreatedAt, row.ID)
	}), err
}

// Update changes the settings that are given.
func (s *Service) Update(ctx context.Context, id string, change PatchTenant) (t Tenant, err error) {
	if err := retrypolicy.CheckExists(ctx, s.Pool, change.RetryPolicy.Or("", "")); err != nil {
		return t, err
	}
	err = s.locked(ctx, id, func(tx pgx.Tx, row queries.FanlaneTenant) error {
		if t, err = change.apply(ctx, tx, row); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.TenantUpdated, Tenant: id, Target: id, Old: fromRow(row), New: t})
	})
	return t, err
}

// Delete removes a tenant's endpoints and API keys, and marks it so that the
// rest is erased in the background.
func (s *Service) Delete(ctx context.Context, id string) error {
	if id == principal.OperatorTenant {
		return request.Conflict("reserved_tenant", "the tenant %s is reserved for the operator's notices", id)
	}
	return s.Change(ctx, id, func(tx pgx.Tx, _ Tenant) error {
		if err := erasure.Begin(ctx, tx, id); err != nil {
			return err
		}
		if err := queries.New(tx).MarkTenantDeleted(ctx, id); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.TenantDeleted, Tenant: id, Target: id})
	})
}

// Change runs a transaction that has locked the tenant's row. The lock serialises changes to a
// tenant's endpoints and keys, so their checks hold until the commit and nothing is added
// after the tenant is deleted.
func (s *Service) Change(ctx context.Context, id string, change func(pgx.Tx, Tenant) error) error {
	return s.locked(ctx, id, func(tx pgx.Tx, row queries.FanlaneTenant) error { return change(tx, fromRow(row)) })
}

func (s *Service) locked(ctx context.Context, id string, change func(pgx.Tx, queries.FanlaneTenant) error) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		row, err := queries.New(tx).LockTenantRow(ctx, id)
		if err != nil {
			return request.OrNotFound(err, "tenant")
		}
		return change(tx, row)
	})
}

func fromRow(row queries.FanlaneTenant) Tenant {
	return Tenant{
		ID:              row.ID,
		Name:            row.Name,
		Metadata:        row.Metadata,
		SignatureScheme: signature.Scheme(row.SignatureScheme),
		HeaderPrefix:    row.HeaderPrefix,
		RetryPolicy:     row.RetryPolicy,
		Ordering:        row.Ordering,
		BodyFormat:      render.Format(row.BodyFormat),
		RetryWindow:     request.Optional(request.Millis(row.RetryWindowMs)),
		RotationGrace:   request.Millis(row.RotationGraceMs),
		ContactEmail:    request.Optional(row.ContactEmail),
		Limits:          limitsOf(row),
		Suspended:       row.SuspendedAt != nil,
		SuspendedAt:     row.SuspendedAt,
		CreatedAt:       row.CreatedAt,
	}
}
