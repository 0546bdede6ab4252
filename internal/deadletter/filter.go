package deadletter

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Reasons are the reasons that a dead letter can have.
var Reasons = []string{
	string(event.Exhausted), string(event.Rejected), string(event.Expired), string(event.Skipped), string(event.Malformed), string(event.UnknownTenant),
	string(event.ExpressionError),
}

// Filter selects the dead letters that have one of the values in each field. A zero field
// matches everything. Since and Until apply to dead_at; Since is included and Until is not.
type Filter struct {
	Tenants, EndpointIDs, ResourceIDs, EventIDs, Types, Reasons, CallbackURLs request.Values

	Since, Until time.Time
	// Missed keeps those whose outcome is Missed, and with OrSkipped those whose outcome
	// is Skipped too. It can be given only where dead_letter_outcomes is read.
	Missed, OrSkipped bool
}

// Outcome is what has become of a dead letter's event at its destination.
type Outcome string

// The outcomes. The view dead_letter_outcomes works them out.
const (
	Missed     Outcome = "missed"
	Skipped    Outcome = "skipped"
	Waiting    Outcome = "waiting"    // another delivery of it has yet to end
	Delivered  Outcome = "delivered"  // by another delivery
	Superseded Outcome = "superseded" // by a later dead letter
	Filtered   Outcome = "filtered"   // its resend did not match the endpoint's filter
	Unsendable Outcome = "unsendable" // it is malformed, or its endpoint was deleted
)

// Parse reads the fields as people type them, with commas between values. Resource ids
// and URLs may hold commas, so they stay whole.
func (f Filter) Parse() (Filter, error) {
	var errs [5]error
	f.Tenants, errs[0] = f.Tenants.Words("tenant")
	f.EndpointIDs, errs[1] = f.EndpointIDs.Words("endpoint")
	f.EventIDs, errs[2] = f.EventIDs.EventIDs("event")
	f.Types, errs[3] = f.Types.Types("type")
	f.Reasons, errs[4] = f.Reasons.Words("reason", Reasons...)
	f.ResourceIDs, f.CallbackURLs = f.ResourceIDs.Distinct(), f.CallbackURLs.Distinct()
	return f, errors.Join(errs[:]...)
}

// Audited describes for the audit log a change to the total of dead letters that the filter selects.
func (f Filter) Audited(total int64) audit.Fields {
	return audit.Fields{
		"tenant": f.Tenants, "endpoint_id": f.EndpointIDs, "resource_id": f.ResourceIDs, "event_id": f.EventIDs, "type": f.Types, "reason": f.Reasons,
		"callback_url": f.CallbackURLs, "since": request.Optional(f.Since.UTC()), "until": request.Optional(f.Until.UTC()), "total": total,
	}
}

// SelectsAll reports whether the filter leaves nothing out.
func (f Filter) SelectsAll() bool {
	where, _ := f.Where()
	return where == "true"
}

// Where renders the filter as a condition on the columns of dead_letters.
func (f Filter) Where() (string, pgx.NamedArgs) {
	terms, args := []string{"true"}, pgx.NamedArgs{}
	add := func(term, name string, value any) {
		terms, args[name] = append(terms, strings.Replace(term, "?", "@"+name, 1)), value
	}
	for _, field := range []struct {
		column string
		values request.Values
	}{
		{"tenant", f.Tenants}, {"endpoint_id", f.EndpointIDs}, {"resource_id", f.ResourceIDs},
		{"event_id", f.EventIDs}, {"type", f.Types}, {"reason", f.Reasons}, {"callback_url", f.CallbackURLs},
	} {
		// What Postgres cannot store as text matches no row.
		values := slices.DeleteFunc(slices.Clone(field.values), func(value string) bool { return !request.IsText(value) })
		switch {
		case len(field.values) == 0:
		case len(values) == 0:
			return "false", pgx.NamedArgs{}
		case field.column == "type" && values.HasPattern():
			add("type LIKE ANY(?)", "type", values.Like())
		case len(values) == 1:
			add(field.column+" = ?", field.column, values[0])
		default:
			add(field.column+" = ANY(?)", field.column, []string(values))
		}
	}
	if keys := f.eventKeys(); keys != nil {
		// No index can serve IS TRUE, which keeps the search on that of the key.
		terms = []string{"(" + strings.Join(terms, " AND ") + ") IS TRUE"}
		add("event_key = ANY(?)", "event_key", keys)
	}
	if len(f.CallbackURLs) > 0 {
		terms = append(terms, "endpoint_id = ''")
	}
	// Both outcomes imply that it has not been resent, which has an index.
	if f.Missed && f.OrSkipped {
		terms = append(terms, "outcome IN ('missed', 'skipped') AND resent_at IS NULL")
	} else if f.Missed {
		terms = append(terms, "outcome = 'missed' AND resent_at IS NULL")
	}
	if !f.Since.IsZero() {
		add("dead_at >= ?", "since", f.Since)
	}
	if !f.Until.IsZero() {
		add("dead_at < ?", "until", f.Until)
	}
	return strings.Join(terms, " AND "), args
}

// eventKeys is nil unless the filter names both tenants and events.
func (f Filter) eventKeys() (keys []int64) {
	for _, tenant := range f.Tenants {
		for _, id := range f.EventIDs {
			keys = append(keys, event.Key(tenant, id))
		}
	}
	return keys
}

// parts splits the filter into ones that an index gives in order, and that share no dead letter.
// If they would be too many, or a lookup by key finds the few matches, it stays whole.
func (f Filter) parts() []Filter {
	parts, ok := request.Combinations(f, func(part *Filter) []*request.Values {
		fields := []*request.Values{&part.Tenants, &part.EndpointIDs, &part.ResourceIDs}
		if len(f.ResourceIDs) > 0 {
			fields = append(fields, &part.Reasons)
		}
		if len(f.ResourceIDs) > 0 && !f.Types.HasPattern() {
			fields = append(fields, &part.Types)
		}
		return fields
	})
	if !ok || f.eventKeys() != nil {
		return []Filter{f}
	}
	return parts
}

// cursor is a position in the order (dead_at, id). The zero cursor is before the first page.
type cursor struct {
	deadAt time.Time
	id     string
}

// whereBeyond narrows the filter to one side of a cursor: "<" is older, ">" is newer. The
// separate bound on dead_at lets Postgres skip partitions.
func (f Filter) whereBeyond(side string, p cursor) (string, pgx.NamedArgs) {
	where, args := f.Where()
	if p.deadAt.IsZero() {
		return where, args
	}
	if !request.IsText(p.id) {
		return "false", args
	}
	args["cursor_at"], args["cursor_id"] = p.deadAt, p.id
	return where + " AND dead_at " + side + "= @cursor_at AND (dead_at, id) " + side + " (@cursor_at, @cursor_id)", args
}
