package backlog

import (
	"context"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// remove deletes finished deliveries, and the bodies that no other needs.
func remove(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	if len(c.Removed) == 0 {
		return nil
	}
	var arg queries.RemoveDeliveriesParams
	var partitions []int32
	for i := range c.Removed {
		d := &c.Removed[i]
		arg.Keys, arg.Ids, arg.Lanes, arg.Dead = append(arg.Keys, d.EventKey()), append(arg.Ids, d.ID), append(arg.Lanes, uuid(d.Lane)), append(arg.Dead, d.Dead())
		partitions = append(partitions, d.Lane.Partition())
	}
	if err := q.RemoveDeliveries(ctx, arg); err != nil {
		return err
	}
	slices.Sort(arg.Keys)
	return q.RemoveBodies(ctx, slices.Compact(arg.Keys), slices.Compact(partitions))
}

func update(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	if len(c.Updated) == 0 {
		return nil
	}
	all, retriesSeen := columns(c.Updated), make([]int32, len(c.Updated))
	for i := range c.Updated {
		retriesSeen[i] = c.Updated[i].RetriesSeen
	}
	return q.UpdateDeliveries(ctx, queries.UpdateDeliveriesParams{
		Keys: all.Keys, Ids: all.Ids, Lanes: all.Lanes, Ranks: all.Ranks, Attempts: all.Attempts, DueAts: all.DueAts,
		WindowStarts: all.WindowStarts, LastErrors: all.LastErrors, StatusCodes: all.StatusCodes,
		DeadReasons: all.DeadReasons, DeadAts: all.DeadAts, EarlyAttempts: all.EarlyAttempts, Wakes: all.Wakes, Woken: all.Woken,
		RetryAfters: all.RetryAfters, RetriesSeen: retriesSeen, Blocked: all.Blocked, Alone: all.Alone,
	})
}

func add(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	if len(c.Added) == 0 {
		return nil
	}
	c.Added = onceEach(c.Added)
	return q.PutDeliveries(ctx, columns(c.Added))
}

// onceEach drops the second copy of a delivery that a change of ordering has put in two lanes.
func onceEach(deliveries []lane.Delivery) []lane.Delivery {
	type identity struct {
		id        string
		partition int32
	}
	seen := make(map[identity]bool, len(deliveries))
	return slices.DeleteFunc(deliveries, func(d lane.Delivery) bool {
		id := identity{d.ID, d.Lane.Partition()}
		again := seen[id]
		seen[id] = true
		return again
	})
}

func columns(deliveries []lane.Delivery) (arg queries.PutDeliveriesParams) {
	for i := range deliveries {
		d := &deliveries[i]
		arg.Keys = append(arg.Keys, d.EventKey())
		arg.Ids = append(arg.Ids, d.ID)
		arg.Lanes = append(arg.Lanes, uuid(d.Lane))
		arg.Ranks = append(arg.Ranks, d.Rank())
		arg.Offsets = append(arg.Offsets, d.Offset)
		arg.Partitions = append(arg.Partitions, d.Lane.Partition())
		arg.Tenants = append(arg.Tenants, d.Event.Tenant)
		arg.EndpointIds = append(arg.EndpointIds, d.EndpointID)
		arg.EventIds = append(arg.EventIds, d.Event.ID)
		arg.Types = append(arg.Types, d.Event.Type)
		arg.ResourceIds = append(arg.ResourceIds, d.Event.ResourceID)
		arg.Sequences = append(arg.Sequences, d.Event.Sequence)
		arg.CallbackUrls = append(arg.CallbackUrls, d.Event.CallbackURL)
		arg.ReplayOfs = append(arg.ReplayOfs, d.ReplayOf)
		arg.Sizes = append(arg.Sizes, int32(d.Size))
		arg.CreatedAts = append(arg.CreatedAts, d.CreatedAt)
		arg.Attempts = append(arg.Attempts, int32(d.Attempts))
		arg.DueAts = append(arg.DueAts, d.DueAt)
		arg.WindowStarts = append(arg.WindowStarts, d.WindowStart)
		arg.LastErrors = append(arg.LastErrors, string(d.LastError))
		arg.StatusCodes = append(arg.StatusCodes, int32(d.StatusCode))
		arg.DeadReasons = append(arg.DeadReasons, string(d.DeadReason))
		arg.DeadAts = append(arg.DeadAts, d.DeadAt)
		arg.EarlyAttempts = append(arg.EarlyAttempts, d.EarlyAttempts)
		arg.Wakes = append(arg.Wakes, d.Wake)
		arg.Woken = append(arg.Woken, d.Woken)
		arg.RetryAfters = append(arg.RetryAfters, d.RetryAfter)
		arg.Blocked = append(arg.Blocked, d.Blocked)
		arg.Alone = append(arg.Alone, d.Alone)
		arg.Undecided = append(arg.Undecided, d.Undecided)
	}
	return arg
}

func addBodies(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	var arg queries.AddBodiesParams
	added := map[*event.Event]bool{}
	for i := range c.Added {
		d := &c.Added[i]
		if added[d.Event] {
			continue
		}
		added[d.Event] = true
		arg.Keys = append(arg.Keys, d.EventKey())
		arg.Partitions = append(arg.Partitions, d.Lane.Partition())
		arg.Tenants = append(arg.Tenants, d.Event.Tenant)
		arg.EventIds = append(arg.EventIds, d.Event.ID)
		arg.CreatedAts = append(arg.CreatedAts, d.Event.CreatedAt)
		arg.Traceparents = append(arg.Traceparents, d.Event.Traceparent)
		arg.Origins = append(arg.Origins, d.Event.Origin.Marshal())
		arg.Bodies = append(arg.Bodies, d.Event.Body)
	}
	if len(arg.Keys) == 0 {
		return nil
	}
	return q.AddBodies(ctx, arg)
}

func addTombstones(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	var arg queries.AddTombstonesParams
	for _, deliveries := range [][]lane.Delivery{c.Updated, c.Added} {
		for i := range deliveries {
			if d := &deliveries[i]; d.Dead() {
				arg.Ids = append(arg.Ids, d.ID)
				arg.EndpointIds = append(arg.EndpointIds, d.EndpointID)
				arg.Partitions = append(arg.Partitions, d.Lane.Partition())
				arg.Offsets = append(arg.Offsets, d.Offset)
				arg.DeadAts = append(arg.DeadAts, d.DeadAt)
			}
		}
	}
	if len(arg.Ids) == 0 {
		return nil
	}
	return q.AddTombstones(ctx, arg)
}
