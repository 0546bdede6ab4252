package historypages

import (
	"context"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
	"github.com/fanlane/fanlane/internal/web/site"
)

const timelineEvents = 25

// column is a history.TimelineLane with its verdict.
type column struct {
	*history.TimelineLane
	State wording.Badge
}

// Behind is how many deliveries wait for the head.
func (l column) Behind() wording.Capped {
	return wording.Capped{N: l.Waiting.N - 1, More: l.Waiting.More}
}

func verdict(l *history.TimelineLane) wording.Badge {
	switch {
	case l.Head != nil && l.Head.AwaitsClient():
		return wording.Badge{Tone: wording.Busy, Text: "Waiting for a client"}
	case l.Head != nil && l.Head.Status == history.Held:
		return wording.Badge{Tone: wording.Warn, Text: "Held"}
	case l.Head != nil && l.Head.HasFailed() && l.Ordering == lane.Unordered:
		return wording.Badge{Tone: wording.Bad, Text: "Retrying"}
	case l.Head != nil && l.Head.HasFailed():
		return wording.Badge{Tone: wording.Bad, Text: "Blocked"}
	case l.Head != nil && l.Head.Overdue():
		return wording.Badge{Tone: wording.Warn, Text: "Overdue"}
	case l.Head != nil:
		return wording.Badge{Tone: wording.Busy, Text: "Sending"}
	case l.Missed.N > 0:
		return wording.Badge{Tone: wording.Bad, Text: l.Missed.Of("dead letter")}
	case l.Skipped.N > 0:
		return wording.Badge{Tone: wording.Warn, Text: l.Skipped.String() + " skipped"}
	case l.EndpointID != "" && l.Name == "":
		return wording.Badge{Tone: wording.Quiet, Text: "Endpoint deleted"}
	}
	return wording.Badge{Tone: wording.Good, Text: "All delivered"}
}

func (h *Handlers) timeline(ctx context.Context, v *site.Visit) error {
	resource := v.Untrimmed("resource")
	t, err := h.History.Timeline(ctx, v.Tenant, resource, v.Page(timelineEvents))
	if err != nil {
		return err
	}
	if len(t.Events.Data) == 0 {
		return request.NotFound("resource")
	}
	later, err := h.History.Events(ctx, v.Tenant,
		history.EventFilter{ResourceIDs: request.One(resource), AfterSequence: t.Events.Data[0].Sequence}, request.Page{Limit: 1})
	if err != nil {
		return err
	}
	lanes, routed := make([]column, len(t.Lanes)), map[string]bool{}
	for i, l := range t.Lanes {
		lanes[i] = column{l, verdict(l)}
		for _, d := range l.Deliveries {
			routed[d.EventID] = true
		}
	}
	rank := map[wording.Tone]int{wording.Bad: -3, wording.Warn: -2, wording.Busy: -1}
	slices.SortStableFunc(lanes, func(a, b column) int { return rank[a.State.Tone] - rank[b.State.Tone] })

	events := slices.Clone(t.Events.Data)
	slices.Reverse(events)
	return v.Render(pages["timeline"], map[string]any{
		"Resource": resource, "Lanes": lanes, "Earlier": t.Events.NextCursor, "Later": len(later.Data) > 0,
		"First": events[0].Sequence, "Last": events[len(events)-1].Sequence, "OnlyFailures": h.History.Log.Keep == "failures",
		"Unrouted": slices.DeleteFunc(events, func(ev history.Event) bool { return routed[ev.ID] }),
	})
}
