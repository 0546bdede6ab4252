package portal

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/manage/retrypolicy"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/endpointpages"
	"github.com/fanlane/fanlane/internal/web/format"
	"github.com/fanlane/fanlane/internal/web/site"
	"github.com/fanlane/fanlane/pkg/signature"
)

// formPage is a form with its choices.
type formPage struct {
	Form     form
	Endpoint *endpointpages.View // nil for a new endpoint
	Types    []eventtype.Summary
	Patterns []string // the chosen types that have no checkbox
	Settings []endpointstore.Setting
	Options  map[string][]option       // of the settings that are chosen from a list
	Ceilings map[string]format.Ceiling // of the settings that the operator has capped

	Preview    previewPane
	BodiesOpen bool // the part with the filter and the transform

	Field, Message string // of a validation error
}

// Advanced says whether the collapsed part of the form must be open, to show a field that needs attention.
func (f formPage) Advanced() bool {
	return f.Form.headers != "" || f.Form.secret != "" ||
		!slices.Contains([]string{"", "credentials", "token_url", "url", "description", "patterns", "filter", "transform"}, f.Field)
}

// StartersOf is for the template of a setting's starting points.
func (formPage) StartersOf(setting string) map[string]any {
	return map[string]any{"Setting": setting, "Starters": starters}
}

// Unlisted returns the chosen types and prefixes that match nothing in the catalogue.
func (f formPage) Unlisted() []string {
	return endpointpages.Unlisted(f.Patterns, f.Types)
}

func (p *Portal) renderForm(ctx context.Context, v *site.Visit, f form, c *endpointpages.View, formErr *request.Error) (err error) {
	page := formPage{Form: f, Endpoint: c, Settings: slices.DeleteFunc(slices.Clone(labelled), func(s endpointstore.Setting) bool {
		return slices.Contains(endpointstore.BodySettings, s.Name)
	})}
	if formErr != nil {
		page.Field, page.Message = fieldError(formErr)
	}
	t, err := p.Endpoints.Tenants.Get(ctx, v.Tenant)
	if err != nil {
		return err
	}
	page.Ceilings = format.Ceilings(t.Limits)
	if page.Options, err = p.options(ctx, t); err != nil {
		return err
	}
	if page.Types, err = eventtype.Catalogue(ctx, p.History.Pool); err != nil {
		return err
	}
	// A retired type keeps its checkbox only where it is chosen.
	page.Types = slices.DeleteFunc(page.Types, func(t eventtype.Summary) bool { return t.Retired && !f.Has(t.Type) })
	page.Patterns = slices.DeleteFunc(slices.Clone(f.EventTypes), func(chosen string) bool {
		return slices.ContainsFunc(page.Types, func(t eventtype.Summary) bool { return t.Type == chosen })
	})
	if page.Preview, err = p.samples(ctx, v, f, page.Types); err != nil {
		return err
	}
	page.BodiesOpen = v.Value("preview") != "" || !v.Posted() && v.Value("sample") != "" ||
		slices.ContainsFunc(endpointstore.BodySettings, func(name string) bool { return f.Inputs[name] != "" })
	if page.BodiesOpen {
		if err := p.preview(ctx, v.Tenant, f, &page.Preview); err != nil {
			return err
		}
	}
	return v.RenderStatus(statusOf(formErr), pages["form"], page)
}

func statusOf(formErr *request.Error) int {
	switch {
	case formErr == nil:
		return http.StatusOK
	case formErr.Kind == request.KindConflict:
		return http.StatusConflict
	}
	return http.StatusBadRequest
}

type option struct{ Value, Text string }

func (p *Portal) options(ctx context.Context, t tenant.Tenant) (map[string][]option, error) {
	schemes := []option{{"", "Default (" + string(t.SignatureScheme) + ")"}}
	for _, scheme := range signature.Schemes() {
		schemes = append(schemes, option{string(scheme), string(scheme)})
	}
	policies := []option{{"", "Default (" + t.RetryPolicy + ")"}}
	list, err := retrypolicy.List(ctx, p.History.Pool, request.Page{Limit: 500})
	for _, policy := range list.Data {
		delays := cmp.Or(strings.Trim(fmt.Sprint(policy.Delays), "[]"), "no retries")
		policies = append(policies, option{policy.Name, policy.Name + ": " + delays})
	}
	orderings := []option{{"", "Default (" + t.Ordering + ")"}}
	for _, ordering := range lane.Orderings {
		orderings = append(orderings, option{string(ordering), format.Ordering(ordering)})
	}
	formats := []option{{"", "Default (" + string(t.BodyFormat) + ")"}}
	for _, name := range render.Formats {
		formats = append(formats, option{string(name), format.BodyFormat(name)})
	}
	return map[string][]option{"body_format": formats, "ordering": orderings, "signature_scheme": schemes, "retry_policy": policies}, err
}
