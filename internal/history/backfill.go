package history

import (
	"cmp"
	"context"
	"time"

	"github.com/fanlane/fanlane/internal/deadletter/replay"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// logDelay is how long a dispatcher may take to log an event. One that it routed just before the
// endpoint was created or changed has no delivery there, and only the log leads a backfill to it.
const logDelay = time.Second

// BackfillOptions select the events of a backfill by when they were emitted.
type BackfillOptions struct {
	Since  string `json:"since" doc:"A date, RFC 3339, or a duration ago."`
	Until  string `json:"until,omitempty" doc:"The end of the range, written like since. Default: now."`
	DryRun bool   `json:"dry_run,omitempty" doc:"Only count."`
}

// Backfill is the job of a backfill, or a dry run's count for one.
type Backfill struct {
	Replay
	LogStartsAt time.Time `json:"log_starts_at" doc:"How far back the log reaches. Earlier events are gone, apart from those that still wait or are dead letters somewhere."`
}

// StartBackfill sends an endpoint the logged events that it subscribes to and has not had.
func (s *Service) StartBackfill(ctx context.Context, tenant, endpointID string, in BackfillOptions) (out Backfill, err error) {
	var b replay.Backfill
	if b.Endpoint, err = endpointstore.Get(ctx, s.Pool, tenant, endpointID); err != nil {
		return out, err
	}
	now, err := postgres.Now(ctx, s.Pool)
	if err != nil {
		return out, err
	}
	if b.Since, b.Until, err = in.bounds(now); err != nil {
		return out, err
	}
	if !s.keepsAll() {
		return out, request.Conflict("log_incomplete", "log.keep is failures, so the log does not have every event")
	}
	wait.For(ctx, min(b.Endpoint.UpdatedAt.Sub(now), 0)+logDelay) // if ctx ends, the next query fails
	out.LogStartsAt = now.Add(-s.Log.Retention)
	if in.DryRun {
		total, err := b.Count(ctx, s.Pool)
		out.Replay = dryRunOf(endpointID, total)
		return out, err
	}
	out.Replay, err = toReplay(b.Start(ctx, s.Pool))
	return out, err
}

func (in BackfillOptions) bounds(now time.Time) (since, until time.Time, err error) {
	since, sinceErr := request.ParseTime("since", in.Since)
	until, untilErr := request.ParseTime("until", in.Until)
	switch until = cmp.Or(until, now); {
	case sinceErr != nil || untilErr != nil:
		err = cmp.Or(sinceErr, untilErr)
	case since.IsZero():
		err = request.Invalid("invalid_time", "since is required: a date, an RFC 3339 time, or a duration such as 24h")
	case !since.Before(until):
		err = request.Invalid("invalid_time", "since must be before until, which is now unless it is given")
	}
	return since, until, err
}
