// Package relay moves events from outboxes to Kafka. Any number of relays may
// run: for each batch, one of them holds a lock in the source's database.
package relay

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/heartbeat"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/publish/outboxstore"
	"github.com/fanlane/fanlane/internal/publish/publisher"
	"github.com/fanlane/fanlane/internal/publish/repartition"
)

const (
	sourceConns   = 2 // a batch and the sweep
	metadataConns = 4

	sweepEvery      = time.Minute
	partitionsEvery = time.Minute
	lookUpTimeout   = 5 * time.Second
)

// Run drains Fanlane's own outbox and those of relay.sources until ctx ends.
func Run(ctx context.Context, cfg *config.Config, log *zap.Logger) error {
	var pools []*pgxpool.Pool
	defer func() { postgres.Close(pools...) }()

	// Every worker reads the partition count through this pool. It is separate from
	// the pool for Fanlane's own outbox, so that the read never waits for that pool
	// and is not reset along with it.
	own, err := postgres.Open(ctx, string(cfg.Database.URL), metadataConns)
	if err != nil {
		return fmt.Errorf("database.url: %w", err)
	}
	pools = append(pools, own)
	for i, url := range append([]config.Secret{cfg.Database.URL}, cfg.Relay.Sources...) {
		pool, err := postgres.Open(ctx, string(url), sourceConns)
		if err != nil {
			return fmt.Errorf("relay.sources, entry %d: %w", i, err)
		}
		pools = append(pools, pool)
	}
	client, err := kafka.NewClient(cfg.Kafka, log)
	if err != nil {
		return err
	}
	defer client.Close()

	r := &relay{cfg: cfg.Kafka, log: log, own: own, client: client, topicsExist: make(chan struct{})}
	r.unusedPartitions = health.MetricsOf(ctx).Gauge("fanlane_relay_unused_partitions",
		"Partitions of the events topic that were added and are not in use.")
	if err := r.run(ctx, pools[1:]); ctx.Err() == nil {
		return err
	}
	return nil
}

// relay is what the workers share.
type relay struct {
	cfg         config.Kafka
	log         *zap.Logger
	own         *pgxpool.Pool
	client      *kgo.Client
	topicsExist chan struct{}

	unusedPartitions prometheus.Gauge
}

func (r *relay) run(ctx context.Context, sources []*pgxpool.Pool) error {
	if err := schema.Await(ctx, r.own, r.log); err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var names []string
	// The workers start before Kafka is reachable, so that their metrics show what is waiting.
	for i, pool := range sources {
		outbox := outboxstore.New(pool)
		names = append(names, outbox.Name())
		log := r.log.With(zap.String("source", outbox.Name()))
		w := &worker{relay: r, log: log, source: outbox, publisher: publisher.New(r.cfg, log), essential: i == 0}
		running.Go(func() { w.run(ctx) })
		running.Go(func() { health.Loop(ctx, log, "sweeping idempotency keys", sweepEvery, outbox.SweepKeys) })
	}
	running.Go(func() { heartbeat.Run(ctx, r.own, r.log, heartbeat.Relay, names...) })
	if err := kafka.EnsureTopics(ctx, r.cfg, r.client, r.own); err != nil {
		return err
	}
	recordSources := func(ctx context.Context) error { return repartition.RecordSources(ctx, r.own, names) }
	running.Go(func() {
		health.Loop(ctx, r.log, "recording relay sources", repartition.RecordSourcesEvery, recordSources)
	})
	close(r.topicsExist)
	r.log.Info("relaying", zap.Int("sources", len(sources)), zap.String("topic", r.cfg.EventsTopic))
	health.Loop(ctx, r.log, "counting partitions", partitionsEvery, r.warnOfUnusedPartitions)
	return nil
}

func (r *relay) partitionsInUse(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	conn, err := postgres.Acquire(ctx, r.own)
	if err != nil {
		return 0, fmt.Errorf("read the partitions of %s: %w", r.cfg.EventsTopic, err)
	}
	defer conn.Close(ctx)
	return kafka.PartitionsInUse(ctx, conn, r.cfg.EventsTopic)
}

func (r *relay) warnOfUnusedPartitions(ctx context.Context) error {
	inUse, err := r.partitionsInUse(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	topics, err := kadm.NewClient(r.client).ListTopics(ctx, r.cfg.EventsTopic)
	if err != nil {
		return err
	}
	if err := topics.Error(); err != nil {
		return err
	}
	unused := max(len(topics[r.cfg.EventsTopic].Partitions)-inUse, 0)
	r.unusedPartitions.Set(float64(unused))
	if unused > 0 {
		r.log.Warn("partitions were added to the topic, and stay unused until `fanlane partitions adopt` is run",
			zap.String("topic", r.cfg.EventsTopic), zap.Int("in_use", inUse), zap.Int("unused", unused))
	}
	return nil
}
