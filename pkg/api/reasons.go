package api

//go:generate go run ./internal/reasons ../.. reasons.txt

import (
	_ "embed"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

//go:embed reasons.txt
var reasons string

// TransformSchema makes the reason an enumeration.
func (problemDetails) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	reason := schema.Properties["reason"]
	reason.Enum = nil
	for name := range strings.FieldsSeq(reasons) {
		reason.Enum = append(reason.Enum, name)
	}
	return schema
}
