package api

import (
	"context"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type secretOwner struct {
	EndpointID string `query:"endpoint_id" doc:"The endpoint whose keys are meant. Default: the tenant's."`
}

func (r *router) secretRoutes() {
	handle(r, route{
		id: "rotateSecret", pattern: "POST /v1/webhooks/secrets/rotate", access: forTenant, role: principal.Admin,
		summary: "Replace a signing secret",
	}, func(ctx context.Context, in *withBody[*endpoint.Rotation]) (*output[endpoint.RotatedSecret], error) {
		return reply(r.endpoints.Rotate(ctx, tenantOf(ctx), request.OrZero(in.Body)))
	})

	handle(r, route{
		id: "revokeRetiredSecrets", pattern: "DELETE /v1/webhooks/secrets/retired", access: forTenant, role: principal.Admin,
		summary: "End the grace period of every old key now",
	}, func(ctx context.Context, in *secretOwner) (*output[endpoint.SecretStatus], error) {
		return reply(r.endpoints.RevokeRetired(ctx, tenantOf(ctx), in.EndpointID))
	})

	handle(r, route{
		id: "getSecretStatus", pattern: "GET /v1/webhooks/secrets/status", access: forTenant, role: principal.Read,
		summary: "Describe the signing keys",
	}, func(ctx context.Context, in *secretOwner) (*output[endpoint.SecretStatus], error) {
		return reply(r.endpoints.SecretStatus(ctx, tenantOf(ctx), in.EndpointID))
	})
}
