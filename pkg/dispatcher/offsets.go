package dispatcher

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/pkg/internal/lane"
)

// committer tells Kafka the offsets that checkpoints have made safe. It runs
// apart from them, so that a slow broker holds up no write and no retry.
type committer struct {
	consumer *kgo.Client
	topic    string
	log      *zap.Logger
	added    chan struct{}

	// sending keeps commits in order.
	sending sync.Mutex

	mu      sync.Mutex
	safe    map[int32]kgo.EpochOffset // and not yet committed
	fetched map[int32]int64           // the offset after the last record fetched
}

func newCommitter(consumer *kgo.Client, topic string, log *zap.Logger) *committer {
	return &committer{
		consumer: consumer, topic: topic, log: log, added: make(chan struct{}, 1),
		safe: map[int32]kgo.EpochOffset{}, fetched: map[int32]int64{},
	}
}

func (c *committer) add(written *lane.Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range written.Partitions {
		if p.Offset != nil {
			c.safe[p.Partition] = kgo.EpochOffset{Epoch: p.Offset.LeaderEpoch, Offset: p.Offset.Next}
			signal(c.added)
		}
	}
}

func (c *committer) forget(partitions []int32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, partition := range partitions {
		delete(c.safe, partition)
		delete(c.fetched, partition)
	}
}

func (c *committer) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.added:
		}
		if err := c.commit(ctx); err != nil && sleep(ctx, 200*time.Millisecond) {
			// During a rebalance the group refuses commits as a matter of course.
			if !errors.Is(err, kerr.RebalanceInProgress) {
				c.log.Warn("will try again", zap.Error(err))
			}
			signal(c.added)
		}
	}
}

func (c *committer) commit(ctx context.Context) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	c.mu.Lock()
	offsets := maps.Clone(c.safe)
	c.mu.Unlock()
	if len(offsets) == 0 {
		return nil
	}

	ctx, cancel := context.WithTimeout(ctx, sessionTimeout/2)
	defer cancel()
	var failure error
	c.consumer.CommitOffsetsSync(ctx, map[string]map[int32]kgo.EpochOffset{c.topic: maps.Clone(offsets)},
		func(_ *kgo.Client, _ *kmsg.OffsetCommitRequest, resp *kmsg.OffsetCommitResponse, err error) {
			if failure = err; err != nil {
				return
			}
			for _, topic := range resp.Topics {
				for _, p := range topic.Partitions {
					if p.ErrorCode != 0 {
						failure = kerr.ErrorForCode(p.ErrorCode)
					}
				}
			}
		})
	if failure != nil {
		return fmt.Errorf("commit offsets: %w", failure)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.safe, func(partition int32, o kgo.EpochOffset) bool { return o == offsets[partition] })
	return nil
}

// noteFetch reports records that were deleted ahead of a running dispatcher.
func (c *committer) noteFetch(p kgo.FetchPartition) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if next, known := c.fetched[p.Partition]; known {
		c.reportGap(p.Partition, next, min(p.LogStartOffset, p.Records[0].Offset))
	}
	c.fetched[p.Partition] = p.Records[len(p.Records)-1].Offset + 1
}

// skipDeleted reports records that were deleted while nobody read their
// partition, and starts after them.
func (c *committer) skipDeleted(ctx context.Context, starts map[int32]kgo.Offset) {
	if len(starts) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	// A partition whose leader is away is not listed, and its first fetch tells.
	earliest, _ := kadm.NewClient(c.consumer).ListStartOffsets(ctx, c.topic)
	c.mu.Lock()
	defer c.mu.Unlock()
	for partition, start := range starts {
		committed := start.EpochOffset().Offset
		if committed < 0 {
			continue
		}
		c.fetched[partition] = committed
		if first, ok := earliest.Lookup(c.topic, partition); ok && first.Err == nil && first.Offset > committed {
			c.reportGap(partition, committed, first.Offset)
			starts[partition] = kgo.NewOffset().At(first.Offset)
			c.fetched[partition], c.safe[partition] = first.Offset, kgo.EpochOffset{Epoch: -1, Offset: first.Offset}
			signal(c.added)
		}
	}
}

func (c *committer) reportGap(partition int32, from, until int64) {
	if from < until {
		recordsLost.Add(float64(until - from))
		c.log.Error("records were deleted from Kafka before they were delivered: raise the topic's retention",
			zap.Int32("partition", partition), zap.Int64("first_offset", from), zap.Int64("records", until-from))
	}
}
