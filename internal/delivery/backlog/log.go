package backlog

import (
	"context"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

func logEvents(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	return deliverylog.WriteEvents(ctx, q, c.EventLog)
}

func logDeliveries(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	return deliverylog.WriteDeliveries(ctx, q, c.DeliveryLog)
}
