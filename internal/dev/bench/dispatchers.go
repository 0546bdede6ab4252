package bench

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	manyDispatchers = 4
	dispatchersRate = 1000
)

// dispatchers measures the extra load on Postgres when more dispatchers share the same work.
func (r *run) dispatchers(ctx context.Context) ([]Result, error) {
	if r.servers.own == nil {
		return nil, errors.New("it reads the CPU time of Postgres, so it needs one of its own")
	}
	return withTraffic(ctx, r, singleEndpoint, func(t *traffic) (results []Result, err error) {
		// Both measurements then find the emitters connected, and the tables in use.
		if err := t.untimed(ctx, func() error { return t.steady(ctx, dispatchersRate, t.scaledTime(roundTime)) }); err != nil {
			return nil, err
		}
		one, err := t.postgresLoads(ctx)
		if err != nil {
			return nil, err
		}
		for n := 2; n <= manyDispatchers; n++ {
			if err := t.start(ctx, fmt.Sprint("dispatcher ", n)); err != nil {
				return nil, err
			}
		}
		many, err := t.postgresLoads(ctx)
		if err != nil {
			return nil, err
		}
		for i, name := range []string{"idle", fmt.Sprintf("%d/s", dispatchersRate)} {
			each := func(of func(postgresLoad) float64) float64 {
				return (of(many[i]) - of(one[i])) / (manyDispatchers - 1)
			}
			result := Result{Case: name, Note: fmt.Sprintf("each further dispatcher: %.2f%% of a core, %.0f transactions/s, %.1f connections",
				each(func(l postgresLoad) float64 { return l.percent }),
				each(func(l postgresLoad) float64 { return l.transactions }),
				each(func(l postgresLoad) float64 { return l.connections }))}
			results = append(results, result.atMost(manyDispatchers, many[i].percent/max(one[i].percent, 0.1),
				fmt.Sprintf("Postgres's %.1f%% of a core with one", one[i].percent)))
		}
		return results, nil
	})
}

type postgresLoad struct{ percent, transactions, connections float64 }

// postgresLoads measures the load on Postgres when idle and under steady traffic.
func (t *traffic) postgresLoads(ctx context.Context) (loads [2]postgresLoad, err error) {
	t.progress("with %d", t.dispatcherCount())
	span := t.scaledTime(30 * time.Second)
	for i, work := range []func() error{
		func() error { return pause(ctx, span) },
		func() error { return t.steady(ctx, dispatchersRate, span) },
	} {
		// A backend reports its transactions up to ten seconds late.
		if err := pause(ctx, span/2); err != nil {
			return loads, err
		}
		before, err := t.usage(ctx)
		if err != nil {
			return loads, err
		}
		result, err := t.timed(ctx, work)
		if err != nil {
			return loads, err
		}
		after, err := t.usage(ctx)
		if err != nil {
			return loads, err
		}
		loads[i] = postgresLoad{
			100 * result.CoresByProcess["postgres"],
			(after.transactions - before.transactions) / span.Seconds(), after.connections,
		}
	}
	return loads, nil
}
