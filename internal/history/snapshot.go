package history

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Service reads the backlog, the log and the dead letters as one history.
// Every method is confined to one tenant.
type Service struct {
	Pool  *pgxpool.Pool
	Log   config.Log
	DLQ   config.DLQ
	Audit config.Audit
}

// planning keeps the cost of a read to that of its page.
const planning = postgres.PlanEachCall + postgres.InIndexOrder + postgres.NoParallelScans

// snapshot reads one tenant's history from a single Postgres snapshot, since a
// checkpoint moves a delivery from one table to another.
type snapshot struct {
	*Service
	tx        pgx.Tx
	q         *queries.Queries
	tenant    string
	now       time.Time
	suspended bool
	endpoints map[string]endpointstore.Endpoint
	wakes     map[lane.Destination]lane.Wakes
}

func read[T any](ctx context.Context, s *Service, tenant string, query func(*snapshot) (T, error)) (result T, err error) {
	err = postgres.Read(ctx, s.Pool, planning, func(tx pgx.Tx) error {
		snap := &snapshot{Service: s, tx: tx, q: queries.New(tx), tenant: tenant, endpoints: map[string]endpointstore.Endpoint{}}
		if snap.now, err = postgres.Now(ctx, tx); err != nil {
			return err
		}
		if snap.suspended, err = snap.q.TenantIsSuspended(ctx, tenant); err != nil {
			return err
		}
		endpoints, err := endpointstore.OfTenants(ctx, tx, tenant)
		if err != nil {
			return err
		}
		for _, e := range endpoints {
			snap.endpoints[e.ID] = *e
		}
		if snap.wakes, err = wake.OfTenants(ctx, tx, tenant); err != nil {
			return err
		}
		result, err = query(snap)
		return err
	})
	return result, err
}

// destinations returns the ids of the tenant's endpoints, and the empty id of its callbacks.
func (s *snapshot) destinations() []string { return append(slices.Collect(maps.Keys(s.endpoints)), "") }

func (s *Service) keepsAll() bool { return s.Log.Keep != "failures" }

// assumePendingFor is how long a delivery without any row counts as pending. If successes are
// not logged it is short, since such a delivery has probably succeeded.
func (s *Service) assumePendingFor() time.Duration {
	if s.keepsAll() {
		return s.Log.Retention
	}
	return min(time.Minute, s.Log.Retention)
}

// DeleteOldResends deletes the records of accepted resends that are too old to count as pending.
func (s *Service) DeleteOldResends(ctx context.Context) error {
	return queries.New(s.Pool).DeleteOldResends(ctx, s.assumePendingFor().Milliseconds())
}
