package simulation

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"sort"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
)

// store models Postgres. conformance_test.go holds it to the real backlog.
type store struct {
	epochs, positions [partitions]int64
	rows              map[lane.ID][]lane.Delivery // in lane order
	heads             map[lane.Destination]map[lane.ID]lane.Head
	tombstones        map[string]bool
	configs           map[lane.Destination]*lane.DestinationConfig
	enabling          map[lane.Destination]*enabling
	expired           map[lane.Destination]bool // strict endpoints that only an enable releases
	vacated           []lane.ID                 // by acknowledgements, since the last tidying
	announcements     map[string]*announced
}

// backlogCalls are the calls of package backlog that the dispatcher and the API make.
type backlogCalls interface {
	claim(partition int32) (epoch int64, parked []lane.Destination)
	lookup([]lane.Record) lane.Lookup
	write(time.Time, *lane.Part) lane.PartResult
	read(*lane.LoadPlan) []lane.Front
	retry(lane.Delivery)
	skip(time.Time, lane.Delivery)
	acknowledge([]lane.DeliveryEntry)
	lapse([]lane.DeliveryEntry)
	tidy()
}

func newStore() *store {
	return &store{
		rows: map[lane.ID][]lane.Delivery{}, heads: map[lane.Destination]map[lane.ID]lane.Head{}, tombstones: map[string]bool{},
		configs: map[lane.Destination]*lane.DestinationConfig{}, enabling: map[lane.Destination]*enabling{}, announcements: map[string]*announced{},
		expired: map[lane.Destination]bool{},
	}
}

func byName(a, b lane.Destination) int {
	return cmp.Or(cmp.Compare(a.Tenant, b.Tenant), cmp.Compare(a.Name, b.Name))
}

func (s *store) claim(partition int32) (epoch int64, parked []lane.Destination) {
	s.epochs[partition]++
	s.positions[partition] = 0
	for d, heads := range s.heads {
		for id := range heads {
			if id.Partition() == partition {
				parked = append(parked, d)
				break
			}
		}
	}
	slices.SortFunc(parked, byName)
	return s.epochs[partition], parked
}

func (s *store) lookup(records []lane.Record) lane.Lookup {
	found := lane.Lookup{Parked: map[lane.ID]bool{}, Dead: map[string]bool{}}
	for _, r := range records {
		for _, route := range r.Routes {
			if _, parked := s.heads[route.Destination][route.Lane]; parked {
				found.Parked[route.Lane] = true
			}
			if s.tombstones[route.DeliveryID] {
				found.Dead[route.DeliveryID] = true
			}
		}
	}
	return found
}

func (s *store) write(now time.Time, part *lane.Part) lane.PartResult {
	result, earliest := lane.PartResult{Positions: map[int32]int64{}}, map[lane.Destination]lane.Earliest{}
	for _, p := range part.Partitions {
		switch {
		case s.epochs[p.Partition] != p.Epoch:
			result.Refused = append(result.Refused, p.Partition)
			continue
		case s.positions[p.Partition] != p.From:
			result.Repeated = append(result.Repeated, p.Partition)
		default:
			s.positions[p.Partition] = p.To
			s.apply(now, &p.Changes)
			for _, l := range p.StaleHeads {
				if h, parked := s.findHead(l); parked {
					least := cmp.Or(earliest[l.Destination], lane.Earliest{Destination: l.Destination, HeadTimes: h})
					least.DueAt, least.CreatedAt = earlier(least.DueAt, h.DueAt), earlier(least.CreatedAt, h.CreatedAt)
					least.Wake = min(least.Wake, h.Wake)
					earliest[l.Destination] = least
				}
			}
		}
		result.Positions[p.Partition] = s.positions[p.Partition]
	}
	result.Earliest = slices.SortedFunc(maps.Values(earliest), func(a, b lane.Earliest) int { return byName(a.Destination, b.Destination) })
	return result
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func (s *store) apply(now time.Time, c *lane.Changes) {
	for _, d := range c.Removed {
		switch i := s.find(d); {
		case i < 0, s.rows[d.Lane][i].Dead() && !d.Dead():
		case i == 0:
			s.rows[d.Lane] = s.rows[d.Lane][1:]
		default:
			s.rows[d.Lane] = slices.Delete(s.rows[d.Lane], i, i+1)
		}
	}
	for _, d := range c.Updated {
		s.put(d, false)
	}
	seen := map[[2]any]bool{}
	for _, d := range slices.DeleteFunc(slices.Clone(c.Added), s.inAnotherLane) {
		if seen[[2]any{d.ID, d.Lane}] {
			panic("Postgres refuses a statement that writes a row twice: " + d.ID)
		}
		seen[[2]any{d.ID, d.Lane}] = true
		s.put(d, true)
	}
	for _, d := range slices.Concat(c.Updated, c.Added) {
		if d.Dead() {
			s.tombstones[d.ID] = true
		}
		if to := destinationOf(d); d.DeadReason == event.Expired && s.configs[to].Ordering == lane.Strict {
			s.expired[to] = true
			s.hold(now, to)
		}
	}
	for _, gone := range c.Gone {
		if s.configs[gone.Destination].Generation == gone.Generation {
			delete(s.enabling, gone.Destination)
			s.change(gone.Destination, func(t *lane.DestinationConfig) { t.Enabling = false })
			s.hold(now, gone.Destination)
		}
	}
}

func destinationOf(d lane.Delivery) lane.Destination {
	return lane.ToEndpoint(d.Event.Tenant, d.EndpointID)
}

// inAnotherLane finds a row from before a change of ordering.
func (s *store) inAnotherLane(d lane.Delivery) bool {
	for _, ordering := range []lane.Ordering{lane.ByResource, lane.Unordered} {
		other := d
		other.Lane = lane.NewID(d.Lane.Partition(), d.Event.Tenant, d.EndpointID, ordering.LaneKey(d.Event.ResourceID, d.ID))
		if other.Lane != d.Lane && s.find(other) >= 0 {
			return true
		}
	}
	return false
}

func inLaneOrder(a, b lane.Delivery) int {
	return cmp.Or(cmp.Compare(a.Rank(), b.Rank()), cmp.Compare(a.Offset, b.Offset))
}

// find looks among the dead rows, and those of the same sequence.
func (s *store) find(d lane.Delivery) int {
	rows := s.rows[d.Lane]
	for _, rank := range []int64{0, d.Event.Sequence} {
		i := sort.Search(len(rows), func(i int) bool { return rows[i].Rank() >= rank })
		for ; i < len(rows) && rows[i].Rank() == rank; i++ {
			if rows[i].ID == d.ID {
				return i
			}
		}
	}
	return -1
}

func progress(a, b lane.Delivery) int {
	alone := map[bool]int{true: 1}
	return cmp.Or(cmp.Compare(a.Attempts, b.Attempts), cmp.Compare(a.Wake, b.Wake), alone[a.Alone]-alone[b.Alone])
}

// put never moves a row back.
func (s *store) put(d lane.Delivery, mayAdd bool) {
	rows := s.rows[d.Lane]
	switch i := s.find(d); {
	case i >= 0 && !rows[i].Dead() && (progress(d, rows[i]) > 0 || !mayAdd && progress(d, rows[i]) == 0 || d.Dead()):
		if d.Retries, d.Blocked = rows[i].Retries, d.Blocked || rows[i].Blocked; mayAdd {
			d.RetriesSeen = rows[i].RetriesSeen
		}
		d.Offset, d.CreatedAt, d.Event = rows[i].Offset, rows[i].CreatedAt, rows[i].Event
		rows = slices.Delete(rows, i, i+1)
	case i >= 0 || !mayAdd:
		return
	}
	d.DueAt, d.WindowStart = d.DueAt.Truncate(time.Microsecond), d.WindowStart.Truncate(time.Microsecond)
	at, _ := slices.BinarySearchFunc(rows, d, inLaneOrder)
	s.rows[d.Lane] = slices.Insert(rows, at, d)
}

func (s *store) findHead(l lane.Ref) (h lane.HeadTimes, parked bool) {
	rows := s.rows[l.Lane]
	if len(rows) == 0 {
		delete(s.rows, l.Lane)
		delete(s.heads[l.Destination], l.Lane)
		return h, false
	}
	h = lane.HeadTimes{DueAt: cmp.Or(rows[0].ReadyAt(), rows[0].CreatedAt), CreatedAt: rows[0].CreatedAt, Wake: lane.NoWake}
	if rows[0].Dead() {
		h.DueAt, h.CreatedAt = lane.DueImmediately, lane.DueImmediately
	} else if !rows[0].DueAt.IsZero() {
		h.Wake = rows[0].Wake
	}
	if s.heads[l.Destination] == nil {
		s.heads[l.Destination] = map[lane.ID]lane.Head{}
	}
	s.heads[l.Destination][l.Lane] = lane.Head{Lane: l.Lane, HeadTimes: h}
	return h, true
}

// nextDue is zero if nothing is parked.
func (s *store) nextDue() (at time.Time) {
	for _, heads := range s.heads {
		for _, h := range heads {
			at = earlier(cmp.Or(at, h.DueAt), h.DueAt)
		}
	}
	return at
}

func (s *store) read(plan *lane.LoadPlan) []lane.Front {
	fronts, _ := plan.Read(s)
	return fronts
}

// headOrder is one of the orders of a query. Heads for which it gives no key are left out.
type headOrder func(lane.Head) (key [2]int64, ok bool)

func ordersOf(q lane.HeadQuery) (orders []headOrder) {
	if q.ByDue {
		orders = append(orders, func(h lane.Head) ([2]int64, bool) { return [2]int64{h.DueAt.UnixMicro()}, true })
	}
	if q.ByAge {
		orders = append(orders, func(h lane.Head) ([2]int64, bool) { return [2]int64{h.CreatedAt.UnixMicro()}, true })
	}
	if q.BelowWake > 0 {
		orders = append(orders, func(h lane.Head) ([2]int64, bool) {
			return [2]int64{h.Wake, h.CreatedAt.UnixMicro()}, h.Wake < q.BelowWake
		})
	}
	return orders
}

// candidates are the first heads that a query may return in one order.
func (s *store) candidates(plan *lane.LoadPlan, skip map[lane.ID]bool, q lane.HeadQuery, order headOrder, most int) (heads []lane.Head) {
	inOrder := func(a, b lane.Head) int {
		x, _ := order(a)
		y, _ := order(b)
		if x != y {
			return slices.Compare(x[:], y[:])
		}
		return bytes.Compare(a.Lane[:], b.Lane[:])
	}
	for id, h := range s.heads[q.Destination] {
		if _, ok := order(h); ok && (len(heads) < most || inOrder(h, heads[most-1]) < 0) && slices.Contains(plan.Partitions, id.Partition()) && !skip[id] {
			at, _ := slices.BinarySearchFunc(heads, h, inOrder)
			heads = slices.Insert(heads[:min(len(heads), most-1)], at, h)
		}
	}
	return heads
}

func skipped(plan *lane.LoadPlan) map[lane.ID]bool {
	skip := map[lane.ID]bool{}
	for _, id := range plan.Skip {
		skip[id] = true
	}
	return skip
}

func (s *store) Heads(plan *lane.LoadPlan) (map[lane.Destination][]lane.Head, error) {
	heads, skip := map[lane.Destination][]lane.Head{}, skipped(plan)
	for _, q := range plan.Queries {
		for _, order := range ordersOf(q) {
			heads[q.Destination] = append(heads[q.Destination], s.candidates(plan, skip, q, order, q.Limit+1)...)
		}
	}
	return heads, nil
}

func (s *store) Rows(fronts []lane.Front) error {
	for i := range fronts {
		f := &fronts[i]
		rank, offset := f.After()
		rows := s.rows[f.Lane]
		for len(rows) > 0 && cmp.Or(cmp.Compare(rows[0].Rank(), rank), cmp.Compare(rows[0].Offset, offset)) <= 0 {
			rows = rows[1:]
		}
		f.Rows, f.More = slices.Clone(rows[:min(len(rows), f.Depth)]), len(rows) > f.Depth
	}
	return nil
}

func (s *store) Bodies([]lane.Front) error { return nil }

func (s *store) retry(d lane.Delivery) {
	rows := s.rows[d.Lane]
	rows[slices.IndexFunc(rows, func(row lane.Delivery) bool { return !row.Dead() })].Retries++
	s.edited(d)
}

func (s *store) skip(now time.Time, d lane.Delivery) {
	d.DeadReason, d.DeadAt = event.Skipped, now
	s.apply(now, &lane.Changes{Updated: []lane.Delivery{d}})
	s.edited(d)
}

func (s *store) edited(d lane.Delivery) {
	s.findHead(lane.Ref{Lane: d.Lane, Destination: destinationOf(d)})
	s.change(destinationOf(d), func(t *lane.DestinationConfig) { t.Wakes.Edits++ })
}

func (s *store) change(d lane.Destination, change func(*lane.DestinationConfig)) {
	config := *s.configs[d]
	change(&config)
	s.configs[d] = &config
}

func (s *store) hold(now time.Time, d lane.Destination) {
	s.change(d, func(t *lane.DestinationConfig) { t.HeldSince = cmp.Or(t.HeldSince, now) })
}

func (s *store) release(now time.Time, d lane.Destination) {
	if since := s.configs[d].HeldSince; !since.IsZero() && !s.expired[d] {
		s.change(d, func(t *lane.DestinationConfig) { t.HeldSince, t.HeldTotal = time.Time{}, t.HeldTotal+now.Sub(since) })
	}
}

func (s *store) waiting(match func(*lane.Delivery) bool) bool {
	for _, rows := range s.rows {
		for i := range rows {
			if match(&rows[i]) {
				return true
			}
		}
	}
	return false
}
