// Package repartition puts partitions that were added to the events topic to use.
//
// Adding partitions moves resources between them, and a resource must never have events in
// flight in two partitions. So publishing stops until dispatchers have read the topic to its
// end, and their parked lanes move in the same transaction that changes the count.
package repartition

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/event/record"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	callTimeout = 10 * time.Second
	lagPoll     = 100 * time.Millisecond

	lockTopicsTable = `SET LOCAL lock_timeout = '3s'; SET LOCAL idle_in_transaction_session_timeout = '20s';
		LOCK TABLE fanlane.topics IN ACCESS EXCLUSIVE MODE`
)

// Result says what changed. Nothing did if From equals To.
type Result struct {
	From, To   int
	LanesMoved int
}

// Adopt starts using the added partitions, and changes nothing unless it succeeds.
// catchUpTimeout bounds the wait for dispatchers to read the topic to its end.
func Adopt(ctx context.Context, cfg *config.Config, log *zap.Logger, catchUpTimeout time.Duration) (r Result, err error) {
	pool, err := postgres.Open(ctx, string(cfg.Database.URL), 2)
	if err != nil {
		return r, err
	}
	defer pool.Close()
	if err := schema.Check(ctx, pool); err != nil {
		return r, err
	}
	client, err := kafka.NewClient(cfg.Kafka, log)
	if err != nil {
		return r, err
	}
	defer client.Close()

	topic := cfg.Kafka.EventsTopic
	if r.From, err = kafka.PartitionsInUse(ctx, pool, topic); err != nil {
		return r, err
	}
	if r.To, err = kafka.CountPartitions(ctx, client, topic); err != nil || r.To <= r.From {
		return Result{From: r.From, To: r.From}, err
	}

	locks, err := lockOutboxes(ctx, append([]config.Secret{cfg.Database.URL}, cfg.Relay.Sources...))
	if err != nil {
		return r, err
	}
	defer locks.release(ctx)
	if err := locks.check(ctx, pool); err != nil {
		return r, err
	}
	// Whatever lands past these offsets is from a relay that has lost its lock.
	ends, err := endOffsets(ctx, kadm.NewClient(client), topic, r.From)
	if err != nil {
		return r, err
	}
	if err := awaitNoLag(ctx, kadm.NewClient(client), cfg, catchUpTimeout); err != nil {
		return r, err
	}
	r.LanesMoved, err = switchOver(ctx, pool, locks, topic, ends, r.To)
	return r, err
}

func endOffsets(ctx context.Context, admin *kadm.Client, topic string, partitions int) ([]int64, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	listed, err := admin.ListEndOffsets(ctx, topic)
	ends := make([]int64, partitions)
	for partition := range ends {
		end, ok := listed.Lookup(topic, int32(partition))
		if !ok || end.Err != nil {
			return nil, fmt.Errorf("read the end of partition %d: %w", partition, cmp.Or(end.Err, err, error(kerr.UnknownTopicOrPartition)))
		}
		ends[partition] = end.Offset
	}
	return ends, nil
}

func awaitNoLag(ctx context.Context, admin *kadm.Client, cfg *config.Config, catchUpTimeout time.Duration) error {
	for deadline := time.Now().Add(catchUpTimeout); ; {
		lag, err := kafka.Lag(ctx, admin, cfg.Dispatcher.Group, cfg.Kafka.EventsTopic)
		switch {
		case err == nil && lag == 0:
			return nil
		case time.Now().Before(deadline):
		case err != nil:
			return err
		default:
			return fmt.Errorf("dispatchers still have %d records to read after %s: start them, or raise --wait", lag, catchUpTimeout)
		}
		if !wait.For(ctx, lagPoll) {
			return ctx.Err()
		}
	}
}

func switchOver(ctx context.Context, pool *pgxpool.Pool, locks *outboxLocks, topic string, ends []int64, partitions int) (moved int, err error) {
	err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		moved, err = backlog.Move(ctx, tx, func(resourceID string) int32 { return record.Partition([]byte(resourceID), partitions) })
		if err != nil {
			return err
		}
		// A source's lock could be lost after the last check. From here until the
		// commit, a relay that gets it cannot read the old count.
		if _, err := tx.Exec(ctx, lockTopicsTable); err != nil {
			return fmt.Errorf("lock fanlane.topics, which a running backup prevents: %w", err)
		}
		if err := queries.New(tx).RetirePartitionCount(ctx, int32(len(ends)), ends); err != nil {
			return fmt.Errorf("retire the count of %d partitions: %w", len(ends), err)
		}
		if err := kafka.RaisePartitionsInUse(ctx, tx, topic, partitions); err != nil {
			return err
		}
		if err := audit.Write(ctx, tx, audit.Entry{
			Action: audit.PartitionsAdopted, Target: topic, Old: audit.Fields{"partitions": len(ends)}, New: audit.Fields{"partitions": partitions},
		}); err != nil {
			return err
		}
		return locks.check(ctx, tx)
	})
	return moved, err
}
