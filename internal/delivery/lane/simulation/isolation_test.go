package simulation

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

var isolationSeeds = flag.Uint64("isolation-seeds", 20, "how many neighbourhoods to draw")

const (
	never          = time.Duration(math.MaxInt64)
	requestTimeout = 10 * time.Second
	// mostDeliveries bounds the work that a seed's neighbours bring, in each of Kafka and the backlog.
	mostDeliveries = 40_000
	// The quiet tenant emits for quietFor, and its held endpoint is resumed at releaseAt.
	quietFor, releaseAt = 15 * time.Second, 6 * time.Second
	quietLatency        = 20 * time.Millisecond
	heldDeliveries      = 1000
)

var (
	largestBody = make([]byte, 900<<10)
	retrySoon   = &retry.Policy{Delays: slices.Repeat([]time.Duration{time.Second}, 3), Jitter: [2]float64{1, 1.2}, RetryOn: retry.Any}
)

// neighbour is a tenant that does its worst.
type neighbour struct {
	name                  string
	endpoints             int
	latency               time.Duration
	failing               bool
	rateLimit             float64
	body, resources       int
	parked, emitted       int // events
	emitsAt, betweenEmits time.Duration
}

// neighbourhood is what a seed draws.
type neighbourhood struct {
	memory           int64
	sockets          int
	slowdown         float64
	statementTimeout time.Duration
	unreadable       string
	neighbours       []neighbour
	quietBody        int
	// sibling gives the quiet endpoints to the first neighbour.
	sibling bool
}

func drawNeighbourhood(seed uint64) neighbourhood {
	r := rand.New(rand.NewPCG(seed, 1))
	// between is spread evenly over the orders of magnitude, and often an extreme.
	between := func(least, most float64) float64 {
		return least * math.Pow(most/least, min(max(1.4*r.Float64()-0.2, 0), 1))
	}
	oneIn := func(n int) bool { return r.IntN(n) == 0 }
	h := neighbourhood{memory: int64(between(16<<20, 1<<30)), slowdown: between(0.5, 2)}
	if oneIn(4) {
		h.sockets = int(between(448, 4000))
	}
	if oneIn(5) {
		h.statementTimeout = 250 * time.Millisecond
	}
	tenants := int(between(1, 100))
	endpoints := min(max(int(between(1, 10_000))/tenants, 1), 1000)
	// Tenants that all behave alike fill one pool between them.
	alike := oneIn(2)
	var n neighbour
	for i := range tenants {
		if i == 0 || !alike {
			n = neighbour{
				endpoints: endpoints, failing: oneIn(4), body: int(between(100, float64(len(largestBody)))), resources: int(between(1, 1000)),
				latency: []time.Duration{time.Millisecond, time.Duration(between(50e6, 2e9)), never}[r.IntN(3)],
			}
			if oneIn(3) {
				n.rateLimit = between(0.001, 100)
			}
			// The bodies of a burst are at most a gigabyte in all.
			most := float64(max(1, min(mostDeliveries/tenants/endpoints, 1<<30/tenants/n.body)))
			n.parked, n.emitted = r.IntN(2)*int(between(1, most)), int(between(1, most))
			n.betweenEmits = time.Duration(between(1e3, 1e7))
		}
		n.name, n.emitsAt = fmt.Sprint("t", i), time.Duration(r.Int64N(int64(releaseAt)))
		h.neighbours = append(h.neighbours, n)
	}
	if oneIn(8) {
		h.unreadable = h.neighbours[0].name
	}
	// A request that is larger than its tenant's share has to wait its turn.
	h.quietBody = int(between(100, min(float64(len(largestBody)), max(100, h.share()/4))))
	return h
}

// drawSiblings puts the quiet endpoints among a neighbour's own, of which it keeps as many as can each have a few requests in flight.
func drawSiblings(seed uint64) neighbourhood {
	h := drawNeighbourhood(seed)
	h.sibling, h.unreadable, h.neighbours = true, "", h.neighbours[:min(len(h.neighbours), 3)]
	for n := &h.neighbours[0]; n.endpoints > 1 && h.slots(float64(h.quietBody)) < 4; {
		n.endpoints /= 2
	}
	return h
}

func (h neighbourhood) slowRead(d lane.Destination) time.Duration {
	if d.Tenant == h.unreadable {
		return time.Hour
	}
	return 0
}

// sharers is how many the quiet endpoints' part of a pool is one of.
func (h neighbourhood) sharers() float64 {
	if h.sibling {
		return float64(len(h.neighbours) * (h.neighbours[0].endpoints + 1))
	}
	return float64(len(h.neighbours) + 1)
}

// share is the bytes in flight that the quiet endpoints can count on, less the overhead of one request.
func (h neighbourhood) share() float64 { return float64(h.memory)/2/h.sharers() - 40<<10 }

// slots is how many requests with such a body they can count on.
func (h neighbourhood) slots(body float64) float64 {
	slots := (h.share() + 40<<10) / (body + 40<<10)
	if h.sockets > 0 {
		return min(slots, float64(h.sockets)/2/h.sharers())
	}
	return slots
}

// outcome is what the quiet tenant saw, and how the neighbours did.
type outcome struct {
	firstAttempt, retry, release time.Duration // the worst delays, and how long the release took
	mostBytes                    int64
	starved                      []string
}

type isolationRun struct {
	*timed
	outcome
	live, held lane.Destination // the quiet endpoints
	neighbours map[string]neighbour
	served     map[string]bool // neighbours that have had an attempt end
	emittedAt  map[string]time.Time
	owed       int // deliveries of the quiet tenant
}

// run measures a neighbourhood, or as a control the same with the neighbours' endpoints paused.
func (h neighbourhood) run(paused bool) outcome {
	r := &isolationRun{neighbours: map[string]neighbour{}, served: map[string]bool{}, emittedAt: map[string]time.Time{}}
	r.timed = &timed{
		now: start, store: newStore(), slowdown: h.slowdown, statementTimeout: h.statementTimeout, slowRead: h.slowRead, answer: r.receive,
		engine: lane.New(lane.Config{Memory: h.memory, Sockets: h.sockets, HoldMaxAge: day, Random: rand.New(rand.NewPCG(0, 0)).Float64}),
	}
	for _, n := range h.neighbours {
		r.addNeighbour(n, paused)
	}
	if h.sibling {
		r.addQuietEndpoints(h.neighbours[0].name, h.quietBody)
	} else {
		r.addQuietEndpoints("quiet", h.quietBody)
	}
	r.start()
	deadline := start.Add(10 * time.Minute)
	r.runUntil(func() bool { return r.owed == 0 || r.now.After(deadline) })
	if r.owed > 0 {
		r.firstAttempt = never
	}
	if !paused {
		// A request that was cut off has used up its turn under a rate limit of 0.001.
		deadline = deadline.Add(time.Hour)
		r.served[h.unreadable], r.served[""] = true, true
		r.runUntil(func() bool { return len(r.served) > len(h.neighbours) || r.now.After(deadline) })
		for _, n := range h.neighbours {
			if !r.served[n.name] {
				r.starved = append(r.starved, n.name)
			}
		}
	}
	r.outcome.mostBytes = r.timed.mostBytes
	return r.outcome
}

func (r *isolationRun) addNeighbour(n neighbour, paused bool) {
	r.neighbours[n.name] = n
	config := &lane.DestinationConfig{Policy: retrySoon, MaxInFlight: 32, RateLimit: n.rateLimit}
	if paused {
		config.HeldSince = start
	}
	var endpoints []lane.Destination
	for i := range n.endpoints {
		endpoints = append(endpoints, lane.Destination{Tenant: n.name, Name: fmt.Sprint(n.name, "e", i)})
		r.store.configs[endpoints[i]] = config
	}
	for i := range n.parked + n.emitted {
		ev := &event.Event{Tenant: n.name, ID: fmt.Sprint(i), ResourceID: fmt.Sprint(i % n.resources), Sequence: int64(i + 1), Body: largestBody[:n.body]}
		if i < n.parked {
			r.park(ev, endpoints)
		} else {
			r.after(n.emitsAt+time.Duration(i-n.parked)*min(n.betweenEmits, releaseAt/time.Duration(n.emitted)), func() { r.topic = append(r.topic, r.record(ev, endpoints)) })
		}
	}
}

func (r *isolationRun) addQuietEndpoints(tenant string, body int) {
	live, held := lane.ToEndpoint(tenant, "live"), lane.ToEndpoint(tenant, "held")
	r.live, r.held = live, held
	r.store.configs[live] = &lane.DestinationConfig{Policy: retrySoon, MaxInFlight: 32}
	r.store.configs[held] = &lane.DestinationConfig{Policy: retrySoon, MaxInFlight: 32, HeldSince: start}
	for i := range heldDeliveries {
		r.park(&event.Event{Tenant: tenant, ID: fmt.Sprint(i), ResourceID: fmt.Sprint(i % 100), Sequence: int64(i + 1), Body: largestBody[:1<<10]}, []lane.Destination{held})
	}
	r.after(releaseAt, func() {
		r.store.release(r.now, held)
		r.engine.UpdateConfig(r.now, map[lane.Destination]*lane.DestinationConfig{held: r.store.configs[held]})
	})
	const events = int(5 * quietFor / time.Second)
	for i := range events {
		ev := &event.Event{Tenant: tenant, ID: fmt.Sprint("live", i), ResourceID: fmt.Sprint(i), Sequence: 1, Body: largestBody[:body]}
		r.after(time.Duration(i)*time.Second/5, func() {
			r.emittedAt[ev.ID], r.topic = r.now, append(r.topic, r.record(ev, []lane.Destination{live}))
		})
	}
	r.owed = heldDeliveries + events
}

// receive fails every fifth of the quiet tenant's new events once.
func (r *isolationRun) receive(a *lane.Attempt) (send.Result, time.Duration) {
	d := a.Delivery
	switch {
	case a.Destination == r.held:
		r.release = r.now.Sub(start) - releaseAt
	case a.Destination == r.live && a.Number > 1:
		r.retry = max(r.retry, r.now.Sub(d.DueAt))
	case a.Destination == r.live:
		r.firstAttempt = max(r.firstAttempt, r.now.Sub(r.emittedAt[d.Event.ID]))
		if strings.HasSuffix(d.Event.ID, "0") || strings.HasSuffix(d.Event.ID, "5") {
			return send.Responded(500), quietLatency
		}
	default:
		return r.receiveForNeighbour(a)
	}
	r.owed--
	return send.Responded(200), quietLatency
}

func (r *isolationRun) receiveForNeighbour(a *lane.Attempt) (send.Result, time.Duration) {
	n := r.neighbours[a.Destination.Tenant]
	took := min(n.latency, requestTimeout)
	if !r.served[n.name] {
		// An attempt that was cut off is no progress.
		r.after(took-1, func() {
			if a.Context.Err() == nil {
				r.served[n.name] = true
			}
		})
	}
	switch {
	case n.latency == never:
		return send.Failed(event.Timeout, nil), took
	case n.failing:
		return send.Responded(500), took
	}
	return send.Responded(200), took
}

// releaseBound is what the release may take for want of a larger share. Alone it
// has 32 requests in flight, and all of Postgres.
func (h neighbourhood) releaseBound() time.Duration {
	answering := 1
	for _, n := range h.neighbours {
		if n.latency != never {
			answering++
		}
	}
	if h.sibling && h.neighbours[0].latency != never {
		answering += h.neighbours[0].endpoints
	}
	return max(time.Duration(2*heldDeliveries/h.slots(0))*quietLatency, time.Duration(h.slowdown*float64(answering*heldDeliveries))*(logRowTime+parkRowTime))
}

// judge returns each bound that the quiet tenant's outcome passes.
func (h neighbourhood) judge() error {
	got, control := h.run(false), sync.OnceValue(func() outcome { return h.run(true) })
	alone := neighbourhood{memory: h.memory, sockets: h.sockets, slowdown: h.slowdown, quietBody: h.quietBody}.run(false)

	var problems []error
	check := func(what string, of func(outcome) time.Duration, bound time.Duration) {
		if of(got) > bound && of(got) > of(control())*3/2 {
			problems = append(problems, fmt.Errorf("%s %s, above %s and the control's %s", what, of(got), bound, of(control())))
		}
	}
	check("a first attempt waited", func(o outcome) time.Duration { return o.firstAttempt }, 2*time.Second)
	check("a retry was late by", func(o outcome) time.Duration { return o.retry }, time.Second)
	check("the release took", func(o outcome) time.Duration { return o.release }, max(2*alone.release, h.releaseBound()))
	if got.mostBytes > h.memory {
		problems = append(problems, fmt.Errorf("%d bytes were in use", got.mostBytes))
	}
	if len(got.starved) > 0 {
		problems = append(problems, fmt.Errorf("%v never had an attempt", got.starved))
	}
	return errors.Join(problems...)
}

func judgeSeeds(t *testing.T, draw func(seed uint64) neighbourhood) {
	for seed := *firstSeed; seed < *firstSeed+*isolationSeeds; seed++ {
		h := draw(seed)
		if err := h.judge(); err != nil {
			tenants := len(h.neighbours)
			h.neighbours = h.neighbours[:min(tenants, 2)]
			t.Errorf("%v\n%d tenants in %+v\nreproduce with: go test ./internal/delivery/lane/simulation -run %s -seed %d -isolation-seeds 1", err, tenants, h, t.Name(), seed)
		}
	}
}

func TestNeighboursDoNotDelayAQuietTenant(t *testing.T) {
	t.Parallel()
	judgeSeeds(t, drawNeighbourhood)
}

func TestSiblingsDoNotDelayAQuietEndpoint(t *testing.T) {
	t.Parallel()
	judgeSeeds(t, drawSiblings)
}

// Few neighbourhoods need these rules, and none of the first twenty does.
func TestRareNeighboursDoNotDelayAQuietTenant(t *testing.T) {
	t.Parallel()
	for rule, seed := range map[string]uint64{
		"a lane loads its next front without a checkpoint":             225,
		"a large row is not starved by a sibling's small ones":         135,
		"failing attempts give way to intake":                          511,
		"a tenant whose reads fail is read apart as a whole":           568,
		"the delivery that is next in line is not evicted":             734,
		"turns at loading go by bytes":                                 579,
		"failing attempts give way to a release":                       550,
		"loads keep their part of a long checkpoint":                   588,
		"a destination that runs dry is loaded at once":                625,
		"loads leave room for unwritten changes":                       552,
		"tenants that have loaded as much take turns":                  369,
		"requests for loaded rows do not count as clearing fresh ones": 484,
	} {
		if err := drawNeighbourhood(seed).judge(); err != nil {
			t.Errorf("%s (seed %d): %v", rule, seed, err)
		}
	}
}
