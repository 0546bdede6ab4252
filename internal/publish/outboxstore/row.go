package outboxstore

import (
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/fanlane/fanlane/internal/event"
)

const (
	// rowColumns are what scanRows reads, and what fanlane.await_batch ends in.
	rowColumns = `id, queued_at, created_at, sequence, event_id, tenant, type, resource_id,
		api_version, idempotency_key, callback_url, traceparent, data, body, resend_id, endpoint_id, replay_of`

	// envelopeSize is a guess at what a body adds to its data.
	envelopeSize = 256
)

// Row is an event that waits in an outbox.
type Row struct {
	ID       int64
	QueuedAt time.Time
	Event    event.Event
}

// Resource names the row's resource among those of all tenants.
func (r *Row) Resource() string { return r.Event.Tenant + "/" + r.Event.ResourceID }

// scanRows reads rowColumns, after some others that go to before. It makes each body
// straight from the driver's buffer, which a generated query would copy first.
func scanRows(stored pgx.Rows, expected int, before ...any) ([]Row, error) {
	var (
		rows                           = make([]Row, 0, expected)
		row                            Row
		e                              = &row.Event
		data                           pgtype.DriverBytes
		apiVersion, key, url, trace    pgtype.Text
		resendID, endpointID, replayOf pgtype.Text
	)
	_, err := pgx.ForEachRow(stored, append(before,
		&row.ID, &row.QueuedAt, &e.CreatedAt, &e.Sequence, &e.ID, &e.Tenant, &e.Type, &e.ResourceID,
		&apiVersion, &key, &url, &trace, &data, &e.Body, &resendID, &endpointID, &replayOf,
	), func() error {
		e.CallbackURL, e.Traceparent, e.Resend = url.String, trace.String, nil
		if resendID.Valid {
			e.Resend = &event.Resend{DeliveryID: resendID.String, EndpointID: endpointID.String, ReplayOf: replayOf.String}
		}
		if e.Body == nil {
			content := event.Content{APIVersion: apiVersion.String, IdempotencyKey: key.String, Data: data}
			e.Body = event.AppendEnvelope(make([]byte, 0, envelopeSize+len(e.ResourceID)+len(data)), e, content)
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// runsOf describes ids by the first and the last of each run of consecutive ones.
// Postgres searches an index once for a run, where it would search it for each id.
func runsOf(ids []int64) (firsts, lasts []int64) {
	for i, id := range ids {
		if i > 0 && id == ids[i-1]+1 {
			lasts[len(lasts)-1] = id
		} else {
			firsts, lasts = append(firsts, id), append(lasts, id)
		}
	}
	return firsts, lasts
}
