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

// admit gives a tenant's endpoint one event on each of so many resources.
func (s *scripted) admit(tenant string, lanes int, body []byte) {
	for i := range lanes {
		ev := &event.Event{Tenant: tenant, ID: fmt.Sprint(i), ResourceID: fmt.Sprint(i), Sequence: 1, Body: body}
		route := lane.Route{
			DeliveryID: tenant + ev.ID, Lane: lane.NewID(0, tenant, "a", ev.ResourceID),
			Destination: lane.ToEndpoint(tenant, "a"), Config: s.store.configs[endpoints[0]],
		}
		s.nodes[0].engine.Admit(s.now, []lane.Record{{Event: ev, Routes: []lane.Route{route}}}, lane.Lookup{})
	}
}

func TestASaturatedProcessorLimitsWhatATenantBegins(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 1000}, 200)
	s.pass(time.Second, round)
	n := s.nodes[0]
	admit := func(tenant string, lanes int) { s.admit(tenant, lanes, nil) }
	begun := func(load lane.ProcessorLoad) map[string]int {
		n.engine.Tick(s.now, load)
		byTenant := map[string]int{}
		for a := n.engine.Next(s.now); a != nil; a = n.engine.Next(s.now) {
			byTenant[a.Destination.Tenant]++
		}
		return byTenant
	}
	admit("alone", 100)
	if got := begun(lane.Saturated)["alone"]; got != 100 {
		t.Errorf("%d of 100 began for a tenant that shares the processor with nobody", got)
	}
	admit("first", 1)
	begun(lane.Unloaded)
	begun(lane.Unloaded)
	begun(lane.Unloaded)
	admit("busy", 500)
	admit("quiet", 5)
	if got := begun(lane.Saturated); got["busy"] != 32 || got["quiet"] != 5 {
		t.Errorf("on a saturated processor, %v began", got)
	}
	// Requests that hang stop counting, and the limit rises again.
	total := 32
	for range 20 {
		total += begun(lane.Unloaded)["busy"]
	}
	if total != 500 {
		t.Errorf("%d of 500 began once the processor was free", total)
	}

	// A tenant whose receivers answer at once keeps the processor saturated, and the limit at its least.
	for range 10 {
		begun(lane.Saturated)
	}
	admit("instant", 400)
	for a := n.engine.Next(s.now); a != nil; a = n.engine.Next(s.now) {
		n.engine.Finish(s.now, a, send.Responded(200))
	}
	admit("slower", 300)
	if got := begun(lane.Saturated)["slower"]; got != 200 {
		t.Errorf("%d began beside a tenant that began 400", got)
	}
}

func TestATenantThatIsAloneBeginsAllItsRequestsAtOnce(t *testing.T) {
	t.Parallel()
	const requests = 2000
	f := answersAfter(time.Minute)
	var last *event.Event
	for i := range requests {
		last = f.emitAt(0, lane.ToEndpoint("t", fmt.Sprint(i%100)), fmt.Sprint(i), 100)
	}
	f.start()
	if f.expectSent(t, last, round-time.Millisecond); len(f.sentAt) != requests {
		t.Errorf("%d began before the first tick", len(f.sentAt))
	}
}

func TestAnEndpointThatCannotKeepUpYieldsToIntake(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name                 string
		load                 lane.ProcessorLoad
		intakeWaits          bool
		steadyLanes, flooded int
	}{
		{"beside another tenant", lane.Contended, true, 100, 4},
		{"with processor to spare", lane.Unloaded, true, 100, 32},
		{"while no event waits to be read", lane.Contended, false, 100, 32},
		{"alone", lane.Contended, true, 0, 32},
	} {
		s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32}, 200)
		s.pass(time.Second, round)
		engine := s.nodes[0].engine
		begin := func() (attempts []*lane.Attempt, byTenant map[string]int) {
			byTenant = map[string]int{}
			for a := engine.Next(s.now); a != nil; a = engine.Next(s.now) {
				attempts = append(attempts, a)
				byTenant[a.Destination.Tenant]++
			}
			return attempts, byTenant
		}
		tick := func() {
			s.now = s.now.Add(round)
			engine.Tick(s.now, c.load)
		}
		tick()
		s.admit("flooded", 4000, make([]byte, 4<<10))
		s.admit("steady", c.steadyLanes, nil)
		attempts, _ := begin()
		engine.BeginCheckpoint(s.now)
		if c.intakeWaits && engine.Room(s.now) >= engine.BatchRoom() {
			t.Fatalf("%s: the flood left room for intake", c.name)
		}
		for _, a := range attempts {
			engine.Finish(s.now, a, send.Responded(200))
		}
		tick()
		if _, got := begin(); got["flooded"] != c.flooded || got["steady"] != min(c.steadyLanes, 32) {
			t.Errorf("%s: %v began", c.name, got)
		}
		for range 10 {
			tick()
		}
		if _, got := begin(); got["flooded"] != 32-c.flooded {
			t.Errorf("%s: %v began once intake had stopped waiting", c.name, got)
		}
	}
}
