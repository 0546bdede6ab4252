package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	tryTimeout   = 10 * time.Second
	firstPause   = 100 * time.Millisecond
	longestPause = 3 * time.Second
)

var errShrunk = errors.New("the topic has fewer partitions than are in use")

// EnsureTopics creates whichever topic is missing and, the first time, records how
// many partitions the events topic has. While Kafka or Postgres is unavailable it
// logs why and retries. It returns any error that retrying cannot fix.
func EnsureTopics(ctx context.Context, cfg config.Kafka, cl *kgo.Client, pool *pgxpool.Pool) error {
	probe := health.NewProbe(ctx, "topics", tryTimeout+longestPause)
	defer probe.Close()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := ensureTopics(ctx, cfg, cl, pool)
		if err == nil || isPermanent(err) {
			return err
		}
		probe.Report(err)
		if ctx.Err() == nil {
			logWarning(cl, "topic setup failed; retrying", "error", err)
		}
		if !wait.For(ctx, pause) {
			return ctx.Err()
		}
	}
}

func isPermanent(err error) bool {
	answer, ok := errors.AsType[*kerr.Error](err)
	return ok && !answer.Retriable || errors.Is(err, errShrunk)
}

func ensureTopics(ctx context.Context, cfg config.Kafka, cl *kgo.Client, pool *pgxpool.Pool) error {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()

	// A topic that was deleted comes back with the count in use, as parked
	// lanes belong to their partitions.
	inUse, err := PartitionsInUse(ctx, pool, cfg.EventsTopic)
	if errors.Is(err, pgx.ErrNoRows) {
		inUse = 0
	} else if err != nil {
		return err
	}
	if _, err := ensureTopic(ctx, cl, cfg, cfg.DLQTopic, cfg.Partitions, MaxDeadLetterBytes); err != nil {
		return err
	}
	count, err := ensureTopic(ctx, cl, cfg, cfg.EventsTopic, cmp.Or(inUse, cfg.Partitions), MaxEventBytes)
	if err != nil {
		return err
	}
	if count < inUse {
		return fmt.Errorf("%s: %w (%d of %d): add the rest", cfg.EventsTopic, errShrunk, count, inUse)
	}
	if err := queries.New(pool).RecordPartitions(ctx, cfg.EventsTopic, int32(count)); err != nil {
		return fmt.Errorf("record the partitions of %s: %w", cfg.EventsTopic, err)
	}
	return nil
}

// ensureTopic returns the topic's partition count once the cluster shows it. It
// looks before it creates, so that an existing topic needs no right to create.
func ensureTopic(ctx context.Context, cl *kgo.Client, cfg config.Kafka, topic string, partitions, maxBytes int) (int, error) {
	count, err := CountPartitions(ctx, cl, topic)
	if !errors.Is(err, kerr.UnknownTopicOrPartition) {
		return count, err
	}
	if err := createTopic(ctx, cl, cfg, topic, partitions, maxBytes); err != nil {
		return 0, err
	}
	// Brokers learn of a new topic a moment after the controller.
	for range 20 {
		if count, err = CountPartitions(ctx, cl, topic); !errors.Is(err, kerr.UnknownTopicOrPartition) {
			break
		}
		time.Sleep(firstPause / 2)
	}
	return count, err
}

// PartitionsInUse is the number of partitions that a topic's keys are spread
// over, which may be fewer than the topic has.
func PartitionsInUse(ctx context.Context, db queries.DBTX, topic string) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	count, err := queries.New(db).PartitionsInUse(ctx, topic)
	if err != nil {
		return 0, fmt.Errorf("read the partitions of %s: %w", topic, err)
	}
	return int(count), nil
}

// RaisePartitionsInUse spreads a topic's keys over more partitions, once tx commits.
func RaisePartitionsInUse(ctx context.Context, tx pgx.Tx, topic string, partitions int) error {
	return queries.New(tx).RaisePartitionsInUse(ctx, int32(partitions), topic)
}
