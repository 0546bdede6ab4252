// Package send is the seam between deciding to make an attempt and making it:
// what an attempt carries, who sends it, and the answers that can come back.
package send

import (
	"context"
	"net/http"
	"time"

	"github.com/fanlane/fanlane/internal/event"
)

// Sender makes the attempts of one destination. It is safe for concurrent use.
type Sender interface {
	Send(context.Context, *Request) Result
}

// Request is what one attempt carries.
type Request struct {
	URL         string
	Traceparent string
	Attempt     int // from 1
	// Deliveries has one, unless the endpoint takes arrays.
	Deliveries []Delivery
	// MayBegin, if set, is asked after a body that was slow to make, or a token that was slow to come.
	MayBegin func() bool
}

// Delivery is one event in a request.
type Delivery struct {
	ID, ReplayOf string
	Event        *event.Event
	NeedsFilter  bool // it is sent only if it matches its endpoint's filter
}

// NewRequest builds what is sent for an event, be it a delivery or a ping.
func NewRequest(url string, ev *event.Event, deliveryID, replayOf string, attempt int) *Request {
	return &Request{URL: url, Traceparent: ev.Traceparent, Attempt: attempt, Deliveries: []Delivery{{ID: deliveryID, ReplayOf: replayOf, Event: ev}}}
}

// Answer is the kind of an attempt's result. What follows a failure is for the
// destination's retry policy to say.
type Answer int

const (
	// Accepted is a 2xx.
	Accepted Answer = iota + 1
	// Retry is a failure that may pass by itself: a 429, a 5xx, a timeout or a network error.
	Retry
	// Rejected is any other status, or an address that the egress rules refuse.
	Rejected
	// Gone is a 410.
	Gone
	// OwnFault means that Fanlane could not make the attempt, or cut it off. It does not count.
	OwnFault
	// Filtered means that the first delivery does not match its endpoint's filter. No request was made.
	Filtered
	// Unrenderable means that the first delivery's filter or transform failed. No request was made.
	Unrenderable
)

// NeededNoRequest reports whether the answer came from the endpoint's settings alone.
func (a Answer) NeededNoRequest() bool { return a == Filtered || a == Unrenderable }

// Fault is a way in which Fanlane itself fails to make an attempt.
type Fault string

// The faults.
const (
	NoKey        Fault = "no_key" // its signing key, custom headers or credentials could not be read
	NoDescriptor Fault = "no_descriptor"
	NoPort       Fault = "no_port"
	NoProxy      Fault = "no_proxy"
	CutOff       Fault = "cut_off" // by a hand-over, or to make room for another tenant
)

// Faults lists them.
var Faults = []Fault{NoKey, NoDescriptor, NoPort, NoProxy, CutOff}

// Result is how an attempt went.
type Result struct {
	Answer     Answer
	StatusCode int
	Failure    event.Failure // empty if Accepted or OwnFault
	Fault      Fault         // set if OwnFault
	RetryAfter string
	// LeftOut counts the deliveries at the end of an array that were not sent. They wait as before.
	LeftOut int
	Exchange
	Duration  time.Duration
	Preparing time.Duration // spent on the body, before Duration began
	Cause     error         // for the operator's log; it holds no path or query
}

// Exchange is what the log keeps of a request and its response. It holds no secret of ours.
type Exchange struct {
	Recipe          string // what made the body, or failed to: a render.Recipe
	RequestHeaders  string // in the sender's own short form
	ResponseHeaders []byte // a line each
	Response        []byte // the start of the body
}

// Size is the number of bytes that the exchange holds.
func (x *Exchange) Size() int {
	return len(x.Recipe) + len(x.RequestHeaders) + len(x.ResponseHeaders) + len(x.Response)
}

// Responded is the result of a request that got a status line.
func Responded(statusCode int) Result {
	r := Result{Answer: Rejected, StatusCode: statusCode, Failure: event.HTTPStatus}
	switch {
	case statusCode/100 == 2:
		r.Answer, r.Failure = Accepted, ""
	case statusCode == http.StatusGone:
		r.Answer = Gone
	case statusCode == http.StatusTooManyRequests || statusCode/100 == 5:
		r.Answer = Retry
	}
	return r
}

// Failed is the result of a request that got none.
func Failed(failure event.Failure, cause error) Result {
	if failure == event.BlockedDestination {
		return Result{Answer: Rejected, Failure: failure, Cause: cause}
	}
	return Result{Answer: Retry, Failure: failure, Cause: cause}
}

// NotSent is the result of an attempt that does not count.
func NotSent(fault Fault, cause error) Result {
	return Result{Answer: OwnFault, Fault: fault, Cause: cause}
}
