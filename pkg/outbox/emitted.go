package outbox

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// EmittedEvent is an event as the outbox holds it, with its defaults filled in.
type EmittedEvent struct {
	Event
	ID        string
	Sequence  int64
	CreatedAt time.Time
}

// The data travels as a string, which keeps the space around it.
const listEmitted = `SELECT coalesce(json_agg(json_build_object(
	'ID', id, 'Tenant', tenant, 'Type', type, 'ResourceID', resource_id, 'Sequence', sequence, 'Text', data::text,
	'IdempotencyKey', idempotency_key, 'APIVersion', api_version, 'CallbackURL', callback_url,
	'Traceparent', traceparent, 'CreatedAt', created_at) ORDER BY ordinality), '[]')::text
	FROM fanlane.emitted() WITH ORDINALITY`

// Emitted returns the events that tx has emitted so far, in order. It is for an
// application's tests, which can then roll tx back. Outside a transaction it returns none.
func Emitted(ctx context.Context, tx Tx) ([]EmittedEvent, error) {
	list, err := query(ctx, tx, listEmitted, nil)
	if err != nil {
		return nil, err
	}
	var rows []struct {
		EmittedEvent
		Text string
	}
	if err := json.Unmarshal([]byte(list), &rows); err != nil {
		return nil, fmt.Errorf("outbox: %w", err)
	}
	events := make([]EmittedEvent, len(rows))
	for i, row := range rows {
		events[i] = row.EmittedEvent
		events[i].Data = json.RawMessage(row.Text)
	}
	return events, nil
}
