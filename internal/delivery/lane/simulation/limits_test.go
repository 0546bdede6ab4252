package simulation

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// announcer is a dispatcher that owns one partition, and does nothing but announce.
type announcer struct {
	*lane.Engine
	id    string
	store *store
	heard map[string]int
}

func newAnnouncer(s *store, partition int32, inUse int) *announcer {
	e := lane.New(lane.Config{ID: fmt.Sprint(partition), Memory: 256 << 20, Random: rand.New(rand.NewPCG(0, 0)).Float64})
	e.Assign(partition, 1)
	e.SetPartitionsInUse(inUse)
	return &announcer{e, fmt.Sprint(partition), s, map[string]int{}}
}

func (a *announcer) exchange() *lane.Announcement {
	next := a.Announce(start)
	a.store.announce(start, next)
	a.Heard(a.store.others(start, a.id, a.heard))
	return next
}

func TestAnAnnouncementAsksForFewOfATenantsDestinations(t *testing.T) {
	t.Parallel()
	s := newStore()
	e := newAnnouncer(s, 0, 2)
	for i := range 5000 {
		e.Discover(lane.ToCallback("many", fmt.Sprint("https://", i)), &lane.DestinationConfig{MaxInFlight: 32})
	}
	quiet, single := lane.ToEndpoint("quiet", "a"), lane.ToEndpoint("many", "one at a time")
	e.Discover(quiet, &lane.DestinationConfig{MaxInFlight: 32})
	e.Discover(single, &lane.DestinationConfig{MaxInFlight: 1})
	e.exchange()
	if asks := s.announcements["0"].portions; len(asks) != 258 || !asks[quiet].Short || !asks[single].Short {
		t.Errorf("%d portions, with %+v and %+v", len(asks), asks[quiet], asks[single])
	}
}

func TestAnnouncementsAreBoundedAndSharedBetweenTenants(t *testing.T) {
	t.Parallel()
	const many = 20_000
	s := newStore()
	busy, idle := newAnnouncer(s, 0, 2), newAnnouncer(s, 1, 2)
	for i := range many {
		busy.Discover(lane.ToEndpoint(fmt.Sprint("many", i%20), fmt.Sprint(i)), &lane.DestinationConfig{MaxInFlight: 32, RateLimit: 0.01})
	}
	quiet := lane.ToEndpoint("quiet", "a")
	busy.Discover(quiet, &lane.DestinationConfig{MaxInFlight: 1})

	idle.exchange()
	for _, e := range []*announcer{busy, idle, busy} {
		e.Heard(s.others(start, e.id, e.heard))
		for round := 0; round == 0 || e.WantsAnnouncement(); round++ {
			changes := len(e.exchange().Changes)
			if _, there := s.announcements[e.id].portions[quiet]; changes > lane.MostChanges || !there {
				t.Fatalf("round %d of %s has %d changes; the quiet tenant's is announced: %t", round, e.id, changes, there)
			}
			if round > 2*many/lane.MostChanges {
				t.Fatal("the announcements do not end")
			}
		}
	}
	for id, a := range s.announcements {
		if len(a.portions) != many+1 {
			t.Errorf("%s has announced %d portions, want %d", id, len(a.portions), many+1)
		}
	}

	// Once they have heard each other, a backlog that cannot move costs no change.
	if changes := len(busy.exchange().Changes) + len(idle.exchange().Changes); changes > 0 {
		t.Errorf("%d changes, though nothing has changed", changes)
	}
}

// pacing is a lone dispatcher that has sent one of two events to each of many endpoints, whose
// rate limits hold the second back.
func pacing(many int) (d *timed, to []lane.Destination) {
	d = &timed{
		now: start, store: newStore(), slowdown: 1,
		engine: lane.New(lane.Config{Memory: 256 << 20, HoldMaxAge: time.Hour, Random: func() float64 { return 0.5 }}),
		answer: func(*lane.Attempt) (send.Result, time.Duration) { return send.Responded(200), time.Millisecond },
	}
	for i := range many {
		to = append(to, lane.ToEndpoint("acme", fmt.Sprint(i)))
		d.store.configs[to[i]] = &lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32, RateLimit: 0.001}
	}
	for _, id := range []string{"1", "2"} {
		d.topic = append(d.topic, d.record(&event.Event{Tenant: "acme", ID: id, ResourceID: id, Sequence: 1}, to))
	}
	d.start()
	d.runUntil(func() bool { return d.now.Sub(start) > 3*time.Second })
	return d, to
}

func TestATurnEndsThoughItsChangeHasToWait(t *testing.T) {
	t.Parallel()
	const many = 2*lane.MostChanges + 1
	d, to := pacing(many)
	d.engine.SetPartitionsInUse(2 * partitions)
	exchange := func(rival ...lane.PortionChange) {
		d.now = d.now.Add(time.Millisecond)
		d.store.announce(d.now, d.engine.Announce(d.now))
		d.engine.Heard([]*lane.Announcement{{Dispatcher: "rival", Share: 0.5, Changes: rival}})
	}
	for range 3 {
		exchange()
	}
	var asks []lane.PortionChange
	for _, key := range to {
		asks = append(asks, lane.PortionChange{Destination: key, Portion: &lane.Portion{Demand: 1, Short: true, Since: d.now.Add(time.Microsecond)}})
	}
	exchange(asks...)
	for range 6 {
		exchange()
	}
	handedOver := 0
	for _, p := range d.store.announcements[""].portions {
		if p.RateUnits == 0 && p.Demand > 0 {
			handedOver++
		}
	}
	if handedOver != many {
		t.Errorf("%d of %d rate limits were handed over", handedOver, many)
	}
}

func TestAShareIsKeptUntilWhatExceedsItIsAnnounced(t *testing.T) {
	t.Parallel()
	const many = 2*lane.MostChanges + 1
	d, _ := pacing(many)
	d.engine.SetPartitionsInUse(2 * partitions)
	paces := 0
	for range 3 {
		a := d.engine.Announce(d.now)
		d.engine.Heard(nil)
		paces += len(a.Changes)
		if lowered := a.Share < 0.75; lowered != (paces == many) {
			t.Errorf("a share of %.2f, with %d of %d paces announced", a.Share, paces, many)
		}
	}
	if paces != many {
		t.Errorf("%d of %d paces were announced", paces, many)
	}
}

// In mid-upgrade, a released dispatcher has half of the partitions and announces nothing.
func TestDispatchersDivideWhatUnannouncedPartitionsLeave(t *testing.T) {
	t.Parallel()
	s, busy := newStore(), lane.ToEndpoint("acme", "busy")
	engines := []*announcer{newAnnouncer(s, 0, 4), newAnnouncer(s, 1, 4)}
	for _, e := range engines {
		e.Discover(busy, &lane.DestinationConfig{MaxInFlight: 32, RateLimit: 40})
	}
	for range 4 {
		for _, e := range engines {
			e.exchange()
		}
	}
	// Each may use only what the others leave, so parts that were too large would leave it nothing.
	for _, a := range s.announcements {
		if p := a.portions[busy]; p.Slots != 8 || p.RateUnits != 2 {
			t.Errorf("%+v, want a quarter of the 32 slots and 8 rate units", p)
		}
	}
}
