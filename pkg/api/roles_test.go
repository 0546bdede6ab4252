package api

import (
	"context"
	"testing"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/web/site"
)

func TestWhatDeclaresNoRoleDoesNotStart(t *testing.T) {
	t.Parallel()
	r := newRouter(&server{metrics: health.MetricsOf(t.Context())})
	for _, role := range []principal.Role{"", "owner"} {
		for _, add := range []func(){
			func() {
				handle(r, route{id: "new", pattern: "GET /new", role: role}, func(context.Context, *struct{}) (*noContent, error) { return &noContent{}, nil })
			},
			func() { site.Area{}.Handle("GET /new", role, site.SignOut) },
		} {
			func() {
				defer func() { equal(t, "the panic", recover(), "GET /new declares no role") }()
				add()
			}()
		}
	}
}
