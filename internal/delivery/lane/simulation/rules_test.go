package simulation

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/dev/checker"
	"github.com/fanlane/fanlane/internal/event"
)

// scripted is a calm world with one dispatcher. Endpoint a has the given config
// and answers, and b accepts everything.
type scripted struct {
	*world
	sent map[string][]time.Time // attempts to a, by delivery
}

func script(config lane.DestinationConfig, status int) *scripted {
	s := &scripted{world: newWorld(0), sent: map[string][]time.Time{}}
	s.ending, s.memory, s.holdMaxAge = true, 64<<20, 30*day
	s.ledger.Orderings = map[string]checker.Ordering{"a": checker.Ordering(config.Ordering)}
	s.nodes = []*node{s.newNode()}
	s.store.configs[endpoints[0]] = &config
	s.store.configs[endpoints[1]] = &lane.DestinationConfig{Policy: config.Policy, MaxInFlight: 32}
	s.answer = func(a *lane.Attempt) send.Result {
		if a.Delivery.EndpointID == "b" {
			return send.Responded(200)
		}
		s.sent[a.Delivery.ID] = append(s.sent[a.Delivery.ID], s.now)
		return send.Responded(status)
	}
	return s
}

func (s *scripted) pass(span, step time.Duration) {
	for end := s.now.Add(span); s.now.Before(end); s.now = s.now.Add(step) {
		s.assign()
		s.turns()
	}
}

func TestBuiltInSchedules(t *testing.T) {
	t.Parallel()
	const second, minute, hour = time.Second, time.Minute, time.Hour
	for i, want := range []struct {
		delays    []time.Duration
		low, high float64
	}{
		{[]time.Duration{second, 10 * second, minute}, 0.7, 1.3},
		{[]time.Duration{30 * second, 5 * minute, 30 * minute, 2 * hour, 8 * hour, day}, 0.8, 1.2},
		{[]time.Duration{30 * second, 2 * minute, 10 * minute, hour, 6 * hour, day, 2 * day, 4 * day, 7 * day}, 1, 1.2},
	} {
		policy := retry.BuiltIn()[i]
		s := script(lane.DestinationConfig{Policy: &policy, MaxInFlight: 32}, 500)
		for range 40 {
			s.emit()
		}
		s.finish()
		if report := s.ledger.Report(); report.Err() != nil || report.Dead != 40 || len(s.problems) > 0 {
			t.Fatalf("%s: %d dead, %v, %v", policy.Name, report.Dead, report.Err(), s.problems)
		}
		for n, delay := range want.delays {
			var factors []float64
			for _, times := range s.sent {
				if len(times) != len(want.delays)+1 {
					t.Fatalf("%s: %d attempts", policy.Name, len(times))
				}
				factors = append(factors, float64(times[n+1].Sub(times[n]))/float64(delay))
			}
			// An attempt can be late by the round of the loop in which it falls due.
			late, quarter := float64(round)/float64(delay), (want.high-want.low)/4
			least, most := slices.Min(factors), slices.Max(factors)
			if least < want.low || most > want.high+late || least > want.low+quarter+late || most < want.high-quarter {
				t.Errorf("%s: delay %s was spread from %.3f to %.3f", policy.Name, delay, least, most)
			}
		}
	}
}

func TestTimeHeldIsNotCountedAgainstTheWindow(t *testing.T) {
	t.Parallel()
	policy := retry.Policy{Delays: slices.Repeat([]time.Duration{time.Hour}, 9), Jitter: [2]float64{1, 1}, RetryOn: retry.Any}
	s := script(lane.DestinationConfig{Policy: &policy, MaxInFlight: 1, RetryWindow: 200 * time.Minute}, 500)
	s.emit()
	s.pass(70*time.Minute, time.Minute)
	s.store.hold(s.now, endpoints[0])
	s.pass(2*day, time.Hour)
	s.finish()
	// On the clock that stops: 0, 60, 70 (due while held), 130 and 190 minutes.
	for id, times := range s.sent {
		if len(times) != 5 {
			t.Errorf("%s had %d attempts, want 5", id, len(times))
		}
	}
	if len(s.deadLetters) != 1 || s.deadLetters[0].DeadReason != event.Exhausted {
		t.Errorf("dead letters: %v", s.deadLetters)
	}
}

func TestHeldDeliveriesExpireByTheirOwnAge(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 1}, 200)
	s.store.hold(s.now, endpoints[0])
	for _, want := range []int{0, 5, 10} {
		for range 5 {
			s.emit()
		}
		s.pass(20*day, 6*time.Hour)
		if len(s.deadLetters) != want || len(s.sent) > 0 {
			t.Fatalf("%d expired and %d sent, want %d and 0", len(s.deadLetters), len(s.sent), want)
		}
	}
	s.finish()
	if report := s.ledger.Report(); report.Err() != nil || len(s.sent) != 5 || s.deadLetters[0].DeadReason != event.Expired {
		t.Errorf("%d sent after the release; %v", len(s.sent), report.Err())
	}
}

func TestRateLimitIsSharedBetweenDispatchers(t *testing.T) {
	t.Parallel()
	for _, dispatchers := range []int{1, 2} {
		s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32, RateLimit: 10}, 200)
		if dispatchers == 2 {
			s.spread()
		}
		for range 400 {
			s.emit()
		}
		s.pass(10*time.Second, 10*time.Millisecond)
		if sent := len(s.sent); sent < 90 || sent > 103 {
			t.Errorf("%d dispatchers sent %d in 10 s at 10 a second", dispatchers, sent)
		}
	}
}

func TestMemoryLevelsOffBehindAFailingHead(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[2], MaxInFlight: 32}, 500)
	s.memory = 1 << 20
	s.nodes = []*node{s.newNode()}
	for range 1000 {
		for range 3 {
			s.emit()
		}
		s.pass(time.Millisecond, time.Millisecond)
		if used := s.nodes[0].engine.Bytes(); used > s.memory {
			t.Fatalf("%d bytes in use", used)
		}
	}
	s.pass(time.Second, round)
	if used, delivered := s.nodes[0].engine.Bytes(), s.ledger.Report().Delivered; used != 0 || delivered != 3000 || s.committed[0] != s.end(0) {
		t.Errorf("%d bytes in use, %d delivered to the other endpoint, offset %d of %d", used, delivered, s.committed[0], s.end(0))
	}
}

func TestBacklogDrainsInFewRoundsWhenEachIsSlow(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 4}, 200)
	s.store.hold(s.now, endpoints[0])
	for range 1000 {
		s.emit()
		s.pass(time.Millisecond, time.Millisecond)
	}
	s.pass(2*time.Second, round)
	s.store.configs[endpoints[0]] = &lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 4}

	// Each checkpoint takes a second, in which the endpoint answers all that it is sent.
	n := s.nodes[0]
	for range 20 {
		for n.checkpoint(); n.writing != nil; n.checkpoint() {
			for n.send(); len(n.flights) > 0; n.send() {
				n.respond()
			}
			for range 5 {
				s.now = s.now.Add(round)
				n.engine.Tick(s.now, lane.Unloaded)
			}
		}
		for n.announce(); n.announcement != nil; {
			n.announce()
		}
		for n.load(); len(n.loads) > 0; {
			n.load()
		}
	}
	if len(s.sent) != 1000 {
		t.Errorf("20 rounds brought back %d of 1000", len(s.sent))
	}
}

// spread starts a dispatcher for each partition.
func (s *scripted) spread() {
	s.nodes = append(s.nodes, s.newNode())
	for p, n := range s.nodes {
		s.owners[p], n.assigned[p] = n, true
	}
}

func (s *scripted) sendTimes() []time.Time {
	return slices.SortedFunc(slices.Values(slices.Concat(slices.Collect(maps.Values(s.sent))...)), time.Time.Compare)
}

func TestTheOnlyDispatcherWithWorkGetsTheWholeRate(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32, RateLimit: 50}, 200)
	s.spread()
	for range 600 {
		s.emitFor(0)
	}
	s.pass(2*time.Second, 10*time.Millisecond)
	before := len(s.sent)
	s.pass(4*time.Second, 10*time.Millisecond)
	if sent := len(s.sent) - before; sent < 195 || sent > 202 {
		t.Errorf("%d were sent in 4 s at 50 a second", sent)
	}
}

func TestARateTooSmallToDivideIsTakenInTurn(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32, RateLimit: 0.1}, 200)
	s.spread()
	for i := range 40 {
		s.emitFor(i % partitions)
	}
	s.pass(200*time.Second, round)
	times := s.sendTimes()
	for i := 1; i < len(times); i++ {
		if gap := times[i].Sub(times[i-1]); gap < 10*time.Second-20*time.Millisecond {
			t.Errorf("request %d came %s after the one before", i, gap)
		}
	}
	var left [partitions]int
	for id, rows := range s.store.rows {
		left[id.Partition()] += len(rows)
	}
	if len(times) < 19 || max(left[0], left[1]) > 11 {
		t.Errorf("%d were sent, and the two dispatchers have %v left", len(times), left)
	}
}

func TestALoadBetweenThePartsOfACheckpointLosesNoRetry(t *testing.T) {
	t.Parallel()
	s := script(lane.DestinationConfig{Policy: &retry.BuiltIn()[0], MaxInFlight: 32}, 200)
	s.answer = func(a *lane.Attempt) send.Result {
		if d := a.Delivery; d.EndpointID == "a" && d.Event.ResourceID == "0" && a.Number == 1 {
			return send.Responded(500)
		}
		return send.Responded(200)
	}
	s.pass(time.Second, round)
	n := s.nodes[0]
	s.emitFor(0)
	s.emitFor(1)
	for len(n.flights) < 4 {
		n.intake()
		n.send()
	}
	n.respond()
	s.now = s.now.Add(2 * time.Second)
	for n.checkpoint(); n.writing != nil; n.checkpoint() {
		n.engine.PartTimedOut(new(lane.Part))
		for n.load(); len(n.loads) > 0; {
			n.load()
		}
	}
	s.pass(5*time.Second, round)
	if report := s.ledger.Report(); report.Delivered != 4 {
		t.Errorf("%d of 4 were delivered", report.Delivered)
	}
}
