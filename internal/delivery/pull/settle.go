package pull

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	// receiptMemory is how long a receipt can be acknowledged a second time.
	receiptMemory = 24 * time.Hour
	lapsesAtOnce  = 100
)

// leased is what a lease keeps of a delivery. The backlog may have lost its row by the time that it is logged.
type leased struct {
	ID         string        `json:"id"`
	EventID    string        `json:"event_id"`
	Type       string        `json:"type"`
	ResourceID string        `json:"resource_id"`
	Sequence   int64         `json:"sequence"`
	ReplayOf   string        `json:"replay_of,omitempty"`
	CreatedAt  time.Time     `json:"created_at"`
	Attempt    int           `json:"attempt"`
	Exchange   send.Exchange `json:"exchange"`
}

// attemptsOf returns the log's entries for a lease that has ended.
func attemptsOf(l *queries.FanlaneLease, endedAt time.Time, status lane.Status, failure event.Failure) ([]lane.DeliveryEntry, error) {
	var deliveries []leased
	err := json.Unmarshal(l.Deliveries, &deliveries)
	attempts := make([]lane.DeliveryEntry, len(deliveries))
	for i, d := range deliveries {
		attempts[i] = lane.DeliveryEntry{
			Delivery: lane.Delivery{
				ID: d.ID, EndpointID: l.EndpointID, ReplayOf: d.ReplayOf, CreatedAt: d.CreatedAt, Attempts: d.Attempt, LastError: failure,
				Event: &event.Event{Tenant: l.Tenant, ID: d.EventID, Type: d.Type, ResourceID: d.ResourceID, Sequence: d.Sequence},
			},
			At: l.OfferedAt, Duration: endedAt.Sub(l.OfferedAt), Status: status, Attempted: true, Exchange: d.Exchange,
		}
	}
	return attempts, err
}

func (s *Service) acknowledge(ctx context.Context, e *endpointstore.Endpoint, receipt string) error {
	var attempts []lane.DeliveryEntry
	err := s.locked(ctx, e.ID, func(tx pgx.Tx, now time.Time) error {
		attempts = nil
		q := queries.New(tx)
		l, err := q.GetLease(ctx, e.Tenant, receipt, e.ID)
		switch {
		case errors.Is(err, pgx.ErrNoRows), err == nil && !l.Acknowledged && !l.ExpiresAt.After(now):
			return request.Conflict("lease_expired", "the endpoint has no lease with this receipt: if it has lapsed, its deliveries are offered again")
		case err != nil || l.Acknowledged:
			return err
		}
		if attempts, err = attemptsOf(&l, now, lane.Delivered, ""); err != nil {
			return err
		}
		if err := q.AcknowledgeLease(ctx, now.Add(receiptMemory), e.Tenant, receipt); err != nil {
			return err
		}
		if err := addUsage(ctx, tx, e.Tenant, now, lane.UsageCounts{Delivered: int64(len(attempts))}); err != nil {
			return err
		}
		return backlog.Acknowledge(ctx, tx, attempts, s.logFailuresOnly)
	})
	if err == nil {
		s.count(e.Generation, "acknowledged", attempts)
	}
	return err
}

// lapse ends some of an endpoint's leases that have run out, oldest first, which frees their lanes.
func (s *Service) lapse(ctx context.Context, endpointID string) error {
	for range lapsesAtOnce {
		var l queries.FanlaneLease
		var attempts []lane.DeliveryEntry
		err := s.locked(ctx, endpointID, func(tx pgx.Tx, now time.Time) (err error) {
			if l, err = queries.New(tx).TakeLapsedLease(ctx, endpointID, now); err != nil {
				return err
			}
			if attempts, err = attemptsOf(&l, l.ExpiresAt, lane.Failed, event.LeaseExpired); err != nil {
				return err
			}
			return backlog.Lapse(ctx, tx, attempts, s.logFailuresOnly)
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		s.count(l.Generation, "lapsed", attempts)
	}
	return nil
}

func addUsage(ctx context.Context, tx pgx.Tx, tenant string, at time.Time, counts lane.UsageCounts) error {
	var tally lane.Tally
	tally.Add(tenant, at, counts)
	return usage.Add(ctx, tx, tally)
}

// noBreaker keeps lapsed leases from disabling an endpoint. Nothing is spent on a client that is away.
var noBreaker = new(retry.Policy)

// count records a lease as one attempt in the endpoint's health, as it does a request.
func (s *Service) count(generation int64, outcome string, attempts []lane.DeliveryEntry) {
	if len(attempts) == 0 {
		return
	}
	s.pulled.Store(true)
	s.deliveries.WithLabelValues(outcome).Add(float64(len(attempts)))
	a := &attempts[0]
	s.attempts.Record(breaker.Attempt{
		EndpointID: a.Delivery.EndpointID, Generation: generation, Policy: noBreaker,
		Failed: a.Status != lane.Delivered, EndedAt: a.At.Add(a.Duration), Duration: a.Duration,
	})
}
