package bench

import (
	"context"
	"fmt"
	"time"
)

// quietPeriod is the time between one endpoint's events. No scale shortens it.
const quietPeriod = 10 * time.Second

// quiet sends each of many endpoints, which have an origin each, an event every ten seconds.
func (r *run) quiet(ctx context.Context) ([]Result, error) {
	defer ingestClient.CloseIdleConnections()
	endpoints := min(r.scaled(maxOrigins), maxOrigins)
	perSecond := float64(endpoints) / quietPeriod.Seconds()
	result, err := withTraffic(ctx, r, tenantGroup{name: "quiet", tenants: endpoints, endpoints: 1}, func(t *traffic) (Result, error) {
		// After this period, each event finds its endpoint quiet for the same time.
		if err := t.untimed(ctx, func() error { return t.onSchedule(ctx, perSecond, quietPeriod, t.postEvent) }); err != nil {
			return Result{}, err
		}
		span := time.Duration(r.scaled(leastSamples/maxOrigins)) * quietPeriod
		return t.timed(ctx, func() error { return t.onSchedule(ctx, perSecond, span, t.postEvent) })
	})
	result.Note = fmt.Sprintf("%d endpoints, %.0f handshakes for 1,000 deliveries", endpoints, result.Handshakes)
	return []Result{result.withLatencyTarget("")}, err
}
