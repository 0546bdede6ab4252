package endpoint

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret/keyring"
)

// Rotation asks for a new signing secret.
type Rotation struct {
	GracePeriod   *request.Duration `json:"grace_period,omitempty" doc:"How long the retired key keeps signing. Default: the tenant's rotation_grace."`
	EndpointID    string            `json:"endpoint_id,omitempty" doc:"Rotate this endpoint's own secret, or give it its first. Default: the tenant's secret."`
	RevokeRetired bool              `json:"revoke_retired,omitempty" doc:"Also end every key that earlier rotations retired, now."`
	Secret        *string           `json:"secret,omitempty" writeOnly:"true" doc:"A secret to import as the next one, or under ed25519 a whsk_ key. Default: a generated one."`
	// Replaces is when the key that a form showed was made, or zero if it showed none.
	Replaces *time.Time `json:"-"`
}

// RotatedSecret carries a new secret, which is never shown again.
type RotatedSecret struct {
	SigningSecret   string     `json:"signing_secret" doc:"Empty if the secret was imported."`
	GracePeriodEnds *time.Time `json:"grace_period_ends" doc:"Null if no key was retired."`
	Unchanged       bool       `json:"unchanged,omitempty" doc:"The imported secret is the current one already, so nothing was rotated."`
}

// SecretStatus describes the keys that sign now.
type SecretStatus struct {
	InRotation      bool         `json:"in_rotation"`
	GracePeriodEnds *time.Time   `json:"grace_period_ends" doc:"When the last retired key stops signing."`
	CreatedAt       *time.Time   `json:"created_at" doc:"Of the current key. Null if there is none yet."`
	PublicKeys      []string     `json:"public_keys" nullable:"false" doc:"The keys that verify the ed25519 scheme, oldest first."`
	RetiredKeys     []RetiredKey `json:"retired_keys" nullable:"false" doc:"The old keys that still sign, oldest first."`
}

// RetiredKey is an old key that signs until its grace period ends.
type RetiredKey struct {
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
}

// Rotate replaces the secret of the tenant or of one endpoint.
func (s *Service) Rotate(ctx context.Context, tenantID string, in Rotation) (out RotatedSecret, err error) {
	err = s.Tenants.Change(ctx, tenantID, func(tx pgx.Tx, t tenant.Tenant) error {
		grace := cmp.Or(in.GracePeriod, &t.RotationGrace)
		if err := grace.Check("grace_period"); err != nil {
			return err
		}
		imported, err := in.imported(ctx, tx, t)
		if err != nil {
			return err
		}
		owner := keyring.Owner{Tenant: tenantID, EndpointID: in.EndpointID}
		if in.Replaces != nil {
			if status, err := secretStatus(ctx, tx, owner); err != nil {
				return err
			} else if !in.Replaces.Equal(*cmp.Or(status.CreatedAt, new(time.Time))) {
				return request.Conflict("already_rotated", "the secret has been rotated since this form was shown, so it was not rotated again")
			}
		}
		var revoked int
		if in.RevokeRetired {
			if revoked, err = keyring.RevokeRetired(ctx, tx, s.Secrets, owner); err != nil {
				return err
			}
		}
		if imported != "" {
			if out.Unchanged, err = keyring.IsCurrent(ctx, tx, s.Secrets, owner, imported); err != nil {
				return err
			} else if out.Unchanged {
				return recordRevoked(ctx, tx, owner, revoked)
			}
		}
		out.SigningSecret, out.GracePeriodEnds, err = keyring.Rotate(ctx, tx, s.Secrets, owner, imported, time.Duration(*grace))
		if err == nil && imported != "" {
			out.SigningSecret, err = "", tenant.CheckKeys(ctx, tx, tenantID)
		}
		if err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{
			Action: audit.SecretRotated, Tenant: tenantID, Target: cmp.Or(in.EndpointID, tenantID),
			New: audit.Fields{"secret": true, "imported": imported != "", "grace_period_ends": out.GracePeriodEnds, "retired_keys_revoked": request.Optional(revoked)},
		})
	})
	if errors.Is(err, keyring.ErrTooManyKeys) {
		return out, request.Conflict("too_many_keys", "%v", err)
	}
	return out, err
}

// imported returns the secret to import, if there is one. It fails if the endpoint does not exist.
func (in Rotation) imported(ctx context.Context, tx pgx.Tx, t tenant.Tenant) (string, error) {
	scheme := t.SignatureScheme
	if in.EndpointID != "" {
		e, err := endpointstore.Get(ctx, tx, t.ID, in.EndpointID)
		if err != nil {
			return "", err
		}
		scheme = e.SignatureScheme
	}
	if in.Secret == nil {
		return "", nil
	}
	secret, err := keyring.Parse(*in.Secret, scheme)
	if err != nil {
		return "", request.Invalid("invalid_secret", "%v", err)
	}
	return secret, nil
}

// RevokeRetired ends the grace period of every old key of an endpoint, or of the tenant if endpointID is empty.
func (s *Service) RevokeRetired(ctx context.Context, tenantID, endpointID string) (SecretStatus, error) {
	err := s.Tenants.Change(ctx, tenantID, func(tx pgx.Tx, _ tenant.Tenant) error {
		owner := keyring.Owner{Tenant: tenantID, EndpointID: endpointID}
		revoked, err := keyring.RevokeRetired(ctx, tx, s.Secrets, owner)
		if err != nil {
			return err
		}
		return recordRevoked(ctx, tx, owner, revoked)
	})
	if err != nil {
		return SecretStatus{}, err
	}
	return s.SecretStatus(ctx, tenantID, endpointID)
}

func recordRevoked(ctx context.Context, tx pgx.Tx, owner keyring.Owner, revoked int) error {
	if revoked == 0 {
		return nil
	}
	return audit.Write(ctx, tx, audit.Entry{
		Action: audit.SecretRevoked, Tenant: owner.Tenant, Target: cmp.Or(owner.EndpointID, owner.Tenant), New: audit.Fields{"retired_keys_revoked": revoked},
	})
}

// SecretStatus describes the keys of an endpoint, or the tenant's if endpointID is empty.
func (s *Service) SecretStatus(ctx context.Context, tenantID, endpointID string) (SecretStatus, error) {
	if err := checkExists(ctx, s.Pool, tenantID, endpointID); err != nil {
		return SecretStatus{}, err
	}
	return secretStatus(ctx, s.Pool, keyring.Owner{Tenant: tenantID, EndpointID: endpointID})
}

func secretStatus(ctx context.Context, db queries.DBTX, owner keyring.Owner) (SecretStatus, error) {
	keys, err := keyring.Load(ctx, db, []string{owner.Tenant})
	status := SecretStatus{PublicKeys: []string{}, RetiredKeys: []RetiredKey{}}
	for _, key := range keyring.For(keys[owner.Tenant], owner.EndpointID) {
		status.PublicKeys = append(status.PublicKeys, key.PublicKey)
		if key.ExpiresAt == nil {
			status.CreatedAt = &key.CreatedAt
			continue
		}
		status.RetiredKeys = append(status.RetiredKeys, RetiredKey{key.CreatedAt, *key.ExpiresAt})
		if !status.InRotation || key.ExpiresAt.After(*status.GracePeriodEnds) {
			status.InRotation, status.GracePeriodEnds = true, key.ExpiresAt
		}
	}
	return status, err
}

// checkExists returns an error if the endpoint does not exist. An empty id means the tenant, and passes.
func checkExists(ctx context.Context, db queries.DBTX, tenantID, endpointID string) error {
	if endpointID == "" {
		return nil
	}
	_, err := endpointstore.Get(ctx, db, tenantID, endpointID)
	return err
}
