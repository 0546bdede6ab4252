package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
)

// healthyRate is that of the endpoint whose neighbours misbehave.
const healthyRate = 200

// isolation compares the latency of a healthy endpoint alone with that beside each kind of neighbour.
func (r *run) isolation(ctx context.Context) ([]Result, error) {
	var results []Result
	for _, neighbour := range []struct {
		name   string
		target float64
		beside func(*traffic, context.Context) (Result, error)
	}{
		{"100 hang", 2, beside(tenantGroup{name: "hanging", tenants: 1, endpoints: 100, delay: neverAnswer}, 2*defaultInFlight, 2)},
		{"20 hang, with 200 KiB bodies", 2, beside(tenantGroup{name: "large", tenants: 1, endpoints: 20, delay: neverAnswer, size: 200 << 10}, 400, 1)},
		{"10 tenants are slow", 10, beside(tenantGroup{name: "slow", tenants: 10, endpoints: 1, delay: 100 * time.Millisecond}, 50_000, 2)},
		{"600 are rate-limited", 2, beside(tenantGroup{name: "limited", tenants: 1, endpoints: 600, rateLimit: 0.01}, 40, 0)},
		{"a backlog is released", 10, (*traffic).besideRelease},
	} {
		result, err := withTraffic(ctx, r, singleEndpoint, func(t *traffic) (Result, error) {
			alone, err := t.latencyAt(ctx, healthyRate, t.commit)
			if err != nil {
				return Result{}, err
			}
			got, err := neighbour.beside(t, ctx)
			result := Result{Case: neighbour.name, Rate: got.Rate, P50: got.P50, P99: got.P99, Samples: got.Samples, PeakMemory: got.PeakMemory}
			return result.atMost(neighbour.target, got.P99/alone.P99, fmt.Sprintf("its p99 alone, %.1f ms", alone.P99)), err
		})
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// beside measures latency next to a group that has been sent more events than it
// can take, and goes on getting some every second.
func beside(g tenantGroup, events int, perSecond float64) func(*traffic, context.Context) (Result, error) {
	return func(t *traffic, ctx context.Context) (Result, error) {
		neighbours, err := t.register(ctx, g)
		if err != nil {
			return Result{}, err
		}
		if err := errors.Join(neighbours.fill(ctx, t.scaled(float64(events)), nil), t.awaitRead(ctx)); err != nil {
			return Result{}, err
		}
		background, stop := context.WithCancel(ctx)
		var group errgroup.Group
		if perSecond > 0 {
			group.Go(func() error { return neighbours.steady(background, perSecond, stallTimeout) })
		}
		result, err := t.latencyAt(ctx, healthyRate, t.commit)
		stop()
		if stopped := group.Wait(); !errors.Is(stopped, context.Canceled) {
			err = errors.Join(err, stopped)
		}
		return result, err
	}
}

func (t *traffic) besideRelease(ctx context.Context) (Result, error) {
	held, err := t.register(ctx, tenantGroup{name: "held", tenants: 1, endpoints: 10})
	if err != nil {
		return Result{}, err
	}
	if err := errors.Join(held.hold(ctx, t.scaled(largeBacklog)), held.postToEndpoints(ctx, "resume")); err != nil {
		return Result{}, err
	}
	result, err := t.latencyAt(ctx, healthyRate, t.commit)
	if err != nil {
		return Result{}, err
	}
	t.progress("waiting for the rest of the backlog")
	_, err = held.timed(ctx, func() error { return nil })
	return result, err
}
