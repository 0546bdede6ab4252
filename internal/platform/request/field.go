package request

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fanlane/fanlane/config"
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

// Duration is written as in the configuration: 200ms, 72h, 7d.
type Duration time.Duration

// Millis is the Duration of a stored number of milliseconds.
func Millis(ms int64) Duration { return Duration(time.Duration(ms) * time.Millisecond) }

// Millis is the stored form of d. It rounds up, as zero has a meaning of its own.
func (d Duration) Millis() int64 {
	ms := time.Duration(d).Milliseconds()
	if Millis(ms) < d {
		ms++
	}
	return ms
}

// AsStored is d as it is read back.
func (d Duration) AsStored() Duration { return Millis(d.Millis()) }

func (d Duration) String() string { return config.FormatDuration(time.Duration(d)) }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := config.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// MaxDuration bounds every delay, window and grace period.
const MaxDuration = Duration(366 * 24 * time.Hour)

// Check refuses a duration that is negative or above MaxDuration.
func (d Duration) Check(name string) error {
	if d < 0 || d > MaxDuration {
		return Invalid("invalid_duration", "%s must be between 0s and %s", name, MaxDuration)
	}
	return nil
}

// MaxBodyBytes bounds the body of a request, unless its route allows more.
const MaxBodyBytes = 1 << 20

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
