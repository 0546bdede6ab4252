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

func TestABurstStaysInMemoryOnlyIfItIsAboutToBeSent(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		events        int
		oneHangs      bool
		least, atMost int // lanes in the backlog after 2 s
	}{
		"four seconds of work":       {events: 400},
		"ten seconds of work":        {events: 1000, least: 350, atMost: 450}, // 200 are sent, and 4.5 s of work stay
		"and one request that hangs": {events: 300, oneHangs: true, least: 1, atMost: 1},
	} {
		to := []lane.Destination{lane.ToEndpoint("acme", "ep_1")}
		d := &timed{
			now: start, store: newStore(), slowdown: 1,
			engine: lane.New(lane.Config{Memory: 256 << 20, HoldMaxAge: time.Hour, Random: func() float64 { return 0.5 }}),
			answer: func(a *lane.Attempt) (send.Result, time.Duration) {
				if c.oneHangs && a.Delivery.Event.ResourceID == "0" {
					return send.Failed(event.Timeout, nil), requestTimeout
				}
				return send.Responded(200), 100 * time.Millisecond
			},
		}
		d.store.configs[to[0]] = &lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 10}
		for n := range c.events {
			d.topic = append(d.topic, d.record(&event.Event{Tenant: "acme", ID: fmt.Sprint("evt_", n), ResourceID: fmt.Sprint(n), Sequence: 1}, to))
		}
		d.start()
		d.runUntil(func() bool { return d.now.Sub(start) > 2*time.Second })
		if parked := len(d.store.heads[to[0]]); parked < c.least || parked > c.atMost {
			t.Errorf("%s: %d lanes are parked, want %d to %d", name, parked, c.least, c.atMost)
		}
	}
}
