package tenant

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// PatchLimits is a change to a tenant's limits.
type PatchLimits struct {
	MaxEndpoints request.Field[int32]   `json:"max_endpoints,omitzero" doc:"How many endpoints it may have, from 0 to 1,000. Those that exist are kept."`
	RateLimit    request.Field[float64] `json:"rate_limit,omitzero" doc:"The ceiling on requests a second, to each endpoint and to each host of its callbacks. Null or 0: none."`
	MaxInFlight  request.Field[int32]   `json:"max_in_flight,omitzero" doc:"The ceiling on requests at once, to each endpoint and to each host of its callbacks. Null: none."`
}

func limitsOf(row queries.FanlaneTenant) endpointstore.Limits {
	return endpointstore.Limits{MaxEndpoints: row.MaxEndpoints, RateLimit: row.RateLimitCeiling, MaxInFlight: row.MaxInFlightCeiling}
}

// limitsAfter returns the limits that a change leaves.
func limitsAfter(change request.Field[PatchLimits], l endpointstore.Limits) endpointstore.Limits {
	if !change.Given {
		return l
	}
	c := change.Value
	if c == nil {
		return endpointstore.Limits{}
	}
	if c.MaxEndpoints.Given {
		l.MaxEndpoints = c.MaxEndpoints.Value
	}
	if c.RateLimit.Given {
		l.RateLimit = request.Optional(c.RateLimit.Or(0, 0))
	}
	if c.MaxInFlight.Given {
		l.MaxInFlight = c.MaxInFlight.Value
	}
	return l
}

// suspend begins or ends a suspension, unless the tenant is so already. The caller holds its row.
func suspend(ctx context.Context, tx pgx.Tx, row queries.FanlaneTenant, suspended bool) error {
	if suspended == (row.SuspendedAt != nil) {
		return nil
	}
	if err := endpointstore.Suspend(ctx, tx, row.ID, suspended); err != nil {
		return err
	}
	if suspended {
		return queries.New(tx).SuspendTenant(ctx, row.ID)
	}
	return queries.New(tx).ReleaseTenant(ctx, row.ID)
}
