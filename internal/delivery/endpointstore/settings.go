package endpointstore

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/pkg/signature"
)

// Settings are what the owner of an endpoint chooses. Each is declared here
// and nowhere else. Its tags say how the rest of Fanlane treats it:
//
//	json         its name in the API, in the portal's form and as a column of fanlane.endpoints
//	doc          its description in the OpenAPI document
//	inherit      for a string: left empty, it follows the tenant's column of the same name
//	ceiling      for a number: the tenant's column of its name and _ceiling caps it, and takes the place of a zero
//	requests     it is about sending requests, so a pull endpoint refuses it
//	label        the portal's form has an input for it, under this label
//	placeholder  what that input shows while it is empty
type Settings struct {
	EventTypes      []string         `json:"event_types" nullable:"false" doc:"Exact types, or prefixes such as invoice.*. Empty means all."`
	Description     string           `json:"description"`
	SignatureScheme signature.Scheme `json:"signature_scheme" inherit:"true" label:"Signature scheme" doc:"Set to null, it follows the tenant's."`
	RetryPolicy     string           `json:"retry_policy" requests:"only" inherit:"true" label:"Retry policy" doc:"Set to null, it follows the tenant's."`
	Ordering        lane.Ordering    `json:"ordering" inherit:"true" label:"Order" doc:"resource, strict or none. Set to null, it follows the tenant's."`
	MaxInFlight     int32            `json:"max_in_flight" requests:"only" ceiling:"true" label:"Requests at once" placeholder:"32" doc:"Requests at once. Default 32. The tenant's limits may cap it."`
	RateLimit       Rate             `json:"rate_limit" requests:"only" ceiling:"true" nullable:"true" label:"Requests a second" placeholder:"No limit" doc:"Requests a second. Null or 0: no limit. The tenant's limits may cap it."`
	Batch           *Batch           `json:"batch" requests:"only" label:"Events in one request" placeholder:"One, and no array" doc:"Each request then carries a JSON array of the events that wait. Null: one event in each."`

	UID      string           `json:"uid" label:"Your own id for it" placeholder:"Optional" doc:"The caller's own name for it, unique in the tenant. Empty means none."`
	Metadata request.Metadata `json:"metadata" doc:"Up to 4 KiB of strings, which Fanlane only keeps. A change replaces them all."`

	Filter     string        `json:"filter" label:"Filter" doc:"A CEL expression over the envelope's fields that gives a bool. It applies after event_types. Empty means all."`
	BodyFormat render.Format `json:"body_format" inherit:"true" label:"Body format" doc:"envelope, data or cloudevents. Set to null, it follows the tenant's."`
	Transform  string        `json:"transform" label:"Transform" doc:"A CEL expression whose value, as JSON, is the body. It takes the place of body_format."`
}

// Defaults are the settings of an endpoint whose owner chose nothing.
func Defaults() Settings {
	return Settings{EventTypes: []string{}, Metadata: request.Metadata{}, MaxInFlight: 32}
}

const (
	maxInFlight   = 1024
	minRate       = 0.001
	maxRate       = 1_000_000
	maxEventTypes = 1000
)

var validEventType = regexp.MustCompile(`^([A-Za-z0-9_.:-]{1,128}|[A-Za-z0-9_.:-]{1,126}[.:]\*|\*)$`)

// Check refuses a value that is wrong in itself. The reason of a refusal ends
// in the setting's name, which is how the portal finds the input at fault.
func (s *Settings) Check() error {
	if len(s.EventTypes) > maxEventTypes {
		return request.Invalid("invalid_event_types", "event_types has at most %d entries", maxEventTypes)
	}
	for i, pattern := range s.EventTypes {
		if !validEventType.MatchString(pattern) {
			return request.Invalid("invalid_event_types", "event_types[%d] is neither a type nor a prefix such as invoice.*", i)
		}
	}
	if s.MaxInFlight < 1 || s.MaxInFlight > maxInFlight {
		return request.Invalid("invalid_max_in_flight", "max_in_flight must be between 1 and %d", maxInFlight)
	}
	if s.RateLimit != 0 && (s.RateLimit < minRate || s.RateLimit > maxRate) {
		return request.Invalid("invalid_rate_limit", "rate_limit must be 0, or between %v and %d a second", minRate, maxRate)
	}
	if err := cmp.Or(s.Batch.check(), request.CheckName("uid", s.UID), s.Metadata.Check()); err != nil {
		return err
	}
	if s.SignatureScheme != "" {
		if err := CheckScheme(s.SignatureScheme); err != nil {
			return err
		}
	}
	if s.Ordering != "" {
		if err := CheckOrdering(s.Ordering); err != nil {
			return err
		}
	}
	if s.BodyFormat != "" {
		if err := CheckFormat(s.BodyFormat); err != nil {
			return err
		}
	}
	return request.CheckDescription(s.Description)
}

// CheckOrdering refuses a name that is no ordering.
func CheckOrdering(name lane.Ordering) error {
	if !slices.Contains(lane.Orderings, name) {
		return request.Invalid("invalid_ordering", "ordering must be one of %v", lane.Orderings)
	}
	return nil
}

// CheckScheme refuses a name that is no signature scheme.
func CheckScheme(name signature.Scheme) error {
	if !slices.Contains(signature.Schemes(), name) {
		return request.Invalid("unknown_signature_scheme", "signature_scheme must be one of %v", signature.Schemes())
	}
	return nil
}

// Rate is a number of requests a second. Zero is no limit, which the API shows as null.
type Rate float64

// MarshalJSON implements json.Marshaler.
func (r Rate) MarshalJSON() ([]byte, error) { return json.Marshal(request.Optional(float64(r))) }

func (r Rate) String() string { return strconv.FormatFloat(float64(r), 'f', -1, 64) }
