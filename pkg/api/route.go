package api

//go:generate go test -count=1 -run ^TestOpenAPI$ -update

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/fanlane/fanlane/internal/delivery/pull"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/principal"
)

// route describes an operation.
type route struct {
	id      string
	pattern string
	access  access
	role    principal.Role // that an operator's token needs
	summary string
	status  int  // of a success, if not 200, or 204 without a body
	raw     bool // the body holds JSON that must not be decoded
	pings   bool // the reply waits for a receiver
	waits   bool // the reply waits for a delivery
	scans   bool // it lists the events of a job

	maxBody int64 // if not maxBodyBytes
}

// Inputs that many routes share.
type (
	byID struct {
		ID string `path:"id"`
	}
	withBody[T any] struct{ Body T }
	withID[T any]   struct {
		ID   string `path:"id"`
		Body T
	}
)

// output is a reply with a body.
type output[T any] struct{ Body T }

func reply[T any](body T, err error) (*output[T], error) { return &output[T]{body}, err }

// noContent is a reply without one.
type noContent struct{}

// handle adds a route, with its authentication, deadline, errors and documentation.
func handle[I, O any](r *router, rt route, handler func(context.Context, *I) (*O, error)) {
	rt.role.MustGuard(rt.pattern)
	method, path, _ := strings.Cut(rt.pattern, " ")
	op := huma.Operation{
		OperationID:      rt.id,
		Method:           method,
		Path:             path,
		Summary:          rt.summary,
		DefaultStatus:    rt.status,
		SkipValidateBody: rt.raw,
		MaxBodyBytes:     cmp.Or(rt.maxBody, maxBodyBytes),
		BodyReadTimeout:  readTimeout,
		Middlewares:      huma.Middlewares{r.requireAccess(rt), checkRepeats},
	}
	document(&op, rt.access, rt.role)
	timeout := handlerTimeout
	if rt.pings {
		timeout += endpoint.MaxPing
	}
	if rt.waits {
		timeout += pull.MaxWait
	}
	if rt.scans {
		timeout = scanTimeout
	}
	huma.Register(r.huma, op, func(ctx context.Context, in *I) (*O, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		out, err := handler(ctx, in)
		if err != nil {
			return nil, r.problemFor(ctx, rt.pattern, err)
		}
		return out, nil
	})
}

func document(op *huma.Operation, need access, role principal.Role) {
	op.Extensions = map[string]any{"x-fanlane-role": role}
	op.Description = "An operator's token needs the role " + strings.Join(role.Holders(), " or ") + "."
	op.Tags, op.Security = []string{"admin"}, []map[string][]string{{"adminToken": {}}}
	if need != forAdmin {
		op.Tags, op.Security = []string{"tenant"}, append(op.Security, map[string][]string{"apiKey": {}})
	}
	if need == forTenant {
		op.Parameters = []*huma.Param{{
			Name: tenantHeader, In: "header", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "The tenant that an operator's token acts for.",
		}}
	}
}

func humaConfig() huma.Config {
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "Fanlane", Version: "v1",
				Description: "Emit events, manage tenants and their endpoints, and follow deliveries. Durations are written like 200ms, 30s, 72h or 7d.",
			},
			Components: &huma.Components{SecuritySchemes: map[string]*huma.SecurityScheme{
				"adminToken": {Type: "http", Scheme: "bearer", Description: "api.admin_token, or an operator token with the role that an operation names."},
				"apiKey":     {Type: "http", Scheme: "bearer", Description: "A tenant's API key."},
			}},
		},
		Formats: map[string]huma.Format{
			"application/json": {Marshal: encode, Unmarshal: decode},
			"json":             {Marshal: encode, Unmarshal: decode},
		},
		// A misspelt filter must not select everything.
		RejectUnknownQueryParameters: true,
	}
}

// openAPIRoute comes last, as it describes the routes before it.
func (r *router) openAPIRoute() {
	documentFilters(r.huma.OpenAPI())
	if r.publicPath != "" {
		r.huma.OpenAPI().Servers = []*huma.Server{{URL: r.publicPath}}
	}
	document, err := json.MarshalIndent(r.huma.OpenAPI(), "", "  ")
	if err != nil {
		panic(err)
	}
	document = append(document, '\n')
	r.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(document) // the client has gone
	})
}
