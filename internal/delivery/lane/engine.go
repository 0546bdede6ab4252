package lane

import (
	"math"
	"slices"
	"time"
)

const (
	// lease is how long a checkpoint or an announcement allows new requests. It is
	// shorter than the group's session timeout, so an owner that was frozen wakes
	// unable to send.
	lease = 6 * time.Second
	// maxQueueBudget is enough to keep a dispatcher busy from one checkpoint to
	// the next. More would only make checkpoints longer.
	maxQueueBudget = 16 << 20
)

// Config is what an Engine needs to know.
type Config struct {
	// ID tells this dispatcher from the others.
	ID string
	// Memory is the budget of all three pools, in bytes.
	Memory int64
	// Sockets is how many requests may be in flight, or 0 if only Memory limits them.
	Sockets int
	// HoldMaxAge is how long a delivery may be held before it expires.
	HoldMaxAge time.Duration
	// LogFailuresOnly leaves first-attempt successes out of the log.
	LogFailuresOnly bool
	// Random is uniform in [0, 1).
	Random func() float64
}

// Engine holds the lanes of the partitions that one dispatcher owns.
type Engine struct {
	cfg          Config
	partitions   deterministicMap[int32, *partition]
	lanes        list[*lane]
	laneByID     map[ID]*lane
	destinations deterministicMap[Destination, *destination]
	tenants      deterministicMap[string, *tenant]

	queueBudget, flightBudget int64
	requestCost               int64 // of a request, apart from its body

	// These are the bytes in each pool. fresh is the part of queued that came
	// from Kafka and is not yet in the backlog.
	queued, fresh, flight, unwritten int64
	// unwrittenOutcomes is the part of unwritten that is about deliveries from the backlog.
	unwrittenOutcomes int64
	deadBytes         int64 // of dead letters that Kafka has yet to take

	ready     priorityQueue[*tenant]      // have a lane that can send; least in flight first
	throttled priorityQueue[*destination] // wait for their notBefore
	toPublish []*Delivery
	turns     uint64 // counts up, to break ties by who came first
	// spareContexts are those of finished attempts that were not cut off.
	spareContexts []cancellable

	tickedAt    time.Time
	ticks       int
	recentLimit int    // on each tenant's recent requests; see processor.go
	freeStarts  int    // requests that a tenant may begin in this tick, whatever that limit
	lastStarter string // the tenant of the latest request
	sharedUntil int    // a tick
	// intakeSlowedAt is when intake last waited while tenants contended for the processor.
	intakeSlowedAt time.Time
	intakeWaited   bool // since the last Tick

	leaseUntil         time.Time
	checkpoints        int64
	wantsCheckpoint    bool
	checkpointAt       time.Time     // when the last one began
	checkpointInterval time.Duration // between the last two
	partSize           adaptiveSize
	// secondsPerByte is how fast Postgres has lately taken large checkpoints.
	secondsPerByte float64

	// waitedForWritesAt is when intake, or the loads of a tenant whose attempts succeed, last had to wait for a checkpoint.
	waitedForWritesAt time.Time

	loads       [loadLevels]int // under way
	loadedRows  int64           // since the last checkpoint began
	intakeBytes int64           // of that checkpoint, apart from outcomes
	wantsLoad   bool
	loadRound   loadRound // of the tenants
	loadSize    adaptiveSize
	loadTime    time.Duration // of the last one

	limits limits
}

// New returns an Engine that owns nothing yet.
func New(cfg Config) *Engine {
	e := &Engine{cfg: cfg, laneByID: map[ID]*lane{}, queueBudget: min(cfg.Memory/8, maxQueueBudget), requestCost: requestOverhead, recentLimit: usualRecent}
	// The other two queue budgets are for unwritten changes, and for an overfull queue that parks.
	e.flightBudget = cfg.Memory - 3*e.queueBudget
	// A scarce socket makes a request dearer, so that one pool limits both.
	if cfg.Sockets > 0 {
		e.requestCost = max(requestOverhead, e.flightBudget/int64(cfg.Sockets))
	}
	e.partSize, e.loadSize = newAdaptiveSize(maxPartBytes), newAdaptiveSize(e.queueBudget/4)
	e.secondsPerByte = firstSecondsPerByte
	return e
}

// MostRequests is how many requests an Engine with so much memory can have in flight.
func MostRequests(memory int64) int {
	return int(New(Config{Memory: memory}).flightBudget / requestOverhead)
}

// Idle reports whether there is nothing to write or to load until more is admitted or assigned.
func (e *Engine) Idle() bool {
	return len(e.destinations.values) == 0 && e.unwritten == 0 &&
		!slices.ContainsFunc(e.partitions.values, func(p *partition) bool { return len(p.records) > 0 })
}

// Bytes is how much of the budget is in use.
func (e *Engine) Bytes() int64 { return e.queued + e.flight + e.unwritten + e.deadBytes }

// Tick does what depends on time passing, and is called about ten times a
// second. It measures each destination's pace, forgets the idle ones, and makes
// room for tenants that the requests of others keep out.
func (e *Engine) Tick(now time.Time, processor ProcessorLoad) {
	elapsed := max(now.Sub(e.tickedAt), time.Millisecond)
	e.tickedAt = now
	e.shareProcessor(now, processor)
	e.cutOff(now)
	for _, t := range e.tenants.values {
		t.turnover = turnover{peak: len(t.attempts.values)}
	}
	// A pace has to outlast the wait for the next load, which is sized by it.
	fade := math.Exp(-elapsed.Seconds() / e.loadAhead().Seconds())
	e.destinations.each(func(d *destination) {
		d.turnover = turnover{peak: d.inFlight}
		d.lastPace, d.finished = float64(d.finished)/elapsed.Seconds(), 0
		d.pace = max(d.lastPace, d.pace*fade)
		d.parkingPace, d.newlyParked = d.parkingPace*fade+(1-fade)*float64(d.newlyParked)/elapsed.Seconds(), 0
		e.yieldToIntake(now, d)
		if d.idle(now) {
			e.forgetDestination(d)
		}
	})
}

func (e *Engine) nextTurn() uint64 {
	e.turns++
	return e.turns
}
