// Package historypages is the pages that say what became of events: deliveries,
// the resource timeline, dead letters and replays, and the audit log. The portal
// and the dashboard both mount them.
package historypages

import (
	"context"
	"embed"
	"strings"
	"time"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

const pageRows = 50

//go:embed templates
var templates embed.FS

var pages = site.Pages(templates, "deliveries", "delivery", "event", "timeline", "noresults", "deadletters", "deadletter", "preview", "replay", "audit")

// Handlers serves the pages.
type Handlers struct {
	History   *history.Service
	Endpoints *endpoint.Service
}

// Mount adds every page to an area whose visits have a tenant.
func (h *Handlers) Mount(a site.Area) {
	a.Handle("GET /find", principal.Read, h.find)
	a.Handle("GET /timeline", principal.Read, h.timeline)
	a.Handle("GET /events/{id}", principal.Read, h.event)
	a.Handle("POST /events/{id}/replay", principal.Operate, h.replayEvent)
	a.Handle("GET /deliveries", principal.Read, h.deliveries, "endpoint", "status")
	a.Handle("GET /deliveries/{id}", principal.Read, h.delivery)
	a.Handle("POST /deliveries/{id}/resend", principal.Operate, h.resend)
	a.Handle("POST /deliveries/{id}/retry", principal.Operate, steer(h.History.Retry, "retried"))
	a.Handle("POST /deliveries/{id}/skip", principal.Operate, steer(h.History.Skip, "skipped"))
	h.MountDeadLetters(a)
	h.MountAudit(a)
}

// MountDeadLetters adds the pages that also work across tenants.
func (h *Handlers) MountDeadLetters(a site.Area) {
	a.Handle("GET /dead-letters", principal.Read, h.deadLetters, deadLetterFilters...)
	a.Handle("GET /dead-letters/{id}", principal.Read, h.deadLetter)
	a.Handle("GET /dead-letters/replay", principal.Operate, h.preview, deadLetterFilters...)
	a.Handle("POST /dead-letters/replay", principal.Operate, h.startReplay, deadLetterFilters...)
	a.Handle("GET /replays/{id}", principal.Read, h.replay)
	a.Handle("POST /replays/{id}/cancel", principal.Operate, h.cancelReplay)
}

// resourceID reads the id of a resource as it was typed. Spaces around it count only if a resource has them too.
func (h *Handlers) resourceID(ctx context.Context, tenant, typed string) (string, error) {
	trimmed := strings.TrimSpace(typed)
	if typed == trimmed {
		return typed, nil
	}
	events, err := h.History.Events(ctx, tenant, history.EventFilter{ResourceIDs: request.One(typed)}, request.Page{Limit: 1})
	if len(events.Data) > 0 {
		return typed, nil
	}
	return trimmed, err
}

// timeInput is a time as a datetime-local input shows it. The input would drop any other form.
func timeInput(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return strings.TrimSuffix(t.UTC().Format("2006-01-02T15:04:05"), ":00")
}
