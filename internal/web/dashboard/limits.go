package dashboard

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// limitInput is a limit in the form. Unset is what applies while its Text is empty.
type limitInput struct{ Name, Label, Unset, Text string }

func limitInputs(l endpointstore.Limits) []limitInput {
	return []limitInput{
		{"max_endpoints", "Endpoints", strconv.Itoa(endpointstore.MaxEndpoints), textOf(l.MaxEndpoints)},
		{"rate_limit", "Requests a second", "No ceiling", textOf((*endpointstore.Rate)(l.RateLimit))},
		{"max_in_flight", "Requests at once", "No ceiling", textOf(l.MaxInFlight)},
	}
}

func textOf[T any](limit *T) string {
	if limit == nil {
		return ""
	}
	return fmt.Sprint(*limit)
}

func (d *Dashboard) setLimits(ctx context.Context, v *site.Visit) error {
	var limits tenant.PatchLimits
	whole := func(text string) (int32, error) {
		n, err := strconv.ParseInt(text, 10, 32)
		return int32(n), err
	}
	number := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	if err := cmp.Or(
		readLimit(v, "max_endpoints", "a whole number", whole, &limits.MaxEndpoints),
		readLimit(v, "rate_limit", "a number", number, &limits.RateLimit),
		readLimit(v, "max_in_flight", "a whole number", whole, &limits.MaxInFlight),
	); err != nil {
		return err
	}
	return d.updateTenant(ctx, v, tenant.PatchTenant{Limits: request.Set(limits)}, "saved")
}

// readLimit leaves out an input that is as the form showed it, so that an old form undoes nobody's change.
func readLimit[T any](v *site.Visit, name, kind string, parse func(string) (T, error), limit *request.Field[T]) error {
	text := v.Value(name)
	if limit.Given = text != v.Value("was_"+name); !limit.Given || text == "" {
		return nil
	}
	value, err := parse(text)
	if err != nil {
		return request.Invalid("invalid_limits", "limits.%s must be %s, or be left empty", name, kind)
	}
	limit.Value = &value
	return nil
}

func (d *Dashboard) suspend(ctx context.Context, v *site.Visit) error {
	return d.updateTenant(ctx, v, tenant.PatchTenant{Suspended: request.Set(true)}, "")
}

func (d *Dashboard) liftSuspension(ctx context.Context, v *site.Visit) error {
	return d.updateTenant(ctx, v, tenant.PatchTenant{Suspended: request.Set(false)}, "lifted")
}

func (d *Dashboard) updateTenant(ctx context.Context, v *site.Visit, change tenant.PatchTenant, done string) error {
	if _, err := d.Endpoints.Tenants.Update(ctx, v.Tenant, change); err != nil {
		return err
	}
	return v.Redirect(v.URL("", "done", done))
}
