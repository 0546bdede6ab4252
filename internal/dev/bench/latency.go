package bench

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	targetP50, targetP99 = 3.0, 10.0 // ms
	targetIdle           = 0.02      // of a core
	// leastSamples is how many latencies a percentile is taken from, at full scale.
	leastSamples = 2000

	// These name the cases that have targets against another build. latencyFromCommits names its cases by their rate.
	fromIngest, fromCommit = "100/s from HTTP ingest", "100/s"
)

// latencySpan is how long to send at a rate. A turn's rounds make one span, but no more
// than the usual number, which the backlogs in isolation are sized to outlast.
func (r *run) latencySpan(perSecond float64) time.Duration {
	return r.scaledTime(max(time.Duration(min(r.rounds, DefaultRounds))*roundTime, time.Duration(leastSamples/perSecond*float64(time.Second))))
}

func (t *traffic) latencyAt(ctx context.Context, perSecond float64, send sender) (Result, error) {
	return t.timed(ctx, func() error { return t.onSchedule(ctx, perSecond, t.latencySpan(perSecond), send) })
}

func (r Result) withLatencyTarget(name string) Result {
	r.Case = name
	return r.atMost(1, max(r.P50/targetP50, r.P99/targetP99), fmt.Sprintf("p50 %g ms and p99 %g ms", targetP50, targetP99))
}

// latency measures an installation that gets its events by HTTP, then the same when idle,
// and then with an application that commits events in a database of its own.
func (r *run) latency(ctx context.Context) (results []Result, err error) {
	counted, err := r.servers.canCountStatements(ctx)
	if err != nil {
		return nil, err
	}
	defer ingestClient.CloseIdleConnections()
	measure := func() (err error) {
		results, err = withTraffic(ctx, r, singleEndpoint, func(t *traffic) ([]Result, error) {
			ingested, err := t.latencyFromIngest(ctx)
			if err != nil {
				return nil, err
			}
			others := []Result{ingested}
			// A quick comparison does not wait for the stack to come to rest.
			if r.Against == "" || r.Scale >= 1 {
				idle, err := t.idle(ctx)
				if err != nil {
					return nil, err
				}
				others = []Result{idle, ingested}
			}
			committed, err := t.latencyFromCommits(ctx, counted)
			return append(committed, others...), err
		})
		return err
	}
	if counted {
		err = r.servers.withSettings(ctx, statementCounter, measure)
	} else {
		err = measure()
	}
	return results, err
}

// warmUpAt opens the connections that send uses, and lets the services settle at its rate.
func (t *traffic) warmUpAt(ctx context.Context, perSecond float64, send sender) error {
	return t.untimed(ctx, func() error { return t.onSchedule(ctx, perSecond, t.scaledTime(time.Second), send) })
}

func (t *traffic) latencyFromIngest(ctx context.Context) (Result, error) {
	t.progress("from HTTP ingest")
	if err := t.warmUpAt(ctx, 100, t.postEvent); err != nil {
		return Result{}, err
	}
	result, err := t.latencyAt(ctx, 100, t.postEvent)
	return result.withLatencyTarget(fromIngest), err
}

func (t *traffic) latencyFromCommits(ctx context.Context, counted bool) (results []Result, err error) {
	t.progress("from commits in an application's database")
	if err := t.addApplication(ctx, counted); err != nil {
		return nil, err
	}
	if err := t.warmUpAt(ctx, 100, t.commit); err != nil {
		return nil, err
	}
	for _, perSecond := range []float64{100, 1000} {
		var statements, queries float64
		send := func() error {
			if err := t.steady(ctx, perSecond, t.latencySpan(perSecond)); err != nil {
				return err
			}
			return t.awaitAll(ctx)
		}
		result, err := t.timed(ctx, func() (err error) {
			if !counted {
				return send()
			}
			statements, queries, err = t.countStatements(ctx, send)
			return err
		})
		if err != nil {
			return nil, err
		}
		result.Statements, result.Queries = statements, queries
		result.Note = fmt.Sprintf("%.0f statements a second to the application's database", statements)
		if !counted {
			result.Note = "statements are counted only on a Postgres that the benchmark starts, and that has pg_stat_statements"
		}
		results = append(results, result.withLatencyTarget(fmt.Sprintf("%g/s", perSecond)))
	}
	return results, nil
}

func (t *traffic) idle(ctx context.Context) (Result, error) {
	t.progress("idling")
	rest := t.scaledTime(10 * time.Second)
	if err := pause(ctx, rest); err != nil {
		return Result{}, err
	}
	before := t.processorTime()
	pauseErr := pause(ctx, rest)
	result := t.withCores(Result{Case: "idle"}, before, t.processorTime())
	used, err := t.usage(ctx)
	result.PeakMemory = used.peakMemory
	return result.atMost(1, result.Cores/targetIdle, fmt.Sprintf("%g%% of a core", 100*targetIdle)), errors.Join(pauseErr, err)
}
