package dispatcher

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
)

const (
	tickEvery = 100 * time.Millisecond
	// loadGap is the least time between two looks for lanes to load.
	loadGap = 5 * time.Millisecond
)

// loadParkedLanes brings lanes back from the backlog, for the lifetime of the
// member. Reads run beside the checkpoints, so a slow one does not cost the lease.
func (m *member) loadParkedLanes() {
	var tickedAt time.Time
	var processor processorGauge
	m.whenBusy(tickEvery, loadGap, m.loadLoop, func() {
		m.withEngine(func(now time.Time) {
			if time.Since(tickedAt) >= tickEvery-loadGap {
				m.engine.Tick(now, processor.load())
				tickedAt = time.Now()
			}
			for _, plan := range m.engine.PlanLoads(now) {
				m.workers.Go(func() { m.load(plan) })
			}
		})
	})
}

func (m *member) load(plan *lane.LoadPlan) {
	var fronts []lane.Front
	failure := backlog.Read(m.lifetime, m.pool, m.positions.Latest(), plan.Timeout, func(r lane.Reader) (err error) {
		fronts, err = plan.Read(r)
		return err
	})
	if failure == nil {
		failure = m.admitLoaded(plan, fronts)
	}
	if failure != nil && m.lifetime.Err() == nil {
		m.log.Warn("backlog read failed; retrying", zap.Int("destinations", len(plan.Queries)),
			zap.String("first_tenant", plan.Queries[0].Destination.Tenant), zap.Error(failure))
		m.ownFault.Store(&failure)
		// While Postgres is away, further reads would only blame more destinations.
		_ = retryUntilDone(m.lifetime, m.log, m.probe, "reaching the database", m.pool.Ping)
		m.withEngine(func(now time.Time) { m.engine.LoadFailed(now, plan) })
	}
	if plan.Partial || failure != nil {
		signal(m.loadLoop.now)
	}
}

// admitLoaded reads the settings first: a retry must not go to an endpoint that
// was paused while it was parked.
func (m *member) admitLoaded(plan *lane.LoadPlan, fronts []lane.Front) error {
	ctx, cancel := context.WithTimeout(m.lifetime, callTimeout)
	defer cancel()
	m.lookupMu.Lock()
	defer m.lookupMu.Unlock()
	err := m.refresh(ctx)
	if err == nil {
		m.withEngine(func(now time.Time) { m.engine.Loaded(now, plan, fronts) })
	}
	return err
}
