package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/jackc/pgx/v5/pgconn"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	problemType = "application/problem+json"
	maxFaults   = 20
)

// problem is an RFC 9457 document.
type problem struct {
	Type    string         `json:"type"`
	Title   string         `json:"title"`
	Status  int            `json:"status"`
	Detail  string         `json:"detail"`
	Details problemDetails `json:"details"`
	Errors  []fault        `json:"errors,omitempty"`
}

type problemDetails struct {
	Reason   string         `json:"reason" doc:"A stable word for what went wrong. A later version may add more."`
	Position *request.Place `json:"position,omitempty" doc:"Where an invalid_expression is at fault."`
	ID       string         `json:"id,omitempty" doc:"For endpoint_exists, the endpoint that has the uid."`
	Index    *int           `json:"index,omitempty" doc:"The event of a batch that is at fault, from 0."`
}

// fault is one invalid input. It leaves out the value, which may be a secret.
type fault struct {
	Location string `json:"location"`
	Message  string `json:"message"`
}

func newProblem(status int, reason, format string, args ...any) *problem {
	return &problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Detail: fmt.Sprintf(format, args...), Details: problemDetails{Reason: reason},
	}
}

func (p *problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (p *problem) ContentType(string) string { return problemType }

func (p *problem) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = encode(w, p) // the client has gone
}

func init() { huma.NewError = inputProblem }

// inputProblem converts huma's own errors to problem documents. Handlers' errors never reach
// it, so all of them are about reading a request.
func inputProblem(status int, message string, errs ...error) huma.StatusError {
	switch status {
	case http.StatusRequestEntityTooLarge:
		limit, _ := strconv.Atoi(strings.Trim(message, "abcdefghijklmnopqrstuvwxyz= ")) // only the message has the route's limit
		return newProblem(status, "body_too_large", "the body is larger than %d bytes", limit)
	case http.StatusRequestTimeout:
		return newProblem(status, "request_timeout", "the body did not arrive within %s", readTimeout)
	}
	p := newProblem(http.StatusBadRequest, "invalid_request", "%s", message)
	for _, err := range errs[:min(len(errs), maxFaults)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			p.Errors = append(p.Errors, fault{fmt.Sprintf("%.100s", detail.Location), fmt.Sprintf("%.300s", detail.Message)})
		}
	}
	if len(p.Errors) > 0 {
		p.Detail = cmp.Or(p.Errors[0].Location, "request") + ": " + p.Errors[0].Message
	}
	return p
}

var refusalStatus = map[request.Kind]int{
	request.KindInvalid:  http.StatusBadRequest,
	request.KindNotFound: http.StatusNotFound,
	request.KindConflict: http.StatusConflict,
}

// transientStates are the SQLSTATEs, or their classes, of a database that is unreachable,
// overloaded, failing over or contended.
var transientStates = []string{"08", "25006", "28", "3D", "40", "53", "55", "57", "58"}

// problemFor turns an error into a response that is safe to show the caller, and logs unexpected ones.
func (s *server) problemFor(ctx context.Context, route string, err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*request.Error](err); ok {
		p := newProblem(refusalStatus[refusal.Kind], refusal.Reason, "%s", refusal.Message)
		if inText, ok := errors.AsType[*request.TextError](err); ok {
			p.Details.Position = &inText.Place
		}
		if exists, ok := errors.AsType[*request.ExistsError](err); ok {
			p.Details.ID = exists.ID
		}
		if item, ok := errors.AsType[*request.ItemError](err); ok {
			p.Details.Index = &item.Index
		}
		return p
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return newProblem(499, "cancelled", "the request was abandoned")
	}
	s.log.Error("request failed", zap.String("route", route), zap.Error(err))
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok &&
		!slices.ContainsFunc(transientStates, func(state string) bool { return strings.HasPrefix(pgErr.Code, state) }) {
		return internalProblem()
	}
	return newProblem(http.StatusServiceUnavailable, "unavailable", "the database or the secrets store did not answer: try again")
}

func internalProblem() *problem {
	return newProblem(http.StatusInternalServerError, "internal", "the request failed: the cause is in the service's log")
}
