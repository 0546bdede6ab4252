package lane

import (
	"cmp"
	"encoding/binary"
	"math"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

// ID names a lane. It ends in the partition, so that a lane has one owner even
// when another producer puts a resource in two partitions.
type ID [16]byte

// NewID names a lane of an endpoint id or a callback URL. key is an Ordering's LaneKey.
func NewID(partition int32, tenant, target, key string) ID {
	sum := event.Digest(tenant, target, key)
	return ID(sum[:16]).In(partition)
}

// In is the same lane in another partition.
func (id ID) In(partition int32) ID {
	binary.BigEndian.PutUint32(id[12:], uint32(partition))
	return id
}

// Partition is where the lane belongs.
func (id ID) Partition() int32 { return int32(binary.BigEndian.Uint32(id[12:])) }

// deliveryOverhead is what a delivery takes in memory besides its body.
const deliveryOverhead = 640

// Delivery is one event for one destination.
type Delivery struct {
	ID         string
	Lane       ID
	Offset     int64 // of its Kafka record
	Event      *event.Event
	EndpointID string    // empty for a callback or a malformed record
	ReplayOf   string    // the delivery that a resend repeats
	Size       int       // of the body
	CreatedAt  time.Time // when its record was read

	Attempts    int
	DueAt       time.Time // zero: as soon as it heads its lane
	WindowStart time.Time // of its retry window: the first attempt, less the endpoint's HeldTotal then
	LastError   event.Failure
	StatusCode  int
	DeadReason  event.Reason
	DeadAt      time.Time
	Blocked     bool // its policy has given up, and strict ordering keeps it
	Alone       bool // it goes in an array of one
	Undecided   bool // routing has left its endpoint's filter to the attempt
	Early
}

// EventKey is the key of its event, which the first half of its id holds.
func (d *Delivery) EventKey() int64 {
	key, _ := event.KeyOf(d.ID)
	return key
}

// Dead reports whether the delivery was given up.
func (d *Delivery) Dead() bool { return d.DeadReason != "" }

// Rank orders a lane, with Offset to break ties. Dead letters come first, so
// that nothing can keep one from being published.
func (d *Delivery) Rank() int64 {
	if d.Dead() {
		return 0
	}
	return d.Event.Sequence
}

// DeadLetter is what the DLQ topic gets for a dead delivery.
func (d *Delivery) DeadLetter() *event.DeadLetter {
	letter := &event.DeadLetter{
		Event: *d.Event, DeliveryID: d.ID, EndpointID: d.EndpointID, ReplayOf: d.ReplayOf, Reason: d.DeadReason,
		Attempts: d.Attempts, LastError: d.LastError, StatusCode: d.StatusCode, DeadAt: d.DeadAt,
	}
	letter.Event.Resend = nil
	return letter
}

func (d *Delivery) place() place { return place{d.Rank(), d.Offset} }
func (d *Delivery) cost() int64  { return int64(d.Size) + deliveryOverhead }

// place is a position in a lane. The zero place is before every delivery.
type place struct{ rank, offset int64 }

// lastPlace is after every delivery.
var lastPlace = place{math.MaxInt64, math.MaxInt64}

func (a place) compare(b place) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.offset, b.offset))
}

// item is a delivery in memory.
type item struct {
	Delivery
	body *sharedBody
	// record is the Kafka record whose offset waits for this delivery. It is nil
	// once the delivery is in the backlog, or in a checkpoint on its way there.
	record  *recordState
	changed bool   // differs from its row in the backlog
	edited  bool   // the API may have changed that row since it was read
	arrival uint64 // orders the lanes of a destination: first come, first sent
}

// sharedBody lets the deliveries of one event be charged for its body once.
type sharedBody struct {
	deliveries   int // that were made with it
	queued, dead int // of them, in the queue pool and waiting for the DLQ topic
	// chargedInCheckpoint is the number of the checkpoint that was last charged for writing it.
	chargedInCheckpoint int64
	eventWithoutBody    *event.Event
}

func (it *item) stored() bool { return it.record == nil }

// ownCost is the cost of a delivery from Kafka, with its part of the body.
func (it *item) ownCost() int64 { return int64(deliveryOverhead + it.Size/it.body.deliveries) }

// charge counts the delivery in or out of a pool, and returns the change in
// bytes. The first delivery to come pays for the body, and the last to go frees it.
func (it *item) charge(holders *int, sign int) int64 {
	before := *holders
	if *holders += sign; before == 0 || *holders == 0 {
		return int64(sign) * it.cost()
	}
	return int64(sign) * deliveryOverhead
}

// releaseOffset stops the delivery from holding its record's offset back.
func (it *item) releaseOffset() {
	if it.record != nil {
		it.record.waiting--
		it.record = nil
	}
}

// withoutBody is the delivery for a write that has no use for the body, and
// must not keep it in memory meanwhile.
func (it *item) withoutBody() Delivery {
	if it.body.eventWithoutBody == nil {
		it.body.eventWithoutBody = new(*it.Event)
		it.body.eventWithoutBody.Body = nil
	}
	d := it.Delivery
	d.Event = it.body.eventWithoutBody
	return d
}

func minPlace(a, b place) place {
	if a.compare(b) < 0 {
		return a
	}
	return b
}
