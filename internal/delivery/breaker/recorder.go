package breaker

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Attempt is what the recorder needs to know of an attempt.
type Attempt struct {
	EndpointID string // or CallbacksOf a tenant
	Generation int64
	Policy     *retry.Policy
	Failed     bool
	OnRecovery bool
	EndedAt    time.Time
	Duration   time.Duration
}

// CallbacksOf is the name under which a tenant's callbacks are counted.
func CallbacksOf(tenant string) string { return "callbacks " + tenant }

type tally struct {
	last              Attempt
	recent            []byte
	succeeded, failed int64
	duration          time.Duration
	acceptedAt        time.Time
	// failedAt is its last failure that was not early, and throughFailure is what recent was then.
	failedAt       time.Time
	throughFailure []byte
}

// Recorder counts attempts in memory until they are flushed.
type Recorder struct {
	pool *pgxpool.Pool
	rule Rule

	mu      sync.Mutex
	tallies map[string]*tally
}

// NewRecorder returns a Recorder that applies rule.
func NewRecorder(pool *pgxpool.Pool, rule Rule) *Recorder {
	return &Recorder{pool: pool, rule: rule, tallies: map[string]*tally{}}
}

// Record counts an attempt.
func (r *Recorder) Record(a Attempt) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.tallies[a.EndpointID]
	if t == nil {
		t = new(tally)
		r.tallies[a.EndpointID] = t
	}
	if a.Generation != t.last.Generation {
		t.recent, t.throughFailure = nil, nil
	}
	t.last = a
	t.duration += a.Duration
	t.recent = t.recent[max(0, len(t.recent)+1-r.rule.Window):]
	if !a.Failed {
		t.recent, t.succeeded, t.acceptedAt = append(t.recent, Succeeded), t.succeeded+1, a.EndedAt
		return
	}
	t.recent, t.failed = append(t.recent, Failed), t.failed+1
	// Otherwise the early attempts after one recovery could bring on the next.
	if !a.OnRecovery {
		t.failedAt, t.throughFailure = a.EndedAt, t.recent
	}
}

// recovery adds the tally to what the row knew, and reports whether the endpoint has just recovered.
func (t *tally) recovery(row queries.FanlaneEndpointHealth) (Recovery, bool) {
	r := Recovery{request.OrZero(row.DownAt), request.OrZero(row.RecoveredAt), row.Recoveries}
	if len(t.throughFailure) > 0 && t.failedAt.After(r.DownAt) && Failing(row.Recent+string(t.throughFailure)) {
		r.DownAt = t.failedAt
	}
	recovered := !t.acceptedAt.IsZero() && r.Accept(t.acceptedAt)
	return r, recovered
}

// counted lists the endpoints that have a tally, by whether it has a failure.
func (r *Recorder) counted() (failed, succeeded []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, t := range r.tallies {
		if t.failed > 0 {
			failed = append(failed, id)
		} else {
			succeeded = append(succeeded, id)
		}
	}
	return failed, succeeded
}

// due leaves the healthy for later unless all is set: with thousands of endpoints, writing each at once would cost
// a row for every delivery. Only Postgres knows which are healthy, since another dispatcher may have seen the failures.
func (r *Recorder) due(ctx context.Context, all bool) ([]string, error) {
	due, succeeded := r.counted()
	if all {
		return append(due, succeeded...), nil
	}
	for ids := range slices.Chunk(succeeded, endpointsPerWrite) {
		failing, err := queries.New(r.pool).FailingEndpoints(ctx, ids)
		if err != nil {
			return nil, fmt.Errorf("read which endpoints are failing: %w", err)
		}
		due = append(due, failing...)
	}
	return due, nil
}

func (r *Recorder) take(ids []string) map[string]*tally {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := make(map[string]*tally, len(ids))
	for _, id := range ids {
		taken[id] = r.tallies[id]
		delete(r.tallies, id)
	}
	return taken
}

// Flush writes what was counted, and is for one goroutine at a time. A write that
// fails loses its counts, which only delays the breaker.
func (r *Recorder) Flush(ctx context.Context, now time.Time, all bool) error {
	due, err := r.due(ctx, all)
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(due, endpointsPerWrite) {
		tallies := r.take(ids)
		err := pgx.BeginTxFunc(ctx, r.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
			return r.write(ctx, tx, now, ids, tallies)
		})
		if err != nil {
			return fmt.Errorf("record endpoints' attempts: %w", err)
		}
	}
	return nil
}

const endpointsPerWrite = 1000

// A dispatcher that freezes here must not keep the others' rows locked.
const begin = `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'`

func (r *Recorder) write(ctx context.Context, tx pgx.Tx, now time.Time, ids []string, tallies map[string]*tally) error {
	q := queries.New(tx)
	rows, err := q.LockEndpointHealth(ctx, ids)
	if err != nil {
		return err
	}
	// Read after the lock, so that attempts from before an enable cannot refill
	// the history that it has just cleared.
	endpoints, err := q.EndpointGenerations(ctx, ids)
	if err != nil {
		return err
	}
	for _, e := range endpoints {
		if t := tallies[e.ID]; t.last.Generation != e.Generation {
			t.recent, t.throughFailure = nil, nil
		}
	}

	var stats queries.AddEndpointStatsParams
	var healths queries.SetEndpointHealthParams
	var toWake []string
	for _, row := range rows {
		id, t := row.EndpointID, tallies[row.EndpointID]
		h := r.rule.Add(Health{Recent: row.Recent, FailingSince: row.FailingSince}, string(t.recent), t.last.Policy.Breaker, now)
		recovery, recovered := t.recovery(row)
		if recovered && t.last.Policy.WakeOnRecovery {
			toWake = append(toWake, id)
		}
		healths.Ids, healths.Recents = append(healths.Ids, id), append(healths.Recents, h.Recent)
		healths.FailingSinces, healths.DownAts = append(healths.FailingSinces, request.OrZero(h.FailingSince)), append(healths.DownAts, recovery.DownAt)
		healths.RecoveredAts, healths.Recoveries = append(healths.RecoveredAts, recovery.RecoveredAt), append(healths.Recoveries, recovery.InARow)
		stats.Succeeded, stats.Failed = append(stats.Succeeded, t.succeeded), append(stats.Failed, t.failed)
		stats.Ids, stats.DurationsUs = append(stats.Ids, id), append(stats.DurationsUs, t.duration.Microseconds())
	}
	if err := q.SetEndpointHealth(ctx, healths); err != nil {
		return err
	}
	if err := q.AddEndpointStats(ctx, stats); err != nil || len(toWake) == 0 {
		return err
	}
	return wake.Recovered(ctx, tx, toWake)
}

// Reset forgets an endpoint's recent attempts.
func Reset(ctx context.Context, tx pgx.Tx, endpointID string) error {
	return queries.New(tx).ResetBreaker(ctx, endpointID)
}
