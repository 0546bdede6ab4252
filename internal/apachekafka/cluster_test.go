//go:build programs

package apachekafka_test

import (
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/internal/apachekafka"
)

func TestThreeBrokersSurviveLosingOne(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	cluster, err := apachekafka.Start(ctx, apachekafka.Options{Dir: t.TempDir(), Brokers: 3})
	must(err)
	defer cluster.Close()
	tool := func(class string, args ...string) string {
		t.Helper()
		out, err := cluster.Tool(ctx, class, args...).Output()
		must(err)
		return strings.TrimSpace(string(out))
	}
	tool(apachekafka.Topics, "--create", "--topic", "t", "--partitions", "1")
	cl, err := kgo.NewClient(kgo.SeedBrokers(cluster.Addrs()...), kgo.DefaultProduceTopic("t"))
	must(err)
	defer cl.Close()

	for i, end := range []func(*apachekafka.Broker){(*apachekafka.Broker).Kill, (*apachekafka.Broker).Stop} {
		end(cluster.Brokers[i])
		must(cl.ProduceSync(ctx, kgo.StringRecord("x")).FirstErr())
		must(cluster.Brokers[i].Start(ctx))
	}
	if got := tool(apachekafka.GetOffsets, "--topic", "t"); got != "t:0:2" {
		t.Errorf("offsets are %q, want t:0:2", got)
	}
}
