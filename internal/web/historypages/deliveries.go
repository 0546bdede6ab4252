package historypages

import (
	"context"
	"net/url"
	"slices"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

func (h *Handlers) deliveries(ctx context.Context, v *site.Visit) error {
	before, err := request.ParseUTC("the time", v.Value("before"))
	if err != nil {
		return err
	}
	filter := history.DeliveryFilter{EndpointIDs: v.Filter("endpoint"), Statuses: v.Filter("status"), Before: before}
	if about := v.Value("about"); about != "" {
		ev, err := h.History.Event(ctx, v.Tenant, about)
		if filter.EventIDs = request.One(ev.ID); site.IsNotFound(err) {
			about, err = h.resourceID(ctx, v.Tenant, v.Untrimmed("about"))
			filter.ResourceIDs = request.One(about)
		}
		if err != nil {
			return err
		}
	}
	list, err := h.History.Deliveries(ctx, v.Tenant, filter, v.Page(pageRows))
	if err != nil {
		return err
	}
	known, err := h.Endpoints.Summaries(ctx, v.Tenant)
	if err != nil {
		return err
	}
	return v.Render(pages["deliveries"], map[string]any{
		"List": list, "Endpoints": known, "Statuses": history.Statuses, "Before": timeInput(before), "Kept": h.History.Log.Retention,
		"SeveralStatuses": !slices.Contains(history.Statuses, filter.Statuses.Only()) && len(filter.Statuses) > 0,
		"OnlyFailures":    h.History.Log.Keep == "failures",
		"Filtered":        len(filter.EndpointIDs)+len(filter.Statuses) > 0 || !before.IsZero() || v.Value("about") != "",
	})
}

func (h *Handlers) delivery(ctx context.Context, v *site.Visit) error {
	d, err := h.History.Delivery(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	slices.Reverse(d.Attempts)
	known, err := h.Endpoints.Summaries(ctx, v.Tenant)
	if err != nil {
		return err
	}
	return v.Render(pages["delivery"], map[string]any{"Delivery": d, "Deleted": d.EndpointID != nil && known.Name(*d.EndpointID) == ""})
}

// steer is the handler of Try now and of Skip.
func steer(do func(ctx context.Context, tenant, id string) (history.Delivery, error), flash string) site.Handler {
	return func(ctx context.Context, v *site.Visit) error {
		d, err := do(ctx, v.Tenant, v.Param("id"))
		if err != nil {
			return err
		}
		return v.Back("/deliveries/"+d.ID, flash)
	}
}

// resend refuses a button that was shown before the event was resent, or arrived.
func (h *Handlers) resend(ctx context.Context, v *site.Visit) error {
	d, err := h.History.Delivery(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	if shown := v.Value("outcome"); shown != string(d.Outcome) && (d.Outcome == deadletter.Waiting || d.Outcome == deadletter.Delivered) {
		return request.Conflict("changed", "the event has been sent again since this page was shown")
	}
	resend, err := h.History.Resend(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Redirect(v.URL("/deliveries/"+resend.DeliveryID, "done", "resent"))
}

func (h *Handlers) event(ctx context.Context, v *site.Visit) error {
	ev, err := h.History.Event(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	known, err := h.Endpoints.Summaries(ctx, v.Tenant)
	if err != nil {
		return err
	}
	return v.Render(pages["event"], map[string]any{"Event": ev, "Endpoints": known})
}

func (h *Handlers) replayEvent(ctx context.Context, v *site.Visit) error {
	resends, err := h.History.ReplayEvent(ctx, v.Tenant, v.Param("id"), v.Value("endpoint"))
	if err != nil {
		return err
	}
	if len(resends) == 0 {
		return request.Conflict("no_subscriber", "no endpoint subscribes to this event: go back and choose one")
	}
	return v.Redirect(v.URL("/events/"+url.PathEscape(v.Param("id")), "done", "replayed"))
}
