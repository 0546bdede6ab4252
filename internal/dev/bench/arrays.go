package bench

import (
	"context"
	"time"
)

const arraySize = 100

// arrays is drain to an endpoint that takes arrays: first of one resource whose receiver is slow, and then of many.
func (r *run) arrays(ctx context.Context) ([]Result, error) {
	const answerTime = 20 * time.Millisecond
	possible := arraySize / answerTime.Seconds()
	serial, err := r.drainAt(ctx, tenantGroup{name: "shop", tenants: 1, endpoints: 1, array: arraySize, oneResource: true, delay: answerTime}, possible)
	if err != nil {
		return nil, err
	}
	baseline, drain, err := r.references(ctx)
	if err != nil {
		return nil, err
	}
	spread, err := r.drainAt(ctx, tenantGroup{name: "shop", tenants: 1, endpoints: 1, array: arraySize}, 0.8*baseline)
	serial.Case, spread.Case = "one resource, 20 ms", "drain"
	return []Result{serial.atLeast(0.4, possible, "what its receiver allows"), spread.atLeast(2, drain, "drain")}, err
}
