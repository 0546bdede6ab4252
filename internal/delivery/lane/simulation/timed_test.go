package simulation

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// What the timed model charges for Postgres, before a run's slowdown.
const (
	callTime     = time.Millisecond
	lookupTime   = 3 * time.Microsecond  // a delivery
	logRowTime   = 15 * time.Microsecond // a row of the log
	parkRowTime  = 45 * time.Microsecond // a row of the backlog, written or removed
	headTime     = 15 * time.Microsecond // a lane's head, found or read
	readRowTime  = 10 * time.Microsecond
	timePerKByte = 5 * time.Microsecond

	readStatements = 3 // for heads, rows and bodies
)

// timed is one dispatcher whose calls take virtual time, and run beside each
// other as its loops do. It has no faults: it is for measuring delays.
type timed struct {
	now    time.Time
	agenda agenda
	engine *lane.Engine
	store  *store

	slowdown         float64       // of Postgres
	statementTimeout time.Duration // of a part, or 0
	// slowRead, if set, says how long each statement of a read takes where that is longer than usual.
	slowRead func(lane.Destination) time.Duration
	// answer says how and when a request ends.
	answer func(*lane.Attempt) (send.Result, time.Duration)

	topic      []lane.Record // not yet admitted
	offsets    [partitions]int64
	lookingUp  bool
	afterAdmit []func() // wait for the lookup's lock
	cuttable   []*request
	wakeAt     time.Time

	loadAsked     bool
	checkpointing bool
	checkpointAt  time.Time // the earliest for the next one
	mostBytes     int64
	// rowsRead and lanesSkipped are summed over all loads.
	rowsRead, lanesSkipped int
}

type request struct {
	*lane.Attempt
	ended bool
}

type appointment struct {
	at    time.Time
	order int
	do    func()
}

type agenda struct {
	heap []appointment
	made int
}

func (a *agenda) Len() int      { return len(a.heap) }
func (a *agenda) Swap(i, j int) { a.heap[i], a.heap[j] = a.heap[j], a.heap[i] }
func (a *agenda) Push(next any) { a.heap = append(a.heap, next.(appointment)) }

func (a *agenda) Less(i, j int) bool {
	return cmp.Or(a.heap[i].at.Compare(a.heap[j].at), a.heap[i].order-a.heap[j].order) < 0
}

func (a *agenda) Pop() any {
	last := a.heap[len(a.heap)-1]
	a.heap = a.heap[:len(a.heap)-1]
	return last
}

func (d *timed) after(delay time.Duration, do func()) {
	d.agenda.made++
	heap.Push(&d.agenda, appointment{d.now.Add(delay), d.agenda.made, do})
}

func (d *timed) every(interval time.Duration, do func()) {
	do()
	d.after(interval, func() { d.every(interval, do) })
}

func (d *timed) postgres(work time.Duration, bytes int) time.Duration {
	return time.Duration(d.slowdown * float64(callTime+work+time.Duration(bytes>>10)*timePerKByte))
}

func (d *timed) start() {
	for p := range int32(partitions) {
		epoch, parked := d.store.claim(p)
		d.engine.Assign(p, epoch)
		for _, destination := range parked {
			d.engine.Discover(destination, d.store.configs[destination])
		}
	}
	d.engine.SetPartitionsInUse(partitions)
	d.every(time.Second, func() {
		d.engine.Announce(d.now)
		d.engine.Heard(nil)
	})
	d.every(round, d.checkpoint)
	d.every(round, func() {
		d.engine.Tick(d.now, lane.Unloaded)
		d.cuttable = slices.DeleteFunc(d.cuttable, func(r *request) bool {
			if r.Context.Err() != nil {
				d.finish(r, send.NotSent(send.CutOff, nil))
			}
			return r.ended
		})
		d.load()
	})
	d.intake()
}

// runUntil starts what can start after each appointment, as the dispatcher does after each change.
func (d *timed) runUntil(done func() bool) {
	for !done() {
		next := heap.Pop(&d.agenda).(appointment)
		d.now = next.at
		next.do()
		for a := d.engine.Next(d.now); a != nil; a = d.engine.Next(d.now) {
			r := &request{Attempt: a}
			result, took := d.answer(a)
			result.Duration = took
			d.after(took, func() { d.finish(r, result) })
			if took > round {
				d.cuttable = append(d.cuttable, r)
			}
		}
		d.mostBytes = max(d.mostBytes, d.engine.Bytes())
		for _, dead := range d.engine.DeadLettersToPublish() {
			d.after(5*time.Millisecond, func() { d.engine.Published(d.now, dead) })
		}
		if at := d.engine.WakeAt(); !at.IsZero() && !at.Equal(d.wakeAt) {
			d.wakeAt = at
			d.after(max(at.Sub(d.now), 0), func() {})
		}
		if d.engine.WantsCheckpoint() {
			d.checkpoint()
		}
		if d.engine.WantsLoad() && !d.loadAsked {
			d.loadAsked = true
			d.after(5*time.Millisecond, func() {
				d.loadAsked = false
				d.load()
			})
		}
	}
}

func (d *timed) finish(r *request, result send.Result) {
	if !r.ended {
		r.ended = true
		d.engine.Finish(d.now, r.Attempt, result)
	}
}

func (d *timed) record(ev *event.Event, to []lane.Destination) lane.Record {
	p := int32(ev.ResourceID[len(ev.ResourceID)-1]) % partitions
	d.offsets[p]++
	r := lane.Record{Partition: p, Offset: d.offsets[p], Event: ev}
	for _, destination := range to {
		r.Routes = append(r.Routes, lane.Route{
			DeliveryID: ev.ID + destination.Name, Lane: lane.NewID(p, ev.Tenant, destination.Name, ev.ResourceID), Destination: destination,
		})
	}
	return r
}

// park puts an event in the backlog, as an earlier dispatcher would have.
func (d *timed) park(ev *event.Event, to []lane.Destination) {
	r := d.record(ev, to)
	for _, route := range r.Routes {
		d.store.put(lane.Delivery{
			ID: route.DeliveryID, Lane: route.Lane, Offset: r.Offset, Event: ev, EndpointID: route.Destination.Name,
			Size: len(ev.Body), CreatedAt: d.now.Add(-time.Minute),
		}, true)
		d.store.findHead(lane.Ref{Lane: route.Lane, Destination: route.Destination})
	}
}

func (d *timed) locked(do func()) {
	if d.lookingUp {
		d.afterAdmit = append(d.afterAdmit, do)
	} else {
		do()
	}
}

func (d *timed) intake() {
	var room int64
	if len(d.topic) > 0 {
		room = d.engine.Room(d.now)
	}
	if room < d.engine.BatchRoom() {
		d.after(5*time.Millisecond, d.intake)
		return
	}
	var batch []lane.Record
	deliveries, bytes := 0, 0
	for len(d.topic) > 0 && deliveries < 1024 && room > 0 {
		r := d.topic[0]
		batch, d.topic = append(batch, r), d.topic[1:]
		deliveries, bytes, room = deliveries+len(r.Routes), bytes+len(r.Event.Body), room-lane.RecordCost(&r)
	}
	found := d.store.lookup(batch)
	d.lookingUp = true
	d.after(d.postgres(time.Duration(deliveries)*lookupTime, bytes/4), func() {
		for _, r := range batch {
			for i := range r.Routes {
				r.Routes[i].Config = d.store.configs[r.Routes[i].Destination]
			}
		}
		d.engine.Admit(d.now, batch, found)
		for _, do := range d.afterAdmit {
			d.after(0, do)
		}
		d.lookingUp, d.afterAdmit = false, nil
		d.after(0, d.intake)
	})
}

func (d *timed) checkpoint() {
	if !d.checkpointing && !d.now.Before(d.checkpointAt) {
		d.checkpointing = true
		d.writePart(d.engine.BeginCheckpoint(d.now))
	}
}

func (d *timed) writePart(c *lane.Checkpoint) {
	part := d.engine.NextPart(d.now, c)
	took := d.timeToWrite(part)
	if d.statementTimeout > 0 && took > d.statementTimeout {
		d.after(d.statementTimeout+50*time.Millisecond, func() {
			d.engine.PartTimedOut(part)
			d.writePart(c)
		})
		return
	}
	d.after(took, func() {
		result := d.store.write(d.now, part)
		d.locked(func() {
			if !d.engine.PartWritten(d.now, part, result) {
				d.writePart(c)
				return
			}
			const gap = 10 * time.Millisecond
			d.checkpointing, d.checkpointAt = false, d.now.Add(gap)
			d.after(gap, func() {})
			d.load()
		})
	})
}

func (d *timed) timeToWrite(part *lane.Part) time.Duration {
	var work time.Duration
	bytes, bodies := 0, map[*event.Event]bool{}
	for _, p := range part.Partitions {
		work += time.Duration(len(p.EventLog)+len(p.DeliveryLog))*logRowTime +
			time.Duration(len(p.Removed)+len(p.Updated)+len(p.Added))*parkRowTime + time.Duration(len(p.StaleHeads))*headTime
		for _, entry := range p.EventLog {
			bytes += len(entry.Event.Body)
		}
		for _, row := range p.Added {
			if !bodies[row.Event] {
				bodies[row.Event], bytes = true, bytes+row.Size
			}
		}
	}
	return d.postgres(work, bytes)
}

func (d *timed) load() {
	for _, plan := range d.engine.PlanLoads(d.now) {
		fronts := d.store.read(plan)
		d.lanesSkipped += len(plan.Skip)
		for _, f := range fronts {
			d.rowsRead += len(f.Rows)
		}
		took, slowest := d.timeToRead(plan, fronts), time.Duration(0)
		for i := 0; d.slowRead != nil && i < len(plan.Queries); i++ {
			slowest = max(slowest, d.slowRead(plan.Queries[i].Destination))
		}
		failed := max(took, slowest) > plan.Timeout
		if took = max(took, readStatements*slowest); failed {
			took = plan.Timeout
		}
		d.after(took, func() {
			d.locked(func() {
				if failed {
					d.engine.LoadFailed(d.now, plan)
				} else {
					d.engine.Loaded(d.now, plan, fronts)
				}
				if failed || plan.Partial {
					d.after(5*time.Millisecond, d.load)
				}
			})
		})
	}
}

func (d *timed) timeToRead(plan *lane.LoadPlan, fronts []lane.Front) time.Duration {
	work, bytes, bodies := time.Duration(len(plan.Queries)+len(fronts))*headTime, 0, map[*event.Event]bool{}
	for _, f := range fronts {
		work += time.Duration(len(f.Rows)) * readRowTime
		for _, row := range f.Rows {
			if !bodies[row.Event] {
				bodies[row.Event], bytes = true, bytes+row.Size
			}
		}
	}
	return d.postgres(work, bytes/2)
}
