//go:build chaos

package chaos

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

const (
	// pathCount is how many separate network paths lead to each kind of server, so
	// that some processes can lose it while others keep it.
	pathCount = 2
	brokers   = 3
	pollEvery = 100 * time.Millisecond
)

// testEnv is an installation, the network that it runs over, and its tenants.
type testEnv struct {
	t   *testing.T
	rig *rig.Rig
	// metadata is a Kafka client that hardly caches metadata, unlike the rig's.
	metadata *kadm.Client
	dir      string
	abort    context.CancelCauseFunc

	db                 databases
	postgres, kafka    [pathCount]*networkPath
	appURL, apiAddress string

	relay, dispatcher, dlq, api *service
	// claimsSeen has the time that each partition and epoch had when it was first read.
	claimsSeen sync.Map

	tenants   []*tenant
	receivers receivers
	load      load
	stats     runStats
}

// newTestEnv starts the servers and no service. Its context ends if a process
// exits unexpectedly.
func newTestEnv(t *testing.T) (context.Context, *testEnv) {
	ctx, abort := context.WithCancelCause(t.Context())
	env := &testEnv{t: t, dir: logDir(t), abort: abort, stats: runStats{began: time.Now(), faults: map[string]int{}}}
	options := apachekafka.Options{Dir: filepath.Join(env.dir, "kafka"), Brokers: brokers}
	for path := range pathCount {
		env.postgres[path], env.kafka[path] = newNetworkPath(), newNetworkPath()
		t.Cleanup(env.postgres[path].cut)
		t.Cleanup(env.kafka[path].cut)
		options.Proxies = append(options.Proxies, env.kafka[path].addProxy)
	}
	env.startDatabases(ctx)
	cluster, err := apachekafka.Start(ctx, options)
	rig.Must(t, err)
	t.Cleanup(cluster.Close)
	servers := rig.Servers{PostgresURL: env.db.address.URL("postgres"), Brokers: cluster.Addrs(), Cluster: cluster}
	env.metadata, err = kadm.NewOptClient(kgo.SeedBrokers(servers.Brokers...), kgo.MetadataMinAge(pollEvery))
	rig.Must(t, err)
	t.Cleanup(env.metadata.Close)

	env.rig = rig.New(t, servers, fmt.Sprint("kafka.partitions=", config.Default().Kafka.Partitions))
	env.appURL = env.db.app.URL("postgres")
	env.rig.Run("fanlane", "migrate", "--outbox-only", "--database.url", env.appURL)
	env.apiAddress, err = stableAddress()
	rig.Must(t, err)

	env.relay, env.dispatcher = &service{env: env, name: "relay"}, &service{env: env, name: "dispatcher"}
	env.dlq, env.api = &service{env: env, name: "dlq"}, &service{env: env, name: "api"}
	env.registerTenants()
	t.Cleanup(func() {
		for _, s := range env.services() {
			for _, p := range s.running {
				p.kill()
			}
		}
	})
	return ctx, env
}

// logDir returns a directory that is kept if the run fails.
func logDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "fanlane-chaos-") //nolint:usetesting // t.TempDir would remove the evidence.
	rig.Must(t, err)
	t.Cleanup(func() {
		if t.Failed() || *keepLogs {
			t.Log("the logs and the brokers' data are in", dir)
		} else {
			rig.Must(t, os.RemoveAll(dir))
		}
	})
	return dir
}

func (env *testEnv) services() []*service {
	return []*service{env.api, env.relay, env.dispatcher, env.dlq}
}

// logf prints a line with the same clock and time zone as the processes' logs.
func (env *testEnv) logf(format string, args ...any) {
	fmt.Fprintf(env.t.Output(), "%s %s\n", time.Now().Format("15:04:05.0"), fmt.Sprintf(format, args...))
}

func await(ctx context.Context, what string, done func() bool) error {
	ctx, cancel := context.WithTimeoutCause(ctx, rig.WaitTimeout, fmt.Errorf("gave up waiting for %s", what))
	defer cancel()
	for !done() {
		if err := sleep(ctx, pollEvery); err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return context.Cause(ctx)
}
