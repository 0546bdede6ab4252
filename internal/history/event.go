package history

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Event is an event without its body.
type Event struct {
	ID         string    `json:"id"`
	Type       string    `json:"type"`
	ResourceID string    `json:"resource_id"`
	Sequence   int64     `json:"sequence"`
	CreatedAt  time.Time `json:"created_at"`
}

// EventDetail is an event with its body and deliveries.
type EventDetail struct {
	Event
	CallbackURL *string    `json:"callback_url"`
	Deliveries  []Delivery `json:"deliveries" nullable:"false"`
	Payload
	Data json.RawMessage `json:"data,omitempty" doc:"The data in the body, byte for byte."`
}

// listedEvent is an event with its position in a list.
type listedEvent struct {
	Event
	position request.Position
}

// Event returns one event, with each of its deliveries.
func (s *Service) Event(ctx context.Context, tenant, id string) (EventDetail, error) {
	return read(ctx, s, tenant, func(snap *snapshot) (EventDetail, error) {
		ev, deliveries, err := snap.eventWithDeliveries(ctx, id)
		if err != nil {
			return EventDetail{}, err
		}
		detail := EventDetail{
			Event:       Event{ev.ID, ev.Type, ev.ResourceID, ev.Sequence, ev.CreatedAt},
			CallbackURL: request.Optional(ev.CallbackURL),
			Deliveries:  make([]Delivery, len(deliveries)),
			Payload:     payload(ev.Body),
		}
		for i, d := range deliveries {
			detail.Deliveries[i] = *d
		}
		// Another producer's body need not be an object with data.
		var envelope map[string]json.RawMessage
		if detail.BodyBase64 == nil && json.Unmarshal(ev.Body, &envelope) == nil {
			detail.Data = envelope["data"]
		}
		return detail, nil
	})
}

// eventWithDeliveries returns the deliveries newest first.
func (s *snapshot) eventWithDeliveries(ctx context.Context, id string) (*event.Event, []*Delivery, error) {
	ev, err := s.event(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if ev == nil {
		return nil, nil, request.NotFound("event")
	}
	all, err := s.resolve(ctx, []int64{event.Key(s.tenant, id)}, nil)
	return ev, DeliveryFilter{EventIDs: request.Values{id}}.pick(all, request.Start, (*Delivery).position), err
}

// event returns nil if no table has the event's body any more.
func (s *snapshot) event(ctx context.Context, id string) (*event.Event, error) {
	logged, err := deliverylog.Events(ctx, s.tx, s.tenant, id)
	if err != nil || logged[id] != nil {
		return logged[id], err
	}
	key := event.Key(s.tenant, id)
	r, err := s.q.ParkedEvent(ctx, key, s.tenant, id)
	if errors.Is(err, pgx.ErrNoRows) {
		dead, deadErr := s.q.DeadEvent(ctx, key, s.tenant, id)
		r, err = queries.ParkedEventRow(dead), deadErr
	}
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return &event.Event{
		Tenant: s.tenant, ID: id, Type: r.Type, ResourceID: r.ResourceID, Sequence: r.Sequence,
		CreatedAt: r.CreatedAt, CallbackURL: r.CallbackUrl, Traceparent: r.Traceparent, Body: r.Body,
	}, err
}

// Events lists events, without their bodies.
func (s *Service) Events(ctx context.Context, tenant string, f EventFilter, page request.Page) (request.List[Event], error) {
	w, windowErr := page.Window()
	scans, err := f.scans()
	if err := cmp.Or(windowErr, err); err != nil {
		return request.List[Event]{}, err
	}
	rows, err := read(ctx, s, tenant, func(snap *snapshot) (merged []listedEvent, err error) {
		if len(f.ResourceIDs) == 0 {
			return snap.tenantEvents(ctx, scans[0], w)
		}
		for _, scan := range scans {
			events, err := snap.resourceEvents(ctx, scan, w)
			if err != nil {
				return nil, err
			}
			merged = merge(append(merged, events...), w)
		}
		return merged, nil
	})
	return request.NewList(w, rows, func(r listedEvent) (Event, request.Position) { return r.Event, r.position }), err
}

func (s *snapshot) tenantEvents(ctx context.Context, f eventScan, w request.Window) ([]listedEvent, error) {
	args := queries.LoggedEventsParams{
		Tenant: s.tenant, Type: f.exactType, LikeTypes: f.likeTypes, AfterSequence: f.afterSequence,
		AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(),
	}
	rows, err := s.q.LoggedEvents(ctx, args)
	if err == nil && !s.keepsAll() {
		var unlogged []queries.UnloggedEventsRow
		unlogged, err = s.q.UnloggedEvents(ctx, queries.UnloggedEventsParams(args))
		for _, r := range unlogged {
			rows = append(rows, queries.LoggedEventsRow(r))
		}
	}
	events := make([]listedEvent, len(rows))
	for i, r := range rows {
		events[i] = listedEvent{Event{r.ID, r.Type, r.ResourceID, r.Sequence, r.CreatedAt}, request.At(r.ListedAt, r.ID)}
	}
	return merge(events, w), err
}

// merge combines pages of events from several tables into one page.
func merge(events []listedEvent, w request.Window) []listedEvent {
	slices.SortStableFunc(events, func(a, b listedEvent) int { return a.position.Compare(b.position) })
	events = slices.CompactFunc(events, func(a, b listedEvent) bool { return a.position == b.position })
	return events[:min(len(events), int(w.Fetch()))]
}

// StoredEvent returns an event as it travels to endpoints.
func (s *Service) StoredEvent(ctx context.Context, tenant, id string) (*event.Event, error) {
	ev, err := read(ctx, s, tenant, func(snap *snapshot) (*event.Event, error) { return snap.event(ctx, id) })
	if ev == nil && err == nil {
		err = request.NotFound("event")
	}
	return ev, err
}
