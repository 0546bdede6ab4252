package lane

import (
	"slices"
	"time"
)

// destination is what the engine knows of one while it has lanes, in memory or parked.
type destination struct {
	Destination
	tenant *tenant
	config *DestinationConfig
	// gone holds deliveries from a 410 until the config shows the endpoint disabled.
	gone bool

	lanes      list[*lane]          // in memory
	ready      priorityQueue[*lane] // can send; the one whose head came first is first
	readyEntry queueEntry

	// slots and rate are this dispatcher's part of max_in_flight and rate_limit.
	slots    int
	rate     float64
	portions *portions
	// slotsYielded is the fraction of slots that it leaves unused for the sake of intake.
	slotsYielded float64
	// turnBegan is its first request since it last let another dispatcher go first.
	turnBegan time.Time
	sentAt    time.Time // its latest request
	// notBefore is when it may next start a request, after its rate or a fault of our own.
	notBefore      time.Time
	throttledEntry queueEntry
	ownFault       bool // its latest attempt could not be made
	wasSlow        bool // its latest request was cut off, or took long enough to be
	goesFirst      bool // among its siblings, since room was made for its next request

	// inFlight counts requests, and the other three count deliveries.
	inFlight, carried, waiting, freshWaiting int
	turnover                                 turnover
	// These are its bytes in the pools. queued counts each delivery's body in full.
	flight, queued, fresh int64

	arrayLimit int // below max_events while its sender leaves deliveries out, or 0

	latency      time.Duration // of its recent attempts
	failureRatio float64       // the share of them that failed
	progressAt   time.Time     // its latest answer, or the first request after a pause
	finished     int           // deliveries since the last Tick
	lastPace     float64       // deliveries a second, between the last two Ticks
	pace         float64       // the same, at its recent best
	// newlyParked and parkingPace count the deliveries that go to the backlog untried, likewise.
	newlyParked int
	parkingPace float64

	// loadAt is no later than the time at which any of its parked lanes
	// becomes eligible. It is zero when there are none.
	loadAt time.Time
	load   *LoadPlan // that is reading its lanes
	// readAlone and loadRetryAt keep a destination whose reads fail apart from its siblings.
	readAlone   bool
	loadRetryAt time.Time
	loadTurn    loadTurn
	awaitsTurn  bool  // it could use a load, and the plans have left it out
	rowCost     int64 // of a parked delivery, going by that load
}

// freeSlots is how many more requests it may have in flight.
func (d *destination) freeSlots() int {
	return d.slots - int(float64(d.slots)*d.slotsYielded) - d.inFlight
}

func (d *destination) loadBy(at time.Time) {
	if !at.IsZero() && (d.loadAt.IsZero() || at.Before(d.loadAt)) {
		d.loadAt = at
	}
}

func (d *destination) needsLoad(now time.Time) bool {
	return !d.loadAt.IsZero() && !d.loadAt.After(now)
}

// sending reports whether its deliveries get requests, and are not held or given up.
func (d *destination) sending() bool { return !d.config.sendsNothing() && !d.config.held() && !d.gone }

func (d *destination) idle(now time.Time) bool {
	return len(d.lanes.values) == 0 && d.inFlight == 0 && d.loadAt.IsZero() && d.load == nil && !d.gone && !d.notBefore.After(now)
}

// destination finds a destination, or brings it into memory.
func (e *Engine) destination(key Destination, config *DestinationConfig) *destination {
	if d := e.destinations.get(key); d != nil {
		return d
	}
	t := e.tenants.get(key.Tenant)
	if t == nil {
		t = &tenant{name: key.Tenant}
		e.tenants.add(t.name, t)
	}
	d := &destination{Destination: key, tenant: t, config: config, rowCost: deliveryOverhead}
	e.destinations.add(key, d)
	t.destinations.add(key.Name, d)
	e.limits.attach(d)
	e.allow(d)
	return d
}

func (e *Engine) forgetDestination(d *destination) {
	e.throttled.remove(&d.throttledEntry)
	e.destinations.remove(d.Destination)
	e.limits.detach(d)
	if d.tenant.destinations.remove(d.Name); len(d.tenant.destinations.values) == 0 {
		e.tenants.remove(d.Tenant)
	}
}

// Discover tells the engine that a destination has parked lanes.
func (e *Engine) Discover(key Destination, config *DestinationConfig) {
	e.destination(key, config).loadBy(DueImmediately)
}

// Destinations lists those that have lanes in memory or in the backlog.
func (e *Engine) Destinations() []Destination { return slices.Clone(e.destinations.keys) }
