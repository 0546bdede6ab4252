package deliverylog

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Unpacking leaves out deleted tenants. Their erasure must find no new rows.
const tenantNotDeleted = ` AND NOT EXISTS (SELECT FROM fanlane.tenants t WHERE t.id = l.tenant AND t.deleted_at IS NOT NULL OFFSET 0)`

// UnpackBodies copies the bodies of these events into their rows, if they are still logged. It is safe to repeat.
func UnpackBodies(ctx context.Context, tx pgx.Tx, eventKeys []int64) error {
	var arg queries.SetLoggedBodiesParams
	err := eachEvent(ctx, tx, func(ev *event.Event, place bodyPlace) {
		arg.EventKeys, arg.Bodies = append(arg.EventKeys, event.Key(ev.Tenant, ev.ID)), append(arg.Bodies, slices.Clone(ev.Body))
		arg.PackIds, arg.BodyStarts = append(arg.PackIds, place.pack), append(arg.BodyStarts, place.start)
	}, `l.event_key = ANY($1) AND l.pack_id IS NOT NULL`+tenantNotDeleted, eventKeys)
	if err != nil || len(arg.EventKeys) == 0 {
		return err
	}
	return queries.New(tx).SetLoggedBodies(ctx, arg)
}

// UnpackSuccesses gives each packed success of these events a row of delivery_log, if its event is
// still logged. It is safe to repeat.
func UnpackSuccesses(ctx context.Context, tx pgx.Tx, eventKeys []int64) error {
	var (
		unpacked []queries.LogDeliveriesParams
		row      queries.LogDeliveriesParams
		packed   []byte
		slot     int32
	)
	// The rows are streamed, since each brings its whole pack's exchanges.
	rows, _ := tx.Query(ctx, `SELECT logged_at, created_at, event_key, sequence, duration_us, attempt, status_code, sent, status,
			tenant, id, endpoint_id, event_id, type, resource_id, url, exchanges, slot
		FROM fanlane.full_delivery_log l WHERE event_key = ANY($1) AND exchanges IS NOT NULL`+tenantNotDeleted+`
		  AND NOT EXISTS (SELECT FROM fanlane.delivery_log d
			WHERE d.event_key = l.event_key AND (d.id = l.id AND d.logged_at = l.logged_at) IS TRUE OFFSET 0)`, eventKeys) // the rows carry the error
	_, err := pgx.ForEachRow(rows, []any{
		&row.LoggedAt, &row.CreatedAt, &row.EventKey, &row.Sequence, &row.DurationUs, &row.Attempt, &row.StatusCode, &row.Sent, &row.Status,
		&row.Tenant, &row.ID, &row.EndpointID, &row.EventID, &row.Type, &row.ResourceID, &row.Url, &packed, &slot,
	}, func() error {
		x, err := Exchange(packed, slot)
		row.Recipe, row.RequestHeaders, row.ResponseHeaders, row.Response = &x.Recipe, &x.RequestHeaders, x.ResponseHeaders, x.Response
		unpacked = append(unpacked, row)
		return err
	})
	if err != nil || len(unpacked) == 0 {
		return err
	}
	_, err = queries.New(tx).LogDeliveries(ctx, unpacked)
	return err
}
