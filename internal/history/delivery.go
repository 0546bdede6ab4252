package history

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Status is the state of a delivery.
type Status string

// The statuses of a delivery.
const (
	Pending   Status = "pending"
	Held      Status = "held"
	Delivered Status = "delivered"
	Dead      Status = "dead"
	Cancelled Status = "cancelled"
)

// OverdueAfter is how long a delivery may be due before the pages call it overdue.
const OverdueAfter = 10 * time.Second

// maxAttempts bounds a reply, in which each attempt repeats the body.
const maxAttempts = 101

// Subject names the event that a delivery or a dead letter carries.
type Subject struct {
	EventID    string `json:"event_id"`
	Type       string `json:"type"`
	ResourceID string `json:"resource_id"`
	Sequence   int64  `json:"sequence"`
}

// Delivery is one event for one endpoint or callback URL.
type Delivery struct {
	ID string `json:"id"`
	Subject
	EndpointID    *string    `json:"endpoint_id" doc:"Null for a callback."`
	URL           *string    `json:"url"`
	Status        Status     `json:"status" enum:"pending,held,delivered,dead,cancelled"`
	AttemptCount  int32      `json:"attempt_count"`
	StatusCode    *int32     `json:"status_code" doc:"Of the last attempt."`
	LastError     *string    `json:"last_error"`
	Reason        *string    `json:"reason" doc:"Why it is dead. It is filtered for one that was cancelled because its event does not match the filter."`
	ReplayOf      *string    `json:"replay_of" doc:"The delivery that this one repeats."`
	ResentAs      *string    `json:"resent_as" doc:"The latest resend of its dead letter."`
	BlockedBy     *Blocker   `json:"blocked_by,omitempty"`
	NextAttemptAt *time.Time `json:"next_attempt_at" doc:"When its lane is next tried, be it with an earlier delivery. Set only while pending."`
	CreatedAt     time.Time  `json:"created_at"`
	EndedAt       *time.Time `json:"ended_at"`

	// Outcome is for the pages. It is set once the delivery is a stored dead letter.
	Outcome deadletter.Outcome `json:"-"`
}

// Blocker is what a delivery waits for, apart from its own next attempt.
type Blocker struct {
	Reason     string `json:"reason" enum:"endpoint_paused,endpoint_disabled,endpoint_enabling,earlier_delivery,awaiting_pull,awaiting_ack,expression_error,tenant_suspended"`
	DeliveryID string `json:"delivery_id,omitempty" doc:"The head of its lane, if that is another delivery."`
	EventID    string `json:"event_id,omitempty"`
	Sequence   int64  `json:"sequence,omitempty"`
}

// Payload is a body, byte for byte.
type Payload struct {
	Body       string `json:"body" doc:"The request body, exactly as it is sent."`
	BodyBase64 []byte `json:"body_base64,omitempty" doc:"Present if the body is not UTF-8, which JSON text cannot carry."`
}

// Attempt is one request.
type Attempt struct {
	Attempt            int32            `json:"attempt"`
	StartedAt          time.Time        `json:"started_at"`
	DurationMS         float64          `json:"duration_ms"`
	URL                string           `json:"url"`
	StatusCode         *int32           `json:"status_code"`
	Error              *string          `json:"error"`
	RequestHeaders     []webhook.Header `json:"request_headers" nullable:"false" doc:"Those that Fanlane set. Secrets are masked."`
	RequestBody        string           `json:"request_body" doc:"Exactly as it was sent. Of an array of several, it is this delivery's own element. Empty if the token server gave no token to send it with."`
	ArraySize          *int             `json:"array_size" doc:"How many events the request held, if it was an array."`
	ResponseHeaders    []webhook.Header `json:"response_headers" nullable:"false" doc:"As many as fit in 2 KiB. Secrets are masked."`
	ResponseBody       string           `json:"response_body" doc:"The first 4 KiB."`
	ResponseBodyBase64 []byte           `json:"response_body_base64,omitempty" doc:"Present if the response is not UTF-8."`

	recipe render.Recipe
}

// Unsent says whether it ended for want of a token, before any request to the endpoint.
func (a Attempt) Unsent() bool {
	return a.Error != nil && *a.Error == string(event.AuthFailed) && len(a.RequestHeaders) == 0
}

// DeliveryDetail is a delivery with its requests.
type DeliveryDetail struct {
	Delivery
	Payload
	BodyKind        BodyKind  `json:"body_kind" enum:"sent,next,envelope" doc:"What body is: the latest request_body, what the endpoint's present settings make of the event, or else the event's envelope."`
	ExpressionError string    `json:"expression_error,omitempty" doc:"What failed, and where, if last_error is expression_error."`
	Attempts        []Attempt `json:"attempts" nullable:"false" doc:"The last 101 that are younger than log.retention, oldest first."`

	// These two are for the pages. InArray says that the body is one element of a request, and ArraySize of how many, if that is known.
	InArray   bool `json:"-"`
	ArraySize int  `json:"-"`
}

// Waiting says whether the delivery has yet to end.
func (d Delivery) Waiting() bool { return d.Status == Pending || d.Status == Held }

// AwaitsClient says whether it waits only to be pulled, or for a pull to be acknowledged.
func (d Delivery) AwaitsClient() bool {
	return d.BlockedBy != nil && (d.BlockedBy.Reason == awaitingPull || d.BlockedBy.Reason == awaitingAck)
}

// HasFailed says whether a try of it has failed. A failed array or expression is one, though it uses no attempt.
func (d Delivery) HasFailed() bool { return d.LastError != nil || d.Waiting() && d.AttemptCount > 0 }

// Overdue says whether it has been waiting for an attempt that should have ended by now.
func (d Delivery) Overdue() bool {
	dueAt := d.CreatedAt
	if d.HasFailed() && d.NextAttemptAt != nil && d.NextAttemptAt.After(dueAt) {
		dueAt = *d.NextAttemptAt
	}
	return d.Status == Pending && time.Since(dueAt) > OverdueAfter
}

func (d *Delivery) position() request.Position { return request.At(d.CreatedAt, d.ID) }

func (d *Delivery) endpoint() string {
	if d.EndpointID == nil {
		return ""
	}
	return *d.EndpointID
}

// Delivery returns one delivery with its attempts.
func (s *Service) Delivery(ctx context.Context, tenant, id string) (DeliveryDetail, error) {
	var from bodySources
	detail, err := read(ctx, s, tenant, func(snap *snapshot) (detail DeliveryDetail, err error) {
		if detail.Delivery, err = snap.delivery(ctx, id); err != nil {
			return detail, err
		}
		if detail.Attempts, err = snap.attempts(ctx, detail.Delivery); err != nil {
			return detail, err
		}
		from, err = snap.bodySources(ctx, &detail)
		return detail, err
	})
	if err == nil {
		err = detail.addBodies(ctx, from)
	}
	return detail, err
}

func (s *snapshot) delivery(ctx context.Context, id string) (Delivery, error) {
	if _, ok := event.KeyOf(id); !ok {
		return Delivery{}, request.NotFound("delivery")
	}
	found, err := s.deliveries(ctx, []string{id})
	if err != nil {
		return Delivery{}, err
	}
	if found[id] == nil {
		return Delivery{}, request.NotFound("delivery")
	}
	return *found[id], nil
}

// deliveries resolves the deliveries with these ids.
func (s *snapshot) deliveries(ctx context.Context, ids []string) (map[string]*Delivery, error) {
	if len(ids) == 0 {
		return map[string]*Delivery{}, nil
	}
	keys := make([]int64, len(ids))
	for i, id := range ids {
		keys[i], _ = event.KeyOf(id)
	}
	return s.resolve(ctx, keys, ids)
}

func (s *snapshot) attempts(ctx context.Context, d Delivery) ([]Attempt, error) {
	key, _ := event.KeyOf(d.ID)
	rows, err := s.q.LoggedAttempts(ctx, queries.LoggedAttemptsParams{
		EventKey: key, Tenant: s.tenant, ID: d.ID, Since: s.now.Add(-s.Log.Retention), MaxRows: maxAttempts,
	})
	attempts := []Attempt{}
	for _, r := range slices.Backward(rows) {
		x, err := exchangeOf(r)
		if err != nil {
			return nil, err
		}
		response, recipe := payload(x.Response), render.Recipe(x.Recipe)
		sent := send.NewRequest(r.Url, &event.Event{ID: d.EventID, Type: d.Type, ResourceID: d.ResourceID, Sequence: d.Sequence}, d.ID, *cmp.Or(d.ReplayOf, new("")), int(r.Attempt))
		attempts = append(attempts, Attempt{
			Attempt: r.Attempt, StartedAt: r.LoggedAt, DurationMS: float64(r.DurationUs) / 1000, URL: r.Url,
			StatusCode: request.Optional(r.StatusCode), Error: request.Optional(r.Error),
			RequestHeaders:  webhook.SentHeaders(x.RequestHeaders, recipe, sent),
			ResponseHeaders: webhook.ReceivedHeaders(x.ResponseHeaders),
			recipe:          recipe, ArraySize: request.Optional(webhook.ArraySize(x.RequestHeaders)),
			ResponseBody: response.Body, ResponseBodyBase64: response.BodyBase64,
		})
	}
	return attempts, err
}

func exchangeOf(r queries.LoggedAttemptsRow) (send.Exchange, error) {
	if r.Exchanges != nil {
		return deliverylog.Exchange(r.Exchanges, r.Slot)
	}
	return send.Exchange{
		Recipe: *cmp.Or(r.Recipe, new("")), RequestHeaders: *cmp.Or(r.RequestHeaders, new("")), ResponseHeaders: r.ResponseHeaders, Response: r.Response,
	}, nil
}

func payload(body []byte) Payload {
	if utf8.Valid(body) {
		return Payload{Body: string(body)}
	}
	return Payload{Body: string(body), BodyBase64: body}
}
