package lane

import (
	"math"
	"slices"
	"time"
)

const (
	leastLoadAhead = 400 * time.Millisecond
	// longestRound keeps an outage from passing for the pace of the database.
	longestRound = 2 * time.Second
	// endedBatch is how many deliveries are loaded at a time to be cancelled or to expire.
	endedBatch = 1024
	// failingRowWeight is the rowWeight of a tenant whose attempts all fail.
	failingRowWeight = 8
	// mostlyFailing is the ratio of failures from which a load is unlikely to end a wait.
	mostlyFailing = 0.5
)

// When a read fails, its tenants are read apart, and if that fails too, its
// destinations alone. Each comes back after a quick read. Each level has reads of
// its own, so a slow one holds up only those that have failed as often. One read at a
// time is patient, and meanwhile the other destinations that are alone get quick tries.
const (
	withOtherTenants = iota
	withItsTenant
	alone
	patiently
	loadLevels
)

var loadLimits = [loadLevels]struct {
	atOnce, tenants, destinations int
	timeout                       time.Duration // of a statement
	parts                         int64         // it loads one in so many of the usual bytes
}{
	withOtherTenants: {1, 128, 512, 500 * time.Millisecond, 1},
	withItsTenant:    {3, 1, 512, 500 * time.Millisecond, 4},
	alone:            {1, 1, 1, 500 * time.Millisecond, 16},
	patiently:        {1, 1, 1, 20 * time.Second, 16},
}

func (e *Engine) loadLevel(d *destination) int {
	switch {
	case d.readAlone && e.loads[patiently] == 0:
		return patiently
	case d.readAlone:
		return alone
	case d.tenant.readApart:
		return withItsTenant
	}
	return withOtherTenants
}

// LoadPlan is one read of the backlog. The caller calls its Read, and then Loaded or LoadFailed.
type LoadPlan struct {
	Partitions []int32
	Queries    []HeadQuery
	// Skip lists lanes of which memory knows more than the backlog.
	Skip    []ID
	Timeout time.Duration
	// Partial is set if more was due than one load takes on.
	Partial bool

	level      int
	now        time.Time // when it was made
	holdMaxAge time.Duration
	bytes      int64 // the most that it loads
	owned      map[int32]*partition
	// begun has the loadedThrough of each lane whose last front has run out.
	begun map[ID]place
	// written has what checkpoints changed while the read ran.
	written map[ID]laneWrite
}

// HeadQuery asks for a destination's first Limit+1 parked lanes in each of up to
// three orders of their heads: by due time, by age, and by wake.
type HeadQuery struct {
	Destination  Destination
	ByDue, ByAge bool
	BelowWake    int64 // the third order has only heads whose wake is less
	Limit        int   // of deliveries to load, and so of lanes

	dest   *destination
	config *DestinationConfig
	room   *loadRoom
	// startable is how many heads would leave the queue pool at once.
	startable int
	// loadAt is the destination's when it was planned, and nextAt what the read found.
	loadAt, nextAt time.Time
	// heads and headBytes count the first rows that it found.
	heads, headBytes int64
	loaded           int64 // bytes
}

// loadRoom is what one tenant may load. The bytes are those in this plan, those
// that may wait in the queue pool, and those that can go into flight at once.
type loadRoom struct {
	plan, queue, flight int64
	rows                int  // until the next checkpoint
	used                bool // the plan has a row of it
}

// WantsLoad reports whether a destination is running out of deliveries in memory, and has more that are due.
func (e *Engine) WantsLoad() bool { return e.wantsLoad && e.loads[withOtherTenants] == 0 }

// wantLoadIfLow asks once a destination has no more waiting than in flight. Until the next Tick it would run dry, and others would take its room.
func (e *Engine) wantLoadIfLow(now time.Time, d *destination) {
	e.wantsLoad = e.wantsLoad || d.waiting <= d.carried && d.latency > 0 && d.failureRatio < mostlyFailing && d.needsLoad(now)
}

// PlanLoads returns the reads to begin.
func (e *Engine) PlanLoads(now time.Time) (plans []*LoadPlan) {
	e.wantsLoad = e.wantsLoad && e.loads[withOtherTenants] > 0
	var due [loadLevels][]dueTenant
	for _, t := range e.tenants.values {
		var own [loadLevels][]*destination
		for _, d := range t.destinations.values {
			level := e.loadLevel(d)
			if e.loads[level] == loadLimits[level].atOnce {
				continue
			}
			d.awaitsTurn = d.needsLoad(now) && d.load == nil && !d.gone && !d.loadRetryAt.After(now) && e.prefetchCount(now, d) > 0
			if d.awaitsTurn {
				own[level] = append(own[level], d)
				t.loadRound.join(&d.loadTurn)
			}
		}
		for level, destinations := range own {
			if destinations != nil {
				due[level] = append(due[level], dueTenant{t, destinations})
				e.loadRound.join(&t.loadTurn)
			}
		}
	}
	for level, tenants := range due {
		slices.SortStableFunc(tenants, func(a, b dueTenant) int { return a.loadTurn.compare(b.loadTurn) })
		for len(tenants) > 0 && e.loads[level] < loadLimits[level].atOnce {
			var plan *LoadPlan
			if plan, tenants = e.planLoad(now, level, tenants); len(plan.Queries) > 0 {
				plans = append(plans, plan)
				e.loads[level]++
			}
		}
	}
	return plans
}

// dueTenant is a tenant's destinations that have eligible lanes and can use them soon.
type dueTenant struct {
	*tenant
	due []*destination
}

// planLoad gives equal parts to tenants, and within one to destinations. Where
// there are too many, those that have been loaded least come first.
// It returns the tenants that it did not get to.
func (e *Engine) planLoad(now time.Time, level int, tenants []dueTenant) (plan *LoadPlan, rest []dueTenant) {
	limits := loadLimits[level]
	plan = &LoadPlan{
		Timeout: limits.timeout, level: level, now: now, holdMaxAge: e.cfg.HoldMaxAge, bytes: e.loadSize.bytes / limits.parts,
		owned: map[int32]*partition{}, begun: map[ID]place{}, written: map[ID]laneWrite{},
	}
	for _, p := range e.partitions.values {
		if !p.closing {
			plan.Partitions, plan.owned[p.number] = append(plan.Partitions, p.number), p
		}
	}
	rooms, most, planned := e.loadRooms(now, tenants), min(len(tenants), limits.tenants), 0
	for i, t := range tenants {
		if planned == most {
			plan.Partial = true
			return plan, tenants[i:]
		}
		rooms[i].plan = plan.bytes / int64(most)
		if e.planTenant(plan, t.due, &rooms[i], limits.destinations/most) {
			planned++
		}
	}
	return plan, nil
}

// loadRooms shares two things out: the queue pool, and the rows that may be
// loaded between two checkpoints, which have to write what becomes of them. What
// can start at once needs no room in the queue, nor does what cutting off would let in.
func (e *Engine) loadRooms(now time.Time, tenants []dueTenant) []loadRoom {
	holders, mostInFlight := 0, int64(0)
	for _, t := range e.tenants.values {
		if mostInFlight = max(mostInFlight, t.flight); t.queued > 0 {
			holders++
		}
	}
	for _, t := range tenants {
		if t.queued == 0 {
			holders++
		}
	}
	// A loaded delivery makes two changes: an entry in the log, and one to its row.
	// Where intake makes checkpoints long, loads keep their part of each.
	mostRows := max(min(max(e.intakeBytes, e.queueBudget/4), e.queueBudget/2)/(2*deliveryOverhead), 2)
	e.wantsCheckpoint = e.wantsCheckpoint || e.loadedRows > mostRows/2
	rooms := make([]loadRoom, len(tenants))
	for i, t := range tenants {
		rows := fairRoom(mostRows, e.loadedRows, t.loadedRows, len(tenants), len(tenants))
		if rows == 0 && t.failureRatio < mostlyFailing {
			e.waitedForWritesAt = now
		}
		rooms[i] = loadRoom{
			queue:  fairRoom(e.queueBudget, e.queued, t.queued, holders, len(tenants)),
			flight: fairAgainst(mostInFlight) - t.flight - t.queued,
			rows:   int(math.Ceil(float64(rows) / e.rowWeight(now, t.tenant))),
		}
	}
	return rooms
}

// rowWeight is how many rows of its share a tenant pays for each that it loads.
// While others wait for Postgres, attempts that will probably fail give way to them.
// The rest must not: they end the parking that keeps Postgres busy.
func (e *Engine) rowWeight(now time.Time, t *tenant) float64 {
	if now.Sub(e.waitedForWritesAt) > e.loadAhead() {
		return 1
	}
	return 1 + (failingRowWeight-1)*t.failureRatio
}

// fairRoom is how much more of a budget one of the askers may take. That is up
// to an equal share among the holders, with one left for a newcomer, or its part
// of half of what is free.
func fairRoom(budget, used, own int64, holders, askers int) int64 {
	return max(max(budget/int64(holders+1), 1)-own, (budget-used)/2/int64(askers), 0)
}

// planTenant adds queries for up to most of a tenant's destinations, and reports whether it added any.
func (e *Engine) planTenant(plan *LoadPlan, due []*destination, room *loadRoom, most int) bool {
	due[0].tenant.orderForLoad(due)
	first, byCuttingOff, starts := len(plan.Queries), room.flight, max(e.recentLimit, e.freeStarts)
	sharers := min(len(due), most)
	bytesEach, rowsEach, bytesLeft, queue := room.plan/int64(sharers), room.rows/sharers, room.plan, room.queue
	for _, d := range due {
		if len(plan.Queries)-first == most || bytesLeft <= 0 || room.rows <= 0 {
			plan.Partial = true
			break
		}
		flightRoom := max(e.flightRoom(d), byCuttingOff)
		q := HeadQuery{
			Destination: d.Destination, ByDue: !d.config.held(), ByAge: d.config.held() || d.config.Ordering == Strict,
			dest: d, config: d.config, room: room,
			startable: min(e.startable(plan.now, d, flightRoom), starts), loadAt: d.loadAt,
		}
		if q.ByDue {
			q.BelowWake = d.config.Wakes.Latest
		}
		q.Limit = min(e.prefetchCount(plan.now, d), q.startable+int(queue/d.rowCost))
		if q.Limit == 0 && d.rowCost <= queue+d.tenant.queued {
			// Siblings with smaller rows would otherwise take the room as fast as it came free.
			queue = 0
		}
		if part := max(1, min(int(bytesEach/d.rowCost), rowsEach)); q.Limit > part {
			q.Limit, plan.Partial = part, true
		}
		if q.Limit > 0 {
			room.flight, room.rows = max(room.flight, flightRoom), room.rows-q.Limit
			bytesLeft, starts = bytesLeft-int64(q.Limit)*d.rowCost, starts-min(q.startable, q.Limit)
			plan.add(q)
		}
	}
	return len(plan.Queries) > first
}

func (p *LoadPlan) add(q HeadQuery) {
	p.Queries = append(p.Queries, q)
	// From here on, loadAt gathers what checkpoints and new configs say meanwhile.
	q.dest.load, q.dest.loadAt, q.dest.awaitsTurn = p, time.Time{}, false
	for _, l := range q.dest.lanes.values {
		if !l.inBacklog {
			continue
		}
		if !l.loadable() || !l.begun() && l.writing != nil && l.writing.changesFront {
			p.Skip = append(p.Skip, l.id)
			continue
		}
		if l.begun() {
			p.begun[l.id] = l.loadedThrough
		}
		if l.writing != nil {
			p.noteWrite(l.id, *l.writing)
		}
	}
}

func (p *LoadPlan) noteWrite(id ID, w laneWrite) {
	if earlier, ok := p.written[id]; ok {
		w = laneWrite{minPlace(w.addsFrom, earlier.addsFrom), w.changesFront || earlier.changesFront}
	}
	p.written[id] = w
}

// startable is how many of a destination's heads would not have to wait in the queue pool.
func (e *Engine) startable(now time.Time, d *destination, flightRoom int64) int {
	n := d.freeSlots() - len(d.ready)
	switch {
	case !d.sending():
		n = 1
	case d.notBefore.After(now):
		n = 0
	case d.rate > 0:
		n = min(n, 1)
	}
	return max(0, min(n, int(flightRoom/(e.requestCost+d.rowCost))))
}

// loadAhead is how much work a destination is given at a time, at its pace. A
// starved destination's pace is one load a round. Unless the next load is for
// more than a round, a slow database would keep it starved for good.
func (e *Engine) loadAhead() time.Duration {
	return max(leastLoadAhead, 2*min(e.checkpointInterval+e.loadTime, longestRound))
}

// prefetchCount is how many more deliveries a destination can use soon.
func (e *Engine) prefetchCount(now time.Time, d *destination) int {
	// Work from Kafka does not count, or a busy endpoint's retries would starve.
	loaded := d.waiting - d.freshWaiting
	ahead := e.loadAhead()
	count, perRequest := int(d.pace*ahead.Seconds()), d.config.perRequest()
	switch usable := now.Add(ahead).Sub(maxTime(now, d.notBefore)); {
	case !d.sending() && e.deadBytes > e.queueBudget/2:
		return 0
	case !d.sending():
		return max(count, endedBatch) - loaded
	case usable <= 0 || d.slots == 0:
		count = 0
	case d.rate > 0:
		count = min(max(count, d.freeSlots()*perRequest), int(math.Ceil(usable.Seconds()*d.rate))*perRequest)
	case e.fits(d, e.requestCost):
		count = max(count, d.freeSlots()*perRequest)
	default:
		// One is enough to stand in line for the flight pool.
		count = max(count, min(1, d.freeSlots()))
	}
	more := count - loaded
	// What was loaded may all wait behind requests that hang, and fills no free slot.
	if e.deadBytes <= e.queueBudget/2 {
		more = max(more, min(count, d.freeSlots())-len(d.ready))
	}
	// The head may be a dead letter, which needs no request.
	if d.loadAt.Equal(DueImmediately) {
		return max(more, 1)
	}
	return more
}
