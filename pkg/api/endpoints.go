package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/delivery/pull"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/preview"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type enableOptions struct {
	ReplayWindow *request.Duration `json:"replay_window,omitempty" doc:"How far back dead letters are replayed. Default 7d, or all of them under strict ordering; 0s is none."`
}

type enabledEndpoint struct {
	endpoint.Endpoint
	Replayed  int64          `json:"replayed" doc:"The dead letters that are being replayed."`
	OlderLeft int64          `json:"older_left" doc:"The dead letters that were left, being older than the window."`
	Replay    history.Replay `json:"replay,omitzero"`
}

func (r *router) endpointRoutes() {
	handle(r, route{
		id: "createEndpoint", pattern: "POST /v1/webhooks", access: forTenant, role: principal.Admin, status: http.StatusCreated, pings: true,
		summary: "Register an endpoint",
	}, func(ctx context.Context, in *withBody[endpoint.NewEndpoint]) (*output[endpoint.CreatedEndpoint], error) {
		return reply(r.endpoints.Create(ctx, tenantOf(ctx), in.Body))
	})

	handle(r, route{
		id: "previewEndpoint", pattern: "POST /v1/webhooks/preview", access: forTenant, role: principal.Read,
		summary: "Try a filter, a transform or a body format on an event, and send nothing",
	}, func(ctx context.Context, in *withBody[preview.PreviewRequest]) (*output[preview.Preview], error) {
		return reply(preview.Service{Tenants: r.tenants, History: r.history}.Preview(ctx, tenantOf(ctx), in.Body))
	})

	handle(r, route{
		id: "listEndpoints", pattern: "GET /v1/webhooks", access: forTenant, role: principal.Read,
		summary: "List endpoints",
	}, func(ctx context.Context, in *endpoint.Query) (*output[request.List[endpoint.Endpoint]], error) {
		return reply(r.endpoints.List(ctx, tenantOf(ctx), *in))
	})

	handle(r, route{
		id: "updateEndpoint", pattern: "PATCH /v1/webhooks/{id}", access: forTenant, role: principal.Admin,
		summary: "Change an endpoint",
	}, func(ctx context.Context, in *withID[endpoint.PatchEndpoint]) (*output[endpoint.Endpoint], error) {
		return reply(r.endpoints.Update(ctx, tenantOf(ctx), in.ID, in.Body))
	})

	handle(r, route{
		id: "deleteEndpoint", pattern: "DELETE /v1/webhooks/{id}", access: forTenant, role: principal.Admin,
		summary: "Delete an endpoint and cancel its waiting deliveries",
	}, func(ctx context.Context, in *byID) (*noContent, error) {
		return nil, r.endpoints.Delete(ctx, tenantOf(ctx), in.ID)
	})

	handle(r, route{
		id: "testEndpoint", pattern: "POST /v1/webhooks/{id}/test", access: forTenant, role: principal.Operate, pings: true,
		summary: "Send a signed ping",
	}, func(ctx context.Context, in *byID) (*output[endpoint.PingResult], error) {
		return reply(r.endpoints.Ping(ctx, tenantOf(ctx), in.ID))
	})

	handle(r, route{
		id: "enableEndpoint", pattern: "POST /v1/webhooks/{id}/enable", access: forTenant, role: principal.Operate, scans: true,
		summary: "Activate an endpoint and replay its dead letters",
	}, func(ctx context.Context, in *withID[*enableOptions]) (*output[enabledEndpoint], error) {
		out, err := r.endpoints.Enable(ctx, tenantOf(ctx), in.ID, request.OrZero(in.Body).ReplayWindow)
		return reply(enabledEndpoint{out.Endpoint, out.Job.Total, out.Older, history.ReplayOf(out.Job)}, err)
	})

	handle(r, route{
		id: "pullDeliveries", pattern: "POST /v1/webhooks/{id}/pull", access: forTenant, role: principal.Admin, waits: true,
		summary: "Acknowledge the last pull, and lease the next deliveries",
	}, func(ctx context.Context, in *withID[*pull.PullRequest]) (*output[pull.PullReply], error) {
		return reply(r.pulls.Pull(ctx, tenantOf(ctx), in.ID, request.OrZero(in.Body)))
	})

	onEndpoint := func(id, pattern string, role principal.Role, summary string, do func(ctx context.Context, tenant, id string) (endpoint.Endpoint, error)) {
		handle(r, route{id: id, pattern: pattern, access: forTenant, role: role, summary: summary},
			func(ctx context.Context, in *byID) (*output[endpoint.Endpoint], error) {
				return reply(do(ctx, tenantOf(ctx), in.ID))
			})
	}
	onEndpoint("getEndpoint", "GET /v1/webhooks/{id}", principal.Read, "Read an endpoint and its health", r.endpoints.Get)
	onEndpoint("pauseEndpoint", "POST /v1/webhooks/{id}/pause", principal.Operate, "Hold an endpoint's deliveries", r.endpoints.Pause)
	onEndpoint("resumeEndpoint", "POST /v1/webhooks/{id}/resume", principal.Operate, "End a pause", r.endpoints.Resume)
	onEndpoint("disableEndpoint", "POST /v1/webhooks/{id}/disable", principal.Operate, "Hold an endpoint's deliveries until it is enabled", r.endpoints.Disable)
}
