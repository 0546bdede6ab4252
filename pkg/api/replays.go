package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type replayOptions struct {
	history.DeadLetterFilter
	DryRun bool `json:"dry_run,omitempty" doc:"Only count."`
}

// started is a new job, or a dry run's count.
type started[T any] struct {
	Status   int
	Location string `header:"Location"`
	Body     T
}

func startedJob[T any](body T, id string, err error) (*started[T], error) {
	if id == "" {
		return &started[T]{Status: http.StatusOK, Body: body}, err
	}
	return &started[T]{http.StatusAccepted, "/v1/replays/" + id, body}, err
}

func (r *router) replayRoutes() {
	handle(r, route{
		id: "replayDeadLetters", pattern: "POST /v1/webhooks/dead-letters/replay", access: forTenant, role: principal.Operate, status: http.StatusAccepted, scans: true,
		summary: "Start a job that resends dead letters",
	}, r.replayDeadLetters)
	r.documentDryRun("/v1/webhooks/dead-letters/replay")

	handle(r, route{
		id: "backfillEndpoint", pattern: "POST /v1/webhooks/{id}/backfill", access: forTenant, role: principal.Operate, status: http.StatusAccepted, scans: true,
		summary: "Start a job that sends an endpoint the logged events that it has not had",
	}, func(ctx context.Context, in *withID[history.BackfillOptions]) (*started[history.Backfill], error) {
		job, err := r.history.StartBackfill(ctx, tenantOf(ctx), in.ID, in.Body)
		return startedJob(job, job.ID, err)
	})
	r.documentDryRun("/v1/webhooks/{id}/backfill")

	handle(r, route{
		id: "getReplay", pattern: "GET /v1/replays/{id}", access: forTenant, role: principal.Read,
		summary: "Watch a replay or a backfill",
	}, func(ctx context.Context, in *byID) (*output[history.Replay], error) {
		return reply(r.history.Replay(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "cancelReplay", pattern: "DELETE /v1/replays/{id}", access: forTenant, role: principal.Operate,
		summary: "Cancel a replay or a backfill",
	}, func(ctx context.Context, in *byID) (*output[history.Replay], error) {
		return reply(r.history.CancelReplay(ctx, tenantOf(ctx), in.ID))
	})
}

func (r *router) documentDryRun(path string) {
	responses := r.huma.OpenAPI().Paths[path].Post.Responses
	dryRun := *responses["202"]
	dryRun.Description, dryRun.Headers = "A dry run's count", nil
	responses["200"] = &dryRun
}

func (r *router) replayDeadLetters(ctx context.Context, in *withBody[*replayOptions]) (*started[history.Replay], error) {
	options := request.OrZero(in.Body)
	filter, err := options.ForTenant(tenantOf(ctx))
	if err != nil {
		return nil, err
	}
	for _, id := range filter.EndpointIDs {
		if _, err := r.endpoints.Get(ctx, tenantOf(ctx), id); err != nil {
			return nil, err
		}
	}
	job, err := r.history.StartReplay(ctx, filter, options.DryRun)
	return startedJob(job, job.ID, err)
}
