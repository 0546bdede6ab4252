package replay

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/event"
)

// rejected returns the events in the range that the endpoint's filter is known
// not to match. The rows are streamed, since their bodies could not all be held.
func (b Backfill) rejected(ctx context.Context, tx pgx.Tx, types []string) ([]string, error) {
	ids, filter := []string{}, b.Endpoint.Renderer().Filter()
	if filter == nil {
		return ids, nil
	}
	var quickFilter routing.QuickFilter
	err := deliverylog.EachEvent(ctx, tx, b.Endpoint.Tenant, b.Since, b.Until, types, func(ev *event.Event) {
		if passes, _ := quickFilter.Passes(filter, ev); !passes {
			ids = append(ids, ev.ID)
		}
	})
	return ids, err
}
