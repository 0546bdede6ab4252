package secret

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/memo"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const callTimeout = 5 * time.Second

// ErrNotFound means that no value has the id.
var ErrNotFound = errors.New("no such secret")

var errNoVault = errors.New("it is kept in Vault, and secrets.vault.address is not set")

// Store writes to the configured backend, and reads from whichever holds a value.
type Store struct {
	db       *queries.Queries
	master   *masterKey   // seals new values; nil if only Vault is configured
	keys     []*masterKey // the master key and the old ones, any of which may open a value
	vault    *vault
	useVault bool

	cache   memo.Map[string, *cached]
	flights singleflight.Group
	loads   *semaphore.Weighted

	resealed atomic.Int64 // since Run last reported
	stale    atomic.Int64 // as Maintain last counted

	readFailures prometheus.Counter
	// staleValues has no labels, and is absent until it is set. So 0 is always a real count.
	staleValues *prometheus.GaugeVec
}

// Open checks the settings. It makes no call, so a backend may be down at start-up.
func Open(ctx context.Context, cfg config.Secrets, pool *pgxpool.Pool) (*Store, error) {
	s := &Store{db: queries.New(pool), useVault: cfg.Backend == "vault", loads: semaphore.NewWeighted(maxLoads)}
	metrics := health.MetricsOf(ctx)
	s.readFailures = metrics.Counter("fanlane_secrets_read_failures_total", "Reads of a secret that failed. The deliveries that need it wait.")
	s.staleValues = metrics.GaugeVec("fanlane_secrets_awaiting_reseal", "Values that are sealed under a key other than this process's master key.")
	if !s.useVault && cfg.Backend != "database" && cfg.Backend != "" {
		return nil, fmt.Errorf("secrets.backend is %q; it must be database or vault", cfg.Backend)
	}
	var err error
	if s.useVault || cfg.Vault.Address != "" {
		if s.vault, err = newVault(cfg.Vault); err != nil {
			return nil, err
		}
	}
	if !s.useVault || cfg.MasterKey != "" {
		if s.master, err = newMasterKey(string(cfg.MasterKey)); err != nil {
			return nil, fmt.Errorf("secrets.master_key %w", err)
		}
		s.keys = append(s.keys, s.master)
	}
	for _, text := range cfg.OldMasterKeys {
		key, err := newMasterKey(string(text))
		if err != nil {
			return nil, fmt.Errorf("each of secrets.old_master_keys %w", err)
		}
		s.keys = append(s.keys, key)
	}
	return s, nil
}

// Put stores a value, which can be read once tx commits.
func (s *Store) Put(ctx context.Context, tx pgx.Tx, tenant string, value []byte) (string, error) {
	id := event.NewID("sec")
	var sealed []byte
	if !s.useVault {
		sealed = s.master.seal(tenant, id, value)
	} else if err := s.vault.put(ctx, tenant, id, value); err != nil {
		return "", fmt.Errorf("store a secret: %w", err)
	}
	if err := queries.New(tx).InsertSecret(ctx, id, tenant, sealed); err != nil {
		return "", fmt.Errorf("store a secret: %w", err)
	}
	return id, nil
}

// Copy stores a value again under a new id. It reads through tx, because
// transactions that each wait for a second connection can exhaust the pool.
func (s *Store) Copy(ctx context.Context, tx pgx.Tx, id string) (string, error) {
	tenant, value, err := s.read(ctx, queries.New(tx), id)
	if err != nil {
		return "", err
	}
	return s.Put(ctx, tx, tenant, value)
}

// GetIn is Get for a caller that holds a transaction, which must not wait for a second connection.
func (s *Store) GetIn(ctx context.Context, tx pgx.Tx, id string) ([]byte, error) {
	_, value, err := s.read(ctx, queries.New(tx), id)
	return value, err
}

// Release marks values as no longer needed. Maintain removes them later.
func (s *Store) Release(ctx context.Context, tx pgx.Tx, ids ...string) error {
	if err := queries.New(tx).ReleaseSecrets(ctx, ids); err != nil {
		return fmt.Errorf("release secrets: %w", err)
	}
	return nil
}

// EraseTenant removes a tenant's values at once. The rows go
// last, so that a failed erasure is finished by the next.
func (s *Store) EraseTenant(ctx context.Context, tenant string) error {
	ctx, cancel := context.WithTimeout(ctx, maintenanceTimeout)
	defer cancel()
	if err := s.eraseFromVault(ctx, tenant); err != nil {
		return fmt.Errorf("erase secrets: %w", err)
	}
	ids, err := s.db.DeleteTenantSecrets(ctx, tenant)
	if err != nil {
		return fmt.Errorf("erase secrets: %w", err)
	}
	for _, id := range ids {
		s.cache.Delete(id)
	}
	return nil
}

func (s *Store) eraseFromVault(ctx context.Context, tenant string) error {
	if s.vault != nil {
		return s.vault.destroyTenant(ctx, tenant)
	}
	outOfReach, err := s.db.HasVaultValues(ctx, tenant)
	if outOfReach {
		return errNoVault
	}
	return err
}

func (s *Store) read(ctx context.Context, db *queries.Queries, id string) (tenant string, value []byte, err error) {
	row, err := db.GetSecret(ctx, id)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		err = ErrNotFound
	case err != nil:
	case row.Sealed != nil:
		value, err = unseal(s.keys, row.Tenant, id, row.Sealed)
	case s.vault == nil:
		err = errNoVault
	default:
		value, _, err = s.vault.get(ctx, row.Tenant, id)
	}
	if err != nil {
		return "", nil, fmt.Errorf("read secret %s: %w", id, err)
	}
	return row.Tenant, value, nil
}
