package history

import (
	"context"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	// indexedAbove is the sequence above which each filter has an index. Earlier
	// events are read whole, so that the usual short resource costs no index entries.
	indexedAbove = 64
	// maxEventBatch is the most events of a resource that are resolved at once.
	maxEventBatch = 512
	// newestBatch ends the batches that are read whatever the filter. The deliveries of
	// the newest events may be in a dispatcher's memory, where no index leads.
	newestBatch = 32
)

// from is the position before all the events with a sequence.
func from(sequence int64) request.Position { return request.Position{Rank: sequence, ID: "\U0010FFFF"} }

// unindexed narrows a window to the events that have no indexes for filters.
func unindexed(w request.Window) request.Window {
	if w.After.Rank > indexedAbove {
		w.After = from(indexedAbove)
	}
	return w
}

func (s *snapshot) resourceEvents(ctx context.Context, f eventScan, w request.Window) ([]listedEvent, error) {
	if f.exactType == "" || !s.keepsAll() {
		return s.eventsInTables(ctx, f, w, true)
	}
	// Only the log has an index by type. It has every event, unless it keeps only failures.
	early, err := s.eventsInTables(ctx, f, unindexed(w), true)
	if err != nil {
		return nil, err
	}
	f.afterSequence = max(f.afterSequence, indexedAbove)
	later, err := s.eventsInTables(ctx, f, w, false)
	return merge(append(later, early...), w), err
}

// eventsInTables reads a resource's events from the log, and with all from the backlog and the dead letters too.
func (s *snapshot) eventsInTables(ctx context.Context, f eventScan, w request.Window, all bool) ([]listedEvent, error) {
	rows, err := s.q.LoggedOfResource(ctx, queries.LoggedOfResourceParams{
		ResourceKey: event.ResourceKey(s.tenant, f.resourceID), Tenant: s.tenant, ResourceID: f.resourceID, Type: f.exactType, LikeTypes: f.likeTypes,
		AfterSequence: f.afterSequence, BelowSequence: w.After.Rank, BelowID: w.After.ID, MaxRows: w.Fetch(),
	})
	if err != nil {
		return nil, err
	}
	if all {
		args := queries.ParkedOfResourceParams{
			Tenant: s.tenant, ResourceID: f.resourceID, Type: f.exactType, LikeTypes: f.likeTypes,
			AfterSequence: f.afterSequence, BelowSequence: w.After.Rank, BelowID: w.After.ID, MaxRows: w.Fetch(),
		}
		parked, err := s.q.ParkedOfResource(ctx, args)
		if err != nil {
			return nil, err
		}
		dead, err := s.q.DeadOfResource(ctx, queries.DeadOfResourceParams(args))
		if err != nil {
			return nil, err
		}
		for _, r := range parked {
			rows = append(rows, queries.LoggedOfResourceRow(r))
		}
		for _, r := range dead {
			rows = append(rows, queries.LoggedOfResourceRow(r))
		}
	}
	events := make([]listedEvent, len(rows))
	for i, r := range rows {
		events[i] = listedEvent{Event{r.ID, r.Type, f.resourceID, r.Sequence, r.CreatedAt}, request.Position{Rank: r.Sequence, ID: r.ID}}
	}
	return merge(events, w), nil
}

// deliveriesOfResources merges the pages of several scans.
func (s *snapshot) deliveriesOfResources(ctx context.Context, scans []deliveryScan, w request.Window) (merged []*Delivery, err error) {
	for _, scan := range scans {
		picked, err := s.resourceDeliveries(ctx, scan, w)
		if err != nil {
			return nil, err
		}
		merged = append(merged, picked...)
	}
	slices.SortFunc(merged, func(a, b *Delivery) int { return bySequence(a).Compare(bySequence(b)) })
	return merged, nil
}

// resourceDeliveries resolves the resource's events from the highest sequence down.
func (s *snapshot) resourceDeliveries(ctx context.Context, f deliveryScan, w request.Window) ([]*Delivery, error) {
	events := request.Window{After: from(w.After.Rank), Limit: 8}
	if !f.Before.IsZero() {
		last, err := s.q.LastSequenceBefore(ctx, event.ResourceKey(s.tenant, f.resourceID), f.Before)
		if err != nil {
			return nil, err
		} else if last >= 0 {
			events.After.Rank = min(events.After.Rank, last)
		}
	}
	var picked []*Delivery
	for {
		rows, err := s.candidates(ctx, f, events)
		if err != nil || len(rows) == 0 {
			return picked, err
		}
		keys := make([]int64, len(rows))
		for i, r := range rows {
			keys[i] = event.Key(s.tenant, r.ID)
		}
		all, err := s.resolve(ctx, keys, nil)
		if err != nil {
			return nil, err
		}
		picked = append(picked, f.pick(all, w.After, bySequence)...)
		slices.SortFunc(picked, func(a, b *Delivery) int { return bySequence(a).Compare(bySequence(b)) })
		// Events can share a sequence, so the page is complete only once the scan is below its last sequence.
		events.After = rows[len(rows)-1].position
		if len(rows) < int(events.Fetch()) || len(picked) > int(w.Limit) && picked[w.Limit].Sequence > events.After.Rank {
			return picked, nil
		}
		events.Limit = min(events.Limit*4, maxEventBatch, max(w.Limit, newestBatch)+1)
	}
}

// candidates returns the next events that may have a delivery that matches. Only their ids and positions are set.
func (s *snapshot) candidates(ctx context.Context, f deliveryScan, w request.Window) ([]listedEvent, error) {
	all := eventScan{resourceID: f.resourceID}
	if w.Limit <= newestBatch || w.After.Rank <= indexedAbove {
		return s.resourceEvents(ctx, all, w)
	}
	parkedFor, err := s.parkedFor(ctx, f)
	if err != nil {
		return nil, err
	}
	ended := []string{string(Delivered), string(Dead), string(Cancelled)}
	rows, err := s.q.IndexedCandidates(ctx, queries.IndexedCandidatesParams{
		Tenant: s.tenant, ResourceID: f.resourceID, EndpointID: f.endpointID, ParkedFor: parkedFor,
		Statuses:      slices.DeleteFunc(ended, func(status string) bool { return f.status != "" && string(f.status) != status }),
		BelowSequence: w.After.Rank, BelowID: w.After.ID, MaxRows: w.Fetch(),
	})
	if err != nil {
		return nil, err
	}
	if f.mayBeDelivered() {
		packed, err := s.q.PackedCandidates(ctx, queries.PackedCandidatesParams{
			ResourceKey: event.ResourceKey(s.tenant, f.resourceID), EndpointID: f.endpointID, DestinationKey: deliverylog.DestinationKey(f.endpointID),
			BelowSequence: w.After.Rank, BelowID: w.After.ID, MaxRows: w.Fetch(),
		})
		if err != nil {
			return nil, err
		}
		for _, r := range packed {
			rows = append(rows, queries.IndexedCandidatesRow{Sequence: r.Sequence, EventID: r.ID})
		}
	}
	events, err := s.resourceEvents(ctx, all, unindexed(w))
	for _, r := range rows {
		events = append(events, listedEvent{Event{ID: r.EventID}, request.Position{Rank: r.Sequence, ID: r.EventID}})
	}
	return merge(events, w), err
}
