// Package notify reports disabled endpoints, blocked lanes and dead letters. It emits an
// event to the operator, and mails the tenant.
package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/pkg/outbox"
)

const (
	kindDigest  = "dead_letters"
	kindBlocked = "lane.blocked"

	pollInterval = time.Second
	queryTimeout = 10 * time.Second
)

// noticeData is the data of a notice's event. Its mail is written from the same fields.
type noticeData struct {
	Tenant string `json:"tenant"`

	EndpointID string    `json:"endpoint_id,omitempty"`
	Origin     string    `json:"origin,omitempty"`
	Reason     string    `json:"reason,omitempty"`
	DisabledAt time.Time `json:"disabled_at,omitzero"`

	Count       int64     `json:"count,omitempty"`
	Reasons     []string  `json:"reasons,omitempty"`
	FirstDeadAt time.Time `json:"first_dead_at,omitzero"`
	LastDeadAt  time.Time `json:"last_dead_at,omitzero"`

	// The lane that has been blocked for longest.
	ResourceID   string    `json:"resource_id,omitempty"`
	EventID      string    `json:"event_id,omitempty"`
	DeliveryID   string    `json:"delivery_id,omitempty"`
	LastError    string    `json:"last_error,omitempty"`
	BlockedSince time.Time `json:"blocked_since,omitzero"`
}

func readNoticeData(n queries.TakeUnemittedNoticesRow) (noticeData, error) {
	f := noticeData{Tenant: n.Tenant, EndpointID: n.EndpointID}
	if n.Kind != kindDigest && n.Kind != kindBlocked {
		f.DisabledAt = n.CreatedAt.UTC()
	}
	// A path or a query may hold a secret.
	if u, err := url.Parse(n.Url); err == nil && u.Host != "" {
		f.Origin = u.Scheme + "://" + u.Host
	}
	if err := json.Unmarshal(n.Details, &f); err != nil {
		return f, fmt.Errorf("read a notice of the kind %s: %w", n.Kind, err)
	}
	return f, nil
}

// AddToDigests counts newly stored dead letters towards their tenants' next digests.
func AddToDigests(ctx context.Context, tx pgx.Tx, letters []*event.DeadLetter) error {
	var tenants, reasons []string
	var times []time.Time
	for _, d := range letters {
		tenants, reasons, times = append(tenants, d.Event.Tenant), append(reasons, string(d.Reason)), append(times, d.DeadAt)
	}
	return queries.New(tx).AddToDigests(ctx, tenants, reasons, times)
}

// Work sends notices until ctx ends. Any number of instances may run. Mail has
// a loop of its own, so a mail server that hangs delays no event.
func Work(ctx context.Context, pool *pgxpool.Pool, smtp config.SMTP, log *zap.Logger) {
	var loops sync.WaitGroup
	defer loops.Wait()
	if smtp.Host != "" {
		m := &mailer{q: queries.New(pool), smtp: smtp, log: log}
		m.tries = health.MetricsOf(ctx).CounterVec("fanlane_notice_mails_total",
			"Tries to mail a notice, by outcome: sent, failed (to be retried) or abandoned.", "outcome")
		loops.Go(func() { health.Loop(ctx, log, "mailing notices", pollInterval, m.sendDue) })
	}
	health.Loop(ctx, log, "emitting notices", pollInterval, func(ctx context.Context) error {
		return emitDue(ctx, pool, smtp.Host != "")
	})
}

// emitDue emits an event for every notice that is due. It then deletes the notices that need no mail.
func emitDue(ctx context.Context, pool *pgxpool.Pool, mailing bool) error {
	call, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	q := queries.New(pool)
	if err := q.CloseDigests(call); err != nil {
		return err
	}
	if err := q.NoticeBlockedLanes(call); err != nil {
		return err
	}
	waiting, err := q.HasUnemittedNotices(call)
	if err == nil && waiting {
		_, err = postgres.InBatches(ctx, pool, emitBatch)
	}
	if err != nil {
		return err
	}
	call, cancel = context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return q.DeleteUnmailableNotices(call, mailing)
}

// emitBatch marks notices and emits their events in one transaction, so each is emitted exactly once.
func emitBatch(ctx context.Context, tx pgx.Tx) (int64, error) {
	notices, err := queries.New(tx).TakeUnemittedNotices(ctx)
	if err != nil {
		return 0, err
	}
	var events []outbox.Event
	for _, n := range notices {
		if n.Kind == kindDigest && n.Tenant == principal.OperatorTenant {
			continue // this event could become a dead letter too, and be reported in an endless loop
		}
		f, err := readNoticeData(n)
		if err != nil {
			return 0, err
		}
		data, err := json.Marshal(f)
		if err != nil {
			return 0, err
		}
		resource := n.EndpointID
		if n.Kind == kindDigest {
			resource = "tenant/" + n.Tenant
		}
		events = append(events, outbox.Event{Tenant: principal.OperatorTenant, Type: "fanlane." + n.Kind, ResourceID: resource, Data: data})
	}
	_, err = outbox.EmitBatch(ctx, tx, events)
	return int64(len(notices)), err
}
