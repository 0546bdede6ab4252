package bench

import (
	"context"
	"fmt"
)

const (
	largeLogEvents = 400_000
	largeLogRound  = 40_000
	// smallBuffers lets minutes of traffic outgrow the cache as days of it do in production.
	smallBuffers = "shared_buffers=32MB"
)

// largeLog compares a drain to 100 tenants with the same once their log is far larger than
// shared_buffers. The build's own services write that log.
func (r *run) largeLog(ctx context.Context) (results []Result, err error) {
	err = r.servers.withSettings(ctx, []string{smallBuffers}, func() (err error) {
		results, err = withTraffic(ctx, r, tenantGroup{name: "shop", tenants: 100, endpoints: 1, eventsPerResource: 4}, func(t *traffic) ([]Result, error) {
			round := func() (Result, error) { return t.drainRound(ctx, r.scaled(largeLogRound)) }
			empty, err := round()
			if err != nil {
				return nil, err
			}
			for t.next < r.scaled(largeLogEvents) {
				r.progress("%d of %d events are logged", t.next, r.scaled(largeLogEvents))
				if err := t.untimed(ctx, func() error { return t.fill(ctx, r.scaled(largeLogRound), nil) }); err != nil {
					return nil, err
				}
			}
			size, err := t.describeLog(ctx)
			if err != nil {
				return nil, err
			}
			large, err := r.median(byRate, round)
			large.Note = size
			return []Result{large.atLeast(0.8, empty.Rate, fmt.Sprintf("the %.0f/s on an empty log", empty.Rate))}, err
		})
		return err
	})
	return results, err
}

func (p *pipeline) describeLog(ctx context.Context) (string, error) {
	var log, indexes, buffers float64
	err := p.pool.QueryRow(ctx, `
		SELECT sum(pg_total_relation_size(oid)), sum(pg_indexes_size(oid)), pg_size_bytes(current_setting('shared_buffers'))
		FROM `+logTables).Scan(&log, &indexes, &buffers)
	return fmt.Sprintf("the log is %.1f times the %.0f MiB of shared_buffers, and its indexes alone %.1f times", log/buffers, buffers/(1<<20), indexes/buffers), err
}
