package lane

import (
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

// longestIntakeWait is how long intake lets a delivery wait in memory, however
// slow Postgres is. It is less than parkAfter.
const longestIntakeWait = time.Second

// briefPause says nothing about a fast endpoint. On a busy machine, a wait
// for the processor can make all its latest attempts take ten times as long.
const briefPause = 50 * time.Millisecond

// Record is a Kafka record and the deliveries that it makes.
type Record struct {
	Partition      int32
	Offset         int64
	LeaderEpoch    int32
	PartitionCount int32        // how many partitions its relay was using, or 0
	Event          *event.Event // nil for a record that is passed over
	Routes         []Route
}

// Route is one delivery of a record.
type Route struct {
	DeliveryID  string
	Lane        ID
	Destination Destination
	Config      *DestinationConfig
	Undecided   bool // as in Delivery
}

// Lookup is what the backlog said about some records' routes: which lanes
// are parked, and which deliveries are dead letters already.
type Lookup struct {
	Parked map[ID]bool
	Dead   map[string]bool // by delivery id
}

// Room is how many more bytes may be admitted, where a record costs what
// RecordCost says. It runs out when Postgres or Kafka is behind with the writes, or
// when requests are clearing a full queue pool faster than Postgres could park it.
// So intake never waits longer for an endpoint than it would if that were paused.
func (e *Engine) Room(now time.Time) int64 {
	room := e.room(now)
	e.intakeWaited = e.intakeWaited || room < e.BatchRoom()
	return room
}

func (e *Engine) room(now time.Time) int64 {
	freshBudget := e.queueBudget / 2
	room := min(freshBudget-(e.unwritten-e.unwrittenOutcomes), e.queueBudget-e.deadBytes)
	if room < e.BatchRoom() {
		e.waitedForWritesAt = now
	}
	if freshBudget-e.fresh >= min(room, freshBudget/2) {
		return min(room, freshBudget-e.fresh)
	}
	timeToPark := min(float64(freshBudget)*parkingWork*e.secondsPerByte, longestIntakeWait.Seconds())
	for _, d := range e.destinations.values {
		if d.freshWaiting > 0 {
			freshBudget -= int64(float64(d.fresh) * min(1, d.presentPace(now)*timeToPark/float64(d.waiting)))
		}
	}
	return min(room, freshBudget)
}

// BatchRoom is the Room that intake should wait for, so that a batch is worth its lookup.
func (e *Engine) BatchRoom() int64 { return e.queueBudget / 8 }

// RecordCost is what a routed record takes of the Room.
func RecordCost(r *Record) int64 {
	if r.Event == nil {
		return deliveryOverhead
	}
	return int64(len(r.Event.Body) + max(len(r.Routes), 1)*deliveryOverhead)
}

// presentPace is how many deliveries a second its requests in flight will get
// accepted. One that has gone silent counts as slow at once, before any timeout,
// and nothing is expected of one that has yet to answer.
func (d *destination) presentPace(now time.Time) float64 {
	if d.latency == 0 {
		return 0
	}
	silence := now.Sub(d.progressAt)
	pace := float64(d.carried) / max(d.latency, silence).Seconds()
	if silence < briefPause {
		pace = max(pace, d.lastPace)
	}
	pace *= 1 - d.failureRatio
	if d.config.RateLimit > 0 {
		return min(pace, d.rate*float64(d.config.perRequest()))
	}
	return pace
}

// Admit takes records, each partition's in order.
func (e *Engine) Admit(now time.Time, records []Record, lookup Lookup) {
	for _, r := range records {
		p := e.partitions.get(r.Partition)
		if p == nil || p.closing {
			continue
		}
		record := &recordState{offset: r.Offset, leaderEpoch: r.LeaderEpoch}
		p.records = append(p.records, record)
		if r.Event == nil {
			continue
		}
		// Distinct times keep the log's lists in the order of reading.
		p.readAt = maxTime(p.readAt.Add(time.Microsecond), now.Truncate(time.Microsecond))
		body := &sharedBody{deliveries: len(r.Routes)}
		e.logRead(p, r, body)
		for _, route := range r.Routes {
			if lookup.Dead[route.DeliveryID] {
				continue
			}
			record.waiting++
			it := &item{body: body, record: record, arrival: e.nextTurn(), Delivery: Delivery{
				ID: route.DeliveryID, Lane: route.Lane, Offset: r.Offset, Event: r.Event,
				EndpointID: route.Destination.EndpointID(), Size: len(r.Event.Body), CreatedAt: p.readAt, Undecided: route.Undecided,
			}}
			if r.Event.Resend != nil {
				it.ReplayOf = r.Event.Resend.ReplayOf
			}
			l := e.lane(p, route.Lane, e.destination(route.Destination, route.Config), lookup.Parked[route.Lane])
			e.enqueue(l, it)
			e.advance(now, l)
		}
	}
}

func maxTime(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
