package backlog

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/position"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// answerAllowance ends a read whose connection has gone silent. It is long
// because a busy dispatcher must not take its own delays for a slow read.
const answerAllowance = 5 * time.Second

var errNoBody = errors.New("fanlane.backlog_events lacks the body")

// Read lets a plan read the backlog in one snapshot, which must have the witness.
// The server ends a statement after timeout, whatever the role's own limit.
func Read(ctx context.Context, pool *pgxpool.Pool, w position.Witness, timeout time.Duration, read func(lane.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout+answerAllowance)
	defer cancel()
	begin := beginRead + `SET LOCAL statement_timeout = ` + strconv.FormatInt(timeout.Milliseconds(), 10)
	err := transact(ctx, pool, begin, func(q *queries.Queries) error {
		if err := w.Check(ctx, q); err != nil {
			return err
		}
		return read(reader{ctx, q})
	})
	if err != nil {
		return fmt.Errorf("read parked lanes: %w", err)
	}
	return nil
}

type reader struct {
	ctx context.Context
	q   *queries.Queries
}

func (r reader) Heads(plan *lane.LoadPlan) (map[lane.Destination][]lane.Head, error) {
	arg := queries.LaneHeadsParams{Partitions: plan.Partitions, NoWake: lane.NoWake}
	for _, id := range plan.Skip {
		arg.Skip = append(arg.Skip, uuid(id))
	}
	for _, w := range plan.Queries {
		arg.Tenants = append(arg.Tenants, w.Destination.Tenant)
		arg.Destinations = append(arg.Destinations, w.Destination.Name)
		arg.ByDue, arg.ByAge = append(arg.ByDue, w.ByDue), append(arg.ByAge, w.ByAge)
		arg.Limits, arg.BelowWakes = append(arg.Limits, int32(w.Limit+1)), append(arg.BelowWakes, w.BelowWake)
	}
	rows, err := r.q.LaneHeads(r.ctx, arg)
	heads := map[lane.Destination][]lane.Head{}
	for _, row := range rows {
		d := lane.Destination{Tenant: row.Tenant, Name: row.Destination}
		heads[d] = append(heads[d], lane.Head{Lane: row.ID.Bytes, HeadTimes: lane.HeadTimes{DueAt: row.DueAt, CreatedAt: row.CreatedAt, Wake: row.Wake}})
	}
	return heads, err
}

// Rows asks for one row more than it keeps, to learn whether a lane goes on.
func (r reader) Rows(fronts []lane.Front) error {
	var arg queries.LaneDeliveriesParams
	byLane := make(map[lane.ID]*lane.Front, len(fronts))
	for i, w := range fronts {
		rank, offset := w.After()
		arg.Lanes, arg.Depths = append(arg.Lanes, uuid(w.Lane)), append(arg.Depths, int32(w.Depth+1))
		arg.AfterRanks, arg.AfterOffsets = append(arg.AfterRanks, rank), append(arg.AfterOffsets, offset)
		byLane[w.Lane] = &fronts[i]
	}
	rows, err := r.q.LaneDeliveries(r.ctx, arg)
	events := sharedEvents{}
	for i := range rows {
		if w := byLane[rows[i].Lane.Bytes]; len(w.Rows) < w.Depth {
			w.Rows = append(w.Rows, delivery(&rows[i], events.of(&rows[i])))
		} else {
			w.More = true
		}
	}
	return err
}

// sharedEvents gives the deliveries of one event the same Event, and so one charge for its body.
type sharedEvents map[eventIdentity]*event.Event

type eventIdentity struct {
	key, sequence                                  int64
	partition                                      int32
	tenant, id, eventType, resourceID, callbackURL string
}

func (s sharedEvents) of(row *queries.FanlaneBacklog) *event.Event {
	id := eventIdentity{row.EventKey, row.Sequence, row.Partition, row.Tenant, row.EventID, row.Type, row.ResourceID, row.CallbackUrl}
	if s[id] == nil {
		s[id] = &event.Event{
			Tenant: row.Tenant, ID: row.EventID, Type: row.Type, ResourceID: row.ResourceID,
			Sequence: row.Sequence, CallbackURL: row.CallbackUrl,
		}
	}
	return s[id]
}

func delivery(row *queries.FanlaneBacklog, ev *event.Event) lane.Delivery {
	return lane.Delivery{
		ID: row.ID, Lane: row.Lane.Bytes, Offset: row.KafkaOffset, EndpointID: row.EndpointID, ReplayOf: row.ReplayOf,
		Size: int(row.Size), CreatedAt: row.CreatedAt,
		Attempts: int(row.Attempts), DueAt: request.OrZero(row.DueAt), WindowStart: request.OrZero(row.WindowStart),
		LastError: event.Failure(row.LastError), StatusCode: int(row.StatusCode),
		DeadReason: event.Reason(row.DeadReason), DeadAt: request.OrZero(row.DeadAt),
		Event: ev, Blocked: row.BlockedAt != nil, Alone: row.Alone, Undecided: row.Undecided,
		Early: lane.Early{
			Wake: row.Wake, RetryAfter: request.OrZero(row.RetryAfter), Woken: row.Woken,
			Retries: row.Retries, RetriesSeen: row.RetriesSeen, EarlyAttempts: row.EarlyAttempts,
		},
	}
}

func (r reader) Bodies(fronts []lane.Front) error {
	type identity struct {
		key             int64
		partition       int32
		tenant, eventID string
	}
	var keys []int64
	wanting := map[identity][]*event.Event{}
	for _, w := range fronts {
		for i := range w.Rows {
			d := &w.Rows[i]
			id := identity{d.EventKey(), d.Lane.Partition(), d.Event.Tenant, d.Event.ID}
			if wanting[id] == nil {
				keys = append(keys, id.key)
			}
			wanting[id] = append(wanting[id], d.Event)
		}
	}
	rows, err := r.q.ParkedBodies(r.ctx, keys)
	if err != nil {
		return err
	}
	for _, row := range rows {
		id := identity{row.EventKey, row.Partition, row.Tenant, row.EventID}
		for _, ev := range wanting[id] {
			ev.Body, ev.CreatedAt, ev.Traceparent, ev.Origin = row.Body, row.CreatedAt, row.Traceparent, event.UnmarshalOrigin(row.Origin)
		}
		delete(wanting, id)
	}
	for id := range wanting {
		return fmt.Errorf("%w of %s", errNoBody, id.eventID)
	}
	return nil
}
