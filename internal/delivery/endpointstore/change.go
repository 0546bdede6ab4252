package endpointstore

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fanlane/fanlane/internal/platform/request"
)

// Setting describes a field of Settings.
type Setting struct {
	Name, Label, Placeholder string
	Inherits, ForRequests    bool

	index  int
	capped bool
}

// Declared lists the fields of Settings.
var Declared = func() (all []Setting) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		all = append(all, Setting{
			Name: field.Tag.Get("json"), Label: field.Tag.Get("label"), Placeholder: field.Tag.Get("placeholder"),
			Inherits: field.Tag.Get("inherit") != "", ForRequests: field.Tag.Get("requests") != "",
			index: field.Index[0], capped: field.Tag.Get("ceiling") != "",
		})
	}
	return all
}()

func (s Setting) in(settings *Settings) reflect.Value {
	return reflect.ValueOf(settings).Elem().Field(s.index)
}

// Text is the value that the endpoint's owner chose, as a form shows it. It is
// empty for a zero, and for a setting that follows the tenant's.
func (s Setting) Text(settings Settings, inherited []string) string {
	if s.in(&settings).IsZero() || slices.Contains(inherited, s.Name) {
		return ""
	}
	return fmt.Sprint(s.in(&settings))
}

// Change sets some of an endpoint's settings. Those that it does not give are
// neither checked nor written.
type Change struct {
	Settings
	given []string
	reset []string // those that are given as null, or left empty in a form
}

// NewChange returns a change that gives the named settings, each at its default so far.
func NewChange(given ...string) Change { return Change{Settings: Defaults(), given: given} }

// Gives reports whether the request had a field.
func (c *Change) Gives(field string) bool {
	return slices.ContainsFunc(c.given, func(name string) bool { return strings.EqualFold(name, field) })
}

func (c *Change) gives(s Setting) bool { return c.Gives(s.Name) }

// Check judges only the settings that are given.
func (c *Change) Check() error {
	given := Defaults()
	for _, s := range Declared {
		if c.gives(s) {
			s.in(&given).Set(s.in(&c.Settings))
		}
	}
	return given.Check()
}

// ReadJSON decodes a request into body, which embeds c. A setting that is null
// goes back to its default.
func (c *Change) ReadJSON(data []byte, body any) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*c = NewChange(slices.Collect(maps.Keys(fields))...)
	for name, value := range fields {
		if string(value) == "null" {
			c.reset = append(c.reset, name)
		}
	}
	if err := json.Unmarshal(data, body); err != nil {
		return err
	}
	// The decoder leaves a number or a string alone at a null, but empties a list or a map.
	defaults := Defaults()
	for _, s := range Declared {
		if value := s.in(&c.Settings); (value.Kind() == reflect.Slice || value.Kind() == reflect.Map) && value.IsNil() {
			value.Set(s.in(&defaults))
		}
	}
	return nil
}

// TransformSchema makes each setting optional and nullable in a request that embeds a Change.
func (Change) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	for _, s := range Declared {
		schema.Properties[s.Name].Nullable = true
		schema.Required = slices.DeleteFunc(schema.Required, func(name string) bool { return name == s.Name })
	}
	return schema
}

// SetText gives a setting as it was typed in a form. No text gives the default.
func (c *Change) SetText(s Setting, text string) error {
	c.given = append(c.given, s.Name)
	switch value := s.in(&c.Settings); {
	case text == "":
		c.reset = append(c.reset, s.Name)
	case value.Type() == reflect.TypeFor[*Batch]():
		batch, err := ParseBatch(text)
		value.Set(reflect.ValueOf(batch))
		return err
	case value.CanInt():
		n, err := strconv.ParseInt(text, 10, value.Type().Bits())
		if err != nil {
			return request.Invalid("invalid_"+s.Name, "%s must be a whole number", strings.ToLower(s.Label))
		}
		value.SetInt(n)
	case value.CanFloat():
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(n) {
			return request.Invalid("invalid_"+s.Name, "%s must be a number", strings.ToLower(s.Label))
		}
		value.SetFloat(n)
	default:
		value.SetString(text)
	}
	return nil
}
