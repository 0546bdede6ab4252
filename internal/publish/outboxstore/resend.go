package outboxstore

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// QueueResend puts an event in Fanlane's own outbox again, for one destination.
func QueueResend(ctx context.Context, tx pgx.Tx, ev *event.Event, to event.Resend) error {
	return queries.New(tx).QueueResend(ctx, queries.QueueResendParams{
		CreatedAt: ev.CreatedAt, Sequence: ev.Sequence, EventID: ev.ID, Tenant: ev.Tenant, Type: ev.Type,
		ResourceID: ev.ResourceID, CallbackUrl: ev.CallbackURL, Traceparent: ev.Traceparent, Body: ev.Body,
		ResendID: to.DeliveryID, EndpointID: to.EndpointID, ReplayOf: to.ReplayOf,
	})
}

// QueueDeadLetters queues resends of stored dead letters, in the order given.
// Their bodies never leave Postgres. The three slices have one entry for each.
func QueueDeadLetters(ctx context.Context, tx pgx.Tx, ids []string, deadAts []time.Time, resendIDs []string) error {
	return queries.New(tx).QueueDeadLetters(ctx, ids, deadAts, resendIDs)
}

// QueueEvents queues resends to one endpoint, in the order given. The three slices have one entry for each.
func QueueEvents(ctx context.Context, tx pgx.Tx, endpointID string, events []*event.Event, resendIDs, replayOfs []string) error {
	arg := queries.QueueEventsParams{EndpointID: endpointID, ResendIds: resendIDs, ReplayOfs: replayOfs}
	for _, ev := range events {
		arg.CreatedAts, arg.Sequences = append(arg.CreatedAts, ev.CreatedAt), append(arg.Sequences, ev.Sequence)
		arg.EventIds, arg.Tenants = append(arg.EventIds, ev.ID), append(arg.Tenants, ev.Tenant)
		arg.Types, arg.ResourceIds = append(arg.Types, ev.Type), append(arg.ResourceIds, ev.ResourceID)
		arg.Bodies = append(arg.Bodies, ev.Body)
	}
	return queries.New(tx).QueueEvents(ctx, arg)
}
