//go:build programs

package kafka_test

import (
	"testing"

	"github.com/twmb/franz-go/pkg/kadm"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestCreatedTopicsOnThreeApacheBrokers(t *testing.T) {
	t.Parallel()
	cluster, err := apachekafka.Start(t.Context(), apachekafka.Options{
		Dir: t.TempDir(), Brokers: 3, Properties: map[string]string{"min.insync.replicas": "1"},
	})
	must(t, err)
	t.Cleanup(cluster.Close)
	for replicas, want := range map[int]string{0: "2", 2: "1", 3: "2"} {
		wantInSync(t, cluster.Addrs(), replicas, want)
	}

	// A cluster that asks for more keeps that.
	admin := kadm.NewClient(client(t, config.Kafka{Brokers: cluster.Addrs()}, zap.NewNop()))
	_, err = admin.AlterBrokerConfigs(t.Context(), []kadm.AlterConfig{{Name: "min.insync.replicas", Value: new("3")}})
	must(t, err)
	testbed.Eventually(t, "the brokers to have the new default", func() bool {
		described, _ := admin.DescribeBrokerConfigs(t.Context(), 1, 2, 3)
		changed := 0
		for _, broker := range described {
			for _, setting := range broker.Configs {
				if setting.Key == "min.insync.replicas" && setting.MaybeValue() == "3" {
					changed++
				}
			}
		}
		return changed == 3
	})
	wantInSync(t, cluster.Addrs(), 0, "3")
}
