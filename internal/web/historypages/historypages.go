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
func (e *Handlers) Mount(a site.Area) {
	a.Handle("GET /find", principal.Read, e.find)
	a.Handle("GET /timeline", principal.Read, e.timeline)
	a.Handle("GET /events/{id}", principal.Read, e.event)
	a.Handle("POST /events/{id}/replay", principal.Operate, e.replayEvent)
	a.Handle("GET /deliveries", principal.Read, e.deliveries, "endpoint", "status")
	a.Handle("GET /deliveries/{id}", principal.Read, e.delivery)
	a.Handle("POST /deliveries/{id}/resend", principal.Operate, e.resend)
	a.Handle("POST /deliveries/{id}/retry", principal.Operate, steer(e.History.Retry, "retried"))
	a.Handle("POST /deliveries/{id}/skip", principal.Operate, steer(e.History.Skip, "skipped"))
	e.MountDeadLetters(a)
	e.MountAudit(a)
}

// MountDeadLetters adds the pages that also work across tenants.
func (e *Handlers) MountDeadLetters(a site.Area) {
	a.Handle("GET /dead-letters", principal.Read, e.deadLetters, deadLetterFilters...)
	a.Handle("GET /dead-letters/{id}", principal.Read, e.deadLetter)
	a.Handle("GET /dead-letters/replay", principal.Operate, e.preview, deadLetterFilters...)
	a.Handle("POST /dead-letters/replay", principal.Operate, e.startReplay, deadLetterFilters...)
	a.Handle("GET /replays/{id}", principal.Read, e.replay)
	a.Handle("POST /replays/{id}/cancel", principal.Operate, e.cancelReplay)
}

// resourceID reads the id of a resource as it was typed. Spaces around it count only if a resource has them too.
func (e *Handlers) resourceID(ctx context.Context, tenant, typed string) (string, error) {
	trimmed := strings.TrimSpace(typed)
	if typed == trimmed {
		return typed, nil
	}
	events, err := e.History.Events(ctx, tenant, history.EventFilter{ResourceIDs: request.One(typed)}, request.Page{Limit: 1})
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
