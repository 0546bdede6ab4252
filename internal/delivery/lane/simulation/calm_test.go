package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

func TestOnlyAFewSuccessesLetACheckpointWait(t *testing.T) {
	t.Parallel()
	retries, givesUp := &retry.BuiltIn()[0], &retry.Policy{RetryOn: retry.Any}
	for name, c := range map[string]struct {
		config         lane.DestinationConfig
		events, status int
		parked         bool // the events are in the backlog, and not in Kafka
		canWait        bool
	}{
		"a few successes":            {config: lane.DestinationConfig{Policy: retries}, events: 3, status: 200, canWait: true},
		"many successes":             {config: lane.DestinationConfig{Policy: retries}, events: 200, status: 200},
		"a success from the backlog": {config: lane.DestinationConfig{Policy: retries}, events: 1, status: 200, parked: true},
		"a failure":                  {config: lane.DestinationConfig{Policy: retries}, events: 1, status: 500},
		"a dead letter":              {config: lane.DestinationConfig{Policy: givesUp}, events: 1, status: 500},
		"a 410":                      {config: lane.DestinationConfig{Policy: retries}, events: 1, status: 410},
		"a pull endpoint":            {config: lane.DestinationConfig{Policy: retries, Pull: true}, events: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			to, answered := []lane.Destination{lane.ToEndpoint("acme", "ep_1")}, 0
			d := &timed{
				now: time.Unix(1e9, 0), store: newStore(), slowdown: 1,
				engine: lane.New(lane.Config{Memory: 256 << 20, HoldMaxAge: time.Hour, Random: func() float64 { return 0.5 }}),
				answer: func(*lane.Attempt) (send.Result, time.Duration) {
					answered++
					return send.Responded(c.status), time.Microsecond
				},
			}
			c.config.MaxInFlight, d.store.configs[to[0]] = 8, &c.config
			for n := range c.events {
				ev := &event.Event{Tenant: "acme", ID: fmt.Sprint("evt_", n), ResourceID: "r", Sequence: int64(n + 1), Body: make([]byte, 1000)}
				if c.parked {
					d.park(ev, to)
				} else {
					d.topic = append(d.topic, d.record(ev, to))
				}
			}
			d.start()
			// The first checkpoint has begun, and gives the lease. No other follows before the deadline.
			deadline := d.now.Add(round / 2)
			d.runUntil(func() bool {
				d.checkpointAt = deadline.Add(time.Hour)
				return d.now.After(deadline)
			})
			if c.status != 0 && answered != c.events {
				t.Fatalf("%d of %d events were sent", answered, c.events)
			}
			if got := d.engine.CheckpointCanWait(); got != c.canWait {
				t.Errorf("CheckpointCanWait is %t", got)
			}
		})
	}
}
