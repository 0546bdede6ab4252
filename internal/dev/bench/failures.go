package bench

import (
	"context"
	"fmt"
	"net/http"
	"slices"
)

const (
	failEvery = 20
	// retryPolicy retries soon, so that a round measures the work of retrying and not the wait.
	retryPolicy, retryDelay = "bench", "250ms"
)

// failures is drain to ten tenants whose receivers fail 5% of all requests. A failed
// delivery parks its lane and is retried, and the check holds it to the same order.
func (r *run) failures(ctx context.Context) ([]Result, error) {
	baseline, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	result, err := withPipeline(ctx, r, allServices, func(p *pipeline) (Result, error) {
		policy := map[string]any{"delays": slices.Repeat([]string{retryDelay}, 20)}
		if err := p.stack.Call(ctx, "", http.MethodPut, "/v1/retry-policies/"+retryPolicy, policy, nil); err != nil {
			return Result{}, err
		}
		t, err := p.registerWarm(ctx, tenantGroup{
			name: "flaky", tenants: 10, endpoints: 1, failEvery: failEvery, eventsPerResource: 4, settings: map[string]any{"retry_policy": retryPolicy},
		})
		if err != nil {
			return Result{}, err
		}
		events := r.scaled(0.3 * baseline * roundTime.Seconds())
		result, err := t.drainRound(ctx, events)
		result.Note = fmt.Sprintf("%d deliveries took %d retries", events, t.failed)
		return result, err
	})
	return []Result{result.atLeast(0.5, drain, "drain")}, err
}
