package endpoint

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// MaxPing is the longest that a ping waits, whatever the endpoint's policy allows.
const MaxPing = 30 * time.Second

const pingType = "webhook.ping"

// ErrSuspended refuses a ping.
var ErrSuspended = request.Conflict("tenant_suspended", "the operator has suspended the tenant, so nothing is sent to its endpoints")

// PingResult is how an endpoint answered a ping.
type PingResult struct {
	OK         bool    `json:"ok"`
	StatusCode *int    `json:"status_code"`
	Error      *string `json:"error" doc:"A word as in a delivery's last_error, or not_sent."`
	DurationMS int64   `json:"duration_ms"`
}

// Ping sends a signed webhook.ping now, in any state but a suspension. It is no delivery,
// so it is not retried or counted by the breaker. An error means nothing was sent.
func (s *Service) Ping(ctx context.Context, tenantID, id string) (PingResult, error) {
	return s.ping(ctx, tenantID, id, func() error {
		return pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
			return audit.Write(ctx, tx, audit.Entry{Action: audit.EndpointTested, Tenant: tenantID, Target: id})
		})
	})
}

// FirstPing is the Ping that is part of creating an endpoint, and so has no audit entry of its own.
func (s *Service) FirstPing(ctx context.Context, tenantID, id string) (PingResult, error) {
	return s.ping(ctx, tenantID, id, func() error { return nil })
}

func (s *Service) ping(ctx context.Context, tenantID, id string, beforeSending func() error) (PingResult, error) {
	e, err := s.load(ctx, tenantID, id)
	if err != nil {
		return PingResult{}, err
	}
	if e.Kind == endpointstore.Pull {
		return PingResult{}, request.Conflict("pull_endpoint", "a pull endpoint has no URL to send a test to")
	}
	if e.Suspended {
		return PingResult{}, ErrSuspended
	}
	target, err := routing.TargetOf(ctx, s.Pool, e)
	if err != nil {
		return PingResult{}, err
	}
	if err := beforeSending(); err != nil {
		return PingResult{}, err
	}
	target.Timeout = min(target.Timeout, MaxPing)
	// Each ping is its own resource, so a receiver that follows sequences sees no repeat.
	eventID := event.NewID("evt")
	ev := &event.Event{Tenant: tenantID, ID: eventID, Type: pingType, ResourceID: eventID, Sequence: 1, CreatedAt: time.Now()}
	ev.Body = event.AppendEnvelope(nil, ev, event.Content{Data: []byte(`{"endpoint_id":"` + id + `"}`)})
	result := s.Webhooks.Send(ctx, target, send.NewRequest(e.URL, ev, event.DeliveryID(tenantID, eventID, id), "", 1))
	if result.Answer == send.OwnFault {
		return PingResult{}, result.Cause
	}
	if result.Cause != nil {
		s.Log.Info("ping failed", zap.String("tenant", tenantID), zap.String("endpoint", id), zap.Error(result.Cause))
	}
	return PingResult{
		OK:         result.Answer == send.Accepted,
		StatusCode: request.Optional(result.StatusCode),
		Error:      request.Optional(string(result.Failure)),
		DurationMS: result.Duration.Milliseconds(),
	}, nil
}
