package dlq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/membership"
	"github.com/fanlane/fanlane/internal/platform/position"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	pollRecords = 2000
	idleCheck   = 3 * time.Second
	stopTimeout = 5 * time.Second
)

// consumer moves the DLQ topic into the store. An offset reaches Kafka only
// once Postgres has committed its record.
type consumer struct {
	pool    *pgxpool.Pool
	probe   *health.Probe
	log     *zap.Logger
	metrics metrics

	// These belong to one membership of the group.
	client    *kgo.Client
	positions *position.Tracker
}

func (c *consumer) run(ctx context.Context, cfg *config.Config) error {
	admin, err := kafka.NewClient(cfg.Kafka, c.log)
	if err != nil {
		return err
	}
	defer admin.Close()
	if err := kafka.EnsureTopics(ctx, cfg.Kafka, admin, c.pool); err != nil {
		return err
	}
	c.log.Info("storing dead letters", zap.String("topic", cfg.Kafka.DLQTopic), zap.String("group", cfg.DLQ.Group))
	return membership.Keep(c.log, func() error {
		c.positions = position.NewTracker(position.Config{
			Group: cfg.DLQ.Group, Topic: cfg.Kafka.DLQTopic, Pool: c.pool, Admin: admin, Log: c.log, Metrics: c.metrics.position,
		})
		return c.runMember(ctx, cfg)
	})
}

// runMember returns one of position's errors if the group has to be joined anew.
func (c *consumer) runMember(ctx context.Context, cfg *config.Config) (err error) {
	// The client outlives ctx, to commit and to leave the group.
	clientCtx, abort := context.WithCancel(context.WithoutCancel(ctx))
	var committer sync.WaitGroup
	defer committer.Wait()
	defer abort()
	c.client, err = kafka.NewClient(cfg.Kafka, c.log, append(c.positions.Options(),
		kgo.WithContext(clientCtx),
		kgo.FetchMaxBytes(4<<20),
		kgo.OnPartitionsRevoked(c.release),
		kgo.OnPartitionsLost(c.drop),
		kgo.SessionTimeout(cmp.Or(cfg.DLQ.SessionTimeout, config.Default().DLQ.SessionTimeout)),
		kgo.RebalanceTimeout(15*time.Second),
	)...)
	if err != nil {
		return err
	}
	committer.Go(func() { c.positions.KeepCommitting(clientCtx, c.client) })
	defer func() {
		defer time.AfterFunc(stopTimeout, abort).Stop()
		c.client.Close()
	}()
	for ctx.Err() == nil {
		err := c.poll(ctx)
		if position.MustRejoin(err) {
			return err
		}
		c.report(ctx, err)
	}
	return nil
}

func (c *consumer) release(ctx context.Context, client *kgo.Client, revoked map[string][]int32) {
	if err := c.positions.Commit(ctx, client); err != nil {
		c.log.Warn("final offset commit failed; those records will be read again", zap.Error(err))
	}
	c.drop(ctx, client, revoked)
}

func (c *consumer) drop(_ context.Context, _ *kgo.Client, topics map[string][]int32) {
	for _, partitions := range topics {
		c.positions.Forget(partitions)
	}
}

func (c *consumer) poll(ctx context.Context) error {
	defer c.client.AllowRebalance()
	wait, cancel := context.WithTimeout(ctx, idleCheck)
	defer cancel()
	fetches := kafka.Poll(wait, c.client, pollRecords)

	var failure error
	fetches.EachError(func(topic string, partition int32, err error) {
		if !errors.Is(err, wait.Err()) {
			failure = fmt.Errorf("fetch %s/%d: %w", topic, partition, err)
		}
	})
	if err := c.positions.Fetched(fetches); err != nil {
		return err
	}
	records := fetches.Records()
	if len(records) == 0 && failure == nil {
		// An empty poll does not show that Kafka is up, because the client hides an unreachable broker.
		// Storing nothing still shows whether Postgres has all that was stored before.
		ping, cancel := context.WithTimeout(ctx, idleCheck)
		defer cancel()
		return errors.Join(c.store(ping, nil), c.client.Ping(ping), kafka.CheckJoined(c.client))
	}
	for len(records) > 0 && ctx.Err() == nil {
		batch := firstBatch(records)
		err := c.store(ctx, batch)
		if position.MustRejoin(err) {
			return err
		}
		if err == nil {
			records = records[len(batch):]
		}
		c.report(ctx, err)
	}
	return failure
}

// report updates the readiness probe. After a failure it also logs and backs off.
func (c *consumer) report(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	c.probe.Report(err)
	if err != nil {
		c.log.Warn("storing dead letters failed; retrying", zap.Error(err))
		wait.For(ctx, time.Second)
	}
}
