package pull

import (
	"context"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/event"
)

const (
	// slowDraft is how long expressions can take before a reply goes with what it has.
	slowDraft = 2 * time.Second
	// draftTimeout ends the wait of a costly expression for its turn, before the reservation ends.
	draftTimeout = reservation - 5*time.Second
)

// draft is a reply, and what Postgres has to be told of it.
type draft struct {
	data   []PulledDelivery
	leased []leased
	lanes  []pgtype.UUID
	// unsent are the deliveries that the filter does not match, and those whose expression failed.
	unsent []lane.DeliveryEntry
}

// compose makes the bodies of the reserved deliveries. A lane's part of the
// reply ends before a delivery whose expression fails.
func compose(ctx context.Context, signer webhook.Signer, strict bool, reserved []lane.Delivery) (d draft) {
	ctx, cancel := context.WithTimeout(ctx, draftTimeout)
	defer cancel()
	began, room, failedLanes := time.Now(), replyBytes, map[lane.ID]bool{}
	for i := 0; i < len(reserved) && time.Since(began) < slowDraft; i++ {
		r := &reserved[i]
		if strict && failedLanes[r.Lane] {
			continue
		}
		request := send.NewRequest("", r.Event, r.ID, r.ReplayOf, r.Attempts+1)
		request.Deliveries[0].NeedsFilter = r.NeedsFilter()
		signed := signer.Sign(ctx, request)
		switch entry := (lane.DeliveryEntry{Delivery: *r, Exchange: signed.Exchange}); {
		case signed.Answer == send.OwnFault:
			return d
		case signed.Answer.NeededNoRequest():
			entry.Filtered = signed.Answer == send.Filtered
			d.unsent, failedLanes[r.Lane] = append(d.unsent, entry), failedLanes[r.Lane] || !entry.Filtered
		case failedLanes[r.Lane]:
		case len(signed.Body) > room && len(d.data) > 0:
			return d
		default:
			d.add(r, signed)
			room -= len(signed.Body)
		}
	}
	return d
}

func (d *draft) add(r *lane.Delivery, signed webhook.Signed) {
	pulled := PulledDelivery{DeliveryID: r.ID, Attempt: r.Attempts + 1, Headers: signed.Headers, Body: string(signed.Body)}
	if !utf8.Valid(signed.Body) {
		pulled.BodyBase64 = signed.Body
	}
	d.data, d.lanes = append(d.data, pulled), append(d.lanes, pgtype.UUID{Bytes: r.Lane, Valid: true})
	d.leased = append(d.leased, leased{
		ID: r.ID, EventID: r.Event.ID, Type: r.Event.Type, ResourceID: r.Event.ResourceID, Sequence: r.Event.Sequence,
		ReplayOf: r.ReplayOf, CreatedAt: r.CreatedAt, Attempt: pulled.Attempt, Exchange: signed.Exchange,
	})
}

// usage counts the reply as one attempt.
func (d *draft) usage() lane.UsageCounts {
	counts := lane.UsageCounts{Attempts: 1}
	for _, l := range d.leased {
		if l.Attempt == 1 {
			counts.Deliveries++
		}
	}
	return counts
}

// endUnsent cancels what was filtered out. A delivery whose expression failed becomes
// a dead letter, or blocks a strict lane, unless the endpoint has been mended since e was read.
func (s *Service) endUnsent(ctx context.Context, tx pgx.Tx, e *endpointstore.Endpoint, now time.Time, unsent []lane.DeliveryEntry) error {
	// The wakes are read first, so that a change which the endpoint does not show yet wakes the lane.
	wakes, err := wake.OfTenants(ctx, tx, e.Tenant)
	if err != nil {
		return err
	}
	current, err := endpointstore.Get(ctx, tx, e.Tenant, e.ID)
	if err != nil {
		return err
	}
	policy, err := routing.PolicyOf(ctx, tx, current)
	if err != nil {
		return err
	}
	mended := current.Renderer().Version() != e.Renderer().Version() || current.Ordering != e.Ordering
	var entries []lane.DeliveryEntry
	for _, entry := range unsent {
		d := &entry.Delivery
		switch entry.At, d.LastError = now, event.ExpressionFailed; {
		case entry.Filtered:
			entry.Status, d.LastError = lane.Cancelled, ""
		case mended:
			continue
		case e.Ordering == lane.Strict:
			entry.Status, d.DueAt = lane.Failed, now.Add(policy.BlockedDelay())
			d.Wake, d.RetriesSeen = wakes[lane.ToEndpoint(e.Tenant, e.ID)].Latest, d.Retries
		default:
			entry.Status, d.DeadReason, d.DeadAt = lane.Dead, event.ExpressionError, now
		}
		entries = append(entries, entry)
	}
	return backlog.EndUnsent(ctx, tx, entries, s.logFailuresOnly)
}
