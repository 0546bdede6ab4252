package endpointstore

import (
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/platform/request"
)

// MaxEndpoints is the most that any tenant can have.
const MaxEndpoints = 1000

// Limits are what an operator allows a tenant. The ceilings apply when an endpoint is read,
// so they hold for each, whatever it has stored, and its own value returns when they are raised.
type Limits struct {
	MaxEndpoints *int32   `json:"max_endpoints" doc:"How many endpoints it may have, pull endpoints included. Null: 1,000."`
	RateLimit    *float64 `json:"rate_limit" doc:"The ceiling on requests a second, to each endpoint and to each host of its callbacks. Null: none."`
	MaxInFlight  *int32   `json:"max_in_flight" doc:"The ceiling on requests at once, to each endpoint and to each host of its callbacks. Null: none."`
}

// Check refuses a limit that is wrong in itself.
func (l Limits) Check() error {
	switch {
	case l.MaxEndpoints != nil && (*l.MaxEndpoints < 0 || *l.MaxEndpoints > MaxEndpoints):
		return request.Invalid("invalid_limits", "limits.max_endpoints must be between 0 and %d", MaxEndpoints)
	case l.RateLimit != nil && !(*l.RateLimit >= minRate && *l.RateLimit <= maxRate):
		return request.Invalid("invalid_limits", "limits.rate_limit must be between %v and %d a second", minRate, maxRate)
	case l.MaxInFlight != nil && (*l.MaxInFlight < 1 || *l.MaxInFlight > maxInFlight):
		return request.Invalid("invalid_limits", "limits.max_in_flight must be between 1 and %d", maxInFlight)
	}
	return nil
}

// CheckRoom refuses one more endpoint for a tenant that has so many.
func (l Limits) CheckRoom(endpoints int64) error {
	switch {
	case l.MaxEndpoints != nil && endpoints >= int64(*l.MaxEndpoints):
		return request.Conflict("too_many_endpoints", "the operator limits this tenant's endpoints to %d (limits.max_endpoints), and it has %d", *l.MaxEndpoints, endpoints)
	case endpoints >= MaxEndpoints:
		return request.Conflict("too_many_endpoints", "a tenant has at most %d endpoints", MaxEndpoints)
	}
	return nil
}

// CheckChange refuses a number above a ceiling. It lets a setting go back to its default, which the ceiling then caps.
func (l Limits) CheckChange(kind Kind, c *Change) error {
	chooses := func(name string) bool {
		return c.Gives(name) && !slices.ContainsFunc(c.reset, func(reset string) bool { return strings.EqualFold(reset, name) })
	}
	switch {
	case kind == Pull:
	case l.RateLimit != nil && chooses("rate_limit") && float64(c.RateLimit) > *l.RateLimit:
		return request.Invalid("invalid_rate_limit", "rate_limit must be at most %v, the ceiling that the operator has set (limits.rate_limit)", Rate(*l.RateLimit))
	case l.MaxInFlight != nil && chooses("max_in_flight") && c.MaxInFlight > *l.MaxInFlight:
		return request.Invalid("invalid_max_in_flight", "max_in_flight must be at most %d, the ceiling that the operator has set (limits.max_in_flight)", *l.MaxInFlight)
	}
	return nil
}

// Defaults are the settings in effect where nothing was chosen.
func (l Limits) Defaults() Settings {
	s := Defaults()
	if l.RateLimit != nil {
		s.RateLimit = Rate(*l.RateLimit)
	}
	if l.MaxInFlight != nil {
		s.MaxInFlight = min(s.MaxInFlight, *l.MaxInFlight)
	}
	return s
}
