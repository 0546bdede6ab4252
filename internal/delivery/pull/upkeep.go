package pull

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// tidyEvery is short because each pull has to look past the lanes that were emptied since.
	tidyEvery = 500 * time.Millisecond
	// idleEvery is how often a process that has seen no pull looks for what another has left.
	idleEvery = 5 * time.Second

	taskTimeout  = time.Minute
	flushTimeout = 2 * time.Second
)

// Run does the background work until ctx ends. Any number of processes may run it.
func (s *Service) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	every := func(pause time.Duration, name string, task func(context.Context) error) {
		tasks.Go(func() { health.LoopWithTimeout(ctx, s.log, name, pause, taskTimeout, task) })
	}
	every(lookEvery, "looking for deliveries to pull", s.watcher.look)
	var tidiedAt time.Time
	every(tidyEvery, "tidying up after pulls", func(ctx context.Context) error {
		if !s.pulled.Swap(false) && time.Since(tidiedAt) < idleEvery {
			return nil
		}
		tidiedAt = time.Now()
		return errors.Join(backlog.TidyVacated(ctx, s.pool), s.lapseAll(ctx))
	})
	every(time.Second, "counting pulls", s.flush)
	every(time.Minute, "forgetting old receipts", s.forgetReceipts)
	tasks.Wait()
	if err := s.flush(ctx); err != nil {
		s.log.Warn("the last pulls are missing from the statistics", zap.Error(err))
	}
}

// flush is not cut short by a stop, which would lose its counts.
func (s *Service) flush(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	return s.attempts.Flush(ctx, time.Now(), true)
}

// lapseAll keeps the log true for endpoints that nobody pulls again.
func (s *Service) lapseAll(ctx context.Context) error {
	ids, err := queries.New(s.pool).EndpointsWithLapsedLeases(ctx)
	for _, id := range ids {
		err = errors.Join(err, s.lapse(ctx, id))
	}
	return err
}

func (s *Service) forgetReceipts(ctx context.Context) error {
	_, err := postgres.InBatches(ctx, s.pool, func(ctx context.Context, tx pgx.Tx) (int64, error) { return queries.New(tx).ForgetReceipts(ctx) })
	return err
}
