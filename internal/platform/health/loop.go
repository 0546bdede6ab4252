package health

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/wait"
)

// Loop runs a background task at once and then again after each pause, until ctx
// ends. A failure is logged, and the next round tries again.
func Loop(ctx context.Context, log *zap.Logger, name string, pause time.Duration, task func(context.Context) error) {
	for {
		if err := task(ctx); err != nil && ctx.Err() == nil {
			log.Warn(name+" failed; retrying", zap.Error(err))
		}
		if !wait.For(ctx, pause) {
			return
		}
	}
}

// LoopWithTimeout is Loop with a deadline on each round.
func LoopWithTimeout(ctx context.Context, log *zap.Logger, name string, pause, timeout time.Duration, task func(context.Context) error) {
	Loop(ctx, log, name, pause, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return task(ctx)
	})
}
