// Package apachekafka runs Apache Kafka in KRaft mode from its Maven artifacts,
// on loopback. It needs java (17 or later) and mvn on PATH.
package apachekafka

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/child"
)

// Options describes a cluster.
type Options struct {
	Dir        string            // empty at first; takes each broker's data and log
	Brokers    int               // 1 if unset; each is also a controller
	Port       int               // of the first broker, if it is free
	Properties map[string]string // broker settings, which win over the defaults
	OAuth      bool              // gives every broker a listener for clients with an OAuth2 token, and enforces ACLs there
	// Optimized runs the brokers with the JVM settings of Kafka's own start script. They
	// then take a minute of load to reach their speed, which is higher.
	Optimized bool
	// Each of Proxies gives every broker one more listener, behind a proxy. It gets
	// the listener's address, and returns the one to advertise for it.
	Proxies []func(listener string) (string, error)
}

// Cluster is a set of brokers.
type Cluster struct {
	Brokers []*Broker

	jars string
}

// Start returns once every broker takes requests.
func Start(ctx context.Context, opts Options) (*Cluster, error) {
	jars, err := Jars(ctx)
	if err != nil {
		return nil, err
	}
	count := cmp.Or(opts.Brokers, 1)
	ports, err := freePorts((3+len(opts.Proxies))*count, opts.Port)
	if err != nil {
		return nil, err
	}
	c := &Cluster{jars: jars}
	var voters []string
	for i := range count {
		b := &Broker{
			ID: i + 1, Addr: child.Loopback(ports[2*i]), controller: child.Loopback(ports[2*i+1]),
			dir: filepath.Join(opts.Dir, fmt.Sprint("broker-", i+1)), jars: jars, jvm: quickJVM,
		}
		if opts.Optimized {
			b.jvm = optimizedJVM
		}
		if opts.OAuth {
			b.OAuthAddr = child.Loopback(ports[2*count+i])
		}
		for j, startProxy := range opts.Proxies {
			listener := child.Loopback(ports[(3+j)*count+i])
			advertised, err := startProxy(listener)
			if err != nil {
				return nil, err
			}
			b.proxied = append(b.proxied, proxiedListener{listener, advertised})
		}
		c.Brokers = append(c.Brokers, b)
		voters = append(voters, fmt.Sprintf("%d@%s", b.ID, b.controller))
	}
	shared := sharedProperties(count, voters)
	if opts.OAuth {
		maps.Copy(shared, oauthProperties)
	}
	maps.Copy(shared, opts.Properties)
	clusterID := rand.Text()[:21] + "A" // 16 bytes in base64

	group, groupCtx := errgroup.WithContext(ctx)
	for _, b := range c.Brokers {
		group.Go(func() error {
			if err := b.format(groupCtx, clusterID, shared); err != nil {
				return err
			}
			return b.Start(groupCtx)
		})
	}
	if err := group.Wait(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func freePorts(count, first int) ([]int, error) {
	var ports []int
	for ; len(ports) < count; first = 0 {
		port, err := child.FreePort(first)
		if err != nil {
			return nil, err
		}
		ports = append(ports, port)
	}
	return ports, nil
}

func sharedProperties(brokers int, voters []string) map[string]string {
	replicas, inSync := strconv.Itoa(min(brokers, 3)), strconv.Itoa(min(brokers, 3)/2+1)
	return map[string]string{
		"process.roles":                            "broker,controller",
		"controller.quorum.voters":                 strings.Join(voters, ","),
		"controller.listener.names":                "CONTROLLER",
		"auto.create.topics.enable":                "false",
		"default.replication.factor":               replicas,
		"min.insync.replicas":                      inSync,
		"offsets.topic.replication.factor":         replicas,
		"offsets.topic.num.partitions":             "3",
		"transaction.state.log.replication.factor": replicas,
		"transaction.state.log.min.isr":            inSync,
		"transaction.state.log.num.partitions":     "3",
		"group.initial.rebalance.delay.ms":         "0",
		"log.cleaner.dedupe.buffer.size":           "8388608",
	}
}

// Addrs are the brokers' addresses, for kafka.brokers.
func (c *Cluster) Addrs() []string {
	addrs := make([]string, len(c.Brokers))
	for i, b := range c.Brokers {
		addrs[i] = b.Addr
	}
	return addrs
}

// Tool prepares one of Kafka's tools, such as ConsumerGroups, aimed at the cluster.
func (c *Cluster) Tool(ctx context.Context, class string, args ...string) *exec.Cmd {
	return java(ctx, quickJVM, c.jars, class, append([]string{"--bootstrap-server", strings.Join(c.Addrs(), ",")}, args...)...)
}

// Close kills every broker. A clean stop would wait for a quorum that is leaving too.
func (c *Cluster) Close() {
	var wg sync.WaitGroup
	for _, b := range c.Brokers {
		wg.Go(b.Kill)
	}
	wg.Wait()
}
