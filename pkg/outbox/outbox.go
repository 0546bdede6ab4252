// Package outbox emits Fanlane events from inside a Postgres transaction. An
// event is delivered if that transaction commits, and never otherwise.
//
// The database needs the outbox, which `fanlane migrate --outbox-only` installs.
//
// An event that breaks a limit is refused with SQLSTATE 22023 and a message
// that names the limit. An idempotency key that was used with another type is
// refused with 23505. Roll the transaction back after any error.
package outbox

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Event is something that happened to a resource.
type Event struct {
	// Tenant is the customer whose endpoints get the event.
	Tenant string
	// Type is a name such as "invoice.paid".
	Type string
	// ResourceID is what the event is about. A resource's events arrive in order.
	ResourceID string
	// Data is any JSON value of up to 900 KiB. Receivers get exactly these bytes.
	Data json.RawMessage

	// IdempotencyKey makes a repeat within 7 days emit nothing and return the
	// first event's id. It defaults to the event's id.
	IdempotencyKey string
	// APIVersion is passed on to receivers. It defaults to "v1".
	APIVersion string
	// CallbackURL gets the event too. A bad one is dead-lettered, not refused.
	CallbackURL string
	// Traceparent is the W3C trace context that the deliveries continue.
	Traceparent string
}

// Tx is a pgx.Tx or a *sql.Tx, or any type with the QueryRow method of the one
// or the QueryRowContext method of the other. On a pool or a connection that
// is in no transaction, each call commits by itself.
type Tx any

type pgxHandle interface {
	QueryRow(context.Context, string, ...any) pgx.Row
}

const (
	emitOne = `SELECT fanlane.emit($1::text, $2::text, $3::text, $4::text, $5::text, $6::text, $7::text, $8::text)`

	emitMany = `SELECT array_to_string(fanlane.emit_batch(
		$1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[]), ' ')`
)

// Emit adds an event to tx and returns its id.
//
// The event's resource stays locked until tx ends. To emit for several
// resources in one transaction without risking a deadlock, use [EmitBatch].
func Emit(ctx context.Context, tx Tx, event Event) (id string, err error) {
	values, err := event.arguments()
	if err != nil {
		return "", fmt.Errorf("outbox: %w", err)
	}
	var args [argumentCount]any
	for i, value := range values {
		if value != "" {
			args[i] = value
		}
	}
	return query(ctx, tx, emitOne, args[:])
}

// EmitBatch adds all the events to tx, or none, in one round trip. Their ids
// and each resource's sequence follow the order of the slice.
//
// Batches cannot deadlock with each other, however their events are ordered,
// as long as a transaction emits only one.
func EmitBatch(ctx context.Context, tx Tx, events []Event) (ids []string, err error) {
	if len(events) == 0 {
		return nil, nil
	}
	var arrays [argumentCount][]*string
	for n := range events {
		values, err := events[n].arguments()
		if err != nil {
			return nil, fmt.Errorf("outbox: event %d: %w", n, err)
		}
		for i := range values {
			arrays[i] = append(arrays[i], nilIfEmpty(&values[i]))
		}
	}
	statement, args := emitMany, make([]any, argumentCount)
	_, takesArrays := tx.(pgxHandle)
	for i, array := range arrays {
		if args[i] = array; !takesArrays {
			args[i] = arrayLiteral(array)
		}
	}
	if !takesArrays {
		statement = strings.ReplaceAll(statement, "::text[]", "::text::text[]")
	}
	joined, err := query(ctx, tx, statement, args)
	if err != nil {
		return nil, err
	}
	return strings.Fields(joined), nil
}

func query(ctx context.Context, tx Tx, statement string, args []any) (result string, err error) {
	switch tx := tx.(type) {
	case pgxHandle:
		err = tx.QueryRow(ctx, statement, args...).Scan(&result)
	case interface {
		QueryRowContext(context.Context, string, ...any) *sql.Row
	}:
		err = tx.QueryRowContext(ctx, statement, args...).Scan(&result)
	default:
		err = fmt.Errorf("%T is not a pgx or database/sql transaction, connection or pool", tx)
	}
	if err != nil {
		return "", fmt.Errorf("outbox: %w", err)
	}
	return result, nil
}
