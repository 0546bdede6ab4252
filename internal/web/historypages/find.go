package historypages

import (
	"context"
	"net/http"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// eventsAfterMatch is how many later events are shown beside one that was searched for.
const eventsAfterMatch = 10

// find redirects from the id of an event, a delivery or a resource to its timeline, and
// from an endpoint's to its page.
func (h *Handlers) find(ctx context.Context, v *site.Visit) error {
	id := v.Value("q")
	if id == "" {
		return NoResults(v)
	}
	ev, err := h.History.Event(ctx, v.Tenant, id)
	subject := history.Subject{EventID: ev.ID, ResourceID: ev.ResourceID, Sequence: ev.Sequence}
	if site.IsNotFound(err) {
		var d history.DeliveryDetail
		d, err = h.History.Delivery(ctx, v.Tenant, id)
		subject = d.Subject
	}
	if err == nil {
		cursor := request.Position{Rank: subject.Sequence + eventsAfterMatch + 1}.Cursor()
		return v.Redirect(v.URL("/timeline", "resource", subject.ResourceID, "event", subject.EventID, "cursor", cursor) + "#found")
	} else if !site.IsNotFound(err) {
		return err
	}
	resource, err := h.resourceID(ctx, v.Tenant, v.Untrimmed("q"))
	if err != nil {
		return err
	}
	if events, err := h.History.Events(ctx, v.Tenant, history.EventFilter{ResourceIDs: request.One(resource)}, request.Page{Limit: 1}); err != nil {
		return err
	} else if len(events.Data) > 0 {
		return v.Redirect(v.URL("/timeline", "resource", resource))
	}
	if to, err := h.Endpoints.Get(ctx, v.Tenant, id); err == nil {
		return v.Redirect(v.URL("/endpoints/" + to.ID))
	} else if !site.IsNotFound(err) {
		return err
	}
	return NoResults(v)
}

// NoResults renders the page for a search that was empty or found nothing.
func NoResults(v *site.Visit) error {
	if v.Value("q") == "" {
		return v.Render(pages["noresults"], nil)
	}
	return v.RenderStatus(http.StatusNotFound, pages["noresults"], nil)
}
