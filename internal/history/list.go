package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Deliveries lists deliveries, without their attempts.
func (s *Service) Deliveries(ctx context.Context, tenant string, f DeliveryFilter, page request.Page) (request.List[Delivery], error) {
	w, windowErr := page.Window()
	f, err := f.parse()
	if err := cmp.Or(windowErr, err); err != nil {
		return request.List[Delivery]{}, err
	}
	position := (*Delivery).position
	found, err := read(ctx, s, tenant, func(snap *snapshot) ([]*Delivery, error) {
		if len(f.EventIDs) > 0 {
			keys := make([]int64, len(f.EventIDs))
			for i, id := range f.EventIDs {
				keys[i] = event.Key(tenant, id)
			}
			all, err := snap.resolve(ctx, keys, nil)
			return f.pick(all, w.After, position), err
		}
		scans, err := f.scans()
		if err != nil {
			return nil, err
		}
		if len(f.ResourceIDs) > 0 {
			position = bySequence
			return snap.deliveriesOfResources(ctx, scans, w)
		}
		if before := request.At(f.Before, ""); !f.Before.IsZero() && before.Compare(w.After) > 0 {
			w.After = before
		}
		return snap.tenantDeliveries(ctx, f, scans, w)
	})
	return request.NewList(w, found, func(d *Delivery) (Delivery, request.Position) { return *d, position(d) }), err
}

// bySequence puts an event's resends before its first deliveries.
func bySequence(d *Delivery) request.Position {
	return request.Position{Rank: d.Sequence, ID: d.CreatedAt.UTC().Format("20060102150405.000000") + d.ID}
}

// pick returns the deliveries after a position that match f, in list order.
func (f DeliveryFilter) pick(all map[string]*Delivery, after request.Position, position func(*Delivery) request.Position) []*Delivery {
	picked := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(d *Delivery) bool {
		return !f.matches(d) || position(d).Compare(after) <= 0
	})
	slices.SortFunc(picked, func(a, b *Delivery) int { return position(a).Compare(position(b)) })
	return picked
}

// tenantDeliveries scans the indexes by time. A row there may be a duplicate or superseded, so
// it counts only if its delivery resolves to the same position.
func (s *snapshot) tenantDeliveries(ctx context.Context, f DeliveryFilter, scans []deliveryScan, w request.Window) ([]*Delivery, error) {
	var picked []*Delivery
	for {
		positions, more, err := s.positions(ctx, scans, w)
		if err != nil || len(positions) == 0 {
			return picked, err
		}
		ids := make([]string, len(positions))
		for i, position := range positions {
			ids[i] = position.ID
		}
		all, err := s.deliveries(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, position := range positions {
			if d := all[position.ID]; d != nil && d.position() == position && f.matches(d) {
				picked = append(picked, d)
			}
		}
		if !more || len(picked) > int(w.Limit) {
			return picked, nil
		}
		w.After = positions[len(positions)-1]
	}
}

// positions merges the next list positions from the log and the backlog.
func (s *snapshot) positions(ctx context.Context, scans []deliveryScan, w request.Window) (positions []request.Position, more bool, err error) {
	for _, f := range scans {
		parked, err := s.parkedPositions(ctx, f, w)
		if err != nil {
			return nil, false, err
		}
		logged, err := s.loggedPositions(ctx, f, w)
		if err != nil {
			return nil, false, err
		}
		positions = slices.Concat(positions, parked, logged)
	}
	slices.SortFunc(positions, request.Position.Compare)
	// Keep only one fetch's worth: past that, any scan may have unread rows that sort earlier.
	positions = positions[:min(len(positions), int(w.Fetch()))]
	more = len(positions) == int(w.Fetch())
	return slices.Compact(positions), more, nil
}

func (s *snapshot) loggedPositions(ctx context.Context, f deliveryScan, w request.Window) (positions []request.Position, err error) {
	if f.status == Pending || f.status == Held {
		return nil, nil
	}
	rows, err := s.q.LoggedPositions(ctx, queries.LoggedPositionsParams{
		Tenant: s.tenant, EndpointID: f.endpointID, Status: string(f.status),
		AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
	})
	for _, r := range rows {
		positions = append(positions, request.At(r.CreatedAt, r.ID))
	}
	if err != nil || !f.mayBeDelivered() {
		return positions, err
	}
	packed, err := s.q.PackedPositions(ctx, queries.PackedPositionsParams{
		Tenant: s.tenant, EndpointID: f.endpointID, AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
	})
	for _, r := range packed {
		positions = append(positions, request.At(r.CreatedAt, r.ID))
	}
	return positions, err
}

func (s *snapshot) parkedPositions(ctx context.Context, f deliveryScan, w request.Window) (positions []request.Position, err error) {
	if f.endpointID == "" && f.status == "" {
		rows, err := s.q.ParkedPositions(ctx, queries.ParkedPositionsParams{
			Tenant: s.tenant, AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
		})
		for _, r := range rows {
			positions = append(positions, request.At(r.CreatedAt, r.ID))
		}
		return positions, err
	}
	endpoints, err := s.parkedFor(ctx, f)
	if err != nil {
		return nil, err
	}
	rows, err := s.q.ParkedPositionsOf(ctx, queries.ParkedPositionsOfParams{
		EndpointIds: endpoints, Tenant: s.tenant, AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
	})
	for _, r := range rows {
		positions = append(positions, request.At(r.CreatedAt, r.ID))
	}
	return positions, err
}

// parkedFor returns the destinations whose parked deliveries can match. A
// waiting delivery's status is its endpoint's, so a filter by status selects endpoints.
func (s *snapshot) parkedFor(ctx context.Context, f deliveryScan) (endpoints []string, err error) {
	switch {
	case f.endpointID != "":
		endpoints = []string{f.endpointID}
	case f.status == Cancelled:
		endpoints, err = s.q.EndpointsWithBacklog(ctx, s.tenant)
	default:
		endpoints = s.destinations()
	}
	return slices.DeleteFunc(endpoints, func(id string) bool { return f.status != "" && f.status != s.waitingStatus(id) }), err
}
