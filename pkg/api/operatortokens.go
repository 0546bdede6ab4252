package api

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/manage/operatortoken"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

func (r *router) operatorTokenRoutes() {
	handle(r, route{
		id: "createOperatorToken", pattern: "POST /v1/operator-tokens", access: forAdmin, role: principal.Admin, status: http.StatusCreated,
		summary: "Create a token that has one role",
	}, func(ctx context.Context, in *withBody[operatortoken.NewOperatorToken]) (*output[operatortoken.CreatedOperatorToken], error) {
		return reply(r.tokens.Create(ctx, in.Body))
	})

	handle(r, route{
		id: "listOperatorTokens", pattern: "GET /v1/operator-tokens", access: forAdmin, role: principal.Read,
		summary: "List operator tokens",
	}, func(ctx context.Context, in *request.Page) (*output[request.List[operatortoken.OperatorToken]], error) {
		return reply(r.tokens.List(ctx, *in))
	})

	handle(r, route{
		id: "deleteOperatorToken", pattern: "DELETE /v1/operator-tokens/{id}", access: forAdmin, role: principal.Admin,
		summary: "Revoke an operator token, and end its sessions",
	}, func(ctx context.Context, in *byID) (*noContent, error) {
		return nil, r.tokens.Revoke(ctx, in.ID)
	})
}
