// Package pull serves the endpoints whose clients fetch their deliveries.
//
// Dispatchers park all that such an endpoint gets. A pull leases whole lanes of the
// backlog and returns their first deliveries (offer.go). The lease ends when it is
// acknowledged or lapses (settle.go). All of that is in Postgres, so any process
// can answer any call. Only the waiting is done in memory (watch.go).
package pull

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	// PoolSize is the connections that a Service should have to itself, so that pulls hold up no other route.
	PoolSize = 6
	// tenantShare is how many of them one tenant's pulls use at once.
	tenantShare = 2

	planning = postgres.JoinByIndex + postgres.InIndexOrder
	// A process that freezes must not keep an endpoint, or its rows in the backlog, locked.
	begin = `BEGIN ISOLATION LEVEL READ COMMITTED;` + planning + `SET LOCAL idle_in_transaction_session_timeout = '5s'`

	contentionPause = 50 * time.Millisecond
)

// Service answers pulls. It is safe for concurrent use, and Run must be running.
type Service struct {
	pool            *pgxpool.Pool
	webhooks        *webhook.Client
	log             *zap.Logger
	logFailuresOnly bool

	attempts   *breaker.Recorder
	deliveries *prometheus.CounterVec
	watcher    *watcher
	pulled     atomic.Bool // a lease has ended here since the last tidying
	shares     sync.Map    // tenant id to *semaphore.Weighted
}

// New returns a Service whose pulls stop waiting once stopping is closed.
func New(cfg *config.Config, pool *pgxpool.Pool, webhooks *webhook.Client, metrics health.Metrics, log *zap.Logger, stopping <-chan struct{}) *Service {
	return &Service{
		pool: pool, webhooks: webhooks, log: log, logFailuresOnly: cfg.Log.Keep == "failures",
		attempts: breaker.NewRecorder(pool, breaker.Rule{Window: cfg.Breaker.Window, FailureRatio: cfg.Breaker.FailureRatio}),
		deliveries: metrics.CounterVec("fanlane_api_pulled_deliveries_total",
			"Deliveries that were pulled, by whether their lease was acknowledged or lapsed.", "outcome"),
		watcher: newWatcher(pool, stopping),
	}
}

// Pull acknowledges a receipt if the request has one, and then leases what waits at an endpoint.
func (s *Service) Pull(ctx context.Context, tenant, endpointID string, in PullRequest) (PullReply, error) {
	reply := PullReply{Data: []PulledDelivery{}}
	opts, err := in.options()
	if err != nil {
		return reply, err
	}
	deadline := time.Now().Add(opts.wait)
	err = s.withinShare(ctx, tenant, func() error {
		e, err := endpointstore.Get(ctx, s.pool, tenant, endpointID)
		if err != nil {
			return err
		}
		if e.Kind != endpointstore.Pull {
			return request.Conflict("not_a_pull_endpoint", "the endpoint's events are sent to its URL: only one of the kind pull can be pulled")
		}
		if err := queries.New(s.pool).NotePull(ctx, e.ID); err != nil {
			return err
		}
		if in.Ack != "" {
			err = s.acknowledge(ctx, e, in.Ack)
		}
		if err != nil || opts.most == 0 {
			return err
		}
		return s.offer(ctx, e, opts, &reply)
	})
	for err == nil && opts.most > 0 && reply.Receipt == nil && s.watcher.await(ctx, endpointID, deadline) {
		err = s.withinShare(ctx, tenant, func() error {
			e, err := endpointstore.Get(ctx, s.pool, tenant, endpointID)
			if err != nil {
				return err
			}
			return s.offer(ctx, e, opts, &reply)
		})
		// There may be more for the next in line, or the same error.
		if err != nil || reply.Receipt != nil {
			s.watcher.wake(endpointID)
		}
	}
	return reply, err
}

func (s *Service) withinShare(ctx context.Context, tenant string, work func() error) error {
	stored, _ := s.shares.LoadOrStore(tenant, semaphore.NewWeighted(tenantShare))
	share := stored.(*semaphore.Weighted)
	if err := share.Acquire(ctx, 1); err != nil {
		return err
	}
	defer share.Release(1)
	return work()
}

// locked runs work in a transaction that has an endpoint's leases to itself, with
// the time at which it got them. It runs it again if it has met a checkpoint.
func (s *Service) locked(ctx context.Context, endpointID string, work func(tx pgx.Tx, now time.Time) error) error {
	for {
		err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
			lock, err := queries.New(tx).LockLeases(ctx, endpointID)
			if err != nil {
				return err
			}
			return work(tx, lock.Now)
		})
		if !backlog.Contended(err) || !wait.For(ctx, contentionPause) {
			return err
		}
	}
}
