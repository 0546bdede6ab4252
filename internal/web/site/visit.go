package site

import (
	"errors"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Visit is one request for a page.
type Visit struct {
	// Who is signed in.
	Who principal.Principal
	// Tenant is whose data the page shows, and empty for all tenants'.
	Tenant string
	// Operator is set in the dashboard.
	Operator bool
	// ByOperator is set in a portal that an operator has opened from the dashboard.
	ByOperator bool
	// UnknownTenant is set if events name the Tenant, but it was never created.
	UnknownTenant bool
	// Suspended is set if the Tenant is.
	Suspended bool
	// Home is the first page of the portal or the dashboard, and empty until signed in.
	Home string
	// Base is where the addresses of the Tenant's pages begin.
	Base string
	// Nav is the header's links, and Subnav those within one of them.
	Nav, Subnav []Tab
	// CSRF is the token that every form posts.
	CSRF string

	site *Site
	w    http.ResponseWriter
	r    *http.Request
}

// Can says whether the visitor may do what needs a role. A page offers nothing else.
func (v *Visit) Can(role principal.Role) bool { return v.Who.Role.Allows(role) }

// Tab is a link in the navigation.
type Tab struct {
	Name, Path string
	// Also has the other paths whose pages belong to it.
	Also []string
}

// Current is the path of the tab with the longest prefix that matches the page's path.
func (v *Visit) Current(tabs []Tab) (current string) {
	deepest := 0
	for _, tab := range tabs {
		for _, prefix := range append([]string{tab.Path}, tab.Also...) {
			if strings.HasPrefix(v.r.URL.Path+"/", prefix+"/") && len(prefix) > deepest {
				current, deepest = tab.Path, len(prefix)
			}
		}
	}
	return current
}

// Request is for what the other methods do not give.
func (v *Visit) Request() *http.Request { return v.r }

// Param returns a wildcard of the route.
func (v *Visit) Param(name string) string { return v.r.PathValue(name) }

// Value returns a field of the form or the query, trimmed.
func (v *Visit) Value(name string) string { return strings.TrimSpace(v.Untrimmed(name)) }

// Untrimmed is Value for a field that may begin or end with a space, such as a resource id.
func (v *Visit) Untrimmed(name string) string { return v.r.Form.Get(name) }

// Duration returns a field that holds one, or nil if the field is empty.
func (v *Visit) Duration(name string) (*request.Duration, error) {
	if v.Value(name) == "" {
		return nil, nil
	}
	var d request.Duration
	if d.UnmarshalText([]byte(v.Value(name))) != nil {
		return nil, request.Invalid("invalid_duration", "write a duration like 24h or 7d")
	}
	return &d, nil
}

// Values returns every value of a field.
func (v *Visit) Values(name string) []string { return v.r.Form[name] }

// Filter returns the values of a field that names several things, untrimmed and without the blank ones.
func (v *Visit) Filter(name string) request.Values {
	return slices.DeleteFunc(slices.Clone(v.Values(name)), func(value string) bool { return strings.TrimSpace(value) == "" })
}

// selecting lists the query parameters that are a filter or a target on some page.
var selecting = []string{
	"tenant", "endpoint", "callback", "resource", "event", "type", "reason", "status", "missed",
	"since", "until", "before", "range", "about", "name", "q",
}

// checkRepeats refuses a query that gives different values to one of those, unless it is among the filters that take several.
func (v *Visit) checkRepeats(filters []string) error {
	for name, values := range v.r.URL.Query() {
		if len(request.Values(values).Distinct()) > 1 && slices.Contains(selecting, name) && !slices.Contains(filters, name) {
			return request.Invalid("invalid_request", "%.60s takes one value, and the address gives it several", name)
		}
	}
	return nil
}

// Page is the part of a list that the query asks for.
func (v *Visit) Page(limit int) request.Page {
	return request.Page{Limit: limit, Cursor: v.Value("cursor")}
}

// CurrentURL is the page's own URL, with pairs of names and values changed. It leaves out the
// sign-in token and the flash parameters.
func (v *Visit) CurrentURL(pairs ...string) string {
	query := v.r.URL.Query()
	for _, name := range []string{"link", "done", "code", "error", "ms"} {
		query.Del(name)
	}
	return Href(v.r.URL.EscapedPath(), set(query, pairs))
}

// URL is the address of a page below Base, with pairs of names and values as its query.
func (v *Visit) URL(path string, pairs ...string) string {
	return Href(v.Base+path, set(url.Values{}, pairs))
}

// TenantURL is URL for one tenant's page. It also works from a page that spans all tenants.
func (v *Visit) TenantURL(tenant, path string, pairs ...string) string {
	if !v.Operator {
		return v.URL(path, pairs...)
	}
	return Href(v.Home+"/tenants/"+url.PathEscape(tenant)+path, set(url.Values{}, pairs))
}

func set(query url.Values, pairs []string) url.Values {
	given := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		given.Add(pairs[i], pairs[i+1])
	}
	maps.Copy(query, given)
	return query
}

// Posted says whether the request is a form's submission.
func (v *Visit) Posted() bool { return v.r.Method == http.MethodPost }

// Redirect sends the browser on to one of the site's own addresses.
func (v *Visit) Redirect(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// Back redirects to the page that a form was on, with a flash message. It goes to fallback if the form does not say.
func (v *Visit) Back(fallback, done string) error {
	to, err := url.Parse(v.Value("back"))
	if err != nil || to.Host != "" || !strings.HasPrefix(path.Clean(to.Path)+"/", v.Home+"/") {
		return v.Redirect(v.URL(fallback, "done", done))
	}
	return v.Redirect(Href(to.EscapedPath(), set(to.Query(), []string{"done", done})))
}

// Warn logs what kept a page, or a part of one, from being shown.
func (v *Visit) Warn(message string, err error) {
	if v.r.Context().Err() == nil {
		v.site.log.Warn(message, zap.String("route", v.r.Pattern), zap.Error(err))
	}
}

// FormError returns err if it is an error that a form can show beside its fields, and otherwise nil.
func FormError(err error) *request.Error {
	if refusal, ok := errors.AsType[*request.Error](err); ok && refusal.Kind != request.KindNotFound {
		return refusal
	}
	return nil
}

// IsNotFound reports whether err is a not-found error.
func IsNotFound(err error) bool {
	refusal, ok := errors.AsType[*request.Error](err)
	return ok && refusal.Kind == request.KindNotFound
}
