package audit

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// maxValueBytes bounds each value. Only the fields listed below have one, so it also bounds an entry.
const maxValueBytes = 1 << 10

// shown lists the fields whose values are kept. Of any other, only the name is, so a new field
// cannot leak. Expressions and metadata often hold a receiver's key, and schemas and examples hold payloads.
var shown = strings.Fields(`
	name signature_scheme header_prefix retry_policy ordering body_format retry_window rotation_grace contact_email limits suspended
	kind temporary event_types description max_in_flight rate_limit batch uid inherited header_names auth_type status disabled_reason
	role actor read_only expires_at
	imported grace_period_ends retired_keys_revoked
	delays jitter timeout retry_on disable_on_410 retry_after breaker wake_on_recovery retired
	tenant endpoint_id event_id delivery_id replay_id type reason since until total
	partitions version`)

// origins lists the fields that are a URL, of which the origin is kept.
var origins = []string{"url"}

// implied lists the fields that an entry's own target and time already give.
var implied = []string{"id", "created_at", "suspended_at"}

// FieldChange is what is kept of a change to one field.
type FieldChange struct {
	Old      any  `json:"old,omitempty" doc:"Absent if it had no value."`
	New      any  `json:"new,omitempty" doc:"Absent if it has no value."`
	Redacted bool `json:"redacted,omitempty" doc:"The values are left out, or a URL is cut to its origin."`
}

// compare returns what may be kept of the fields that differ. If only one side is given, it leaves out the empty ones.
func compare(before, after any) (map[string]FieldChange, error) {
	was, err := fieldsOf(before)
	if err != nil {
		return nil, err
	}
	is, err := fieldsOf(after)
	if err != nil {
		return nil, err
	}
	changes := map[string]FieldChange{}
	for _, side := range []map[string]any{was, is} {
		for name, value := range side {
			if !reflect.DeepEqual(was[name], is[name]) && (before != nil && after != nil || !isEmpty(value)) {
				changes[name] = Redact(name, was[name], is[name])
			}
		}
	}
	return changes, nil
}

func fieldsOf(value any) (fields map[string]any, err error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	err = decoder.Decode(&fields)
	for _, name := range implied {
		delete(fields, name)
	}
	return fields, err
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(value)), func(part any) bool { return part != nil })
	}
	return value == nil || value == "" || value == false
}

// Redact returns what may be shown of a change to a field, whose values were decoded from JSON.
func Redact(name string, was, is any) FieldChange {
	switch {
	case slices.Contains(origins, name):
		return FieldChange{Old: originOf(was), New: originOf(is), Redacted: true}
	case slices.Contains(shown, name) && isHarmless(was) && isHarmless(is):
		return FieldChange{Old: was, New: is}
	}
	return FieldChange{Redacted: true}
}

// originOf is nil for anything but a URL with a host.
func originOf(value any) any {
	text, _ := value.(string)
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" || len(parsed.Host) > maxValueBytes {
		return nil
	}
	return parsed.Scheme + "://" + parsed.Host
}

// pastedSecret finds a URL, or one of Fanlane's keys, that someone has put in a description or a name.
var pastedSecret = regexp.MustCompile(`://|\w\.[A-Za-z]{2,}/\S|(?:whsec|whsk|\bfl[a-z])_\S{16}`)

func isHarmless(value any) bool {
	encoded, err := json.Marshal(value)
	return err == nil && len(encoded) <= maxValueBytes && !pastedSecret.Match(encoded)
}
