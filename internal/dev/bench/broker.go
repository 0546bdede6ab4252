package bench

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/dev/stack"
)

// KafkaChoices are the values of Options.Kafka. The first takes Apache Kafka if
// it can be started, and otherwise the embedded broker.
var KafkaChoices = []string{"auto", "apache", "embedded"}

// Java's optimizing compiler takes a good part of a core for about a minute. A run at
// less than full scale cannot wait for that, and so does without that compiler.
const optimizedWarmUp, quickWarmUp = time.Minute, 4 * time.Second

type broker struct {
	addrs       []string
	description string
	pid         int // 0 unless it is a process that the benchmark started
	embedded    bool
	stop        func()
}

func startBroker(ctx context.Context, dir string, opts Options) (*broker, error) {
	if len(opts.Brokers) > 0 {
		return &broker{addrs: opts.Brokers, description: strings.Join(opts.Brokers, ", ") + ", as given", stop: func() {}}, nil
	}
	description := "embedded"
	if opts.Kafka != "embedded" {
		b, err := startApacheKafka(ctx, dir, opts)
		if err == nil || opts.Kafka == "apache" || ctx.Err() != nil {
			return b, err
		}
		opts.Progress(fmt.Sprint("using the embedded broker: ", err))
		cause, _, _ := strings.Cut(err.Error(), "\n")
		description += " (" + cause + ")"
	}
	embedded, err := stack.StartBroker(dir+"-embedded", 0)
	if err != nil {
		return nil, err
	}
	return &broker{addrs: []string{child.Loopback(embedded.Port)}, description: description, embedded: true, stop: embedded.Close}, nil
}

func startApacheKafka(ctx context.Context, dir string, opts Options) (*broker, error) {
	if _, err := exec.LookPath("java"); err != nil {
		return nil, fmt.Errorf("cannot start Apache Kafka: %w", err)
	}
	optimized := opts.Scale >= 1
	span, description := optimizedWarmUp, fmt.Sprintf("Apache Kafka, warmed up for %.0f s", optimizedWarmUp.Seconds())
	if !optimized {
		span, description = quickWarmUp, fmt.Sprintf("Apache Kafka without Java's optimizing compiler, warmed up for %.0f s", quickWarmUp.Seconds())
	}
	opts.Progress("starting Apache Kafka, which Maven downloads the first time")
	cluster, err := apachekafka.Start(ctx, apachekafka.Options{
		Dir: dir, Optimized: optimized,
		// A deleted topic's files go soon, and not in the middle of a later turn. Kafka looks for
		// such files this often, so a much lower value would keep it busy.
		Properties: map[string]string{"log.segment.delete.delay.ms": "500"},
	})
	if err != nil {
		return nil, fmt.Errorf("cannot start Apache Kafka: %w", err)
	}
	opts.Progress(fmt.Sprintf("warming it up for %.0f s", span.Seconds()))
	if err := warmUpKafka(ctx, cluster.Addrs(), span); err != nil {
		cluster.Close()
		return nil, fmt.Errorf("cannot warm up Apache Kafka: %w", err)
	}
	return &broker{addrs: cluster.Addrs(), description: description, pid: cluster.Brokers[0].PID(), stop: cluster.Close}, nil
}

// warmUpKafka sends the requests that the services send: small and large writes,
// fetches, and commits of offsets.
func warmUpKafka(ctx context.Context, addrs []string, span time.Duration) error {
	const name = "warm-up"
	client, err := kgo.NewClient(kgo.SeedBrokers(addrs...), kgo.ProducerLinger(0), kgo.ProducerBatchCompression(kgo.NoCompression()),
		kgo.DefaultProduceTopic(name), kgo.ConsumerGroup(name), kgo.DisableAutoCommit(), kgo.MetadataMinAge(100*time.Millisecond))
	if err != nil {
		return err
	}
	defer client.Close()
	admin := kadm.NewClient(client)
	if _, err := admin.CreateTopic(ctx, 24, 1, nil, name); err != nil {
		return err
	}
	client.AddConsumeTopics(name)
	if err := errors.Join(produce(ctx, client, 0, 1), consume(ctx, client)); err != nil {
		return err
	}
	timed, cancel := context.WithTimeout(ctx, span)
	defer cancel()
	group, running := errgroup.WithContext(timed)
	group.Go(func() (err error) {
		for n := 0; err == nil; n++ {
			if n%100 == 0 {
				err = produce(running, client, n, 500)
			} else {
				err = produce(running, client, n, 1)
			}
		}
		return err
	})
	group.Go(func() (err error) {
		for err == nil {
			err = consume(running, client)
		}
		return err
	})
	if err := group.Wait(); timed.Err() == nil {
		return err
	}
	_, err = admin.DeleteTopic(ctx, name)
	return err
}

func produce(ctx context.Context, client *kgo.Client, first, count int) error {
	records := make([]*kgo.Record, count)
	for i := range records {
		records[i] = kgo.KeySliceRecord(fmt.Append(nil, first+i), payload(first+i, payloadSize))
	}
	return errors.Join(client.ProduceSync(ctx, records...).FirstErr(), ctx.Err())
}

func consume(ctx context.Context, client *kgo.Client) error {
	return errors.Join(client.PollFetches(ctx).Err(), client.CommitUncommittedOffsets(ctx))
}
