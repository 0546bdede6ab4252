// Package endpointpages is the page that says how an endpoint is doing, and what
// can be done there about its deliveries. The portal and the dashboard both mount it.
package endpointpages

import (
	"context"
	"embed"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/chart"
	"github.com/fanlane/fanlane/internal/web/site"
)

const (
	laneRows   = 10
	recentRows = 8
)

//go:embed templates
var templates embed.FS

var pages = site.Pages(templates, "endpoint")

// Handlers serves the page.
type Handlers struct {
	History   *history.Service
	Endpoints *endpoint.Service
}

// Mount adds the page to an area whose visits have a tenant.
func (h *Handlers) Mount(a site.Area) {
	a.Handle("GET /endpoints/{id}", principal.Read, h.show)
	a.Handle("POST /endpoints/{id}/pause", principal.Operate, act(h.Endpoints.Pause, "paused"))
	a.Handle("POST /endpoints/{id}/resume", principal.Operate, act(h.Endpoints.Resume, "resumed"))
	a.Handle("POST /endpoints/{id}/retry", principal.Operate, act(h.Endpoints.Retry, "retried"))
	a.Handle("POST /endpoints/{id}/enable", principal.Operate, h.enable)
}

// View is an endpoint with the number of events that it has missed.
type View struct {
	endpoint.Endpoint
	Missed wording.Capped
}

// Owed says whether an enable would send anything: what is missed, or waits for a request.
func (e View) Owed() bool { return e.Missed.N > 0 || e.Health.Backlog > 0 && !e.Pulled() }

// Success is the share of the recent attempts that succeeded.
func (e View) Success() float64 { return 1 - e.Health.FailureRatio }

// Views adds what the pages show to some endpoints.
func (h *Handlers) Views(ctx context.Context, endpoints ...endpoint.Endpoint) ([]View, error) {
	views, ids := make([]View, len(endpoints)), make([]string, len(endpoints))
	for i, e := range endpoints {
		ids[i] = e.ID
	}
	missed, err := h.History.Missed(ctx, ids)
	for i, e := range endpoints {
		views[i] = View{e, missed[e.ID]}
	}
	return views, err
}

// Load returns the endpoint that the URL names.
func (h *Handlers) Load(ctx context.Context, v *site.Visit) (*View, error) {
	e, err := h.Endpoints.Get(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return nil, err
	}
	views, err := h.Views(ctx, e)
	return &views[0], err
}

// Chart is of one endpoint, or of the whole tenant if endpointID is empty. If it cannot be read, it says so itself.
func (h *Handlers) Chart(ctx context.Context, v *site.Visit, endpointID string) *chart.Chart {
	c, err := chart.Read(ctx, h.History, v.Tenant, endpointID, chart.Pick(v.Value("range"), "24h"))
	if err != nil {
		v.Warn("reading the chart failed", err)
	}
	return c
}

// Unlisted returns the types and prefixes that match nothing in a catalogue, unless that is empty.
func Unlisted(patterns []string, catalogue []eventtype.Summary) []string {
	return slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool {
		return len(catalogue) == 0 || slices.ContainsFunc(catalogue, func(t eventtype.Summary) bool { return routing.Matches(pattern, t.Type) })
	})
}

func (h *Handlers) show(ctx context.Context, v *site.Visit) error {
	e, err := h.Load(ctx, v)
	if err != nil {
		return err
	}
	lanes, err := h.History.Lanes(ctx, v.Tenant, e.ID, v.Page(laneRows))
	if err != nil {
		return err
	}
	recent, err := h.History.Deliveries(ctx, v.Tenant, history.DeliveryFilter{EndpointIDs: request.One(e.ID)}, request.Page{Limit: recentRows})
	if err != nil {
		return err
	}
	catalogue, err := eventtype.Catalogue(ctx, h.History.Pool)
	if err != nil {
		return err
	}
	return v.Render(pages["endpoint"], map[string]any{
		"Endpoint": e, "Lanes": lanes, "Recent": recent.Data, "Chart": h.Chart(ctx, v, e.ID), "Unlisted": Unlisted(e.EventTypes, catalogue),
	})
}

func act(do func(ctx context.Context, tenant, id string) (endpoint.Endpoint, error), flash string) site.Handler {
	return func(ctx context.Context, v *site.Visit) error {
		e, err := do(ctx, v.Tenant, v.Param("id"))
		if err != nil {
			return err
		}
		return v.Redirect(v.URL("/endpoints/"+e.ID, "done", flash))
	}
}

// CheckStatus keeps a form that activates an endpoint from ending a pause or a disable that it did not show.
func CheckStatus(v *site.Visit, now endpointstore.Status) error {
	if shown := v.Value("status"); shown != "" && shown != string(now) && now != endpointstore.Active {
		return request.Conflict("changed", "the endpoint has been %s since this page was shown", now)
	}
	return nil
}

func (h *Handlers) enable(ctx context.Context, v *site.Visit) error {
	e, err := h.Endpoints.Get(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	if err := CheckStatus(v, e.Status); err != nil {
		return err
	}
	var enabled endpoint.Enabled
	if v.Value("without") == "" {
		enabled, err = h.Endpoints.SendMissed(ctx, v.Tenant, v.Param("id"))
	} else {
		enabled, err = h.Endpoints.Enable(ctx, v.Tenant, v.Param("id"), new(request.Duration))
	}
	if err != nil {
		return err
	}
	return v.Redirect(v.URL("/replays/" + enabled.Job.ID))
}
