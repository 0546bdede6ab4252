package backlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Claim takes partitions over, and returns their epochs. Once it returns, no checkpoint of an earlier
// owner can commit. If one is frozen with the rows locked, Claim ends its
// connection and fails, so that the next call succeeds.
func Claim(ctx context.Context, pool *pgxpool.Pool, owner string, partitions []int32) (map[int32]int64, error) {
	epochs := map[int32]int64{}
	err := transact(ctx, pool, beginWrite+`; SET LOCAL lock_timeout = '1s'`, func(q *queries.Queries) error {
		rows, err := q.ClaimPartitions(ctx, owner, partitions)
		for _, row := range rows {
			epochs[row.Partition] = row.Epoch
		}
		return err
	})
	if postgres.HasCode(err, postgres.LockNotAvailable) {
		err = errors.Join(err, Evict(ctx, pool, partitions))
	}
	if err != nil {
		return nil, fmt.Errorf("claim partitions: %w", err)
	}
	return epochs, nil
}

// Search finds the destinations that have parked lanes in some partitions.
type Search struct {
	Partitions []int32

	found map[lane.Destination]bool
	after lane.ID
}

// Run reads the lanes page by page. After an error, the next call goes on where this one ended.
func (s *Search) Run(ctx context.Context, pool *pgxpool.Pool) ([]lane.Destination, error) {
	if s.found == nil {
		s.found = map[lane.Destination]bool{}
	}
	for {
		rows, err := queries.New(pool).ParkedDestinations(ctx, s.Partitions, uuid(s.after))
		if err != nil {
			return nil, fmt.Errorf("find parked lanes: %w", err)
		}
		if len(rows) == 0 {
			return slices.Collect(maps.Keys(s.found)), nil
		}
		for _, row := range rows {
			if bytes.Compare(row.LastID.Bytes[:], s.after[:]) > 0 {
				s.after = row.LastID.Bytes
			}
			if row.Ours {
				s.found[lane.Destination{Tenant: row.Tenant, Name: row.Destination}] = true
			}
		}
	}
}

// Evict ends each backend that has the partitions locked and has waited seconds
// for its client. In the middle of a message, no timeout of Postgres would.
func Evict(ctx context.Context, pool *pgxpool.Pool, partitions []int32) error {
	if _, err := queries.New(pool).EvictStaleOwners(ctx, partitions); err != nil {
		return fmt.Errorf("end the connections of silent owners: %w", err)
	}
	return nil
}
