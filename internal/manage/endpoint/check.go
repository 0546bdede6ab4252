package endpoint

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// urlRule returns an *egress.Refusal for a URL that may not be used.
type urlRule func(ctx context.Context, url string) error

func (rule urlRule) check(ctx context.Context, field, url string) error {
	err := rule(ctx, url)
	if refusal, ok := errors.AsType[*egress.Refusal](err); ok {
		return request.Invalid(refusal.Reason, "%s: %s", field, refusal.Detail)
	}
	return err
}

// checkWithoutDatabase judges a change without reading the database. It also trims the URL.
func (c *PatchEndpoint) checkWithoutDatabase(ctx context.Context, tenantID string, kind endpointstore.Kind, rule urlRule) error {
	if err := c.Check(); err != nil {
		return err
	}
	if err := c.CheckExpressions(ctx, tenantID); err != nil {
		return err
	}
	if kind == endpointstore.Pull {
		return c.refuseRequestFields()
	}
	if err := c.checkCredentials(ctx, rule); err != nil || c.URL == nil {
		return err
	}
	c.URL = new(strings.TrimSpace(*c.URL))
	return rule.check(ctx, "url", *c.URL)
}

func checkHeaders(headers map[string]string, prefix string) error {
	if err := webhook.ValidateHeaders(headers, prefix); err != nil {
		return request.Invalid("invalid_headers", "%v", err)
	}
	for name, value := range headers {
		if pasted.Trim(value) != value {
			return request.Invalid("invalid_headers", "the value of %s %v", name, pasted.CheckEnds(value))
		}
	}
	return nil
}

// Precheck returns a refusal that a client can know of before it asks, when it gives the request's
// fields to one of t's endpoints. e is that endpoint as the API shows it, and zero for a new one.
// A URL is judged by its form alone, since only the server knows its egress rules.
func (in NewEndpoint) Precheck(ctx context.Context, t tenant.Tenant, e Endpoint) error {
	in.Kind = cmp.Or(e.Kind, in.Kind, endpointstore.HTTP)
	change := PatchEndpoint{Options: in.Options}
	if in.Gives("url") {
		change.URL = &in.URL
	} else {
		in.URL = e.URL
	}
	if err := cmp.Or(in.checkKind(), change.checkWithoutDatabase(ctx, t.ID, in.Kind, egress.CheckForm)); err != nil {
		return err
	}
	if err := t.Limits.CheckChange(in.Kind, &change.Change); err != nil {
		return err
	}
	after := endpointstore.Endpoint{URL: strings.TrimSpace(in.URL)}
	after.HeaderNames, after.AuthType, after.TLSSummary = e.HeaderNames, request.OrZero(e.AuthType), e.TLS
	headers := in.Headers.Or(nil, nil)
	if in.Headers.Given {
		after.HeaderNames = slices.Collect(maps.Keys(headers))
	}
	return cmp.Or(checkHeaders(headers, t.HeaderPrefix), change.settleCredentials(&after))
}
