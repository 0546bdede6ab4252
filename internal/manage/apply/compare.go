package apply

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/platform/audit"
)

// differences returns the given fields that are not the same in two states, and a few words on each.
func (e *entry) differences(was, is object) (names, details []string) {
	for _, name := range e.given() {
		before, after := orNull(was[name]), orNull(is[name])
		if name != e.key && !e.writeOnly(name) && !eventtype.SameJSON(before, after) {
			names, details = append(names, name), append(details, e.describe(name, before, after))
		}
	}
	return names, details
}

// describe shows the values that the audit log would keep, unless one has come from a variable.
func (e *entry) describe(name string, before, after json.RawMessage) string {
	var was, is any
	_, _ = json.Unmarshal(before, &was), json.Unmarshal(after, &is) // what fails is shown as null
	shown := audit.Redact(name, was, is)
	if e.values[name].variables != nil || shown.Redacted && shown.Old == shown.New {
		return name + " changed"
	}
	return fmt.Sprintf("%s %s -> %s", name, encode(shown.Old), encode(shown.New))
}

func orNull(value json.RawMessage) json.RawMessage {
	return json.RawMessage(cmp.Or(string(value), "null"))
}

// differences is entry.differences for an endpoint that exists. It refuses a change to what is fixed at creation.
func (p *endpointPlan) differences() (changed, details []string) {
	e := p.entry
	was, is := p.chosen(), e.object(e.given()...)
	maps.Copy(is, objectOf(p.in.Settings))
	is["url"] = encode(strings.TrimSpace(p.in.URL))
	for _, s := range endpointstore.Declared {
		if s.Inherits && string(is[s.Name]) == `""` {
			is[s.Name] = nil
		}
	}
	for _, name := range e.given() {
		if name == "own_secret" || changeable[name] == nil && was[name] == nil {
			is[name] = was[name] // it says how to create an endpoint, and is no setting
		} else if fixed := name == "kind" || changeable[name] == nil; fixed && !bytes.Equal(was[name], is[name]) {
			p.problems.add(e.lines[name], "%s is fixed at creation, and this endpoint's is %s: use a new uid", name, was[name])
		}
	}
	return e.differences(was, is)
}

// chosen returns the endpoint with the settings that its owner chose, where the API shows those in effect.
func (p *endpointPlan) chosen() object {
	before := p.tenantPlan.current.Limits
	fields, defaults, cappedDefaults := objectOf(p.current), objectOf(endpointstore.Defaults()), objectOf(before.Defaults())
	ceilings, wantedCeilings := objectOf(before), objectOf(p.wanted.Limits)
	for _, s := range endpointstore.Declared {
		switch {
		case !slices.Contains(p.current.Inherited, s.Name):
		case s.Inherits:
			fields[s.Name] = nil
		// A ceiling hides the owner's number. While the ceiling stays, one that acts as the default does is as good as it.
		case bytes.Equal(fields[s.Name], cappedDefaults[s.Name]) && bytes.Equal(ceilings[s.Name], wantedCeilings[s.Name]):
			fields[s.Name] = defaults[s.Name]
		default:
			fields[s.Name] = encode("capped")
		}
	}
	return fields
}
