package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/deadletter/replay"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Resend is a new delivery of an old event.
type Resend struct {
	DeliveryID string  `json:"delivery_id"`
	EndpointID *string `json:"endpoint_id" doc:"Null for a callback."`
	ReplayOf   *string `json:"replay_of"`
}

// resendPlan is an event and the destinations to resend it to. An empty endpoint id means its callback.
type resendPlan struct {
	event     *event.Event
	to        []event.Resend
	filtering map[string]replay.Filtering // by endpoint
}

// Resend repeats a delivery in any state, to the same destination.
func (s *Service) Resend(ctx context.Context, tenant, deliveryID string) (Resend, error) {
	plan, err := read(ctx, s, tenant, func(snap *snapshot) (plan resendPlan, err error) {
		d, err := snap.delivery(ctx, deliveryID)
		if err != nil {
			return plan, err
		}
		if d.Reason != nil && *d.Reason == string(event.Malformed) {
			return plan, request.Conflict("malformed_record", "a malformed record is no event, and cannot be sent")
		}
		if snap.waitingStatus(d.endpoint()) == Cancelled {
			return plan, request.Conflict("endpoint_deleted", "the delivery's endpoint was deleted: replay its event to another")
		}
		if plan.event, err = snap.event(ctx, d.EventID); err != nil {
			return plan, err
		}
		if plan.event != nil && d.EndpointID == nil && d.URL != nil {
			plan.event.CallbackURL = cmp.Or(plan.event.CallbackURL, *d.URL)
		}
		if plan.event == nil || d.EndpointID == nil && plan.event.CallbackURL == "" {
			return plan, request.Conflict("event_expired", "the delivery's event is no longer kept")
		}
		plan.to = []event.Resend{{EndpointID: d.endpoint(), ReplayOf: d.ID}}
		return plan, nil
	})
	if err != nil {
		return Resend{}, err
	}
	resends, err := s.enqueue(ctx, plan, audit.DeliveryResent, deliveryID)
	if err != nil {
		return Resend{}, err
	}
	return resends[0], nil
}

// ReplayEvent sends an event again to one endpoint, whatever it subscribes to. With
// no endpoint, it goes to those that now subscribe to it, and to its callback.
func (s *Service) ReplayEvent(ctx context.Context, tenant, eventID, endpointID string) ([]Resend, error) {
	plan, err := read(ctx, s, tenant, func(snap *snapshot) (resendPlan, error) {
		ev, earlier, err := snap.eventWithDeliveries(ctx, eventID)
		if err != nil {
			return resendPlan{}, err
		}
		plan, destinations := resendPlan{event: ev, filtering: map[string]replay.Filtering{endpointID: replay.Passed}}, []string{endpointID}
		if endpointID == "" {
			destinations, plan.filtering = snap.subscribers(ev)
		} else if _, exists := snap.endpoints[endpointID]; !exists {
			return resendPlan{}, request.NotFound("endpoint")
		}
		latest := map[string]string{}
		for _, d := range slices.Backward(earlier) {
			latest[d.endpoint()] = d.ID
		}
		for _, id := range destinations {
			plan.to = append(plan.to, event.Resend{EndpointID: id, ReplayOf: latest[id]})
		}
		return plan, nil
	})
	if err != nil {
		return nil, err
	}
	return s.enqueue(ctx, plan, audit.EventReplayed, eventID)
}

func (s *snapshot) subscribers(ev *event.Event) (destinations []string, filtering map[string]replay.Filtering) {
	filtering = map[string]replay.Filtering{}
	var quickFilter routing.QuickFilter
	if ev.CallbackURL != "" {
		destinations = append(destinations, "")
	}
	for id, e := range s.endpoints {
		if !routing.Subscribes(&e, ev.Type) {
			continue
		}
		if passes, later := quickFilter.Passes(e.Renderer().Filter(), ev); passes {
			if destinations, filtering[id] = append(destinations, id), replay.Passed; later {
				filtering[id] = replay.Undecided
			}
		}
	}
	slices.Sort(destinations)
	return destinations, filtering
}

func (s *Service) enqueue(ctx context.Context, plan resendPlan, action audit.Action, target string) ([]Resend, error) {
	ev, resends := plan.event, make([]Resend, len(plan.to))
	if len(resends) == 0 {
		return resends, nil
	}
	return resends, pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		for i, to := range plan.to {
			id, err := replay.Resend(ctx, tx, ev, to.EndpointID, to.ReplayOf, plan.filtering[to.EndpointID])
			if err != nil {
				return err
			}
			resends[i] = Resend{id, request.Optional(to.EndpointID), request.Optional(to.ReplayOf)}
			if err := queries.New(tx).InsertResend(ctx, queries.InsertResendParams{
				EventKey: event.Key(ev.Tenant, ev.ID), ID: id, Tenant: ev.Tenant, EndpointID: to.EndpointID, EventID: ev.ID,
				Type: ev.Type, ResourceID: ev.ResourceID, Sequence: ev.Sequence, ReplayOf: to.ReplayOf,
			}); err != nil {
				return err
			}
		}
		made := audit.Fields{"event_id": ev.ID, "total": len(resends)}
		if len(resends) == 1 {
			made["delivery_id"], made["endpoint_id"] = resends[0].DeliveryID, resends[0].EndpointID
		}
		return audit.Write(ctx, tx, audit.Entry{Action: action, Tenant: ev.Tenant, Target: target, New: made})
	})
}
