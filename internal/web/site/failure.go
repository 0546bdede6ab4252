package site

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
)

// PageError is an error page.
type PageError struct {
	Status      int
	Title, Help string
}

func (f *PageError) Error() string { return f.Title }

var errCSRF = &PageError{
	http.StatusForbidden, "That form is out of date",
	"Nothing was changed. The form came from another site, or from before you last signed in. Go back, reload the page and try again.",
}

func (v *Visit) errRole(needed principal.Role) error {
	help := "This needs the role " + string(needed) + ", and you are signed in with " + string(v.Who.Role) + "."
	if !v.Operator && !v.ByOperator {
		help = "You are signed in with a read-only link."
	}
	return &PageError{http.StatusForbidden, "You may not do that", help + " Nothing was changed."}
}

func (v *Visit) pageErrorFor(err error) *PageError {
	if f, ok := errors.AsType[*PageError](err); ok {
		return f
	}
	refusal, ok := errors.AsType[*request.Error](err)
	switch {
	case !ok:
		v.Warn("page failed", err)
		return &PageError{
			http.StatusServiceUnavailable, v.Brand().Reword("Fanlane could not answer just now"),
			"Its database or secrets store did not respond. Try again in a moment. If you were changing something, check first whether the change was made.",
		}
	case refusal.Kind == request.KindNotFound:
		return &PageError{http.StatusNotFound, wording.Capital(refusal.Message), "The address may be mistyped, or what it names was deleted or is no longer kept."}
	case refusal.Kind == request.KindConflict:
		return &PageError{http.StatusConflict, "That cannot be done now", wording.Capital(refusal.Message) + "."}
	}
	return &PageError{http.StatusBadRequest, "That request is not valid", wording.Capital(refusal.Message) + "."}
}

// RetryAfter has the reply say how long the client should wait.
func (v *Visit) RetryAfter(wait time.Duration) {
	v.w.Header().Set("Retry-After", strconv.Itoa(int(wait.Seconds())))
}

func (v *Visit) fail(err error) {
	f := v.pageErrorFor(err)
	if v.RenderStatus(f.Status, sitePages["failure"], f) != nil {
		http.Error(v.w, f.Title, f.Status)
	}
}
