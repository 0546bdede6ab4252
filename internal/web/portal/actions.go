package portal

import (
	"context"
	"errors"
	"strconv"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/web/site"
)

func (p *Portal) test(ctx context.Context, v *site.Visit) error {
	return ping(ctx, v, v.Param("id"), p.Endpoints.Ping)
}

// ping leads to the endpoint's page, with the result.
func ping(ctx context.Context, v *site.Visit, id string, send func(ctx context.Context, tenant, id string) (endpoint.PingResult, error)) error {
	result, err := send(ctx, v.Tenant, id)
	if site.IsNotFound(err) || errors.Is(err, endpoint.ErrSuspended) {
		return err
	} else if err != nil {
		v.Warn("sending the ping failed", err)
		result.Error = new("not_sent")
	}
	pairs := []string{"done", "tested", "ms", strconv.FormatInt(result.DurationMS, 10)}
	if result.StatusCode != nil {
		pairs = append(pairs, "code", strconv.Itoa(*result.StatusCode))
	}
	if result.Error != nil {
		pairs = append(pairs, "error", *result.Error)
	}
	return v.Redirect(v.URL("/endpoints/"+id, pairs...))
}

func (p *Portal) confirmDelete(ctx context.Context, v *site.Visit) error {
	e, err := p.Endpoints.Get(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render(pages["delete"], e)
}

func (p *Portal) delete(ctx context.Context, v *site.Visit) error {
	if err := p.Endpoints.Delete(ctx, v.Tenant, v.Param("id")); err != nil {
		return err
	}
	return v.Redirect(v.URL("", "done", "deleted"))
}
