package keyring

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/secret"
)

// MaxKeysInGrace bounds an owner's retired keys, each of which adds a signature
// to every request.
const MaxKeysInGrace = 16

// ErrTooManyKeys refuses a rotation that would pass MaxKeysInGrace. One without
// a grace never does, so a leaked key can always be revoked.
var ErrTooManyKeys = fmt.Errorf(
	"%d retired keys are still signing; wait for one to expire, or rotate with a grace period of 0s", MaxKeysInGrace)

// Provision gives an owner its first key, and does nothing if it has one. An
// imported secret comes from Parse, and an empty one means a generated one.
func Provision(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, imported string) (secret string, created bool, err error) {
	keys, err := lock(ctx, tx, owner.Tenant)
	if err != nil || len(ownedBy(keys, owner.EndpointID)) > 0 {
		return "", false, err
	}
	secret, err = add(ctx, tx, store, owner, newMaterial(imported))
	return secret, err == nil, err
}

// Rotate gives an owner a new key. The one that signed for it goes on doing so
// until graceEnds, which is nil if there was none or grace is 0. Keys retired
// earlier keep their own expiry. imported is as for Provision.
func Rotate(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, imported string, grace time.Duration) (secret string, graceEnds *time.Time, err error) {
	keys, err := lock(ctx, tx, owner.Tenant)
	if err != nil {
		return "", nil, err
	}
	keys = For(keys, owner.EndpointID)
	if grace > 0 && len(keys) > MaxKeysInGrace {
		return "", nil, ErrTooManyKeys
	}
	if grace > 0 && len(keys) > 0 {
		now, err := postgres.Now(ctx, tx)
		if err != nil {
			return "", nil, fmt.Errorf("rotate signing keys: %w", err)
		}
		graceEnds = new(now.Add(grace).Truncate(time.Microsecond))
	}
	for _, key := range keys {
		if err := retire(ctx, tx, store, owner, key, graceEnds); err != nil {
			return "", nil, fmt.Errorf("retire a signing key: %w", err)
		}
	}
	if secret, err = add(ctx, tx, store, owner, newMaterial(imported)); err != nil {
		return "", nil, err
	}
	return secret, graceEnds, nil
}

// RevokeRetired ends an owner's retired keys now. For a tenant it also ends the
// copies of its keys that endpoints keep while they move to a secret of their own.
// It returns how many keys it ended.
func RevokeRetired(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner) (revoked int, err error) {
	keys, err := lock(ctx, tx, owner.Tenant)
	if err != nil {
		return 0, err
	}
	own := ownedBy(keys, owner.EndpointID)
	for _, key := range keys {
		copied := owner.EndpointID == "" && slices.ContainsFunc(own, func(original Key) bool { return original.PublicKey == key.PublicKey })
		if key.ExpiresAt != nil && (key.EndpointID == owner.EndpointID || copied) {
			if err := revoke(ctx, tx, store, key); err != nil {
				return 0, fmt.Errorf("revoke a signing key: %w", err)
			}
			revoked++
		}
	}
	return revoked, nil
}

// Remove deletes all the keys that are an owner's own.
func Remove(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner) error {
	if _, err := lock(ctx, tx, owner.Tenant); err != nil {
		return err
	}
	ids, err := queries.New(tx).DeleteOwnersSigningKeys(ctx, owner.Tenant, owner.EndpointID)
	if err != nil {
		return fmt.Errorf("remove signing keys: %w", err)
	}
	return store.Release(ctx, tx, ids...)
}

// RemoveExpired deletes the retired keys whose grace has ended.
func RemoveExpired(ctx context.Context, pool *pgxpool.Pool, store *secret.Store) error {
	_, err := postgres.InBatches(ctx, pool, func(ctx context.Context, tx pgx.Tx) (int64, error) {
		ids, err := queries.New(tx).DeleteExpiredSigningKeys(ctx)
		if err != nil {
			return 0, fmt.Errorf("remove expired keys: %w", err)
		}
		return int64(len(ids)), store.Release(ctx, tx, ids...)
	})
	return err
}

// lock serialises changes to a tenant's keys until tx ends, and returns them.
// It is advisory because a first key has no row to lock.
func lock(ctx context.Context, tx pgx.Tx, tenant string) ([]Key, error) {
	if err := queries.New(tx).LockSigningKeys(ctx, tenant); err != nil {
		return nil, fmt.Errorf("lock signing keys: %w", err)
	}
	keys, err := Load(ctx, tx, []string{tenant})
	return keys[tenant], err
}

func retire(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, key Key, graceEnds *time.Time) error {
	db := queries.New(tx)
	switch {
	case key.EndpointID != owner.EndpointID:
		return copyTenantKey(ctx, tx, store, owner, key, graceEnds)
	case key.ExpiresAt != nil:
		return nil
	case graceEnds != nil:
		return db.ExpireSigningKey(ctx, graceEnds, key.SecretID)
	}
	return revoke(ctx, tx, store, key)
}

// revoke deletes a key rather than expiring it, so that no slow clock can prolong it.
func revoke(ctx context.Context, tx pgx.Tx, store *secret.Store, key Key) error {
	if err := queries.New(tx).DeleteSigningKey(ctx, key.SecretID); err != nil {
		return err
	}
	return store.Release(ctx, tx, key.SecretID)
}

// copyTenantKey gives an endpoint that gets its own keys an expiring copy of a
// tenant's key. The original goes on signing for the other endpoints.
func copyTenantKey(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, key Key, graceEnds *time.Time) error {
	if key.ExpiresAt == nil {
		if graceEnds == nil {
			return nil
		}
		key.ExpiresAt = graceEnds
	}
	id, err := store.Copy(ctx, tx, key.SecretID)
	if err != nil {
		return err
	}
	return queries.New(tx).InsertSigningKey(ctx, queries.InsertSigningKeyParams{
		SecretID: id, Tenant: owner.Tenant, EndpointID: owner.EndpointID,
		PublicKey: key.PublicKey, Standard: key.Standard, Ed25519Only: key.Ed25519Only, CreatedAt: &key.CreatedAt, ExpiresAt: key.ExpiresAt,
	})
}

func add(ctx context.Context, tx pgx.Tx, store *secret.Store, owner Owner, m material) (secret string, err error) {
	stored, err := json.Marshal(m)
	if err != nil {
		return "", fmt.Errorf("encode a signing key: %w", err)
	}
	id, err := store.Put(ctx, tx, owner.Tenant, stored)
	if err != nil {
		return "", err
	}
	err = queries.New(tx).InsertSigningKey(ctx, queries.InsertSigningKeyParams{
		SecretID: id, Tenant: owner.Tenant, EndpointID: owner.EndpointID,
		PublicKey: m.publicKey(), Standard: decode(m.Secret, "whsec_") != nil, Ed25519Only: decode(m.Secret, "whsk_") != nil,
	})
	if err != nil {
		return "", fmt.Errorf("add a signing key: %w", err)
	}
	return m.Secret, nil
}
