package backlog

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Write commits one part of a checkpoint. It leaves out the partitions that
// have a new owner, and those for which an earlier try has committed.
// recordOffsets joins the transaction, and is told where each partition will stand.
func Write(ctx context.Context, pool *pgxpool.Pool, owner string, part *lane.Part, recordOffsets func(pgx.Tx, lane.PartResult) error) (result lane.PartResult, err error) {
	err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
		q := queries.New(tx)
		changes, err := fence(ctx, q, owner, part, &result)
		if err != nil {
			return err
		}
		if err := recordOffsets(tx, result); err != nil {
			return err
		}
		if err := apply(ctx, q, changes); err != nil {
			return err
		}
		if err := usage.Add(ctx, tx, changes.Usage...); err != nil {
			return err
		}
		if result.Earliest, err = findHeads(ctx, q, changes.StaleHeads); err != nil {
			return err
		}
		return disable(ctx, tx, changes)
	})
	if err != nil {
		return lane.PartResult{}, fmt.Errorf("write a checkpoint: %w", err)
	}
	return result, nil
}

type writer func(context.Context, *queries.Queries, *lane.Changes) error

func apply(ctx context.Context, q *queries.Queries, c *lane.Changes) error {
	for _, write := range []writer{logEvents, logDeliveries, remove, update, add, addBodies, addTombstones} {
		if err := write(ctx, q, c); err != nil {
			return err
		}
	}
	return nil
}

// disable acts on each 410, and on each expiry under strict ordering.
func disable(ctx context.Context, tx pgx.Tx, c *lane.Changes) error {
	for _, gone := range c.Gone {
		if err := endpointstore.DisableGone(ctx, tx, gone.Destination.Name, gone.Generation); err != nil {
			return err
		}
	}
	expired := map[string]bool{}
	for _, deliveries := range [][]lane.Delivery{c.Updated, c.Added} {
		for i := range deliveries {
			if deliveries[i].DeadReason == event.Expired {
				expired[deliveries[i].EndpointID] = true
			}
		}
	}
	if len(expired) == 0 {
		return nil
	}
	return endpointstore.DisableExpired(ctx, tx, slices.Collect(maps.Keys(expired)))
}

// fence returns the changes that may be written, and locks their owners' rows
// until the commit. Only comparing epochs would let a stale owner commit after
// its successor had read the backlog.
func fence(ctx context.Context, q *queries.Queries, owner string, part *lane.Part, result *lane.PartResult) (*lane.Changes, error) {
	var numbers []int32
	for _, p := range part.Partitions {
		numbers = append(numbers, p.Partition)
	}
	rows, err := q.LockOwners(ctx, numbers)
	if err != nil {
		return nil, err
	}
	var (
		changes   []*lane.Changes
		owned     []int32
		positions []int64
	)
	result.Positions = map[int32]int64{}
	for _, p := range part.Partitions {
		i := slices.IndexFunc(rows, func(row queries.LockOwnersRow) bool { return row.Partition == p.Partition })
		// A database that has gone back in time stands before From, or gives an epoch out a second time.
		if i < 0 || rows[i].Epoch != p.Epoch || rows[i].Owner != owner || rows[i].Checkpoint < p.From {
			result.Refused = append(result.Refused, p.Partition)
			continue
		}
		position := rows[i].Checkpoint
		if position == p.From {
			position, changes = p.To, append(changes, &p.Changes)
		} else {
			result.Repeated = append(result.Repeated, p.Partition)
		}
		owned, positions, result.Positions[p.Partition] = append(owned, p.Partition), append(positions, position), position
	}
	return lane.Join(changes), q.RecordCheckpoints(ctx, owned, positions)
}

// findHeads brings the rows of the changed lanes up to date with their deliveries.
func findHeads(ctx context.Context, q *queries.Queries, lanes []lane.Ref) ([]lane.Earliest, error) {
	arg := queries.UpdateLaneHeadsParams{NoWake: lane.NoWake}
	for _, l := range lanes {
		arg.Lanes = append(arg.Lanes, uuid(l.Lane))
		arg.Partitions = append(arg.Partitions, l.Lane.Partition())
		arg.Tenants = append(arg.Tenants, l.Destination.Tenant)
		arg.Destinations = append(arg.Destinations, l.Destination.Name)
	}
	if len(arg.Lanes) == 0 {
		return nil, nil
	}
	rows, err := q.UpdateLaneHeads(ctx, arg)
	heads := make([]lane.Earliest, len(rows))
	for i, row := range rows {
		heads[i] = lane.Earliest{
			Destination: lane.Destination{Tenant: row.Tenant, Name: row.Destination}, HeadTimes: lane.HeadTimes{DueAt: row.DueAt, CreatedAt: row.CreatedAt, Wake: row.Wake},
		}
	}
	return heads, err
}
