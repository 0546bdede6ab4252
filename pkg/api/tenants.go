package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

type newAPIKey struct {
	Description string `json:"description,omitempty"`
}

type apiKeyPage struct {
	ID string `path:"id"`
	request.Page
}

type apiKeyPath struct {
	ID    string `path:"id"`
	KeyID string `path:"key_id"`
}

func (r *router) tenantRoutes() {
	handle(r, route{
		id: "createTenant", pattern: "POST /v1/tenants", access: forAdmin, role: principal.Admin, status: http.StatusCreated,
		summary: "Create a tenant and its first API key",
	}, func(ctx context.Context, in *withBody[tenant.NewTenant]) (*output[tenant.CreatedTenant], error) {
		return reply(r.tenants.Create(ctx, in.Body))
	})

	handle(r, route{
		id: "listTenants", pattern: "GET /v1/tenants", access: forAdmin, role: principal.Read,
		summary: "List tenants",
	}, func(ctx context.Context, in *request.Page) (*output[request.List[tenant.Tenant]], error) {
		return reply(r.tenants.List(ctx, *in))
	})

	handle(r, route{
		id: "getTenant", pattern: "GET /v1/tenants/{id}", access: forAdmin, role: principal.Read,
		summary: "Read a tenant",
	}, func(ctx context.Context, in *byID) (*output[tenant.Tenant], error) {
		return reply(r.tenants.Get(ctx, in.ID))
	})

	handle(r, route{
		id: "updateTenant", pattern: "PATCH /v1/tenants/{id}", access: forAdmin, role: principal.Admin,
		summary: "Change a tenant's settings",
	}, func(ctx context.Context, in *withID[tenant.PatchTenant]) (*output[tenant.Tenant], error) {
		return reply(r.tenants.Update(ctx, in.ID, in.Body))
	})

	handle(r, route{
		id: "deleteTenant", pattern: "DELETE /v1/tenants/{id}", access: forAdmin, role: principal.Admin,
		summary: "Delete a tenant and erase its data",
	}, func(ctx context.Context, in *byID) (*noContent, error) {
		return nil, r.tenants.Delete(ctx, in.ID)
	})

	handle(r, route{
		id: "createAPIKey", pattern: "POST /v1/tenants/{id}/api-keys", access: forAdmin, role: principal.Admin, status: http.StatusCreated,
		summary: "Create an API key",
	}, func(ctx context.Context, in *withID[*newAPIKey]) (*output[tenant.CreatedAPIKey], error) {
		return reply(r.tenants.CreateKey(ctx, in.ID, request.OrZero(in.Body).Description))
	})

	handle(r, route{
		id: "listAPIKeys", pattern: "GET /v1/tenants/{id}/api-keys", access: forAdmin, role: principal.Read,
		summary: "List a tenant's API keys",
	}, func(ctx context.Context, in *apiKeyPage) (*output[request.List[tenant.APIKey]], error) {
		return reply(r.tenants.ListKeys(ctx, in.ID, in.Page))
	})

	handle(r, route{
		id: "deleteAPIKey", pattern: "DELETE /v1/tenants/{id}/api-keys/{key_id}", access: forAdmin, role: principal.Admin,
		summary: "Revoke an API key",
	}, func(ctx context.Context, in *apiKeyPath) (*noContent, error) {
		return nil, r.tenants.DeleteKey(ctx, in.ID, in.KeyID)
	})
}
