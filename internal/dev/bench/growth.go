package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

const (
	growthFactor = 10
	// growthRound is the events of a round. A tenth as many become dead letters.
	growthRound = 40_000
	listCalls   = 9
)

// growth compares a pipeline with itself at ten times the events, log rows and
// dead letters, and then lets them all expire.
func (r *run) growth(ctx context.Context) ([]Result, error) {
	return withTraffic(ctx, r, singleEndpoint, func(t *traffic) ([]Result, error) {
		refusing, err := t.register(ctx, tenantGroup{name: "refusing", tenants: 1, endpoints: 1, refuses: true})
		if err != nil {
			return nil, err
		}
		var (
			drains []Result
			lists  []map[string]float64
		)
		for round := 1; round <= growthFactor*r.rounds; round++ {
			r.progress("round %d of %d", round, growthFactor*r.rounds)
			if err := refusing.makeDeadLetters(ctx, r.scaled(growthRound/10)); err != nil {
				return nil, err
			}
			drain, err := t.drainRound(ctx, r.scaled(growthRound))
			if err != nil {
				return nil, err
			}
			if drains = append(drains, drain); round == r.rounds || round == growthFactor*r.rounds {
				took := map[string]float64{}
				if err := errors.Join(t.timeLists(ctx, took), refusing.timeLists(ctx, took)); err != nil {
					return nil, err
				}
				lists = append(lists, took)
			}
		}
		small, large := middle(drains[:r.rounds], byRate), middle(drains[len(drains)-r.rounds:], byRate)
		large.Case = "drain"
		slowed := func(list string) float64 { return lists[1][list] / lists[0][list] }
		worst := slices.MaxFunc(slices.Collect(maps.Keys(lists[0])), func(a, b string) int { return cmp.Compare(slowed(a), slowed(b)) })
		expired, err := t.expire(ctx, t.next+refusing.next)
		return []Result{
			large.atLeast(0.8, small.Rate, fmt.Sprintf("the %.0f/s at a tenth", small.Rate)),
			Result{Case: "the worst list", Note: worst}.atMost(3, slowed(worst), fmt.Sprintf("its %.1f ms at a tenth", lists[0][worst])),
			Result{Case: "retention of 1s", Rate: expired}.atLeast(1, large.Rate, "that drain"),
		}, err
	})
}

// makeDeadLetters emits events, and returns once they are stored as dead letters.
func (t *traffic) makeDeadLetters(ctx context.Context, events int) error {
	if err := t.fill(ctx, events, nil); err != nil {
		return err
	}
	return t.await(ctx, "dead letters", func() (bool, error) {
		var stored int
		err := t.pool.QueryRow(ctx, "SELECT count(*) FROM fanlane.dead_letters").Scan(&stored)
		return stored == t.next, err
	})
}

// timeLists records the milliseconds that a page of each list takes.
func (t *traffic) timeLists(ctx context.Context, medians map[string]float64) error {
	const deliveries, events, deadLetters = "/v1/webhooks/deliveries?", "/v1/events?", "/v1/webhooks/dead-letters?"
	endpoint, resource := "endpoint_id="+t.endpointIDs[0], "resource_id="+t.event(0).ResourceID
	for _, path := range []string{
		"/v1/webhooks?", deliveries, deliveries + endpoint, deliveries + resource,
		deliveries + "status=delivered", deliveries + "status=dead", deliveries + "status=pending",
		events, events + resource, events + "type=" + eventType(0), deadLetters, deadLetters + endpoint, deadLetters + resource,
	} {
		took := make([]time.Duration, listCalls)
		for i := range took {
			began := time.Now()
			if err := t.stack.Call(ctx, t.tenant(0), http.MethodGet, path+"&limit=10", nil, nil); err != nil {
				return err
			}
			took[i] = time.Since(began)
		}
		slices.Sort(took)
		medians[path+" of "+t.tenant(0)] = 1000 * took[listCalls/2].Seconds()
	}
	return nil
}

// expire returns how many events a second retention removes. It measures the slow
// path: a retention under a day deletes rows instead of dropping partitions.
func (p *pipeline) expire(ctx context.Context, events int) (float64, error) {
	p.progress("expiring %d events", events)
	p.stack.Config.Log.Retention, p.stack.Config.DLQ.Retention = time.Second, time.Second
	began := time.Now()
	if err := p.restart(ctx, "dlq", "dispatcher"); err != nil {
		return 0, err
	}
	err := p.await(ctx, "retention", func() (bool, error) {
		var left bool
		err := p.pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM fanlane.dead_letters)
			OR EXISTS (SELECT FROM fanlane.event_log) OR EXISTS (SELECT FROM fanlane.delivery_log)
			OR EXISTS (SELECT FROM fanlane.body_packs) OR EXISTS (SELECT FROM fanlane.success_packs)`).Scan(&left)
		if left {
			err = pause(ctx, time.Second)
		}
		return !left, err
	})
	return float64(events) / time.Since(began).Seconds(), err
}
