package portal

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/site"
)

// form is an endpoint's settings as they are typed.
type form struct {
	Kind             endpointstore.Kind
	URL, Description string
	EventTypes       []string
	// Inputs holds the text of each labelled setting, by its name.
	Inputs          map[string]string
	OwnSecret, Ping bool
	Enable          bool
	DropHeaders     bool
	Credentials     credentials

	// Was holds each field as the form first showed it. Only those that differ are saved.
	Was url.Values
	// SameURL is how many endpoints with the URL the user has been told of.
	SameURL int64

	// These may be credentials, so they are left out when the form is shown again.
	headers, secret string
}

// labelled are the settings that get a plain input. The rest have a part of the form to themselves.
var labelled = slices.DeleteFunc(slices.Clone(endpointstore.Declared), func(s endpointstore.Setting) bool { return s.Label == "" })

func formOf(e endpoint.Endpoint) form {
	f := form{Kind: e.Kind, URL: e.URL, Description: e.Description, EventTypes: e.EventTypes, Inputs: map[string]string{}}
	for _, s := range labelled {
		f.Inputs[s.Name] = expressionText(s.Text(e.Settings, e.Inherited))
	}
	f.Was = f.fields()
	f.Was.Set("headers", strings.Join(e.HeaderNames, ", "))
	return f
}

// fields returns the settings as a browser would send them back, so that they can be compared.
func (f form) fields() url.Values {
	fields := url.Values{
		"url":         {f.URL},
		"description": {strings.TrimSpace(strings.NewReplacer("\r", "", "\n", "").Replace(f.Description))},
		"event_types": {strings.Join(slices.Compact(slices.Sorted(slices.Values(f.EventTypes))), " ")},
	}
	for name, text := range f.Inputs {
		fields.Set(name, text)
	}
	return fields
}

// changes says whether the user has changed a field. On a new endpoint every field is.
func (f form) changes(name string) bool {
	return !f.Was.Has(name) || f.Was.Get(name) != f.fields().Get(name)
}

// rebase brings a form up to date with what is stored now, and keeps what its user
// typed. It returns the fields that both the user and someone else have changed.
func (f *form) rebase(now form) (conflicts []string) {
	for name := range now.Was {
		switch theirs := now.Was.Get(name); {
		case name == "headers" && f.headers == "" && !f.DropHeaders:
		case name == "headers" || f.changes(name):
			if f.Was.Has(name) && theirs != f.Was.Get(name) && theirs != f.fields().Get(name) {
				conflicts = append(conflicts, fmt.Sprintf("%s, to %q", strings.ReplaceAll(name, "_", " "), theirs))
			}
		case name == "url":
			f.URL = now.URL
		case name == "description":
			f.Description = now.Description
		case name == "event_types":
			f.EventTypes = now.EventTypes
		default:
			f.Inputs[name] = theirs
		}
	}
	f.Was = now.Was
	slices.Sort(conflicts)
	return conflicts
}

func readForm(v *site.Visit) form {
	patterns := strings.FieldsFunc(v.Value("patterns"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	types := append(append([]string{}, v.Values("type")...), patterns...)
	slices.Sort(types)
	f := form{
		Kind: endpointstore.Kind(v.Value("kind")), URL: v.Value("url"), Description: v.Value("description"), EventTypes: slices.Compact(types), Inputs: map[string]string{},
		OwnSecret: v.Value("own_secret") != "", Ping: v.Value("ping") != "", Enable: v.Value("enable") != "",
		DropHeaders: v.Value("drop_headers") != "", headers: v.Value("headers"), secret: v.Untrimmed("secret"),
		Credentials: readCredentials(v),
	}
	for _, s := range labelled {
		f.Inputs[s.Name] = v.Value(s.Name)
	}
	f.Inputs["filter"], f.Inputs["transform"] = expressionText(v.Untrimmed("filter")), expressionText(v.Untrimmed("transform"))
	// If these hidden fields are missing, the form changes every field, and expects no other endpoint to have its URL.
	f.Was, _ = url.ParseQuery(v.Value("was"))
	if count, warnedOf, _ := strings.Cut(v.Value("same_url"), " "); warnedOf == f.URL {
		f.SameURL, _ = strconv.ParseInt(count, 10, 64)
	}
	return f
}

// Pulled says whether the form is that of a pull endpoint, which has nothing about requests.
func (f form) Pulled() bool { return f.Kind == endpointstore.Pull }

// Has says whether a type is chosen.
func (f form) Has(eventType string) bool { return slices.Contains(f.EventTypes, eventType) }

func (f form) subscribes(eventType string) bool {
	return routing.Subscribes(&endpointstore.Endpoint{Settings: endpointstore.Settings{EventTypes: f.EventTypes}}, eventType)
}

// Withheld says whether the user typed headers, credentials or a secret, which the form does not show again.
func (f form) Withheld() bool { return f.headers != "" || f.secret != "" || f.Credentials.Withheld() }

func (f form) options() (endpoint.Options, error) {
	s := endpoint.Options{Change: endpointstore.NewChange(slices.DeleteFunc([]string{"event_types", "description"}, func(name string) bool { return !f.changes(name) })...)}
	s.EventTypes, s.Description = f.EventTypes, f.Description
	for _, setting := range labelled {
		if !f.changes(setting.Name) {
			continue
		}
		if err := s.SetText(setting, f.Inputs[setting.Name]); err != nil {
			return s, err
		}
	}
	if err := f.Credentials.addTo(&s); err != nil {
		return s, err
	}

	if f.headers == "" && !f.DropHeaders {
		return s, nil
	}
	headers := map[string]string{}
	for line := range strings.Lines(f.headers) {
		name, value, found := strings.Cut(line, ":")
		if name = strings.TrimSpace(name); !found && name == "" {
			continue
		}
		if _, repeated := headers[name]; !found || repeated {
			return s, request.Invalid("invalid_headers", "write each header once, on a line of its own, as Name: value")
		}
		headers[name] = strings.TrimSpace(value)
	}
	s.Headers = request.Set(headers)
	return s, nil
}

// fieldError returns the field that a validation error is about, if any, and the message to show.
func fieldError(formErr *request.Error) (field, message string) {
	if detail, ok := strings.CutPrefix(formErr.Message, "url: "); ok {
		return "url", "this URL cannot be used: " + detail
	}
	if field, message = credentialError(formErr); field != "" {
		return field, message
	}
	switch formErr.Reason {
	case "endpoint_exists":
		return "uid", "another of your endpoints has this id"
	case "invalid_event_types":
		return "patterns", "write up to 1,000 types such as invoice.paid, or prefixes such as invoice.*"
	case "invalid_expression":
		field, message, _ = strings.Cut(formErr.Message, ": ")
		return field, "the " + field + " has an error at " + message
	case "incompatible_secret":
		return "signature_scheme", formErr.Message
	}
	// Other reasons are a word such as "invalid" and the name of the field.
	_, field, _ = strings.Cut(formErr.Reason, "_")
	for _, s := range labelled {
		if rest, named := strings.CutPrefix(formErr.Message, s.Name); named {
			return field, s.Label + strings.TrimSuffix(rest, " a second")
		}
	}
	return field, formErr.Message
}
