package backlog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// ErrNotParked means that the backlog does not hold the delivery, or only as a dead letter.
var ErrNotParked = errors.New("the delivery does not wait in the backlog")

// Retry has the head of a delivery's lane tried now.
func Retry(ctx context.Context, pool *pgxpool.Pool, tenant, deliveryID string) error {
	return edit(ctx, pool, tenant, deliveryID, audit.DeliveryRetried, func(q *queries.Queries, d lane.Delivery) error {
		return q.AskForRetry(ctx, uuid(d.Lane))
	})
}

// Skip gives a delivery up. The owner of its partition then publishes the dead
// letter, as it does one that it finds after a crash. url is for the log.
func Skip(ctx context.Context, pool *pgxpool.Pool, tenant, deliveryID, url string, now time.Time) error {
	return edit(ctx, pool, tenant, deliveryID, audit.DeliverySkipped, func(q *queries.Queries, d lane.Delivery) error {
		d.DeadReason, d.DeadAt = event.Skipped, now.Truncate(time.Microsecond)
		return apply(ctx, q, &lane.Changes{
			DeliveryLog: []lane.DeliveryEntry{{Delivery: d, At: d.DeadAt, Status: lane.Dead, URL: url}},
			Updated:     []lane.Delivery{d},
		})
	})
}

// edit changes a lane between two checkpoints, and tells its owner to read it again.
func edit(ctx context.Context, pool *pgxpool.Pool, tenant, id string, action audit.Action, change func(*queries.Queries, lane.Delivery) error) error {
	key, _ := event.KeyOf(id)
	found, err := queries.New(pool).WaitingDelivery(ctx, key, id, tenant)
	if err == nil {
		err = asOwner(ctx, pool, found.Partition, func(tx pgx.Tx) error {
			q := queries.New(tx)
			row, err := q.WaitingDelivery(ctx, key, id, tenant)
			if err != nil {
				return err
			}
			if row.Partition != found.Partition { // an adoption has moved it
				return pgx.ErrNoRows
			}
			name, err := q.LaneDestination(ctx, row.Lane)
			if err != nil {
				return err
			}
			d := delivery(&row, sharedEvents{}.of(&row))
			if err := change(q, d); err != nil {
				return err
			}
			if _, err := findHeads(ctx, q, []lane.Ref{{Lane: d.Lane, Destination: lane.Destination{Tenant: tenant, Name: name}}}); err != nil {
				return err
			}
			if err := wake.Edited(ctx, tx, tenant, d.EndpointID); err != nil {
				return err
			}
			return audit.Write(ctx, tx, audit.Entry{Action: action, Tenant: tenant, Target: id, New: audit.Fields{"endpoint_id": d.EndpointID, "event_id": d.Event.ID}})
		})
	}
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotParked
	} else if err != nil {
		return fmt.Errorf("change a parked lane: %w", err)
	}
	return nil
}
