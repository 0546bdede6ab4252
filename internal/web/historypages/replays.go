package historypages

import (
	"context"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/site"
)

// preview sets an empty "until" to now, so that the replay takes no dead letter that was not counted here.
func (h *Handlers) preview(ctx context.Context, v *site.Visit) error {
	filter, err := h.filterOf(ctx, v)
	if err != nil {
		return err
	}
	pinned := filterParams(v)
	if filter.Until.IsZero() {
		filter.Until = time.Now().UTC()
		pinned = append(pinned, "until", filter.Until.Format(time.RFC3339Nano))
	}
	count, err := h.History.StartReplay(ctx, filter, true)
	if err != nil {
		return err
	}
	counts, err := h.History.CountDeadLetters(ctx, filter)
	if err != nil {
		return err
	}
	known, err := h.Endpoints.Summaries(ctx, filter.Tenants.Only())
	if err != nil {
		return err
	}
	return v.Render(pages["preview"], map[string]any{
		"Total": count.Total, "Unstored": counts.Unstored, "Filter": filter, "Endpoints": known, "Skipped": !filter.Missed && slices.Contains(filter.Reasons, "skipped"),
		"Start": v.URL("/dead-letters/replay", pinned...), "Back": v.URL("/dead-letters", filterParams(v)...),
	})
}

func (h *Handlers) startReplay(ctx context.Context, v *site.Visit) error {
	filter, err := h.filterOf(ctx, v)
	if err != nil {
		return err
	}
	job, err := h.History.StartReplay(ctx, filter, false)
	if err != nil {
		return err
	}
	return v.Redirect(v.URL("/replays/" + job.ID))
}

func (h *Handlers) replay(ctx context.Context, v *site.Visit) error {
	job, err := h.History.Replay(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	page := struct {
		history.Replay
		Ended int64
		// The job's endpoint as it stands now, if it has one.
		Endpoint *endpoint.Endpoint
		Missed   wording.Capped
		Unstored wording.Capped
	}{Replay: job, Ended: job.Delivered + job.Failed + job.Skipped}
	if job.EndpointID == nil {
		return v.Render(pages["replay"], page)
	}
	switch to, err := h.Endpoints.Get(ctx, job.Tenant, *job.EndpointID); {
	case err == nil:
		page.Endpoint = &to
	case !site.IsNotFound(err):
		return err
	}
	counts, err := h.History.CountDeadLetters(ctx, deadletter.Filter{Tenants: request.One(job.Tenant), EndpointIDs: request.One(*job.EndpointID), Missed: true})
	if err != nil {
		return err
	}
	page.Missed, page.Unstored = counts.Stored, counts.Unstored
	return v.Render(pages["replay"], page)
}

func (h *Handlers) cancelReplay(ctx context.Context, v *site.Visit) error {
	job, err := h.History.CancelReplay(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Redirect(v.URL("/replays/" + job.ID))
}
