package endpointstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// State is where an endpoint stands. Deliveries are sent only while it is
// active, and are held in every other state.
//
//	          Pause
//	 active ─────────▶ paused
//	 ▲  │   ◀─────────   │
//	 │  │     Resume     │
//	 │  └──────┬─────────┘
//	 │         │ Disable, DisableGone (a 410), DisableFailing (the breaker),
//	 │         │ DisableExpired (strict ordering)
//	 │         ▼
//	 │      disabled
//	 │         │ BeginEnable, from any state
//	 │         ▼
//	 └───── enabling
//	FinishEnable
//
// Enabling is stored as active with the id of a replay job. A backfill holds an
// endpoint in the same way, in any state, with Hold, and so does the
// suspension of its tenant, with Suspend. A trigger on the table
// keeps HeldSince and HeldTotalMs, raises Generation when the URL
// changes, and writes a notice when the endpoint is disabled.
type State struct {
	Status         Status
	DisabledReason string // manual, gone, failing or expired
	// Generation rises with each enable and each new URL. A 410 from an earlier
	// generation says nothing about the present.
	Generation  int64
	HeldSince   *time.Time
	HeldTotalMs int64 // of the holds that have ended
	Enabling    bool  // it is held for a job
	EnabledAt   *time.Time
	Suspended   bool // it is held with all of its tenant's
}

// Status is the state as the API shows it.
type Status string

// The statuses.
const (
	Active   Status = "active"
	Paused   Status = "paused"
	Disabled Status = "disabled"
)

// Pause holds the deliveries of an endpoint that tx has locked.
func Pause(ctx context.Context, tx pgx.Tx, e *Endpoint) error {
	return setStatus(ctx, tx, e, Paused, "")
}

// Resume ends the pause of an endpoint that tx has locked.
func Resume(ctx context.Context, tx pgx.Tx, e *Endpoint) error {
	return setStatus(ctx, tx, e, Active, "")
}

// Disable holds the deliveries of an endpoint that tx has locked, until it is enabled.
func Disable(ctx context.Context, tx pgx.Tx, e *Endpoint) error {
	return setStatus(ctx, tx, e, Disabled, "manual")
}

func setStatus(ctx context.Context, tx pgx.Tx, e *Endpoint, status Status, reason string) error {
	switch e.Status {
	case status:
		return nil
	case Disabled:
		// Pausing is refused too, or a resume after it would get round the enable.
		return request.Conflict("endpoint_disabled", "the endpoint is disabled (%s), and only enable ends that", e.DisabledReason)
	}
	return queries.New(tx).SetEndpointStatus(ctx, e.ID, string(status), reason)
}

// DisableGone disables an endpoint that answered 410, unless its generation has changed since.
func DisableGone(ctx context.Context, tx pgx.Tx, id string, generation int64) error {
	disabled, err := queries.New(tx).DisableGone(ctx, id, generation)
	if err != nil {
		return err
	}
	return recordDisabled(ctx, tx, disabled)
}

// DisableFailing disables the active endpoints that have been failing for a
// whole period, and returns their ids.
func DisableFailing(ctx context.Context, db postgres.DB, period time.Duration) (ids []string, err error) {
	var disabled []queries.DisableFailingEndpointsRow
	err = postgres.InTxWithTimeout(ctx, db, postgres.BatchTimeout, func(ctx context.Context, tx pgx.Tx) error {
		if disabled, err = queries.New(tx).DisableFailingEndpoints(ctx, period.Seconds()); err != nil {
			return err
		}
		return recordDisabled(ctx, tx, disabled)
	})
	if err != nil {
		return nil, err
	}
	for _, e := range disabled {
		ids = append(ids, e.ID)
	}
	return ids, nil
}

// DisableExpired disables those of some endpoints that have strict ordering, in
// the transaction in which deliveries to them expire. It leaves one alone that is
// being enabled: that job looks for new dead letters, under the same lock, before it ends.
func DisableExpired(ctx context.Context, tx pgx.Tx, ids []string) error {
	strict, err := queries.New(tx).LockStrictEndpoints(ctx, ids)
	if err != nil || len(strict) == 0 {
		return err
	}
	disabled, err := queries.New(tx).DisableExpired(ctx, strict)
	if err != nil {
		return err
	}
	return recordDisabled(ctx, tx, disabled)
}

// Hold keeps an endpoint's deliveries back until the job calls Release.
func Hold(ctx context.Context, tx pgx.Tx, id, jobID string) error {
	return queries.New(tx).HoldEndpoint(ctx, jobID, id)
}

// BeginEnable makes an endpoint active, but holds its deliveries until the
// replay job calls FinishEnable. It returns the endpoint as it was, or nil if there is none.
func BeginEnable(ctx context.Context, tx pgx.Tx, tenant, id, jobID string) (*Endpoint, error) {
	found, err := read(ctx, tx, `WHERE e.tenant = $1 AND e.id = $2 FOR NO KEY UPDATE OF e`, tenant, id)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], queries.New(tx).BeginEnable(ctx, jobID, id, tenant)
}

// FinishEnable gives an endpoint's waiting deliveries a new start, and calls Release.
func FinishEnable(ctx context.Context, tx pgx.Tx, e *Endpoint, jobID string) (released bool, err error) {
	if err := queries.New(tx).MarkEnabled(ctx, e.ID); err != nil {
		return false, err
	}
	if err := wake.All(ctx, tx, e.Tenant, e.ID); err != nil {
		return false, err
	}
	return Release(ctx, tx, e.ID, jobID)
}

// Release ends a job's hold on an endpoint, unless a later job has taken that over.
func Release(ctx context.Context, tx pgx.Tx, id, jobID string) (released bool, err error) {
	rows, err := queries.New(tx).ReleaseEndpoint(ctx, id, jobID)
	return rows > 0, err
}
