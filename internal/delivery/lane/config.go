package lane

import (
	"time"

	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// DestinationConfig is how a destination is served. It is never changed, only replaced.
type DestinationConfig struct {
	// At most one of these three is set, and then nothing is sent.
	TenantDeleted    bool         // drop its deliveries without a trace
	EndpointDeleted  bool         // cancel its deliveries
	DeadLetterReason event.Reason // nothing can be sent: dead-letter at once
	// DeadLetterError goes with DeadLetterReason, where a failure is its cause.
	DeadLetterError event.Failure

	URL         string // empty for callbacks, which carry their own
	Ordering    Ordering
	Policy      *retry.Policy
	RetryWindow time.Duration // the longest that a delivery is retried, or 0
	MaxInFlight int
	RateLimit   float64 // requests a second, or 0
	Batch       Batch
	Rendering   Rendering
	SignsIn     bool // an attempt may have to wait for a token
	// Pull keeps its deliveries parked, for the API to hand out. The API removes
	// their rows without telling the engine, which loads one only to end it.
	Pull bool
	// An endpoint that is not active is held, and so is all that a suspended tenant has:
	// its deliveries wait, and their retry window stands still.
	HeldSince  time.Time     // zero while active
	HeldTotal  time.Duration // of the holds that have ended
	Generation int64         // rises with each enable and each new URL
	Enabling   bool          // it is held for a job
	EnabledAt  time.Time     // when an enable last released it, or zero
	Wakes      Wakes
	// Sender makes the attempts. The engine only hands it back with each.
	Sender send.Sender
}

func (c *DestinationConfig) sendsNothing() bool {
	return c.TenantDeleted || c.EndpointDeleted || c.DeadLetterReason != ""
}
func (c *DestinationConfig) held() bool { return c.Pull || !c.HeldSince.IsZero() }

// DueImmediately is a time long past. It stands in the times of a head that is
// dead, since a dead letter is published whatever its destination's state.
var DueImmediately = time.Unix(0, 0)

// eligibleAt is when a parked lane with this head has something to do.
func (c *DestinationConfig) eligibleAt(h HeadTimes, holdMaxAge time.Duration) time.Time {
	switch expiresAt := c.expiresAt(h.CreatedAt, holdMaxAge); {
	case c.sendsNothing() || h.CreatedAt.Equal(DueImmediately):
		return DueImmediately
	case c.held():
		return expiresAt
	case h.Wake < c.Wakes.Latest:
		return h.CreatedAt
	case expiresAt.Before(h.DueAt):
		return expiresAt
	}
	return h.DueAt
}

// changeRate keeps the part of a request's interval that has yet to pass. Otherwise
// a tenant could get past its ceiling by changing the limit again and again.
func (d *destination) changeRate(now time.Time, rate float64) {
	switch was := d.config.RateLimit; {
	case was == 0 || rate == 0 || d.ownFault:
		d.notBefore = time.Time{}
	case d.notBefore.After(now):
		d.notBefore = now.Add(time.Duration(float64(d.notBefore.Sub(now)) * was / rate))
	}
}

// UpdateConfig replaces the configs of some destinations.
func (e *Engine) UpdateConfig(now time.Time, configs map[Destination]*DestinationConfig) {
	for _, d := range e.destinations.values {
		config := configs[d.Destination]
		if config == nil {
			continue
		}
		if config.RateLimit != d.config.RateLimit {
			d.changeRate(now, config.RateLimit)
			e.throttled.remove(&d.throttledEntry)
		}
		if config.Wakes.Edits != d.config.Wakes.Edits {
			e.reread(d)
		}
		d.config = config
		// The new config may make other lanes eligible than the old one did.
		if !d.loadAt.IsZero() || d.load != nil {
			d.loadAt = DueImmediately
		}
		e.allow(d)
		d.lanes.each(func(l *lane) { e.advance(now, l) })
	}
}
