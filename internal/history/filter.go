package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// DeadLetterFilter selects dead letters. It accepts each id under its usual name and under the
// name of the dlq command's flag.
type DeadLetterFilter struct {
	EndpointID request.Values `query:"endpoint_id,explode" json:"endpoint_id,omitempty"`
	ResourceID request.Values `query:"resource_id,explode" json:"resource_id,omitempty"`
	EventID    request.Values `query:"event_id,explode" json:"event_id,omitempty"`
	Endpoint   request.Values `query:"endpoint,explode" json:"endpoint,omitempty" doc:"The same as endpoint_id."`
	Resource   request.Values `query:"resource,explode" json:"resource,omitempty" doc:"The same as resource_id."`
	Event      request.Values `query:"event,explode" json:"event,omitempty" doc:"The same as event_id."`
	Type       request.Values `query:"type,explode" json:"type,omitempty" doc:"Types, or patterns such as order.*."`
	Reason     request.Values `query:"reason,explode" json:"reason,omitempty" doc:"One or more of exhausted, rejected, expired, skipped, expression_error, malformed and unknown_tenant."`
	Missed     bool           `query:"missed" json:"missed,omitempty" doc:"Only events that are missed at their destination, each by its latest dead letter."`
	Since      string         `query:"since" json:"since,omitempty" doc:"The earliest dead_at: a date, RFC 3339, or a duration ago."`
	Until      string         `query:"until" json:"until,omitempty" doc:"The end of the range, written like since."`
}

// ForTenant validates the filter, and confines it to a tenant.
func (f DeadLetterFilter) ForTenant(tenant string) (deadletter.Filter, error) {
	since, sinceErr := request.ParseTime("since", f.Since)
	until, untilErr := request.ParseTime("until", f.Until)
	parsed, err := deadletter.Filter{
		Tenants: request.Values{tenant}, EndpointIDs: slices.Concat(f.EndpointID, f.Endpoint), ResourceIDs: slices.Concat(f.ResourceID, f.Resource),
		EventIDs: slices.Concat(f.EventID, f.Event), Types: f.Type, Reasons: f.Reason, Since: since, Until: until, Missed: f.Missed,
	}.Parse()
	return parsed, cmp.Or(sinceErr, untilErr, err)
}

// Statuses are the statuses that a delivery can have.
var Statuses = []string{string(Pending), string(Held), string(Delivered), string(Dead), string(Cancelled)}

var errTooManyCombinations = request.Invalid("invalid_request",
	"a list takes at most %d combinations of resource, endpoint and status", request.MaxCombinations)

// DeliveryFilter narrows a list of deliveries.
type DeliveryFilter struct {
	EndpointIDs request.Values `query:"endpoint_id,explode"`
	EventIDs    request.Values `query:"event_id,explode"`
	ResourceIDs request.Values `query:"resource_id,explode" doc:"Orders the list by sequence, highest first."`
	Statuses    request.Values `query:"status,explode" doc:"Repeat it to name several."`
	// Before is for the pages.
	Before time.Time
}

// parse reads the fields as people type them, with commas between values.
func (f DeliveryFilter) parse() (DeliveryFilter, error) {
	var errs [3]error
	f.EndpointIDs, errs[0] = f.EndpointIDs.Words("endpoint")
	f.EventIDs, errs[1] = f.EventIDs.EventIDs("event")
	f.Statuses, errs[2] = f.Statuses.Words("status", Statuses...)
	f.ResourceIDs = f.ResourceIDs.Distinct()
	return f, cmp.Or(errs[:]...)
}

func (f DeliveryFilter) matches(d *Delivery) bool {
	return f.EndpointIDs.Selects(d.endpoint()) && f.EventIDs.Selects(d.EventID) && f.ResourceIDs.Selects(d.ResourceID) &&
		f.Statuses.Selects(string(d.Status)) && (f.Before.IsZero() || d.CreatedAt.Before(f.Before))
}

// deliveryScan is a part of a DeliveryFilter that the indexes give in order.
type deliveryScan struct {
	DeliveryFilter
	resourceID, endpointID string
	status                 Status
}

func (f deliveryScan) mayBeDelivered() bool { return f.status == "" || f.status == Delivered }

func (f DeliveryFilter) scans() (scans []deliveryScan, err error) {
	parts, ok := request.Combinations(f, func(part *DeliveryFilter) []*request.Values {
		return []*request.Values{&part.ResourceIDs, &part.EndpointIDs, &part.Statuses}
	})
	if !ok {
		return nil, errTooManyCombinations
	}
	for _, part := range parts {
		scans = append(scans, deliveryScan{part, part.ResourceIDs.Only(), part.EndpointIDs.Only(), Status(part.Statuses.Only())})
	}
	return scans, nil
}

// EventFilter narrows a list of events.
type EventFilter struct {
	ResourceIDs   request.Values `query:"resource_id,explode" doc:"Orders the list by sequence, highest first."`
	Types         request.Values `query:"type,explode" doc:"Types, or patterns such as order.*."`
	AfterSequence int64          `query:"after_sequence" minimum:"0" doc:"Only events with a higher sequence."`
}

// eventScan is a part of an EventFilter that the indexes give in order.
type eventScan struct {
	resourceID    string
	exactType     string   // only this has an index
	likeTypes     []string // nil for every type
	afterSequence int64
}

func (f EventFilter) scans() (scans []eventScan, err error) {
	if f.Types, err = f.Types.Types("type"); err != nil {
		return nil, err
	}
	f.ResourceIDs = f.ResourceIDs.Distinct()
	parts, ok := request.Combinations(f, func(part *EventFilter) []*request.Values {
		if len(f.ResourceIDs) == 0 || f.Types.HasPattern() || len(f.ResourceIDs)*len(f.Types) > request.MaxCombinations {
			return []*request.Values{&part.ResourceIDs}
		}
		return []*request.Values{&part.ResourceIDs, &part.Types}
	})
	if !ok {
		return nil, errTooManyCombinations
	}
	for _, part := range parts {
		scan := eventScan{resourceID: part.ResourceIDs.Only(), likeTypes: part.Types.Like(), afterSequence: f.AfterSequence}
		if len(part.Types) == 1 && !part.Types.HasPattern() {
			scan.exactType, scan.likeTypes = part.Types[0], nil
		}
		scans = append(scans, scan)
	}
	return scans, nil
}
