package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// family is a timed dispatcher whose receivers take as long as a test says, and accept.
type family struct {
	*timed
	sentAt map[string]time.Time // first attempts, by event id
	events int
}

func newFamily(memory int64, latency func(*lane.Attempt) time.Duration) *family {
	f := &family{sentAt: map[string]time.Time{}}
	f.timed = &timed{
		now: start, store: newStore(), slowdown: 1,
		engine: lane.New(lane.Config{Memory: memory, HoldMaxAge: day, Random: func() float64 { return 0 }}),
		answer: func(a *lane.Attempt) (send.Result, time.Duration) {
			if id := a.Delivery.Event.ID; f.sentAt[id].IsZero() {
				f.sentAt[id] = f.now
			}
			return send.Responded(200), latency(a)
		},
	}
	return f
}

func (f *family) event(to lane.Destination, resource string, size int) (*event.Event, []lane.Destination) {
	f.events++
	f.store.configs[to] = &lane.DestinationConfig{Policy: retrySoon, MaxInFlight: 32}
	return &event.Event{Tenant: to.Tenant, ID: fmt.Sprint(f.events, "."), ResourceID: resource, Sequence: int64(f.events), Body: largestBody[:size]}, []lane.Destination{to}
}

func (f *family) emitAt(at time.Duration, to lane.Destination, resource string, size int) *event.Event {
	ev, destinations := f.event(to, resource, size)
	f.after(at, func() { f.topic = append(f.topic, f.record(ev, destinations)) })
	return ev
}

// retryAt parks a delivery that is due later.
func (f *family) retryAt(at time.Duration, to lane.Destination, resource string) *event.Event {
	ev, destinations := f.event(to, resource, 100)
	r := f.record(ev, destinations).Routes[0]
	f.store.put(lane.Delivery{ID: r.DeliveryID, Lane: r.Lane, Event: ev, EndpointID: to.Name, CreatedAt: start, DueAt: start.Add(at)}, true)
	f.store.findHead(lane.Ref{Lane: r.Lane, Destination: to})
	return ev
}

func (f *family) expectSent(t *testing.T, ev *event.Event, by time.Duration) {
	t.Helper()
	f.runUntil(func() bool { return f.now.Sub(start) > by })
	if f.sentAt[ev.ID].IsZero() {
		t.Errorf("the event for %s was not sent within %s", ev.ResourceID, by)
	}
}

func TestLargeBodiesAreLoadedBesideASiblingsBacklog(t *testing.T) {
	t.Parallel()
	f := newFamily(16<<20, func(*lane.Attempt) time.Duration { return quietLatency })
	for i := range 20_000 {
		f.park(f.event(lane.ToEndpoint("t", "small"), fmt.Sprint(i%1000), 100))
	}
	var last *event.Event
	for range 5 {
		ev, to := f.event(lane.ToEndpoint("t", "large"), "1", len(largestBody))
		f.park(ev, to)
		last = ev
	}
	f.start()
	f.expectSent(t, last, 3*time.Second)
}

func TestAHangingResourceDoesNotHoldUpItsEndpointsOtherLanes(t *testing.T) {
	t.Parallel()
	f := newFamily(64<<20, func(a *lane.Attempt) time.Duration {
		if a.Delivery.Event.ResourceID == "hangs" {
			return time.Minute
		}
		return quietLatency
	})
	endpoint := lane.ToEndpoint("t", "a")
	for range 100 {
		f.park(f.event(endpoint, "hangs", 100))
	}
	ev := f.retryAt(2*time.Second, endpoint, "other")
	f.start()
	f.expectSent(t, ev, 3*time.Second)
}

func TestOneUnansweredRequestDoesNotKeepItsTenantOutOfAFullPool(t *testing.T) {
	t.Parallel()
	f := newFamily(16<<20, func(*lane.Attempt) time.Duration { return time.Minute })
	f.park(f.event(lane.ToEndpoint("quiet", "hangs"), "1", 100))
	for i := range 1000 {
		f.emitAt(time.Second, lane.ToEndpoint(fmt.Sprint("t", i%5), fmt.Sprint(i)), "1", 100)
	}
	ev := f.emitAt(3*time.Second, lane.ToEndpoint("quiet", "well"), "1", 400<<10)
	f.start()
	f.expectSent(t, ev, 5*time.Second)
}

// Six endpoints take most of the pool, and sixty more use up what those leave free.
func TestSiblingsThatHangAreCutOffForOneThatHasNothingInFlight(t *testing.T) {
	t.Parallel()
	f := newFamily(256<<20, func(*lane.Attempt) time.Duration { return time.Minute })
	for i := range 6 * 32 {
		f.emitAt(0, lane.ToEndpoint("t", fmt.Sprint("early", i%6)), fmt.Sprint(i), len(largestBody))
	}
	for i := range 60 {
		f.emitAt(5*time.Second, lane.ToEndpoint("t", fmt.Sprint("late", i)), "1", len(largestBody))
	}
	ev := f.emitAt(10*time.Second, lane.ToEndpoint("t", "well"), "1", len(largestBody))
	f.start()
	f.expectSent(t, ev, 11*time.Second)
}

// The pool has room for about 200 of these requests.
func TestAnEndpointThatAnswersGetsPastSiblingsThatHangWithOneRequestEach(t *testing.T) {
	t.Parallel()
	const hanging = 450
	requests := 0
	f := newFamily(256<<20, func(a *lane.Attempt) time.Duration {
		if a.Destination.Name == "well" {
			return quietLatency
		}
		requests++
		return time.Minute
	})
	ev, all := f.event(lane.ToEndpoint("t", "0"), "1", len(largestBody))
	for i := 1; i < hanging; i++ {
		_, to := f.event(lane.ToEndpoint("t", fmt.Sprint(i)), "1", 0)
		all = append(all, to...)
	}
	f.topic = append(f.topic, f.record(ev, all))
	var events []*event.Event
	for i := range 50 {
		events = append(events, f.emitAt(time.Duration(i+1)*2*round, lane.ToEndpoint("t", "well"), fmt.Sprint(i), len(largestBody)))
	}
	f.start()
	for i, ev := range events {
		f.expectSent(t, ev, time.Duration(i+1)*2*round+2*time.Second)
	}
	if requests > hanging+len(events) {
		t.Errorf("the endpoints that hang got %d requests", requests)
	}
}

// Its first request takes long, and its second does not. A later retry keeps it in the engine's memory meanwhile.
func TestAnEndpointThatHasRecoveredGetsPastSiblingsThatHang(t *testing.T) {
	t.Parallel()
	well := lane.ToEndpoint("t", "well")
	f := newFamily(256<<20, func(a *lane.Attempt) time.Duration {
		switch {
		case a.Destination != well:
			return time.Minute
		case a.Delivery.Event.ResourceID == "slow":
			return 5 * time.Second
		}
		return quietLatency
	})
	f.retryAt(time.Hour, well, "later")
	f.emitAt(0, well, "slow", 100)
	f.emitAt(6*time.Second, well, "quick", 100)
	for i := range 450 {
		f.emitAt(7*time.Second, lane.ToEndpoint("t", fmt.Sprint(i)), "1", len(largestBody))
	}
	ev := f.emitAt(20*time.Second, well, "next", len(largestBody))
	f.start()
	f.expectSent(t, ev, 22*time.Second)
}

// In these, a release needs room for several requests at each cut-off.
func TestAReleaseGainsRoomQuicklyFromSiblingsThatHang(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{725, 970} {
		if err := drawSiblings(seed).judge(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestACutOffSparesATenantsEndpointThatHoldsLittle(t *testing.T) {
	t.Parallel()
	var requests []*lane.Attempt
	f := newFamily(16<<20, func(a *lane.Attempt) time.Duration {
		if a.Destination.Name == "well" {
			requests = append(requests, a)
		}
		return time.Minute
	})
	for i := range 10 * 32 {
		f.emitAt(0, lane.ToEndpoint("t", fmt.Sprint(i%10)), fmt.Sprint(i), 100)
	}
	f.emitAt(time.Second, lane.ToEndpoint("t", "well"), "1", 100)
	var last *event.Event
	for i := range 4 {
		last = f.emitAt(2*time.Second, lane.ToEndpoint("other", "a"), fmt.Sprint(i), 700<<10)
	}
	f.start()
	f.expectSent(t, last, 4*time.Second)
	if len(requests) != 1 || requests[0].Context.Err() != nil {
		t.Errorf("the endpoint's newest request was cut off, and it has made %d", len(requests))
	}
}
