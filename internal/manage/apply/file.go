package apply

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"go.yaml.in/yaml/v3"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
	"github.com/fanlane/fanlane/internal/manage/tenant"
)

// The requests whose path holds a name, with that name as a field.
type (
	namedType struct {
		Type string `json:"type"`
		eventtype.EventTypeDefinition
	}
	namedPolicy struct {
		Name string `json:"name"`
		retrypolicy.RetryRules
	}
)

// kind is what a list of the file holds. Its fields are those of the API's request, and are listed nowhere else.
type kind struct {
	noun, key string
	schema    *huma.Schema
	fields    []string // as the request declares them
}

var (
	schemas = huma.NewMapRegistry("#/", huma.DefaultSchemaNamer)

	eventTypes = kindOf[namedType]("event type", "type").resettable()
	policies   = kindOf[namedPolicy]("retry policy", "name").resettable()
	tenants    = kindOf[tenant.NewTenant]("tenant", "id")
	endpoints  = kindOf[endpoint.NewEndpoint]("endpoint", "uid")
	// changeable has the fields of an endpoint that a later request takes too.
	changeable = kindOf[endpoint.PatchEndpoint]("endpoint", "uid").schema.Properties
)

func kindOf[Request any](noun, key string) *kind {
	k := &kind{noun: noun, key: key, schema: huma.SchemaFromType(schemas, reflect.TypeFor[Request]())}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Request]()) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); k.schema.Properties[name] != nil {
			k.fields = append(k.fields, name)
		}
	}
	return k
}

// resettable lets null reset the optional fields of a PUT, as it does those of a PATCH.
func (k *kind) resettable() *kind {
	for name, schema := range k.schema.Properties {
		schema.Nullable = !slices.Contains(k.schema.Required, name)
	}
	return k
}

func (k *kind) writeOnly(name string) bool { return k.schema.Properties[name].WriteOnly }

// file is what a file asks for.
type file struct {
	eventTypes, policies, tenants []*entry
}

// entry is an item of one of its lists.
type entry struct {
	*kind
	name      string // the value of its key, or empty if that is at fault
	line      int
	lines     map[string]int   // of every field that is given
	values    map[string]field // of those that have no problem
	endpoints []*entry
}

type field struct {
	json      json.RawMessage
	variables []string // each value that was substituted, followed by its ${NAME}
}

func (e *entry) gives(name string) bool { return e.lines[name] > 0 }

// given returns the fields that have no problem.
func (e *entry) given() (names []string) {
	return slices.DeleteFunc(slices.Clone(e.fields), func(name string) bool { return e.values[name].json == nil })
}

// text returns a field's value if that is a string.
func (e *entry) text(name string) (text string) {
	_ = json.Unmarshal(e.values[name].json, &text) // any other value is no text
	return text
}

// object is a JSON object, by its keys.
type object = map[string]json.RawMessage

func (e *entry) object(names ...string) object {
	fields := object{}
	for _, name := range names {
		fields[name] = e.values[name].json
	}
	return fields
}

func (r *reader) file(root *yaml.Node) (f file) {
	sections := []string{"event_types", "retry_policies", "tenants"}
	if root.Kind != yaml.MappingNode {
		r.problems.add(root.Line, "the file must be a mapping with any of the keys %s", strings.Join(sections, ", "))
		return f
	}
	for _, p := range r.pairs(root) {
		switch {
		case p.key == "event_types":
			f.eventTypes = r.entries(p, eventTypes)
		case p.key == "retry_policies":
			f.policies = r.entries(p, policies)
		case p.key == "tenants":
			f.tenants = r.entries(p, tenants)
		case !strings.HasPrefix(p.key, "x-"):
			r.unknown(p, "the file", append(sections, "and keys that begin with x-"))
		}
	}
	return f
}

func (r *reader) entries(list pair, k *kind) (all []*entry) {
	if list.value.Kind != yaml.SequenceNode {
		if !isNull(list.value) {
			r.problems.add(list.line, `%s must be a list, in which each item begins like "- %s: …"`, list.key, k.key)
		}
		return nil
	}
	lines := map[string]int{}
	for _, item := range list.value.Content {
		if followed(item).Kind != yaml.MappingNode {
			r.problems.add(item.Line, `each %s must be a mapping, which begins like "- %s: …"`, k.noun, k.key)
			continue
		}
		e := r.entry(item, k)
		if first, repeated := lines[e.name]; repeated && e.name != "" {
			r.problems.add(e.line, "the %s in line %d has the same %s", k.noun, first, k.key)
		}
		all, lines[e.name] = append(all, e), e.line
	}
	return all
}

func (r *reader) entry(item *yaml.Node, k *kind) *entry {
	e := &entry{kind: k, line: item.Line, lines: map[string]int{}, values: map[string]field{}}
	for _, p := range r.pairs(followed(item)) {
		switch schema := k.schema.Properties[p.key]; {
		case k == tenants && p.key == "endpoints":
			e.endpoints = r.entries(p, endpoints)
		case schema == nil && k == tenants:
			r.unknown(p, "each tenant", append(slices.Clone(k.fields), "endpoints"))
		case schema == nil:
			r.unknown(p, "each "+k.noun, k.fields)
		default:
			e.lines[p.key] = p.line
			if value, ok := r.field(p, schema); ok {
				e.values[p.key] = value
			}
		}
	}
	if e.name = e.text(k.key); e.name == "" && (!e.gives(k.key) || e.values[k.key].json != nil) {
		r.problems.add(e.line, "each %s needs its %s", k.noun, k.key)
		delete(e.values, k.key)
	}
	return e
}
