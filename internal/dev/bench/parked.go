package bench

import (
	"context"
	"fmt"
)

const (
	largeBacklog = 1_000_000
	memoryTarget = 256 // MiB
)

// hold pauses the endpoints, and returns once the given number of new deliveries is parked.
func (t *traffic) hold(ctx context.Context, deliveries int) error {
	t.progress("parking %d deliveries", deliveries)
	if err := t.postToEndpoints(ctx, "pause"); err != nil {
		return err
	}
	if err := t.fill(ctx, max(1, deliveries/t.fanOut()), nil); err != nil {
		return err
	}
	if err := t.awaitRead(ctx); err != nil {
		return err
	}
	var parked int
	if err := t.pool.QueryRow(ctx, "SELECT count(*) FROM fanlane.backlog").Scan(&parked); err != nil {
		return err
	}
	if want := len(t.sent) * t.fanOut(); parked != want {
		return fmt.Errorf("%d deliveries are parked, not %d", parked, want)
	}
	return nil
}

// recovery measures how fast the backlog of a paused endpoint is delivered once it is resumed.
func (r *run) recovery(ctx context.Context) ([]Result, error) {
	baseline, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	result, err := withTraffic(ctx, r, singleEndpoint, func(t *traffic) (Result, error) {
		if err := t.hold(ctx, r.scaled(0.4*baseline*roundTime.Seconds())); err != nil {
			return Result{}, err
		}
		return t.timed(ctx, func() error {
			if err := t.postToEndpoints(ctx, "resume"); err != nil {
				return err
			}
			return t.awaitAll(ctx)
		})
	})
	return []Result{result.withoutLatency().atLeast(0.5, drain, "drain")}, err
}

// backlog runs only one round, because it measures peak memory, which never goes down again.
func (r *run) backlog(ctx context.Context) ([]Result, error) {
	return withTraffic(ctx, r, tenantGroup{name: "shop", tenants: 1, endpoints: 10}, func(t *traffic) ([]Result, error) {
		var peaks [2]float64
		for i, more := range []float64{0.1 * largeBacklog, 0.9 * largeBacklog} {
			if err := t.hold(ctx, r.scaled(more)); err != nil {
				return nil, err
			}
			used, err := t.usage(ctx)
			if err != nil {
				return nil, err
			}
			peaks[i] = max(used.peakMemory, 1)
		}
		result := Result{PeakMemory: peaks[1]}.atMost(1.25, peaks[1]/peaks[0],
			fmt.Sprintf("the %.0f MiB at a tenth, and under %d MiB", peaks[0], memoryTarget))
		result.Met = result.Met && peaks[1] < memoryTarget
		return []Result{result}, nil
	})
}
