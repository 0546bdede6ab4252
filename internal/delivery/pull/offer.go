package pull

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/routing"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// reservation is how long lanes stay leased if their reply is never made.
const reservation = 15 * time.Second

// offer fills in a reply, if the endpoint has deliveries that may go now. It
// reserves their lanes first, so that it holds no connection while it makes their bodies.
func (s *Service) offer(ctx context.Context, e *endpointstore.Endpoint, opts options, reply *PullReply) error {
	worth, err := worthAPull(ctx, s.pool, e.ID)
	if err != nil || len(worth) == 0 {
		return err
	}
	if worth[0].Lapsed {
		if err := s.lapse(ctx, e.ID); err != nil {
			return err
		}
	}
	target, err := routing.TargetOf(ctx, s.pool, e)
	if err != nil {
		return err
	}
	signer, err := s.webhooks.Signer(ctx, target)
	if err != nil {
		return err
	}
	// If the filter rejects all that was reserved, the loop reserves the next deliveries instead of replying with none.
	for began := time.Now(); time.Since(began) < slowDraft; {
		receipt := event.NewID("rcpt")
		reserved, err := s.reserve(ctx, e, receipt, opts.most)
		if err != nil || len(reserved) == 0 {
			return err
		}
		d := compose(ctx, signer, e.Ordering == lane.Strict, reserved)
		granted, err := s.grant(ctx, e, receipt, opts.lease, d)
		if granted {
			reply.Data, reply.Receipt = d.data, &receipt
		}
		if granted || err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) reserve(ctx context.Context, e *endpointstore.Endpoint, receipt string, most int) (reserved []lane.Delivery, err error) {
	err = s.locked(ctx, e.ID, func(tx pgx.Tx, now time.Time) (err error) {
		if reserved, err = backlog.Pullable(ctx, tx, e.ID, most, replyBytes); err != nil || len(reserved) == 0 {
			return err
		}
		arg := queries.ReserveLanesParams{Tenant: e.Tenant, Receipt: receipt, EndpointID: e.ID, Generation: e.Generation, ExpiresAt: now.Add(reservation)}
		for i := range reserved {
			arg.Lanes = append(arg.Lanes, pgtype.UUID{Bytes: reserved[i].Lane, Valid: true})
		}
		return queries.New(tx).ReserveLanes(ctx, arg)
	})
	return reserved, err
}

// grant turns a reservation into the lease of a reply, and frees the lanes that the
// reply has no use for. It does so for a client that has left, too.
func (s *Service) grant(ctx context.Context, e *endpointstore.Endpoint, receipt string, lease time.Duration, d draft) (granted bool, err error) {
	if ctx.Err() != nil {
		d = draft{}
	}
	if len(d.leased) == 0 {
		lease = 0
	}
	deliveries, err := json.Marshal(d.leased)
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reservation)
	defer cancel()
	err = s.locked(ctx, e.ID, func(tx pgx.Tx, now time.Time) error {
		rows, err := queries.New(tx).GrantLease(ctx, queries.GrantLeaseParams{
			Tenant: e.Tenant, Receipt: receipt, Lanes: d.lanes, Deliveries: deliveries, OfferedAt: now, ExpiresAt: now.Add(lease),
		})
		if granted = rows > 0 && len(d.leased) > 0; err != nil || rows == 0 {
			return err
		}
		if granted {
			if err := addUsage(ctx, tx, e.Tenant, now, d.usage()); err != nil {
				return err
			}
		}
		if len(d.unsent) == 0 {
			return nil
		}
		return s.endUnsent(ctx, tx, e, now, d.unsent)
	})
	if len(d.unsent) > 0 {
		s.pulled.Store(true)
	}
	return granted && err == nil, err
}
