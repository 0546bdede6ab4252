package simulation

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
)

// node models a dispatcher's I/O around a real engine. Each method is one step,
// and does nothing when the dispatcher's locks would keep it waiting.
type node struct {
	*world
	id     string
	engine *lane.Engine
	seen   map[lane.Destination]*lane.DestinationConfig

	frozenUntil time.Time
	assigned    [partitions]bool // as far as this node knows
	claimed     [partitions]bool
	next        [partitions]int // index of the next record to fetch
	closing     []int32
	drained     bool // the snapshot under way is the last of a hand-over

	batch      []lane.Record // looked up, and not yet admitted
	known      lane.Lookup
	flights    []flight
	publishing []*lane.Delivery

	writing *lane.Checkpoint
	part    *lane.Part
	result  *lane.PartResult
	safe    map[int32]int64
	loads   []*load

	announcement *lane.Announcement // under way
	announced    bool               // it has been written
	heard        map[string]int     // of each other dispatcher's changes
}

type load struct {
	plan   *lane.LoadPlan
	fronts []lane.Front
	read   bool
}

type flight struct {
	attempt *lane.Attempt
	outcome send.Result
	began   time.Time
}

func (w *world) newNode() *node {
	w.started++
	return &node{
		world: w, id: fmt.Sprint(w.started), safe: map[int32]int64{}, heard: map[string]int{}, seen: map[lane.Destination]*lane.DestinationConfig{},
		engine: lane.New(lane.Config{ID: fmt.Sprint(w.started), Memory: w.memory, HoldMaxAge: w.holdMaxAge, Random: w.rand.Float64}),
	}
}

func (n *node) steps() []func() {
	return []func(){n.claim, n.announceOrStep, n.intake, n.checkpoint, n.commitOffsets, n.load, n.send, n.respond, n.publishDeadLetters, n.handOver, n.refresh}
}

func (n *node) inCall() bool {
	return n.batch != nil || n.writing != nil || len(n.loads) > 0 || n.announcement != nil
}

func (n *node) claim() {
	for p := range int32(partitions) {
		if !n.assigned[p] || n.claimed[p] || n.writing != nil || n.batch != nil {
			continue
		}
		epoch, parked := n.backlog.claim(p)
		n.claimed[p], n.next[p] = true, n.firstUncommitted(p)
		n.refresh()
		n.engine.Assign(p, epoch)
		n.engine.SetPartitionsInUse(partitions)
		for _, d := range parked {
			n.engine.Discover(d, n.seen[d])
		}
	}
}

func (n *node) announce() {
	switch {
	case n.announcement == nil:
		n.announcement = n.engine.Announce(n.now)
	case !n.announced:
		n.store.announce(n.now, n.announcement)
		n.announced = true
	default:
		n.engine.Heard(n.store.others(n.now, n.id, n.heard))
		n.announcement, n.announced = nil, false
	}
}

// announceOrStep mostly takes a whole round, so that a lease seldom lapses for want of steps.
func (n *node) announceOrStep() {
	for n.announce(); n.announcement != nil && n.rand.IntN(4) > 0; {
		n.announce()
	}
}

func (n *node) refresh() {
	if n.batch != nil {
		return
	}
	changed := maps.Clone(n.store.configs)
	maps.DeleteFunc(changed, func(d lane.Destination, t *lane.DestinationConfig) bool { return n.seen[d] == t })
	if len(changed) > 0 {
		maps.Copy(n.seen, changed)
		n.engine.UpdateConfig(n.now, changed)
	}
}

func (n *node) intake() {
	if n.batch != nil {
		n.engine.Admit(n.now, n.batch, n.known)
		n.batch = nil
		return
	}
	if n.engine.Room(n.now) <= 0 {
		return
	}
	n.refresh()
	for p := range int32(partitions) {
		for take := n.rand.IntN(8); take > 0 && n.claimed[p] && n.next[p] < len(n.topic[p]); take-- {
			n.batch = append(n.batch, n.route(n.topic[p][n.next[p]], n.seen))
			n.next[p]++
		}
	}
	n.known = n.backlog.lookup(n.batch)
}

func (n *node) send() {
	for attempt := n.engine.Next(n.now); attempt != nil; attempt = n.engine.Next(n.now) {
		n.tick()
		n.checkMaxInFlight(attempt)
		n.flights = append(n.flights, flight{attempt, n.receive(attempt), n.now})
	}
}

func (n *node) respond() {
	for len(n.flights) > 0 && (n.ending || n.rand.IntN(4) > 0) {
		i := n.rand.IntN(len(n.flights))
		f := n.flights[i]
		if f.outcome.Answer != send.Accepted && f.attempt.MayEndBadly(n.now, f.outcome) {
			if n.batch != nil {
				return
			}
			n.refresh()
		}
		n.flights = slices.Delete(n.flights, i, i+1)
		n.engine.Finish(n.now, f.attempt, f.outcome)
	}
}

func (n *node) checkpoint() {
	switch {
	case n.writing == nil:
		n.drained = len(n.closing) > 0 && !n.engine.Draining(false)
		idle := n.engine.Idle()
		if n.writing = n.engine.BeginCheckpoint(n.now); idle && !n.writing.Empty() {
			n.fail("an idle engine had changes to write")
		}
	case n.result == nil:
		n.writePart()
	case n.batch == nil:
		n.refresh()
		done, refused := n.engine.PartWritten(n.now, n.part, *n.result), len(n.result.Refused) > 0
		if n.result = nil; done {
			for _, c := range n.writing.Partitions {
				if c.Offset != nil {
					n.safe[c.Partition] = c.Offset.Next
				}
			}
			n.writing = nil
		}
		if refused {
			n.restart(n)
		}
	}
}

// writePart sometimes times out, before its commit or after it.
func (n *node) writePart() {
	n.part = n.engine.NextPart(n.now, n.writing)
	roll := n.rand.IntN(16)
	if n.ending || roll > 1 {
		n.result = new(n.backlog.write(n.now, n.part))
		return
	}
	if roll == 0 {
		n.backlog.write(n.now, n.part)
	}
	if n.timeouts {
		n.engine.PartTimedOut(n.part)
	}
}

// commitOffsets succeeds only for a member of the group's present generation.
func (n *node) commitOffsets() {
	for p, offset := range n.safe {
		if n.owners[p] == n {
			n.committed[p] = offset
		}
	}
	clear(n.safe)
}

// load plans, reads and loads in three steps, with any others in between.
func (n *node) load() {
	if len(n.loads) == 0 {
		n.engine.Tick(n.now, lane.ProcessorLoad(n.now.Unix()%3))
		for _, plan := range n.engine.PlanLoads(n.now) {
			n.loads = append(n.loads, &load{plan: plan})
		}
		return
	}
	i := n.rand.IntN(len(n.loads))
	switch l := n.loads[i]; {
	case !l.read:
		l.fronts, l.read = n.backlog.read(l.plan), true
		return
	case !n.ending && n.rand.IntN(16) == 0:
		n.engine.LoadFailed(n.now, l.plan)
	case n.batch != nil:
		return
	default:
		n.refresh()
		n.engine.Loaded(n.now, l.plan, l.fronts)
	}
	n.loads = slices.Delete(n.loads, i, i+1)
}

// checkMaxInFlight counts the requests that began within the last second. An
// older one may have outlived its dispatcher's announcement.
func (n *node) checkMaxInFlight(a *lane.Attempt) {
	inFlight := 1
	for _, other := range n.nodes {
		for _, f := range other.flights {
			if f.attempt.Destination == a.Destination && n.now.Sub(f.began) < time.Second {
				inFlight++
			}
		}
	}
	if inFlight > a.Config.MaxInFlight {
		n.fail("%s has %d requests in flight, of %d", a.Destination.Name, inFlight, a.Config.MaxInFlight)
	}
}

func (n *node) publishDeadLetters() {
	for _, d := range n.publishing {
		n.engine.Published(n.now, d)
	}
	n.publishing = n.engine.DeadLettersToPublish()
	for _, d := range n.publishing {
		n.tick()
		n.storeDeadLetter(d)
	}
}

// handOver ends a revocation once its last checkpoint is committed.
func (n *node) handOver() {
	if !n.drained || n.writing != nil || n.batch != nil {
		return
	}
	n.commitOffsets()
	for _, p := range n.closing {
		n.drop(p)
	}
	n.closing, n.drained = nil, false
}

func (n *node) revoke(p int32) {
	if n.claimed[p] && len(n.closing) == 0 {
		n.closing = append(n.closing, p)
		n.engine.BeginHandover(p)
	}
}

func (n *node) drop(p int32) {
	n.engine.Drop(p)
	n.batch = slices.DeleteFunc(n.batch, func(r lane.Record) bool { return r.Partition == p })
	n.assigned[p], n.claimed[p] = false, false
	delete(n.safe, p)
	if n.owners[p] == n {
		n.owners[p] = nil
	}
}
