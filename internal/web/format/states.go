// Package format turns the states of deliveries and endpoints into what pages show.
package format

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/wording"
)

var statuses = map[string]wording.Badge{
	"delivered": {Tone: wording.Good, Text: "Delivered"},
	"pending":   {Tone: wording.Busy, Text: "Pending"},
	"held":      {Tone: wording.Warn, Text: "Held"},
	"dead":      {Tone: wording.Bad, Text: "Dead letter"},
	"cancelled": {Tone: wording.Quiet, Text: "Cancelled"},
}

// Status is the badge of a delivery's status.
func Status(status any) wording.Badge { return statuses[fmt.Sprint(status)] }

var failures = map[string]string{
	"blocked_destination": "Address not allowed",
	"timeout":             "No answer in time",
	"tls_error":           "TLS handshake failed",
	"dns_error":           "Host name not found",
	"connection_failed":   "Connection failed",
	"expression_error":    "The filter or transform failed",
	"lease_expired":       "Not acknowledged in time",
	"auth_error":          "The token server gave no token",
	"not_sent":            "Not sent",
}

// Outcome is how an attempt ended, and empty if there was none.
func Outcome(failure string, statusCode int) string {
	if statusCode > 0 {
		return strings.TrimSpace(fmt.Sprint(statusCode, " ", http.StatusText(statusCode)))
	}
	if failure == "" {
		return ""
	}
	return cmp.Or(failures[failure], "Failed")
}

// Ping reports a test event.
func Ping(failure string, statusCode, ms int) wording.Badge {
	if failure == "" {
		return wording.Badge{Tone: wording.Good, Text: fmt.Sprintf("The test event was delivered: %s in %d ms.", Outcome("", statusCode), ms)}
	}
	if failure == "expression_error" {
		return wording.Badge{Tone: wording.Warn, Text: "No test event was sent: the transform fails on a webhook.ping, whose data has only endpoint_id. Real events may be fine."}
	}
	return wording.Badge{Tone: wording.Bad, Text: "The test event failed: " + Outcome(failure, statusCode) + "."}
}

var reasons = map[string]string{
	"exhausted":        "Ran out of retries",
	"rejected":         "Refused, and not retried",
	"expired":          "Waited too long",
	"skipped":          "Skipped",
	"expression_error": "The filter or transform failed",
	"filtered":         "Does not match the filter",
	"malformed":        "Not a valid event",
	"unknown_tenant":   "No secret to sign it",
}

// Reason says why a delivery became a dead letter.
func Reason(reason string) string { return cmp.Or(reasons[reason], reason) }

var deadLetterOutcomes = map[deadletter.Outcome]wording.Badge{
	deadletter.Missed:     {Tone: wording.Bad, Text: "Missed"},
	deadletter.Skipped:    {Tone: wording.Quiet, Text: "Skipped"},
	deadletter.Waiting:    {Tone: wording.Busy, Text: "Being resent"},
	deadletter.Delivered:  {Tone: wording.Good, Text: "Delivered since"},
	deadletter.Superseded: {Tone: wording.Warn, Text: "Given up again"},
	deadletter.Filtered:   {Tone: wording.Quiet, Text: "Filtered out since"},
	deadletter.Unsendable: {Tone: wording.Quiet, Text: "Cannot be sent"},
}

// DeadLetterOutcome is the badge of what has become of a dead letter's event.
func DeadLetterOutcome(outcome deadletter.Outcome) wording.Badge { return deadLetterOutcomes[outcome] }

// Job is the badge of a replay. It is good only if everything arrived.
func Job(j history.Replay) wording.Badge {
	switch {
	case j.Status == "running":
		return wording.Badge{Tone: wording.Busy, Text: "Running"}
	case j.Failed > 0:
		return wording.Badge{Tone: wording.Bad, Text: wording.Number(j.Failed) + " failed"}
	case j.Status == "cancelled":
		return wording.Badge{Tone: wording.Quiet, Text: "Cancelled"}
	case j.Waiting > 0:
		return wording.Badge{Tone: wording.Busy, Text: wording.Number(j.Waiting) + " waiting"}
	case j.Delivered == 0:
		return wording.Badge{Tone: wording.Quiet, Text: "Nothing resent"}
	}
	return wording.Badge{Tone: wording.Good, Text: "Done"}
}

var conditions = map[endpoint.Condition]wording.Badge{
	endpoint.Disabled:     {Tone: wording.Bad, Text: "Disabled"},
	endpoint.Paused:       {Tone: wording.Warn, Text: "Paused"},
	endpoint.Suspended:    {Tone: wording.Warn, Text: "Suspended"},
	endpoint.Enabling:     {Tone: wording.Busy, Text: "Catching up"},
	endpoint.Failing:      {Tone: wording.Bad, Text: "Failing"},
	endpoint.SomeFailures: {Tone: wording.Warn, Text: "Some failures"},
	endpoint.Untried:      {Tone: wording.Quiet, Text: "Active"},
	endpoint.Healthy:      {Tone: wording.Good, Text: "Healthy"},
}

// Condition is the badge of an endpoint.
func Condition(c endpoint.Condition) wording.Badge { return conditions[c] }

var waits = map[lane.WaitReason]string{
	lane.ForRateLimit:   "the endpoint's rate limit",
	lane.ForMaxInFlight: "the endpoint's limit on requests at once",
	lane.ForShare:       "room within a fair share of the dispatcher",
	lane.ForOwnFault:    "a fault on Fanlane's side to end",
}

// WaitsFor completes "Deliveries wait for".
func WaitsFor(reason lane.WaitReason) string { return waits[reason] }

var orderings = map[lane.Ordering]string{
	lane.ByResource: "In order, moving on when an event is given up",
	lane.Strict:     "Strict: never passing an event",
	lane.Unordered:  "None: an event that fails holds back no other",
}

// Ordering describes an ordering.
func Ordering(o lane.Ordering) string { return orderings[o] }

var bodyFormats = map[render.Format]string{
	render.Envelope:    "Envelope: the data, with the event's id, type and sequence",
	render.Data:        "Data: nothing but the event's data",
	render.CloudEvents: "CloudEvents 1.0, as structured JSON",
}

// BodyFormat describes a body format.
func BodyFormat(f render.Format) string { return bodyFormats[f] }
