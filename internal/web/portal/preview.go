package portal

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/manage/preview"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

const recentSamples = 15

// starter is an expression that the form offers as a starting point.
type starter struct{ Name, Setting, Source string }

var starters = []starter{
	{"A threshold", "filter", `data.amount > 1000`},
	{"A Slack message", "transform", `{"text": "*" + type + "* for " + resource_id}`},
	{"A thin payload", "transform", `{"id": id, "type": type, "resource_id": resource_id, "sequence": sequence}`},
}

// previewPane is the part of the form that tries its settings on an event.
type previewPane struct {
	Recent, Examples []option // their values begin with "event:" and "type:"
	Sample           string
	Result           *preview.Preview
	Fault            *fault
	Note             string // why there is no result
}

// fault is an error in an expression, with its line cut at the character at fault.
type fault struct {
	request.Place
	Message, Before, At, After string
}

// expressionText leaves the space around an expression, which counts in the position of an error.
func expressionText(typed string) string {
	if strings.TrimSpace(typed) == "" {
		return ""
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(typed)
}

// asksForPreview reports whether a form was posted to be shown again, and not to be saved. It fills in a chosen starter.
func asksForPreview(v *site.Visit, f *form) bool {
	if i := slices.IndexFunc(starters, func(s starter) bool { return s.Name == v.Value("preview") }); i >= 0 {
		f.Inputs[starters[i].Setting] = starters[i].Source
	}
	return v.Value("preview") != ""
}

// samples lists the tenant's latest events and the catalogue's examples, and chooses one that the form subscribes to.
func (p *Portal) samples(ctx context.Context, v *site.Visit, f form, types []eventtype.Summary) (pane previewPane, err error) {
	recent, err := p.History.Events(ctx, v.Tenant, history.EventFilter{}, request.Page{Limit: recentSamples})
	if err != nil {
		return pane, err
	}
	offer := func(list *[]option, eventType, value, text string) {
		if *list = append(*list, option{value, text}); pane.Sample == "" && f.subscribes(eventType) {
			pane.Sample = value
		}
	}
	for _, ev := range recent.Data {
		offer(&pane.Recent, ev.Type, "event:"+ev.ID, ev.Type+" · "+ev.ResourceID+" · "+ev.CreatedAt.UTC().Format("Jan 2, 15:04:05"))
	}
	for _, t := range types {
		if t.HasExample {
			offer(&pane.Examples, t.Type, "type:"+t.Type, t.Type)
		}
	}
	all, chosen := slices.Concat(pane.Recent, pane.Examples), v.Untrimmed("sample")
	if id, isEvent := strings.CutPrefix(chosen, "event:"); isEvent && !slices.ContainsFunc(all, func(o option) bool { return o.Value == chosen }) {
		pane.Recent = append(pane.Recent, option{chosen, id})
	}
	if pane.Sample = cmp.Or(chosen, pane.Sample); pane.Sample == "" && len(all) > 0 {
		pane.Sample = all[0].Value
	}
	return pane, nil
}

func (p *Portal) preview(ctx context.Context, tenant string, f form, pane *previewPane) error {
	in := preview.PreviewRequest{
		EventTypes: f.EventTypes, Filter: f.Inputs["filter"], Transform: f.Inputs["transform"], BodyFormat: render.Format(f.Inputs["body_format"]),
	}
	if text := f.Inputs["batch"]; text != "" {
		var err error
		if in.Batch, err = endpointstore.ParseBatch(text); err != nil {
			pane.Note = "for events in one request, " + err.Error()
			return nil
		}
	}
	if kind, name, _ := strings.Cut(pane.Sample, ":"); kind == "event" {
		in.EventID = name
	} else {
		in.Type = name
	}
	result, err := preview.Service{Tenants: p.Endpoints.Tenants, History: p.History}.Preview(ctx, tenant, in)
	inText, isInText := errors.AsType[*request.TextError](err)
	refusal, isRefusal := errors.AsType[*request.Error](err)
	switch {
	case isInText:
		pane.Fault = faultAt(f, inText.Place, inText.Detail)
	case isRefusal && pane.Sample == "":
		pane.Note = "there is no event to try it on yet, and no published type has an example"
	case isRefusal:
		pane.Note = refusal.Message
	case err != nil:
		return err
	default:
		if pane.Result = &result; result.NoBody != nil {
			pane.Fault = faultAt(f, result.NoBody.Place, result.NoBody.Message)
		}
	}
	return nil
}

func faultAt(f form, place request.Place, message string) *fault {
	found := &fault{Place: place, Message: message}
	if lines := strings.Split(f.Inputs[place.Field], "\n"); place.Line > 0 && place.Line <= len(lines) {
		// The space is what is marked when the expression ends too soon.
		line := []rune(lines[place.Line-1] + " ")
		at := min(place.Column, len(line)) - 1
		found.Before, found.At, found.After = string(line[:at]), string(line[at]), string(line[at+1:])
	}
	return found
}
