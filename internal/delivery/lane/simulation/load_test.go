package simulation

import (
	"fmt"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
)

func answersAfter(delay time.Duration) *family {
	return newFamily(256<<20, func(*lane.Attempt) time.Duration { return delay })
}

func TestABacklogThatIsAcceptedIsReadOnce(t *testing.T) {
	t.Parallel()
	const rows = 15_000
	f := answersAfter(3 * time.Millisecond)
	for n := range rows {
		f.park(f.event(lane.ToEndpoint("t", "a"), fmt.Sprint(n%500), 1000))
	}
	f.start()
	f.runUntil(func() bool { return len(f.sentAt) == rows || f.now.Sub(start) > time.Minute })
	if len(f.sentAt) != rows || f.rowsRead != rows {
		t.Errorf("%d rows were read to send %d of %d", f.rowsRead, len(f.sentAt), rows)
	}
}

func TestALoadDoesNotNameLanesThatTheBacklogNeverHad(t *testing.T) {
	t.Parallel()
	f, to := answersAfter(10*time.Millisecond), lane.ToEndpoint("t", "a")
	for n := range 2000 {
		f.emitAt(0, to, fmt.Sprint(n), 1000)
	}
	ev := f.retryAt(200*time.Millisecond, to, "parked")
	f.start()
	f.expectSent(t, ev, 2*time.Second)
	if f.lanesSkipped > 0 {
		t.Errorf("loads named %d lanes to skip", f.lanesSkipped)
	}
}

// No statement times out, but each read of the slow tenant takes 1.35 s.
func TestATenantWhoseReadsAreSlowIsReadApart(t *testing.T) {
	t.Parallel()
	f := answersAfter(quietLatency)
	f.slowRead = func(d lane.Destination) time.Duration {
		return map[string]time.Duration{"slow": 450 * time.Millisecond}[d.Tenant]
	}
	for n := range 20_000 {
		f.park(f.event(lane.ToEndpoint("slow", "a"), fmt.Sprint(n%1000), 100))
	}
	retries := map[time.Duration]*event.Event{}
	for at := 3 * time.Second; at < 6*time.Second; at += 300 * time.Millisecond {
		retries[at] = f.retryAt(at, lane.ToEndpoint("quiet", "a"), at.String())
	}
	f.start()
	for at := 3 * time.Second; retries[at] != nil; at += 300 * time.Millisecond {
		f.expectSent(t, retries[at], at+2*round)
	}
}

// The stall makes every destination one that is read alone.
func TestAnUnreadableBacklogDoesNotHoldUpOthersAfterAStall(t *testing.T) {
	t.Parallel()
	const stallEnds = 8 * time.Second
	f := answersAfter(quietLatency)
	f.slowRead = func(d lane.Destination) time.Duration {
		if since := f.now.Sub(start); d.Tenant == "unreadable" || since > 3*time.Second && since < stallEnds {
			return time.Hour
		}
		return 0
	}
	f.park(f.event(lane.ToEndpoint("unreadable", "a"), "1", 100))
	ev := f.retryAt(4*time.Second, lane.ToEndpoint("quiet", "a"), "1")
	f.start()
	f.expectSent(t, ev, stallEnds+3*time.Second)
}

func TestADestinationThatLoadsLeaveOutWaitsForItsShare(t *testing.T) {
	t.Parallel()
	const endpoints = 600 // more than one load takes on
	f := answersAfter(quietLatency)
	for n := range endpoints {
		f.park(f.event(lane.ToEndpoint("t", fmt.Sprint(n)), "1", 100))
	}
	f.start()
	waiting := f.engine.Waiting(f.now)
	for _, reason := range waiting {
		if reason != lane.ForShare {
			t.Fatalf("one waits for its %s", reason)
		}
	}
	if len(waiting) != endpoints-512 {
		t.Errorf("%d wait", len(waiting))
	}
}
