// Package eventtype keeps the event types that an operator publishes.
package eventtype

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

var validType = regexp.MustCompile(`^[A-Za-z0-9_.:-]{1,128}$`)

// EventTypeDefinition is what an operator says about a type.
type EventTypeDefinition struct { //nolint:revive // the name of a schema in the OpenAPI document
	Description string          `json:"description" required:"false"`
	Schema      json.RawMessage `json:"schema,omitempty" doc:"A JSON Schema of data, without outside references. Once published it stays, and can only gain optional properties or change its descriptions."`
	Example     json.RawMessage `json:"example,omitempty" doc:"An example of data, which the schema must accept."`
}

// EventType is a published event type.
type EventType struct {
	Type string `json:"type"`
	EventTypeDefinition
	CreatedAt time.Time  `json:"created_at"`
	RetiredAt *time.Time `json:"retired_at" doc:"Null unless the type is retired."`
}

// Over returns the definition that a type has after a Put, given the schema that it has published, if any. It writes nothing.
func (def EventTypeDefinition) Over(name string, published json.RawMessage) (_ EventTypeDefinition, err error) {
	if err := cmp.Or(checkName(name), request.CheckDescription(def.Description)); err != nil {
		return def, err
	}
	if string(def.Schema) == "null" {
		def.Schema = nil
	}
	if string(def.Example) == "null" {
		def.Example = nil
	}
	def.Schema, err = resolveSchema(published, def.Schema, def.Example)
	return def, err
}

func checkName(name string) error {
	if !validType.MatchString(name) {
		return request.Invalid("invalid_event_type", "a type must match %s", validType)
	}
	return nil
}

// Put publishes a type, or replaces its description and example, and its schema by one that has only grown.
// It brings a retired type back.
func Put(ctx context.Context, pool *pgxpool.Pool, name string, def EventTypeDefinition) (published EventType, err error) {
	if err := checkName(name); err != nil {
		return published, err
	}
	err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		q := queries.New(tx)
		added, err := q.ReserveEventType(ctx, name)
		if err != nil {
			return err
		}
		row, err := q.LockEventType(ctx, name)
		if err != nil {
			return err
		}
		if def, err = def.Over(name, row.Schema); err != nil {
			return err
		}
		entry := audit.Entry{Action: audit.EventTypeUpdated, Target: name, Old: audited(row)}
		if added > 0 {
			entry.Action, entry.Old = audit.EventTypeCreated, nil
		}
		row, err = q.UpdateEventType(ctx, queries.UpdateEventTypeParams{Type: name, Description: def.Description, Schema: def.Schema, Example: def.Example})
		if err != nil {
			return err
		}
		published, entry.New = fromRow(row), audited(row)
		return audit.Write(ctx, tx, entry)
	})
	return published, err
}

// Retire takes a type out of the catalogue. Events of that type are still accepted and delivered.
func Retire(ctx context.Context, pool *pgxpool.Pool, name string) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		row, err := queries.New(tx).LockEventType(ctx, name)
		if err != nil || row.RetiredAt != nil {
			return request.OrNotFound(err, "event type")
		}
		if err := queries.New(tx).RetireEventType(ctx, name); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.EventTypeRetired, Target: name})
	})
}

func audited(row queries.FanlaneEventType) audit.Fields {
	return audit.Fields{"description": row.Description, "schema": json.RawMessage(row.Schema), "example": json.RawMessage(row.Example), "retired": row.RetiredAt != nil}
}

// List returns a page of the event types, which all tenants share.
func List(ctx context.Context, pool *pgxpool.Pool, includeRetired bool, page request.Page) (request.List[EventType], error) {
	w, err := page.Window()
	if err != nil {
		return request.List[EventType]{}, err
	}
	rows, err := queries.New(pool).ListEventTypes(ctx, queries.ListEventTypesParams{
		AfterTime: w.After.Time(), AfterType: w.After.ID, IncludeRetired: includeRetired, MaxRows: w.Fetch(),
	})
	return request.NewList(w, rows, func(row queries.FanlaneEventType) (EventType, request.Position) {
		return fromRow(row), request.At(row.CreatedAt, row.Type)
	}), err
}

// Summary is a type without its schema and its example, which can be large.
type Summary = queries.EventTypeSummariesRow

// Catalogue returns every type, retired or not, sorted by name.
func Catalogue(ctx context.Context, pool *pgxpool.Pool) ([]Summary, error) {
	return queries.New(pool).EventTypeSummaries(ctx)
}

// Get returns one type.
func Get(ctx context.Context, pool *pgxpool.Pool, name string) (EventType, error) {
	row, err := queries.New(pool).GetEventType(ctx, name)
	return fromRow(row), request.OrNotFound(err, "event type")
}

func fromRow(row queries.FanlaneEventType) EventType {
	return EventType{row.Type, EventTypeDefinition{row.Description, row.Schema, row.Example}, row.CreatedAt, row.RetiredAt}
}
