package tenant

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	// KeyPrefix begins every API key.
	KeyPrefix = "flk_"
	maxKeys   = 100
)

// ErrUnknownKey means that an API key belongs to nobody.
var ErrUnknownKey = errors.New("unknown API key")

// APIKey describes a key. Only its hash is stored.
type APIKey struct {
	ID          string    `json:"id"`
	Description string    `json:"description"`
	CreatedAt   time.Time `json:"created_at"`
}

// CreatedAPIKey carries the key itself, which is never shown again.
type CreatedAPIKey struct {
	APIKey
	Secret string `json:"api_key"`
}

// CreateKey gives a tenant another API key.
func (s *Service) CreateKey(ctx context.Context, tenant, description string) (key CreatedAPIKey, err error) {
	if err := request.CheckDescription(description); err != nil {
		return key, err
	}
	err = s.Change(ctx, tenant, func(tx pgx.Tx, _ Tenant) error {
		count, err := queries.New(tx).CountAPIKeys(ctx, tenant)
		if err != nil {
			return err
		}
		if count >= maxKeys {
			return request.Conflict("too_many_api_keys", "a tenant has at most %d API keys", maxKeys)
		}
		if key, err = addKey(ctx, tx, tenant, description); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.APIKeyCreated, Tenant: tenant, Target: key.ID, New: audit.Fields{"description": description}})
	})
	return key, err
}

func addKey(ctx context.Context, tx pgx.Tx, tenant, description string) (key CreatedAPIKey, err error) {
	key.ID, key.Description, key.Secret = event.NewID("key"), description, KeyPrefix+rand.Text()+rand.Text()
	key.CreatedAt, err = queries.New(tx).InsertAPIKey(ctx, queries.InsertAPIKeyParams{
		ID: key.ID, Tenant: tenant, Hash: hash(key.Secret), Description: description,
	})
	return key, err
}

// ListKeys describes a tenant's API keys.
func (s *Service) ListKeys(ctx context.Context, tenant string, page request.Page) (request.List[APIKey], error) {
	w, err := page.Window()
	if err != nil {
		return request.List[APIKey]{}, err
	}
	if _, err := s.Get(ctx, tenant); err != nil {
		return request.List[APIKey]{}, err
	}
	rows, err := queries.New(s.Pool).ListAPIKeys(ctx, queries.ListAPIKeysParams{
		Tenant: tenant, AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
	})
	return request.NewList(w, rows, func(row queries.ListAPIKeysRow) (APIKey, request.Position) {
		return APIKey(row), request.At(row.CreatedAt, row.ID)
	}), err
}

// DeleteKey revokes an API key. Keys are not cached, so it stops working at once.
func (s *Service) DeleteKey(ctx context.Context, tenant, id string) error {
	return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		description, err := queries.New(tx).DeleteAPIKey(ctx, tenant, id)
		if err != nil {
			return request.OrNotFound(err, "API key")
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.APIKeyRevoked, Tenant: tenant, Target: id, Old: audit.Fields{"description": description}})
	})
}

// Authenticate returns the holder of an API key. The search is by hash, so
// its timing says nothing about any key.
func (s *Service) Authenticate(ctx context.Context, key string) (principal.Principal, error) {
	found, err := queries.New(s.Pool).TenantOfAPIKey(ctx, hash(key))
	if errors.Is(err, pgx.ErrNoRows) {
		err = ErrUnknownKey
	}
	if err != nil {
		return principal.Principal{}, err
	}
	return principal.OfKey(found.Tenant, found.ID), nil
}

// hash needs neither salt nor stretching: a key is 260 random bits.
func hash(key string) []byte {
	sum := sha256.Sum256([]byte(key))
	return sum[:]
}
