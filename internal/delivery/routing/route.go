package routing

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
)

// SkewAllowance is how long before its creation an event may have been emitted
// and still reach an endpoint. The two times can come from different clocks.
const SkewAllowance = 5 * time.Second

// The configs of destinations to which nothing is sent.
var (
	erased    = &lane.DestinationConfig{TenantDeleted: true}
	cancelled = &lane.DestinationConfig{EndpointDeleted: true}
	unsigned  = &lane.DestinationConfig{DeadLetterReason: event.UnknownTenant}
	blocked   = &lane.DestinationConfig{DeadLetterReason: event.Rejected, DeadLetterError: event.BlockedDestination}
	malformed = &lane.DestinationConfig{DeadLetterReason: event.Malformed}
)

// Subscribes reports whether an endpoint wants a type of event. Routing and replay both ask here, and then a QuickFilter.
func Subscribes(e *endpointstore.Endpoint, eventType string) bool {
	return len(e.EventTypes) == 0 || slices.ContainsFunc(e.EventTypes, func(pattern string) bool { return Matches(pattern, eventType) })
}

// Matches reports whether an entry of event_types covers a type.
func Matches(pattern, eventType string) bool {
	prefix, wildcard := strings.CutSuffix(pattern, "*")
	return pattern == eventType || wildcard && strings.HasPrefix(eventType, prefix)
}

// Route fans a record out. Its tenant must have been loaded. The record of a
// deleted tenant loses its event.
func (c *Cache) Route(r *lane.Record) {
	ev := r.Event
	t := c.tenants[ev.Tenant]
	// Deliveries to one destination share a lane only if they have the same target.
	add := func(deliveryID string, to lane.Destination, target string) {
		config := t.config(to)
		r.Routes = append(r.Routes, lane.Route{
			DeliveryID: deliveryID, Lane: lane.NewID(r.Partition, ev.Tenant, target, config.Ordering.LaneKey(ev.ResourceID, deliveryID)),
			Destination: to, Config: config,
		})
	}
	callback := func(deliveryID string) {
		// With no key there is no attempt, which would have found a bad URL out.
		if t.callbacks == unsigned && c.webhooks.Refuses(ev.CallbackURL) {
			to := lane.ToBlockedCallbacks(ev.Tenant)
			add(deliveryID, to, to.Name)
		} else {
			add(deliveryID, lane.ToCallback(ev.Tenant, ev.CallbackURL), "callback "+ev.CallbackURL)
		}
	}

	switch resend := ev.Resend; {
	case t.deleted:
		r.Event = nil
	case ev.Origin != nil:
		id := event.MalformedID(ev.Origin, ev.Body)
		add(id, lane.ToMalformed(ev.Tenant), id)
	case resend != nil && resend.EndpointID == "":
		callback(resend.DeliveryID)
	case resend != nil:
		add(resend.DeliveryID, lane.ToEndpoint(ev.Tenant, resend.EndpointID), resend.EndpointID)
		r.Routes[0].Undecided = resend.Undecided()
	default:
		for _, e := range t.endpoints {
			if ev.CreatedAt.Before(e.CreatedAt.Add(-SkewAllowance)) || !Subscribes(e, ev.Type) {
				continue
			}
			if passes, undecided := c.quickFilter.Passes(t.filters[e.ID], ev); passes {
				add(event.DeliveryID(ev.Tenant, ev.ID, e.ID), lane.ToEndpoint(ev.Tenant, e.ID), e.ID)
				r.Routes[len(r.Routes)-1].Undecided = undecided
			}
		}
		if ev.CallbackURL != "" {
			callback(event.DeliveryID(ev.Tenant, ev.ID, ""))
		}
	}
}

func (t *tenant) config(d lane.Destination) *lane.DestinationConfig {
	if t.deleted {
		return erased
	}
	switch d.Kind() {
	case lane.Callback:
		return t.callbacks
	case lane.BlockedCallback:
		return blocked
	case lane.Malformed:
		return malformed
	default:
		return cmp.Or(t.configs[d.Name], cancelled)
	}
}
