package kafka

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

// connections closes all of a client's connections to a broker when one times out.
//
// The client has one for each kind of request, and a firewall that forgets one has
// usually forgotten all. Each would otherwise have to time out by itself, and the one
// that joins a group takes the whole rebalance timeout, during which nothing is read.
type connections struct {
	mu       sync.Mutex
	brokerOf map[net.Conn]int32
}

func newConnections() *connections { return &connections{brokerOf: map[net.Conn]int32{}} }

func (c *connections) OnBrokerConnect(broker kgo.BrokerMetadata, _ time.Duration, conn net.Conn, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.brokerOf[conn] = broker.NodeID
	}
}

func (c *connections) OnBrokerDisconnect(_ kgo.BrokerMetadata, conn net.Conn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.brokerOf, conn)
}

func (c *connections) OnBrokerE2E(broker kgo.BrokerMetadata, _ int16, request kgo.BrokerE2E) {
	if !errors.Is(request.Err(), os.ErrDeadlineExceeded) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for conn, id := range c.brokerOf {
		if id == broker.NodeID {
			go conn.Close() // which blocks for seconds if TLS cannot send its farewell
		}
	}
}
