package lane

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

const (
	// retryDepth is how much is loaded behind a head that has failed before,
	// and so will probably park the lane again.
	retryDepth = 8
	// quickLoad is a read that the other tenants would not have to wait for.
	quickLoad = 250 * time.Millisecond
	// slowLoad is one that counts against its tenants as a failure would, though each statement was in time.
	slowLoad = time.Second
	// loadRetryPause comes between the failed reads of a destination that is read alone.
	loadRetryPause = 2 * time.Second
)

// Front is the next Depth deliveries of a parked lane.
type Front struct {
	Lane  ID
	Depth int
	Rows  []Delivery
	More  bool // the lane goes on after Rows

	query *HeadQuery
	after place // where the front before it ended, or zero
}

// After is the rank and offset that its rows come after.
func (f *Front) After() (rank, offset int64) {
	if f.after == (place{}) {
		return math.MinInt64, 0
	}
	return f.after.rank, f.after.offset
}

// loadable reports whether the backlog is right about what the lane sends next.
// A lane that has begun goes on behind the rows that are out of date, and so waits
// for no checkpoint. New work in overflow does not matter: Loaded merges it.
func (l *lane) loadable() bool { return l.parked && !l.occupied() && (l.begun() || !l.backlogStale) }

// continuedBy reports whether a front still begins where memory ends. The lane is nil if memory
// lacks it. One that was forgotten during the read has had its earlier rows deleted by then.
func (l *lane) continuedBy(f Front) bool {
	return l == nil || l.loadable() && l.loadedThrough == f.after
}

// Reader is the backlog at one moment.
type Reader interface {
	// Heads answers the plan's queries. It may return a head once for each order.
	Heads(*LoadPlan) (map[Destination][]Head, error)
	// Rows fills in each front's Rows, without bodies, and its More.
	Rows([]Front) error
	// Bodies completes the events of the fronts' rows.
	Bodies([]Front) error
}

// Read carries the plan out, and returns the fronts for Loaded. It does not touch the engine.
func (p *LoadPlan) Read(backlog Reader) ([]Front, error) {
	heads, err := backlog.Heads(p)
	fronts := p.choose(heads)
	if err != nil || len(fronts) == 0 {
		return nil, err
	}
	if err := backlog.Rows(fronts); err != nil {
		return nil, err
	}
	p.fit(fronts)
	return fronts, backlog.Bodies(fronts)
}

// choose picks the eligible lanes among each destination's heads.
func (p *LoadPlan) choose(heads map[Destination][]Head) []Front {
	var fronts []Front
	for i := range p.Queries {
		q, first := &p.Queries[i], len(fronts)
		eligibleAt := func(h Head) time.Time { return q.config.eligibleAt(h.HeadTimes, p.holdMaxAge) }
		found := heads[q.Destination]
		slices.SortFunc(found, func(a, b Head) int {
			return cmp.Or(eligibleAt(a).Compare(eligibleAt(b)), a.CreatedAt.Compare(b.CreatedAt), bytes.Compare(a.Lane[:], b.Lane[:]))
		})
		for n, h := range slices.CompactFunc(found, func(a, b Head) bool { return a.Lane == b.Lane }) {
			if at := eligibleAt(h); at.After(p.now) || n == q.Limit {
				q.nextAt = at
				break
			}
			fronts = append(fronts, Front{Lane: h.Lane, query: q, after: p.begun[h.Lane]})
		}
		for j := first; j < len(fronts); j++ {
			fronts[j].Depth = q.Limit / (len(fronts) - first)
		}
	}
	return fronts
}

// fit cuts fronts down to each tenant's room: heads first, then second places, and so on.
func (p *LoadPlan) fit(fronts []Front) {
	left := p.bytes
	for depth, deeper := 0, true; deeper; depth++ {
		deeper = false
		for i := range fronts {
			f := &fronts[i]
			if depth >= len(f.Rows) {
				continue
			}
			cost, failing := f.Rows[depth].cost(), depth >= retryDepth && f.Rows[0].Attempts > 0
			if depth == 0 {
				f.query.heads++
				f.query.headBytes += cost
			}
			if failing || !f.query.take(cost, depth == 0, left > 0) {
				f.Rows, f.More = f.Rows[:depth], true
				continue
			}
			left, deeper = left-cost, true
		}
	}
}

// take charges a row to its tenant's room, if it fits. A tenant's first row may
// be larger than its part of the plan, while the plan as a whole has room.
func (q *HeadQuery) take(cost int64, isHead, planHasRoom bool) bool {
	room := q.room
	switch {
	case cost > room.plan && (room.used || !planHasRoom):
		return false
	case isHead && q.startable > 0 && cost <= room.flight:
		q.startable, room.flight = q.startable-1, room.flight-cost
	case cost <= room.queue:
		room.queue -= cost
	default:
		return false
	}
	room.plan, room.used, q.loaded = room.plan-cost, true, q.loaded+cost
	return true
}

// Loaded brings the fronts that a plan read into memory.
func (e *Engine) Loaded(now time.Time, plan *LoadPlan, fronts []Front) {
	e.loads[plan.level]--
	took := now.Sub(plan.now)
	if plan.level == withOtherTenants {
		if e.loadTime = took; took > slowLoad {
			e.readApart(plan)
		} else {
			e.loadSize.inTime()
		}
	}
	var loaded int64
	for _, q := range plan.Queries {
		d := q.dest
		d.load, loaded = nil, loaded+q.loaded
		if q.heads > 0 {
			d.rowCost = q.headBytes / q.heads
		}
		d.loadBy(q.nextAt)
		if took < quickLoad {
			d.readAlone, d.tenant.readApart = false, d.tenant.readApart && plan.level != withItsTenant
		}
		// Whoever got nothing for lack of room keeps its turn.
		if q.loaded > 0 || q.heads == 0 {
			e.chargeLoad(d, max(q.loaded, deliveryOverhead))
		}
	}
	overdrawn := !e.hasRoomFor(loaded)
	bodies := map[*event.Event]*sharedBody{}
	for _, f := range fronts {
		p, d := plan.owned[f.Lane.Partition()], f.query.dest
		// After an edit, reread has asked for another load.
		if !e.owns(p) || f.query.config.Wakes.Edits != d.config.Wakes.Edits {
			continue
		}
		if w, written := plan.written[f.Lane]; written {
			f.trim(w)
		}
		if overdrawn || len(f.Rows) == 0 && f.More || !e.laneByID[f.Lane].continuedBy(f) {
			d.loadBy(now)
			continue
		}
		e.loadFront(now, e.lane(p, f.Lane, d, true), f, bodies)
	}
}

// hasRoomFor reports whether unwritten changes leave room for loaded rows. If those overfill the queue pool,
// what parks is unwritten too, and that frees no body which other lanes share.
func (e *Engine) hasRoomFor(loaded int64) bool {
	if e.queued+loaded > e.queueBudget && e.fresh > 0 {
		loaded += min(loaded, e.queued)
	}
	return e.Bytes()+loaded <= e.cfg.Memory
}

// trim drops the rows that a write may have changed or come before.
func (f *Front) trim(w laneWrite) {
	switch {
	case w.changesFront && f.after == place{}:
		f.Rows, f.More = nil, true
	case w.addsFrom != lastPlace:
		f.Rows, f.More = slices.DeleteFunc(f.Rows, func(row Delivery) bool { return row.place().compare(w.addsFrom) >= 0 }), true
	}
}

// LoadFailed ends a plan whose read failed or timed out.
func (e *Engine) LoadFailed(now time.Time, plan *LoadPlan) {
	e.loads[plan.level]--
	if plan.level == withOtherTenants {
		e.readApart(plan)
	}
	for _, q := range plan.Queries {
		d := q.dest
		d.load, d.readAlone = nil, plan.level != withOtherTenants
		d.loadBy(q.loadAt)
		if plan.level >= alone {
			d.loadRetryAt = now.Add(loadRetryPause)
		}
		e.chargeLoad(d, plan.bytes/int64(len(plan.Queries)))
	}
}

// readApart makes shared reads smaller, and takes a plan's tenants out of them.
func (e *Engine) readApart(plan *LoadPlan) {
	e.loadSize.tooSlow(plan.bytes)
	for _, q := range plan.Queries {
		q.dest.tenant.readApart = true
	}
}

func (e *Engine) loadFront(now time.Time, l *lane, f Front, bodies map[*event.Event]*sharedBody) {
	rows := int64(float64(len(f.Rows)) * e.rowWeight(now, l.dest.tenant))
	e.loadedRows, l.dest.tenant.loadedRows = e.loadedRows+rows, l.dest.tenant.loadedRows+rows
	l.parked, l.loadedThrough, l.writeAll = f.More, place{}, l.writeAll || len(f.Rows) == 0
	if f.More {
		l.loadedThrough = f.Rows[len(f.Rows)-1].place()
	}
	for _, row := range f.Rows {
		if bodies[row.Event] == nil {
			bodies[row.Event] = new(sharedBody)
		}
		it := &item{Delivery: row, body: bodies[row.Event], arrival: e.nextTurn()}
		if it.Dead() {
			l.dead, e.toPublish = append(l.dead, it), append(e.toPublish, &it.Delivery)
			e.countDead(l, it, +1)
		} else {
			e.enqueue(l, it)
		}
	}
	// What now has its place in the queue stays charged as unwritten until the next checkpoint.
	// One that the backlog has is only a note of a wake, without a body. Its row takes its place.
	l.overflow = slices.DeleteFunc(l.overflow, func(it *item) bool {
		belongs := !l.parked || it.place().compare(l.loadedThrough) <= 0
		if belongs && !it.stored() {
			e.enqueue(l, it)
		}
		return belongs
	})
	e.advance(now, l)
}
