package dispatcher

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/event/record"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/publish/repartition"
)

func TestParkedLanesFollowTheirResourcesToNewPartitions(t *testing.T) {
	b := newHarness(t, 2)
	var recovered atomic.Bool
	b.endpoint("ep", "hour", func(*http.Request, []byte) int {
		if recovered.Load() {
			return 200
		}
		return 500
	})
	b.emit(150, 50, "1")
	must(kadm.NewClient(b.client).UpdatePartitions(t.Context(), 5, b.cfg.Kafka.EventsTopic))
	refused := func(cause string) {
		t.Helper()
		if _, err := repartition.Adopt(t.Context(), b.cfg, b.log, 0); err == nil || !strings.Contains(err.Error(), cause) {
			t.Fatalf("got %v, want %q", err, cause)
		}
	}
	refused("150 records to read")
	b.check(repartition.RecordSources(t.Context(), b.pool, []string{"billing:5432/app"}))
	refused("relays also drain billing:5432/app")
	b.exec(`DELETE FROM fanlane.relay_sources`)

	b.start()
	b.awaitCount("backlog WHERE attempts = 1", 50)
	result, err := repartition.Adopt(t.Context(), b.cfg, b.log, time.Minute)
	if err != nil || result.From != 2 || result.To != 5 || result.LanesMoved == 0 {
		t.Fatalf("%+v, %v", result, err)
	}
	if lanes, bodies := b.count("lanes"), b.count("backlog_events"); lanes != 50 || bodies != 150 {
		t.Fatalf("%d lanes and %d bodies", lanes, bodies)
	}

	if entries := b.count(`audit_log WHERE action = 'partitions.adopted' AND changes::text = '{"partitions":{"old":2,"new":5}}'`); entries != 1 {
		t.Errorf("%d audit entries", entries)
	}

	// A new client knows the new count. Its events must queue behind the parked ones.
	recovered.Store(true)
	b.client.Close()
	b.client = must(kafka.NewClient(b.cfg.Kafka, zap.NewNop(), kgo.ProducerLinger(0)))
	b.emit(100, 50, "1")
	b.awaitCount("backlog", 250)
	b.check(wake.All(t.Context(), b.pool, "acme", "ep"))
	b.awaitAccepted(250)
	b.assertKept(250, 0)
}

func TestRelayThatWakesAfterAnAdoptionCannotReorder(t *testing.T) {
	b := newHarness(t, 1)
	b.client.Close()
	b.client = must(kafka.NewClient(b.cfg.Kafka, zap.NewNop(), kgo.RecordPartitioner(kgo.ManualPartitioner())))
	place := func(data string) (records []*kgo.Record) {
		for i := range 20 {
			records = append(records, b.record(fmt.Sprint("r", i), data))
			record.AssignPartition(records[i], 1)
		}
		return records
	}
	b.endpoint("ep", "hour", func(_ *http.Request, body []byte) int {
		if bytes.Contains(body, []byte("false")) {
			return 500
		}
		return 200
	})
	stop := b.start()
	b.produce(place("false")...)
	b.awaitCount("backlog WHERE attempts = 1", 20)

	// One relay freezes with a batch in hand, and another publishes it.
	batch := place("true")
	for _, r := range batch {
		b.produce(new(*r))
	}
	must(kadm.NewClient(b.client).UpdatePartitions(t.Context(), 4, b.cfg.Kafka.EventsTopic))
	if result := must(repartition.Adopt(t.Context(), b.cfg, b.log, time.Minute)); result.LanesMoved == 0 {
		t.Fatal("no lane moved")
	}
	b.produce(batch...)
	b.awaitNoLag()
	stop()
	if parked, accepted := b.count("backlog"), b.accepted.Load(); parked != 40 || accepted != 0 {
		t.Errorf("%d parked, and %d accepted ahead of their lanes", parked, accepted)
	}
}
