package lane

import (
	"time"

	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// Rendering is what the engine knows about how a destination's bodies are made.
type Rendering struct {
	// Version changes with the filter, the transform and the format.
	Version string
	// MaxBody is the most that an event of some size can be made into. It is nil if envelopes are sent.
	MaxBody func(size int) int
}

// NeedsFilter reports whether the delivery has yet to pass its endpoint's filter.
func (d *Delivery) NeedsFilter() bool { return d.Undecided && d.Attempts == 0 }

// renderingCost is the memory that a request may take beyond its first event's envelope.
func (c *DestinationConfig) renderingCost(size int) int64 {
	if c.Rendering.MaxBody == nil {
		return 0
	}
	return int64(c.Rendering.MaxBody(size) + c.Batch.MaxBytes)
}

// endWithoutRequest applies the answer that a delivery was filtered out, or that
// its body could not be made. Neither counts as an attempt.
func (e *Engine) endWithoutRequest(now time.Time, a *Attempt, l *lane, it *item, r send.Result) {
	config, entry := l.dest.config, DeliveryEntry{At: now, Exchange: r.Exchange}
	if config.sendsNothing() || config.Rendering.Version != a.Config.Rendering.Version {
		e.putBack(l, it)
		return
	}
	if r.Answer == send.Filtered {
		it.LastError, entry.Status, entry.Filtered = "", Cancelled, true
		e.log(l, it, entry)
		e.end(l, it)
		return
	}
	it.LastError, it.StatusCode = event.ExpressionFailed, 0
	it.answerWakes(a)
	if config.Ordering != Strict {
		e.giveUp(now, l, it, event.ExpressionError, entry)
		return
	}
	entry.Status = Failed
	e.log(l, it, entry)
	if it.Blocked = true; !a.Early {
		it.DueAt = now.Add(config.Policy.BlockedDelay())
	}
	l.dest.finished++
	l.markChanged(it)
	e.putBack(l, it)
}
