package apply

import (
	"errors"
	"maps"
	"net/http"
	"net/url"

	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
)

// Event types and retry policies are replaced whole, so their requests carry what the file leaves out too.

func (p *planner) planEventTypes(entries []*entry) error {
	if len(entries) == 0 {
		return nil
	}
	existing, err := listBy(p.API, "/v1/event-types?include_retired=true", func(t eventtype.EventType) string { return t.Type })
	if err != nil {
		return err
	}
	for _, e := range entries {
		current, exists := existing[e.name]
		var wanted eventtype.EventTypeDefinition
		p.checkFields(e, func(fields object) (err error) {
			if string(fields["schema"]) == "null" && current.Schema != nil {
				return errors.New("a published schema cannot be removed")
			}
			in := namedType{Type: unnamed}
			if err = convert(overlay(current.EventTypeDefinition, fields), &in); err == nil {
				wanted, err = in.Over(in.Type, current.Schema)
			}
			return err
		})
		_, details := e.differences(objectOf(current), objectOf(wanted))
		if current.RetiredAt != nil {
			details = append(details, "it was retired, and is published again")
		}
		p.put(e, "/v1/event-types/", wanted, exists, details)
	}
	return nil
}

func (p *planner) planPolicies(entries []*entry) error {
	existing, err := listBy(p.API, "/v1/retry-policies", func(r retrypolicy.RetryPolicy) string { return r.Name })
	if err != nil {
		return err
	}
	p.policies = map[string]bool{}
	for name := range existing {
		p.policies[name] = true
	}
	for _, e := range entries {
		current, exists := existing[e.name]
		if p.policies[e.name] = true; !exists {
			p.require(e, e.schema.Required...)
		}
		var wanted retrypolicy.RetryPolicy
		p.checkFields(e, func(fields object) (err error) {
			in := namedPolicy{Name: unnamed}
			if err = convert(overlay(current.RetryRules, fields), &in); err == nil {
				wanted, err = in.Named(in.Name)
			}
			return err
		})
		_, details := e.differences(objectOf(current), objectOf(wanted))
		p.put(e, "/v1/retry-policies/", wanted.RetryRules, exists, details)
	}
	return nil
}

// overlay returns what exists with some fields replaced. A null decodes to the zero value, which asks for the default.
func overlay(current any, fields object) object {
	all := objectOf(current)
	maps.Copy(all, fields)
	return all
}

func (p *planner) put(e *entry, collection string, body any, exists bool, details []string) {
	s := step{
		Request: Request{Method: http.MethodPut, Path: collection + url.PathEscape(e.name), Body: encode(body)},
		entry:   e, verb: "update", subject: e.noun + " " + e.name, details: details,
	}
	if !exists {
		s.verb, s.details = "create", nil
	}
	if !exists || len(details) > 0 {
		p.steps = append(p.steps, s)
	}
}
