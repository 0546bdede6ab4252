package apply

import (
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"go.yaml.in/yaml/v3"

	"github.com/fanlane/fanlane/internal/platform/request"
)

// literals are the forms of what is not text. YAML's other spellings, such as on, 007 and 0x1F, differ between its versions.
var literals = map[string]*regexp.Regexp{
	huma.TypeBoolean: regexp.MustCompile(`^(true|True|TRUE|false|False|FALSE)$`),
	huma.TypeInteger: regexp.MustCompile(`^-?(0|[1-9]\d*)$`),
	huma.TypeNumber:  regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`),
}

// scalar returns false if the value has the wrong type.
func (r *reader) scalar(name string, node *yaml.Node, schema *huma.Schema) bool {
	if schema.Type == "" {
		r.untyped(name, node)
		return true
	}
	text, ok := r.substitute(name, node)
	switch literal := literals[schema.Type]; {
	case !ok:
	case schema.Type == huma.TypeString && !request.IsText(text):
		r.problems.add(node.Line, "%s must be UTF-8 text without a NUL", name)
	case schema.Type == huma.TypeString:
		r.json = append(r.json, encode(text)...)
	case literal != nil && literal.MatchString(text) && (node.Style == 0 || text != node.Value):
		r.json = append(r.json, strings.ToLower(text)...)
	default:
		return false
	}
	return true
}

// untyped reads a value within a schema or an example. Every customer can read those, so it substitutes
// no variables. A number keeps its digits, however many.
func (r *reader) untyped(name string, node *yaml.Node) {
	switch bare := node.Style == 0; {
	case bare && node.Tag == "!!bool":
		r.json = append(r.json, strings.ToLower(node.Value)...)
	case bare && literals[huma.TypeNumber].MatchString(node.Value):
		r.json = append(r.json, node.Value...)
	case bare && (node.Tag == "!!int" || node.Tag == "!!float"):
		r.problems.add(node.Line, "%s could be text or a number: put it in quotes, or write the number as JSON does", name)
	default:
		r.json = append(r.json, encode(node.Value)...)
	}
}

var (
	// reference is the escape $${, a ${NAME}, or the start of something that was meant as one.
	reference    = regexp.MustCompile(`\$\$\{|\$\{[A-Za-z_]\w*\}|\$\{[\s{]*[A-Za-z_]`)
	withoutBrace = regexp.MustCompile(`(^|\s)\$[A-Z_][A-Z0-9_]*$`)
)

// substitute replaces each ${NAME} in a value that YAML has parsed already, so a variable cannot alter the
// file's structure. What a variable holds is not searched again. It returns false if it has added a problem.
func (r *reader) substitute(name string, node *yaml.Node) (string, bool) {
	known := len(*r.problems)
	if r.secret && withoutBrace.MatchString(node.Value) {
		r.problems.add(node.Line, "%s has $NAME, which is no variable: write ${NAME}", name)
	}
	text := reference.ReplaceAllStringFunc(node.Value, func(match string) string {
		if match == "$${" {
			return "${"
		}
		variable, closed := strings.CutSuffix(match[len("${"):], "}")
		value := r.getenv(variable)
		switch {
		case !closed:
			r.problems.add(node.Line, "%s has a ${ that is not a plain ${NAME}: to keep it as text, write $${", name)
		case value == "":
			r.problems.add(node.Line, "the variable %s is not set, or is empty", variable)
		default:
			r.variables = append(r.variables, value, match)
		}
		return value
	})
	return text, len(*r.problems) == known
}
