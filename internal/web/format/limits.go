package format

import (
	"fmt"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/platform/wording"
)

// Limits describes those of a tenant that has so many endpoints. It is empty if there are none.
func Limits(l endpointstore.Limits, endpoints int) string {
	var sentences, ceilings []string
	if l.MaxEndpoints != nil {
		sentences = append(sentences, fmt.Sprintf("You may have %s, and have %d.", wording.Count(int64(*l.MaxEndpoints), "endpoint"), endpoints))
	}
	if l.RateLimit != nil {
		ceilings = append(ceilings, fmt.Sprintf("%v a second", endpointstore.Rate(*l.RateLimit)))
	}
	if l.MaxInFlight != nil {
		ceilings = append(ceilings, fmt.Sprintf("%d at once", *l.MaxInFlight))
	}
	if len(ceilings) > 0 {
		sentences = append(sentences, "Requests to each endpoint are limited to "+strings.Join(ceilings, " and ")+".")
	}
	return strings.Join(sentences, " ")
}

// Ceiling is the most that a setting may be, and what it is if it is left empty.
type Ceiling struct{ Most, Default string }

// Ceilings has one for each setting that is capped, by its name.
func Ceilings(l endpointstore.Limits) map[string]Ceiling {
	ceilings, defaults := map[string]Ceiling{}, l.Defaults()
	if l.RateLimit != nil {
		ceilings["rate_limit"] = Ceiling{defaults.RateLimit.String(), defaults.RateLimit.String()}
	}
	if l.MaxInFlight != nil {
		ceilings["max_in_flight"] = Ceiling{fmt.Sprint(*l.MaxInFlight), fmt.Sprint(defaults.MaxInFlight)}
	}
	return ceilings
}
