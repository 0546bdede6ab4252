package pull

import (
	"regexp"
	"time"

	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	// MaxWait is the longest that a pull waits for a delivery.
	MaxWait = 25 * time.Second

	defaultMax, largestMax = 100, 1000
	defaultLease           = 30 * time.Second
	shortestLease          = 100 * time.Millisecond
	longestLease           = 12 * time.Hour
	// replyBytes bounds the bodies of a reply. Its first may be of any size.
	replyBytes = 4 << 20
)

var validReceipt = regexp.MustCompile(`^rcpt_[a-z2-7]{26}$`)

// PullRequest acknowledges the last reply, and asks for the next.
type PullRequest struct { //nolint:revive // This is its name in the OpenAPI document.
	Max   *int              `json:"max,omitempty" nullable:"true" doc:"The most deliveries to return, up to 1000. Default 100. With 0, the call only acknowledges."`
	Wait  *request.Duration `json:"wait,omitempty" nullable:"true" doc:"How long to wait for the first delivery, up to 25s. Default 0s."`
	Lease *request.Duration `json:"lease,omitempty" nullable:"true" doc:"How long the reply may take to be acknowledged, from 100ms to 12h. Default 30s."`
	Ack   string            `json:"ack,omitempty" nullable:"true" doc:"The receipt of a reply whose deliveries have all been handled."`
}

// PullReply is deliveries under a lease.
type PullReply struct { //nolint:revive // This is its name in the OpenAPI document.
	Data    []PulledDelivery `json:"data" nullable:"false" doc:"Those of one resource are in sequence."`
	Receipt *string          `json:"receipt" doc:"Send it as ack once all of data is handled. Null if data is empty."`
}

// PulledDelivery is what a request to the endpoint would have carried.
type PulledDelivery struct {
	DeliveryID string            `json:"delivery_id"`
	Attempt    int               `json:"attempt" doc:"1, and one more for each lease that has lapsed."`
	Headers    map[string]string `json:"headers" doc:"Those of a request, with its signature."`
	Body       string            `json:"body" doc:"The text that is signed."`
	BodyBase64 []byte            `json:"body_base64,omitempty" doc:"Present if the body is not UTF-8, which JSON text cannot carry."`
}

// options are what a request asks for, with the defaults filled in.
type options struct {
	most        int
	wait, lease time.Duration
}

func (r PullRequest) options() (options, error) {
	opts := options{most: defaultMax, lease: defaultLease}
	if r.Max != nil {
		opts.most = *r.Max
	}
	if r.Wait != nil {
		opts.wait = time.Duration(*r.Wait)
	}
	if r.Lease != nil {
		opts.lease = time.Duration(*r.Lease)
	}
	switch {
	case opts.most < 0 || opts.most > largestMax:
		return opts, request.Invalid("invalid_max", "max must be between 0 and %d", largestMax)
	case opts.wait < 0 || opts.wait > MaxWait:
		return opts, request.Invalid("invalid_duration", "wait must be between 0s and %s", request.Duration(MaxWait))
	case opts.lease < shortestLease || opts.lease > longestLease:
		return opts, request.Invalid("invalid_duration", "lease must be between %s and %s", request.Duration(shortestLease), request.Duration(longestLease))
	case r.Ack != "" && !validReceipt.MatchString(r.Ack):
		return opts, request.Invalid("invalid_ack", "ack must be the receipt of an earlier pull, which begins with rcpt_")
	}
	return opts, nil
}
