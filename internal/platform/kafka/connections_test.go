package kafka_test

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// firewall drops what is written to the connections that it has forgotten.
type firewall struct{ opened, forgotten atomic.Int64 }

type guardedConn struct {
	net.Conn
	firewall *firewall
	number   int64
}

func (f *firewall) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &guardedConn{conn, f, f.opened.Add(1)}, nil
}

func (c *guardedConn) Write(p []byte) (int, error) {
	if c.number <= c.firewall.forgotten.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

// The rebalance timeout is an hour, so a join over a forgotten connection would outlast the test.
func TestAConsumerRejoinsAfterItsConnectionsGoSilent(t *testing.T) {
	t.Parallel()
	cfg := config.Kafka{Brokers: testbed.Broker(t, kfake.SeedTopics(1, "events")).ListenAddrs()}
	var wall firewall
	var joins atomic.Int64
	consumer := client(t, cfg, zap.NewNop(), kgo.WithContext(t.Context()), kgo.Dialer(wall.dial),
		kgo.ConsumerGroup("readers"), kgo.ConsumeTopics("events"),
		kgo.RebalanceTimeout(time.Hour), kgo.RequestTimeoutOverhead(2*time.Second), kgo.HeartbeatInterval(100*time.Millisecond),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) { joins.Add(1) }))
	testbed.Eventually(t, "the consumer to join", func() bool { return joins.Load() > 0 })

	before := joins.Load()
	wall.forgotten.Store(wall.opened.Load())
	testbed.Eventually(t, "the consumer to join again", func() bool {
		if consumer.Ping(t.Context()) == nil {
			consumer.ForceRebalance()
		}
		return joins.Load() > before
	})
}
