package dispatcher

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// loop is how the member wakes one of its loops.
type loop struct {
	// now asks for a round at once. busy says that the engine has work again.
	now, busy chan struct{}
}

func newLoop() loop { return loop{make(chan struct{}, 1), make(chan struct{}, 1)} }

// whenBusy runs a round at each interval and whenever it is asked to, with at
// least gap between their starts. While the engine is idle, one a second is enough.
func (m *member) whenBusy(every, gap time.Duration, l loop, round func()) {
	timer := time.NewTimer(every)
	defer timer.Stop()
	for began := time.Now(); wait.For(m.lifetime, gap-time.Since(began)); {
		var busy chan struct{}
		if m.idle() {
			busy = l.busy
			timer.Reset(renewEvery)
		}
		select {
		case <-m.lifetime.Done():
			return
		case <-busy:
			timer.Reset(every)
			continue
		case <-l.now:
		case <-timer.C:
		}
		timer.Reset(every)
		began = time.Now()
		round()
	}
}

func (m *member) idle() bool {
	m.engineMu.Lock()
	defer m.engineMu.Unlock()
	return m.engine.Idle()
}

// signal wakes the reader of a channel with room for one, without waiting.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// retryUntilDone repeats a call, with a deadline on each try, until it succeeds or ctx ends.
func retryUntilDone(ctx context.Context, log *zap.Logger, probe *health.Probe, what string, call func(context.Context) error) error {
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		tryCtx, cancel := context.WithTimeout(ctx, callTimeout)
		err := call(tryCtx)
		cancel()
		if err == nil || ctx.Err() != nil {
			return err
		}
		probe.Report(err)
		log.Warn(what+" failed; retrying", zap.Error(err))
		if !wait.For(ctx, pause) {
			return err
		}
	}
}
