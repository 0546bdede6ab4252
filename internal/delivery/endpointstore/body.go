package endpointstore

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/expression"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// BodySettings names the settings that say whether an event is sent, and as what.
var BodySettings = []string{"filter", "body_format", "transform"}

// Renderer makes the bodies that these settings ask for.
func (s *Settings) Renderer() *render.Renderer {
	return render.New(s.Filter, s.Transform, s.BodyFormat)
}

// ChangesBody reports whether the change gives an endpoint another filter, transform, format or batch.
func (c *Change) ChangesBody(e *Endpoint) bool {
	return slices.ContainsFunc(Declared, func(s Setting) bool {
		return (slices.Contains(BodySettings, s.Name) || s.Name == "batch") && c.gives(s) && s.Text(c.Settings, nil) != s.Text(e.Settings, e.Inherited)
	})
}

// CheckFormat refuses a name that is no body format.
func CheckFormat(name render.Format) error {
	if !slices.Contains(render.Formats, name) {
		return request.Invalid("invalid_body_format", "body_format must be one of %v", render.Formats)
	}
	return nil
}

// CheckExpressions compiles the filter and the transform, in the tenant's turn.
func (s *Settings) CheckExpressions(ctx context.Context, tenant string) error {
	if err := expression.CheckFilter(ctx, tenant, s.Filter); err != nil {
		return invalidExpression("filter", err)
	}
	return invalidExpression("transform", expression.CheckTransform(ctx, tenant, s.Transform))
}

func invalidExpression(setting string, err error) error {
	fault, ok := errors.AsType[*expression.Error](err)
	if !ok {
		return err
	}
	return &request.TextError{
		Refusal: request.Invalid("invalid_expression", "%s: %v", setting, fault),
		Place:   request.Place{Field: setting, Line: fault.Line, Column: fault.Column},
		Detail:  fault.Message,
	}
}

// keepExpressions notes that expressions were in use until now, so that the log can name them.
func keepExpressions(ctx context.Context, tx pgx.Tx, tenant string, sources ...string) error {
	var kept, versions []string
	for _, source := range sources {
		if source != "" && !slices.Contains(kept, source) {
			kept, versions = append(kept, source), append(versions, render.Version(source))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return queries.New(tx).KeepExpressions(ctx, tenant, versions, kept)
}
