// Package publisher writes batches of events to the events topic. Whatever fails,
// a resource's later event never reaches Kafka without its earlier ones.
package publisher

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/kafka"
)

const (
	describeTimeout = 5 * time.Second
	limitSetting    = "max.message.bytes"

	// The range of batch sizes that the client is given.
	smallestBatch = 512
	largestBatch  = 64 << 20
)

// Publisher has a Kafka client of its own, so that a failure on one outbox does
// not affect another. It is not safe for concurrent use.
type Publisher struct {
	cfg    config.Kafka
	log    *zap.Logger
	client *kgo.Client // nil until Connect, and after a failure
	// limit and perRequest are the client's bounds on the bytes in a batch and in a request.
	limit, perRequest int
	// warned is set once the log has said that the topic's limit is unknown.
	warned bool
	// singly is set when the broker refused a batch as too large. The next events are
	// then sent one per batch, to find the one that is too large.
	singly bool
}

// New returns a publisher that is not yet connected.
func New(cfg config.Kafka, log *zap.Logger) *Publisher { return &Publisher{cfg: cfg, log: log} }

// Limit is the size of the largest event: the topic's limit as last read, or less under kafka.max_request_size.
func (p *Publisher) Limit() int { return p.limit }

// Connected reports whether Connect has nothing to do.
func (p *Publisher) Connected() bool { return p.client != nil }

// Connect makes sure that there is a client for Publish.
func (p *Publisher) Connect(ctx context.Context) error {
	if p.Connected() {
		return nil
	}
	return p.Refresh(ctx)
}

// Refresh is Connect, but reads the topic's size limit in any case.
func (p *Publisher) Refresh(ctx context.Context) error {
	if p.client == nil {
		if err := p.open(kafka.MaxEventBytes, kafka.UsualPerRequest(p.cfg)); err != nil {
			return err
		}
	}
	limit, err := p.readLimit(ctx)
	if err != nil {
		p.Close()
		return fmt.Errorf("read %s of %s: %w", limitSetting, p.cfg.EventsTopic, err)
	}
	return p.open(min(limit, kafka.MostPerRequest(p.cfg)), p.perRequest)
}

// open makes sure of a client with these bounds, which are fixed for a client's life.
func (p *Publisher) open(limit, perRequest int) (err error) {
	if p.client != nil && limit == p.limit && perRequest == p.perRequest {
		return nil
	}
	p.Close()
	p.limit, p.perRequest = limit, perRequest
	p.client, err = kafka.NewClient(p.cfg, p.log, append(kafka.ProducerLimits(max(limit, smallestBatch), perRequest),
		kgo.RequiredAcks(kgo.AllISRAcks()),
		kgo.RecordPartitioner(kgo.BasicConsistentPartitioner(presetPartitioner)),
		// A failure fails all that is buffered behind it in its partition, but not what is
		// produced afterwards. So nothing is sent until the whole batch is buffered.
		kgo.ManualFlushing(),
		kgo.ProducerLinger(0),
		// Find a new leader soon enough to keep the batch.
		kgo.MetadataMinAge(250*time.Millisecond),
	)...)
	return err
}

// presetPartitioner uses the partition that is already set on a record. Just after
// "partitions adopt" the client may not know that partition yet, and fails only
// that record. If it learned of the partition in the middle of a batch, later
// records would overtake the failed one, so the partitioner makes them fail too.
func presetPartitioner(string) func(*kgo.Record, int) int {
	missed := false
	return func(r *kgo.Record, known int) int {
		if missed = missed || int(r.Partition) >= known; missed {
			return max(int(r.Partition), known)
		}
		return int(r.Partition)
	}
}

// readLimit reads the topic's size limit. If the cluster does not reveal it, it assumes the
// limit of the topics that Fanlane creates. Publish finds out if the real one is lower.
func (p *Publisher) readLimit(ctx context.Context) (int, error) {
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	topics, err := kadm.NewClient(p.client).DescribeTopicConfigs(ctx, p.cfg.EventsTopic)
	// A broker that answers a ping is up, and either denies this request or does not know it.
	if err != nil && p.client.Ping(ctx) != nil {
		return 0, err
	}
	for _, topic := range topics {
		if kerr.IsRetriable(topic.Err) {
			return 0, topic.Err
		}
		for _, setting := range topic.Configs {
			if limit, err := strconv.Atoi(setting.MaybeValue()); err == nil && setting.Key == limitSetting {
				return min(limit, largestBatch), nil
			}
		}
	}
	if !p.warned {
		p.warned = true
		p.log.Warn("cannot read the topic's max.message.bytes; assuming 1 MiB",
			zap.String("topic", p.cfg.EventsTopic), zap.Error(kafka.NameRight(err, "DescribeConfigs", p.cfg.EventsTopic, "")))
	}
	return kafka.MaxEventBytes, nil
}

// Close drops the client and whatever it has not sent.
func (p *Publisher) Close() {
	if p.client != nil {
		p.client.Close()
		p.client = nil
	}
}
