package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/event/tracing/otlp"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/startup"
	"github.com/fanlane/fanlane/pkg/api"
	"github.com/fanlane/fanlane/pkg/dispatcher"
	"github.com/fanlane/fanlane/pkg/dlq"
	"github.com/fanlane/fanlane/pkg/relay"
)

// stopTimeout is how long a stop may take beyond dispatcher.drain.
const stopTimeout = 40 * time.Second

// Service is one of Fanlane's long-running programs.
type Service struct {
	Name     string
	Required []string // settings that it cannot start without
	Run      func(context.Context, *config.Config, *zap.Logger) error
}

// The services, in the order that an event meets them.
var (
	API        = Service{"api", []string{"database.url", "api.listen", "api.admin_token", "secrets"}, api.Run}
	Relay      = Service{"relay", []string{"database.url", "kafka.brokers"}, relay.Run}
	Dispatcher = Service{"dispatcher", []string{"database.url", "kafka.brokers", "secrets"}, dispatcher.Run}
	DLQ        = Service{"dlq", []string{"database.url", "kafka.brokers"}, dlq.Run}

	All = []Service{API, Relay, Dispatcher, DLQ}
)

// Run runs services beside an ops server until ctx ends or one of them fails,
// which stops the rest.
func Run(ctx context.Context, cfg *config.Config, log *zap.Logger, services ...Service) error {
	defer runtime.KeepAlive(ballast())
	redirectStandardLog(log)
	ctx, monitor := health.NewMonitor(ctx)
	exportState(ctx, monitor, services)
	stopOps, err := monitor.Serve(context.WithoutCancel(ctx), cfg.Ops.Listen, log)
	if err != nil {
		return err
	}
	defer stopOps()
	ctx, stopTracing, err := otlp.Start(ctx, cfg.Tracing, processName(services), startup.Version(), log)
	if err != nil {
		return err
	}
	defer stopTracing()

	group, running := errgroup.WithContext(ctx)
	if slices.ContainsFunc(services, Service.usesKafka) {
		group.Go(func() error {
			watchLag(running, cfg, log)
			return nil
		})
	}
	if slices.ContainsFunc(services, func(s Service) bool { return s.Name == Dispatcher.Name }) {
		group.Go(func() error {
			stayWithin(running, int64(cfg.Dispatcher.Memory))
			return nil
		})
	}
	for _, s := range services {
		group.Go(func() error {
			log := log.Named(s.Name)
			err := s.Run(running, cfg, log)
			if running.Err() == nil {
				return fmt.Errorf("%s: %w", s.Name, cmp.Or(err, errors.New("stopped by itself")))
			}
			// Whatever a stop interrupted is taken up again at the next start.
			if err != nil && !errors.Is(err, context.Canceled) {
				log.Warn("service failed during shutdown", zap.Error(err))
			}
			return nil
		})
	}
	stopped := make(chan error, 1)
	go func() { stopped <- group.Wait() }()

	<-running.Done()
	log.Info("stopping")
	limit := cfg.Dispatcher.Drain + stopTimeout
	select {
	case err := <-stopped:
		return err
	case <-time.After(limit):
		return fmt.Errorf("still running %s after being stopped: %w", limit, context.Cause(running))
	}
}

func (s Service) usesKafka() bool { return slices.Contains(s.Required, "kafka.brokers") }

func processName(services []Service) string {
	if len(services) == 1 {
		return "fanlane-" + services[0].Name
	}
	return "fanlane"
}
