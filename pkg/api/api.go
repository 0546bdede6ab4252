// Package api serves Fanlane's HTTP API, the customer portal and the operator dashboard.
package api

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/pull"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/operatortoken"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/platform/startup"
	"github.com/fanlane/fanlane/internal/publish/ingest"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/internal/web/session"
	"github.com/fanlane/fanlane/internal/web/site"
)

const (
	// Ingest has a pool of its own, so that slow reads cannot hold up emitting.
	poolSize       = 12
	ingestPoolSize = 6

	probeEvery        = 2 * time.Second
	probeTimeout      = 5 * time.Second
	cleanupInterval   = time.Minute
	abandonedInterval = 5 * time.Second
	cleanupTimeout    = 5 * time.Minute
	stopTimeout       = 10 * time.Second
)

// server is what the handlers call.
type server struct {
	log       *zap.Logger
	metrics   health.Metrics
	pool      *pgxpool.Pool
	auth      *authenticator
	admin     *admintoken.Guard
	tokens    *operatortoken.Service
	secrets   *secret.Store
	tenants   *tenant.Service
	endpoints *endpoint.Service
	history   *history.Service
	ingester  *ingest.Ingester
	pulls     *pull.Service
	sessions  *session.Store
	site      *site.Site

	publicPath string
}

// Run serves the API until ctx ends. It then finishes the requests that have
// begun, and returns nil.
func Run(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	if cfg.API.AdminToken == "" {
		return errors.New("api.admin_token is required")
	}
	listener, err := new(net.ListenConfig).Listen(context.WithoutCancel(ctx), "tcp", cfg.API.Listen)
	if err != nil {
		return fmt.Errorf("api.listen: %w", err)
	}
	defer listener.Close()
	return serve(ctx, listener, cfg, log)
}

func serve(ctx context.Context, listener net.Listener, cfg *config.Config, log *zap.Logger) error {
	ctx = audit.WithLog(ctx, log)
	brand, err := site.LoadBrand(cfg.Portal)
	if err != nil {
		return err
	}
	probe := health.NewProbe(ctx, "api", 3*probeTimeout)
	defer probe.Close()

	pool, err := postgres.Open(ctx, string(cfg.Database.URL), poolSize)
	if err != nil {
		return err
	}
	defer postgres.Close(pool)
	ingestPool, err := postgres.Open(ctx, string(cfg.Database.URL), ingestPoolSize)
	if err != nil {
		return err
	}
	defer postgres.Close(ingestPool)
	pullPool, err := postgres.Open(ctx, string(cfg.Database.URL), pull.PoolSize)
	if err != nil {
		return err
	}
	defer postgres.Close(pullPool)
	store, err := secret.Open(ctx, cfg.Secrets, pool)
	if err != nil {
		return err
	}
	webhooks, err := webhook.NewClient(cfg.Egress, store, webhook.SocketsFor(startup.OpenFileLimit(), int64(config.Default().Dispatcher.Memory)))
	if err != nil {
		return err
	}
	defer webhooks.Close()
	if err := schema.Await(ctx, pool, log); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}

	tenants := &tenant.Service{Pool: pool, Secrets: store}
	admin, tokens := admintoken.NewGuard(cfg.API), &operatortoken.Service{Pool: pool, IngestPool: ingestPool}
	s := &server{
		log:       log,
		metrics:   health.MetricsOf(ctx),
		pool:      pool,
		auth:      &authenticator{admin: admin, tokens: tokens, tenants: tenants, rateLimit: cfg.API.RateLimit},
		admin:     admin,
		tokens:    tokens,
		secrets:   store,
		tenants:   tenants,
		endpoints: &endpoint.Service{Pool: pool, Tenants: tenants, Secrets: store, Webhooks: webhooks, Log: log},
		history:   &history.Service{Pool: pool, Log: cfg.Log, DLQ: cfg.DLQ, Audit: cfg.Audit},
		ingester:  ingest.New(ingestPool, health.MetricsOf(ctx)),
		pulls:     pull.New(cfg, pullPool, webhooks, health.MetricsOf(ctx), log, ctx.Done()),
		sessions:  session.NewStore(pool, cfg.API.AdminToken),
	}
	s.publicPath = site.ParseAddress(cfg.API.PublicURL).Path
	monitor, err := status.NewMonitor(ctx, cfg, pool)
	if err != nil {
		return err
	}
	defer monitor.Close()
	if err := s.mountPages(cfg.API.PublicURL, monitor); err != nil {
		return err
	}
	s.site.Brand = brand
	// Requests that are being finished still need the ingester.
	work, stopWork := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stopWork()
	workers.Go(func() { s.ingester.Run(work) })
	workers.Go(func() { s.runBackgroundTasks(work, cfg, probe) })
	return s.listen(ctx, work, listener)
}

// listen serves until ctx ends. Requests use the context work, which is cancelled later so
// that they can finish.
func (s *server) listen(ctx, work context.Context, listener net.Listener) error {
	srv := &http.Server{
		Handler:           newRouter(s),
		BaseContext:       func(net.Listener) context.Context { return work },
		ErrorLog:          zap.NewStdLog(s.log),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       idleTimeout,
		// The router enforces a lower limit itself, so that it can answer with a problem document.
		MaxHeaderBytes: 4 * (maxHeaderBytes + maxURLBytes),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	s.log.Info("serving the API", zap.Stringer("address", listener.Addr()))
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stopping, cancel := context.WithTimeout(work, stopTimeout)
	defer cancel()
	if srv.Shutdown(stopping) != nil {
		s.log.Warn("graceful shutdown failed; closing unfinished requests")
		_ = srv.Close() // it can only repeat an error of the closed listener
	}
	return nil
}
