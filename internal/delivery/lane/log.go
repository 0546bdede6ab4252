package lane

import (
	"time"

	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
)

// Status is where an entry of the log leaves its delivery.
type Status string

// Failed leaves a delivery waiting. The others end it.
const (
	Failed    Status = "failed"
	Delivered Status = "delivered"
	Dead      Status = "dead"
	Cancelled Status = "cancelled"
)

// DeliveryEntry is a line of the delivery log: an attempt, the end of a delivery, or both.
type DeliveryEntry struct {
	Delivery  Delivery
	At        time.Time
	Status    Status
	URL       string
	Attempted bool // a request was made
	Filtered  bool // it is cancelled because its event does not match the filter
	// EventLogged is set if the event is known to be in the log, at the delivery's CreatedAt.
	EventLogged bool
	send.Exchange
	Duration time.Duration
}

func (entry *DeliveryEntry) cost() int64 { return int64(entry.Size()) + deliveryOverhead }

// EventEntry is a line of the event log.
type EventEntry struct {
	Event *event.Event
	At    time.Time
	// EndpointIDs are those that it fanned out to. It is nil where the log leaves successes out.
	EndpointIDs []string
}

func (e *Engine) logRead(p *partition, r Record, body *sharedBody) {
	if r.Event.Resend != nil || r.Event.Origin != nil {
		return
	}
	p.count(r.Event.Tenant, p.readAt, UsageCounts{Events: 1})
	if e.cfg.LogFailuresOnly && len(r.Routes) > 0 {
		return
	}
	endpointIDs := make([]string, 0, len(r.Routes))
	for _, route := range r.Routes {
		if route.Destination.Kind() == Endpoint {
			endpointIDs = append(endpointIDs, route.Destination.Name)
		}
	}
	e.logEvent(p, body, EventEntry{Event: r.Event, At: p.readAt, EndpointIDs: endpointIDs})
}

func (e *Engine) logEvent(p *partition, body *sharedBody, entry EventEntry) {
	p.changes.EventLog = append(p.changes.EventLog, entry)
	e.addUnwrittenWithBody(p, body, len(entry.Event.Body))
}

// logged reports whether a failed expression has put the delivery in the log before its first request.
// Only a failure that is being logged now can have blocked it in another way.
func (it *item) logged(entry DeliveryEntry) bool {
	return it.Blocked && (!entry.Attempted || entry.Status != Failed)
}

func (e *Engine) log(l *lane, it *item, entry DeliveryEntry) {
	if it.Event.Origin != nil || l.dest.config.TenantDeleted {
		return
	}
	if entry.Attempted {
		l.partition.count(l.dest.Tenant, entry.At, entry.usage(it.Attempts))
	}
	first := !it.logged(entry) && (it.Attempts == 0 || entry.Attempted && it.Attempts == 1)
	if e.cfg.LogFailuresOnly && first && it.ReplayOf == "" && (entry.Status != Delivered || !it.edited) {
		if entry.Status == Delivered {
			return
		}
		e.logEvent(l.partition, it.body, EventEntry{Event: it.Event, At: it.CreatedAt})
	}
	if !entry.Attempted {
		entry.URL = l.url(it)
	}
	entry.Delivery = it.withoutBody()
	entry.EventLogged = !it.stored() && it.Event.Resend == nil && !e.cfg.LogFailuresOnly
	l.partition.changes.DeliveryLog = append(l.partition.changes.DeliveryLog, entry)
	if it.stored() {
		e.addOutcome(l.partition, entry.cost())
	} else {
		e.addUnwritten(l.partition, entry.cost())
	}
}
