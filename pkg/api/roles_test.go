package api

import (
	"context"
	"strings"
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

func TestTheOpenAPIDocumentNamesTheLeastRoleThatMayCall(t *testing.T) {
	t.Parallel()
	paths := parseJSON(t, openAPIDocument()).(object)["paths"].(object)
	for path, operations := range paths {
		for method, operation := range operations.(object) {
			s, least := routeSteps[strings.ToUpper(method)+" "+path], ""
			for _, role := range []string{"admin", "operate", "read", "portal", "emit"} {
				if s.allows(role) {
					least = role
				}
			}
			equal(t, method+" "+path, operation.(object)["x-fanlane-role"], least)
		}
	}
}
