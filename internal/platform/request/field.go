package request

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
)

// Field is a setting in a change. Left out, it keeps its value; null resets it.
type Field[T any] struct {
	Given bool
	Value *T
}

// Set is the Field that gives a setting a value.
func Set[T any](value T) Field[T] { return Field[T]{true, &value} }

// Or returns the value that the setting has after the change.
func (f Field[T]) Or(current, reset T) T {
	switch {
	case !f.Given:
		return current
	case f.Value == nil:
		return reset
	}
	return *f.Value
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Field[T]) UnmarshalJSON(data []byte) error {
	f.Given = true
	return json.Unmarshal(data, &f.Value)
}

// Schema describes the field as a T that may be null.
func (Field[T]) Schema(r huma.Registry) *huma.Schema {
	schema := huma.SchemaFromType(r, reflect.TypeFor[T]())
	schema.Nullable = true
	return schema
}

// OrZero is the zero value for nil.
func OrZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// Optional is nil for the zero value, which a reply shows as null.
func Optional[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
