package bench

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	fanoutEndpoints = 10
	slowAnswer      = 200 * time.Millisecond
	// defaultInFlight is an endpoint's max_in_flight when none is given.
	defaultInFlight = 32
)

var singleEndpoint = tenantGroup{name: "shop", tenants: 1, endpoints: 1}

// drainAt sizes rounds for an expected rate of deliveries.
func (r *run) drainAt(ctx context.Context, g tenantGroup, expected float64) (Result, error) {
	return withTraffic(ctx, r, g, func(t *traffic) (Result, error) {
		events := r.scaled(expected * roundTime.Seconds() / float64(t.fanOut()))
		return r.median(byRate, func() (Result, error) { return t.drainRound(ctx, events) })
	})
}

// references returns the baseline's rate, which sizes the rounds of both builds alike, and
// this turn's build's rate in drain, which other scenarios are compared with.
func (r *run) references(ctx context.Context) (baseline, drain float64, err error) {
	m, err := r.measure(ctx, drainScenario())
	if err != nil {
		return 0, 0, err
	}
	drained := m.this
	if r.build.name == otherBuild {
		drained = m.other
	}
	return r.baselines[1].Rate, drained.middles()[0].Rate, nil
}

// drain measures how fast a full outbox is delivered to one endpoint.
func (r *run) drain(ctx context.Context) ([]Result, error) { return r.drainTo(ctx, 1, 0.5) }

func (r *run) fanout(ctx context.Context) ([]Result, error) {
	return r.drainTo(ctx, fanoutEndpoints, 0.7)
}

// drainTo drains to a tenant's endpoints. The target is a share of the baseline to the same origins.
func (r *run) drainTo(ctx context.Context, endpoints int, target float64) ([]Result, error) {
	baseline, err := r.baselineRate(ctx, endpoints)
	if err != nil {
		return nil, err
	}
	result, err := r.drainAt(ctx, tenantGroup{name: "shop", tenants: 1, endpoints: endpoints}, target*baseline)
	return []Result{result.atLeast(target, baseline, "the baseline")}, err
}

// endpoints is drain to 10,000 endpoints, where each event is for one of them.
func (r *run) endpoints(ctx context.Context) ([]Result, error) {
	baseline, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	result, err := r.drainAt(ctx, tenantGroup{name: "shop", tenants: min(r.scaled(1000), resources), endpoints: 10, separate: true}, 0.4*baseline)
	return []Result{result.atLeast(0.7, drain, "drain")}, err
}

// slow is drain to receivers that take slowAnswer to answer, so that max_in_flight sets the pace.
func (r *run) slow(ctx context.Context) ([]Result, error) {
	const endpoints = 40
	allowed := endpoints * defaultInFlight / slowAnswer.Seconds()
	result, err := r.drainAt(ctx, tenantGroup{name: "shop", tenants: 1, endpoints: endpoints, delay: slowAnswer}, 1.5*allowed)
	return []Result{result.atLeast(0.9, allowed, "what concurrency allows")}, err
}

// snapshot drains while an old Postgres snapshot stays open. It reports the last
// three rounds, when the outbox has the most dead rows.
func (r *run) snapshot(ctx context.Context) ([]Result, error) {
	const rows, parts = 1_000_000, 12
	_, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	result, err := withTraffic(ctx, r, singleEndpoint, func(t *traffic) (Result, error) {
		results := make([]Result, parts)
		err := pgx.BeginTxFunc(ctx, t.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(old pgx.Tx) error {
			_, err := old.Exec(ctx, "SELECT count(*) FROM fanlane.outbox")
			for i := 0; i < parts && err == nil; i++ {
				r.progress("round %d of %d", i+1, parts)
				results[i], err = t.drainRound(ctx, r.scaled(rows/parts+1))
			}
			return err
		})
		return middle(results[parts-3:], byRate), err
	})
	return []Result{result.atLeast(0.8, drain, "drain")}, err
}
