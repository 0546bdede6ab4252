package historypages

import (
	"cmp"
	"context"
	"strings"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// deadLetterFilters are the fields of the form that take several values.
var deadLetterFilters = []string{"tenant", "endpoint", "callback", "resource", "type", "reason"}

// filterOf reads the filter from the form. The form's tenants count only on pages that span all tenants.
func (h *Handlers) filterOf(ctx context.Context, v *site.Visit) (deadletter.Filter, error) {
	since, sinceErr := request.ParseUTC("the start", v.Value("since"))
	until, untilErr := request.ParseUTC("the end", v.Value("until"))
	f := deadletter.Filter{
		Tenants: request.One(v.Tenant), EndpointIDs: v.Filter("endpoint"), Types: v.Filter("type"), Reasons: v.Filter("reason"),
		Since: since, Until: until, Missed: v.Value("missed") != "",
	}
	if v.Tenant == "" {
		f.Tenants = v.Filter("tenant")
	}
	for _, typed := range v.Filter("callback") {
		f.CallbackURLs = append(f.CallbackURLs, strings.TrimSpace(typed))
	}
	for _, typed := range v.Filter("resource") {
		id, err := h.resourceID(ctx, strings.TrimSpace(f.Tenants.Only()), typed)
		if err != nil {
			return f, err
		}
		f.ResourceIDs = append(f.ResourceIDs, id)
	}
	f, err := f.Parse()
	return f, cmp.Or(sinceErr, untilErr, err)
}

// filterParams returns the form fields that filterOf reads, as pairs of name and value.
func filterParams(v *site.Visit) (pairs []string) {
	for _, name := range append([]string{"missed", "since", "until"}, deadLetterFilters...) {
		for _, value := range v.Filter(name) {
			pairs = append(pairs, name, value)
		}
	}
	return pairs
}

func (h *Handlers) deadLetters(ctx context.Context, v *site.Visit) error {
	// An endpoint that was chosen for another tenant no longer applies.
	if was := v.Values("was_tenant"); len(was) > 0 && was[0] != v.Value("tenant") {
		return v.Redirect(v.CurrentURL("was_tenant", "", "endpoint", "", "callback", ""))
	}
	filter, err := h.filterOf(ctx, v)
	if err != nil {
		return err
	}
	counts, err := h.History.CountDeadLetters(ctx, filter)
	if err != nil {
		return err
	}
	list, err := h.History.DeadLetters(ctx, filter, v.Page(pageRows))
	if err != nil {
		return err
	}
	known, err := h.Endpoints.Summaries(ctx, filter.Tenants.Only())
	if err != nil {
		return err
	}
	names, err := h.endpointNames(ctx, list.Data)
	if err != nil {
		return err
	}
	replays, err := h.History.RecentReplays(ctx, filter.Tenants.Only(), filter.EndpointIDs.Only())
	if err != nil {
		return err
	}
	return v.Render(pages["deadletters"], map[string]any{
		"List": list, "Names": names, "Endpoints": known, "Reasons": deadletter.Reasons, "Total": counts.Stored, "Sendable": counts.Sendable, "Unstored": counts.Unstored,
		"Filter": filter, "Since": timeInput(filter.Since), "Until": timeInput(filter.Until), "Replays": replays, "Kept": h.History.DLQ.Retention,
		"Filtered": len(filterParams(v)) > 0, "Preview": v.URL("/dead-letters/replay", filterParams(v)...),
	})
}

// endpointNames names the letters' endpoints, which may be of many tenants.
func (h *Handlers) endpointNames(ctx context.Context, letters []history.DeadLetter) (map[string]string, error) {
	var ids []string
	for _, letter := range letters {
		if letter.EndpointID != nil {
			ids = append(ids, *letter.EndpointID)
		}
	}
	return h.Endpoints.Names(ctx, ids)
}

func (h *Handlers) deadLetter(ctx context.Context, v *site.Visit) error {
	letter, err := h.History.DeadLetter(ctx, v.Tenant, v.Param("id"))
	if err != nil {
		return err
	}
	return v.Render(pages["deadletter"], letter)
}
