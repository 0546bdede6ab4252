// Package routing tells a dispatcher where each event goes and with which settings,
// from a cache of tenants, endpoints and keys.
package routing

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// capacity is how many tenants and endpoints are cached before the cache starts over.
const capacity = 50_000

// tenantsPerRead bounds a statement, as each may have a thousand endpoints.
const tenantsPerRead = 64

// Cache is for one goroutine at a time.
type Cache struct {
	pool        *pgxpool.Pool
	webhooks    *webhook.Client
	version     int64
	tenants     map[string]*tenant
	size        int
	quickFilter QuickFilter
}

// NewCache returns an empty cache.
func NewCache(pool *pgxpool.Pool, webhooks *webhook.Client) *Cache {
	return &Cache{pool: pool, webhooks: webhooks, tenants: map[string]*tenant{}}
}

// Version is that of the settings as of the last Update.
func (c *Cache) Version() int64 { return c.version }

// FilterSteps is the work that Route has done for filters so far.
func (c *Cache) FilterSteps() int { return c.quickFilter.Spent }

// Update makes the cache see everything that was committed before the call. It
// returns new configs for those of the destinations in use whose tenant changed,
// and the database's time. After an error, the next call finds the same changes.
func (c *Cache) Update(ctx context.Context, inUse func() []lane.Destination) (map[lane.Destination]*lane.DestinationConfig, time.Time, error) {
	changes, err := queries.New(c.pool).SettingsChanges(ctx, c.version)
	if err != nil {
		return nil, time.Time{}, fmt.Errorf("look for changed endpoints: %w", err)
	}
	if changes.Version == c.version {
		return nil, changes.Now, nil
	}

	changed := map[string]bool{}
	for _, id := range changes.Tenants {
		changed[id] = true
		c.evict(id)
	}
	affected := inUse()
	// A policy is anybody's, and a version that went back is a restored database.
	if changed[""] || changes.Version < c.version {
		c.clear()
	} else {
		affected = slices.DeleteFunc(affected, func(d lane.Destination) bool { return !changed[d.Tenant] })
	}
	configs, err := c.Configs(ctx, affected)
	if err == nil {
		c.version = changes.Version
	}
	return configs, changes.Now, err
}

// Configs returns the config of each destination.
func (c *Cache) Configs(ctx context.Context, destinations []lane.Destination) (map[lane.Destination]*lane.DestinationConfig, error) {
	ids := make([]string, len(destinations))
	for i, d := range destinations {
		ids[i] = d.Tenant
	}
	if err := c.Load(ctx, ids); err != nil {
		return nil, err
	}
	configs := make(map[lane.Destination]*lane.DestinationConfig, len(destinations))
	for _, d := range destinations {
		configs[d] = c.tenants[d.Tenant].config(d)
	}
	return configs, nil
}

// Load makes sure that tenants are cached, until the next Load or Update.
func (c *Cache) Load(ctx context.Context, ids []string) error {
	if c.size > capacity {
		c.clear()
	}
	missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return c.tenants[id] != nil })
	if len(missing) == 0 {
		return nil
	}
	slices.Sort(missing)
	for chunk := range slices.Chunk(slices.Compact(missing), tenantsPerRead) {
		if err := c.read(ctx, chunk); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cache) read(ctx context.Context, missing []string) error {
	var read map[string]*tenant
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, c.pool, options, func(tx pgx.Tx) (err error) {
		read, err = readTenants(ctx, tx, c.webhooks, missing)
		return err
	})
	if err != nil {
		return fmt.Errorf("read tenants and endpoints: %w", err)
	}
	for _, id := range missing {
		t := read[id]
		if t == nil {
			t = &tenant{callbacks: unsigned}
		}
		c.tenants[id] = t
		c.size += 1 + len(t.endpoints)
	}
	return nil
}

func (c *Cache) evict(id string) {
	if t := c.tenants[id]; t != nil {
		c.size -= 1 + len(t.endpoints)
		delete(c.tenants, id)
	}
}

func (c *Cache) clear() { c.tenants, c.size = map[string]*tenant{}, 0 }
