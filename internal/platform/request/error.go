// Package request holds the types that the API's operations share: client errors,
// pages, durations and optional fields.
package request

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// Kind is the category of an Error.
type Kind int

// The kinds of Error.
const (
	KindInvalid Kind = iota
	KindNotFound
	KindConflict
)

// Error is an error that the caller caused and may read. It never holds a secret.
type Error struct {
	Kind    Kind
	Reason  string // a stable code, for programs
	Message string
}

func (r *Error) Error() string { return r.Message }

// Place is a position in the text of a field.
type Place struct {
	Field  string `json:"field"`
	Line   int    `json:"line,omitempty" doc:"From 1."`
	Column int    `json:"column,omitempty" doc:"From 1, in characters."`
}

// TextError is an Error that points at a Place.
type TextError struct {
	Refusal error
	Place   Place
	Detail  string // the message without the place
}

func (e *TextError) Error() string { return e.Refusal.Error() }
func (e *TextError) Unwrap() error { return e.Refusal }

// ExistsError is an Error that names what is in the way.
type ExistsError struct {
	Refusal error
	ID      string
}

func (e *ExistsError) Error() string { return e.Refusal.Error() }
func (e *ExistsError) Unwrap() error { return e.Refusal }

// ItemError is an Error about one item of a list.
type ItemError struct {
	Refusal error
	Index   int
}

func (e *ItemError) Error() string { return e.Refusal.Error() }
func (e *ItemError) Unwrap() error { return e.Refusal }

// AtIndex says which item of a list an Error is about. It passes anything else on.
func AtIndex(list string, index int, err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return &ItemError{&Error{refusal.Kind, refusal.Reason, fmt.Sprintf("%s[%d]: %s", list, index, refusal.Message)}, index}
	}
	return err
}

// Invalid refuses input that is wrong in itself.
func Invalid(reason, format string, args ...any) error {
	return &Error{KindInvalid, reason, fmt.Sprintf(format, args...)}
}

// Conflict refuses a request that the present state rules out.
func Conflict(reason, format string, args ...any) error {
	return &Error{KindConflict, reason, fmt.Sprintf(format, args...)}
}

// NotFound says that the caller has no such thing. It does not reveal whether
// another tenant has one.
func NotFound(what string) error {
	return &Error{KindNotFound, "not_found", "no such " + what}
}

// OrNotFound turns a missing row into NotFound, and passes anything else on.
func OrNotFound(err error, what string) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return NotFound(what)
	}
	return err
}
