package apply

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"go.yaml.in/yaml/v3"
)

// reader turns YAML into the JSON that the API's schemas ask for. A field's schema decides how
// a value is read, so that no, 007 and 2026-01-31 are text wherever text is wanted.
type reader struct {
	problems *Problems
	getenv   func(string) string

	// Of the field that is being read:
	json      []byte
	variables []string // each value that was substituted, followed by its ${NAME}
	secret    bool
}

// anyJSON is the schema of a field that takes any value, and of all that is within it.
var anyJSON = &huma.Schema{}

// field returns false if it has added a problem.
func (r *reader) field(p pair, schema *huma.Schema) (field, bool) {
	r.json, r.variables, r.secret = nil, nil, schema.WriteOnly
	known := len(*r.problems)
	r.value(p.key, p.value, schema)
	return field{r.json, r.variables}, len(*r.problems) == known
}

func (r *reader) value(name string, node *yaml.Node, schema *huma.Schema) {
	if node = followed(node); schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	takes := func(kind string) bool { return schema.Type == kind || schema.Type == "" }
	switch {
	case node.Style&yaml.TaggedStyle != 0 && node.Tag != "!!str":
		r.problems.add(node.Line, "%s begins with !, which makes a YAML tag: put it in quotes", name)
	case isBlank(node):
		r.problems.add(node.Line, "%s has no value: give it one, or write null", name)
	case isNull(node) && (schema.Nullable || schema.Type == ""):
		r.json = append(r.json, "null"...)
	case node.Kind == yaml.MappingNode && takes(huma.TypeObject):
		r.object(name, node, schema)
	case node.Kind == yaml.SequenceNode && takes(huma.TypeArray):
		r.json = append(r.json, '[')
		for _, item := range node.Content {
			r.separate()
			r.value("an item of "+strings.TrimPrefix(name, "an item of "), item, cmp.Or(schema.Items, anyJSON))
		}
		r.json = append(r.json, ']')
	case node.Kind != yaml.ScalarNode || isNull(node) || !r.scalar(name, node, schema):
		r.problems.add(node.Line, "%s must be %s", name, expected[schema.Type])
	}
}

var expected = map[string]string{
	huma.TypeObject: "a mapping of keys to values", huma.TypeArray: "a list", huma.TypeBoolean: "true or false",
	huma.TypeString:  "text, in quotes if it begins with { or [, holds a colon and a space, or is the word null",
	huma.TypeInteger: "a whole number, in plain digits and without quotes", huma.TypeNumber: "a number such as 20 or 0.5, without quotes",
}

func (r *reader) separate() {
	if last := r.json[len(r.json)-1]; last != '[' && last != '{' {
		r.json = append(r.json, ',')
	}
}

func (r *reader) object(name string, node *yaml.Node, schema *huma.Schema) {
	r.json = append(r.json, '{')
	pairs := r.pairs(node)
	for _, p := range pairs {
		r.separate()
		r.json = append(append(r.json, encode(p.key)...), ':')
		if others, open := schema.AdditionalProperties.(*huma.Schema); schema.Properties[p.key] != nil {
			r.value(p.key, p.value, schema.Properties[p.key])
		} else if open || schema.Type == "" {
			r.value(mention(p.key), p.value, cmp.Or(others, anyJSON))
		} else {
			r.unknown(p, name, slices.Sorted(maps.Keys(schema.Properties)))
		}
	}
	for _, key := range schema.Required {
		if !slices.ContainsFunc(pairs, func(p pair) bool { return p.key == key }) {
			r.problems.add(node.Line, "%s needs %s", name, key)
		}
	}
	r.json = append(r.json, '}')
}

func (r *reader) unknown(p pair, of string, known []string) {
	r.problems.add(p.line, "%s is unknown: %s takes %s", mention(p.key), of, strings.Join(known, ", "))
}

var plainKey = regexp.MustCompile(`^[$A-Za-z][A-Za-z_.-]{0,23}\d{0,3}$`)

// mention repeats a key only if it looks like one. After a slip such as {secret:whsec_…}, the key holds the value.
func mention(key string) string {
	if plainKey.MatchString(key) {
		return key
	}
	return "a key"
}

// pair is a key of a mapping, with its value.
type pair struct {
	key   string
	line  int
	value *yaml.Node
}

// pairs returns a mapping's own keys, and then those that its << adds.
func (r *reader) pairs(mapping *yaml.Node) (all []pair) {
	taken := map[string]bool{}
	var collect func(*yaml.Node)
	collect = func(mapping *yaml.Node) {
		var merged []*yaml.Node
		lines := map[string]int{}
		for kv := range slices.Chunk(mapping.Content, 2) {
			key, line, value := followed(kv[0]), kv[0].Line, followed(kv[1])
			switch first, repeated := lines[key.Value]; {
			case key.Kind != yaml.ScalarNode:
				r.problems.add(line, "a key must be text")
			case repeated:
				r.problems.add(line, "%s is given twice, here and in line %d", mention(key.Value), first)
			case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
				merged = value.Content
			case key.Tag == "!!merge":
				merged = kv[1:]
			case !taken[key.Value]:
				all, taken[key.Value] = append(all, pair{key.Value, line, value}), true
			}
			lines[key.Value] = line
		}
		for _, other := range merged {
			if followed(other).Kind == yaml.MappingNode {
				collect(followed(other))
			} else {
				r.problems.add(other.Line, "<< takes a mapping, or a list of them")
			}
		}
	}
	collect(mapping)
	return all
}

// encode leaves <, > and & as they are, since an example is stored as it is sent.
func encode(value any) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // all values here were decoded from JSON, or are text
	return json.RawMessage(strings.TrimSuffix(text.String(), "\n"))
}
