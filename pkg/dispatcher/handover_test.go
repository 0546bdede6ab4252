package dispatcher

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/platform/kafka"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestLateFinishWritesNothing(t *testing.T) {
	b := newHarness(t, 1)
	var requests atomic.Int64
	arrived, answer := make(chan struct{}), make(chan struct{})
	b.endpoint("ep", "hour", func(*http.Request, []byte) int {
		if requests.Add(1) > 1 {
			return 200
		}
		close(arrived)
		<-answer
		return 500
	})
	b.emit(2, 1, "1")
	b.start()
	<-arrived
	testbed.Eventually(t, "a claim by another", func() bool {
		_, err := backlog.Claim(t.Context(), b.pool, "another", []int32{0})
		return err == nil
	})
	close(answer)

	// Refused, the dispatcher claims again and starts over from what was written.
	b.awaitLog("rejoining the group")
	b.awaitAccepted(2)
	b.awaitNoLag()
	b.awaitCount("full_delivery_log WHERE status = 'delivered' AND attempt = 1", 2)
	if failed := b.count("full_delivery_log WHERE status = 'failed'"); failed != 0 {
		t.Errorf("the old owner logged %d failures", failed)
	}
}

func TestClaimEndsAFrozenOwnersTransaction(t *testing.T) {
	b := newHarness(t, 1)
	must(backlog.Claim(t.Context(), b.pool, "frozen", []int32{0}))
	frozen := must(b.pool.Begin(t.Context()))
	must(frozen.Exec(t.Context(), `SELECT FROM fanlane.owners FOR UPDATE`))
	b.endpoint("ep", "brief", always(200))
	b.emit(1, 1, "1")
	b.start()
	b.awaitAccepted(1)
	if frozen.Commit(t.Context()) == nil {
		t.Error("the frozen owner could still commit")
	}
}

func TestSuccessOutlastsAFailingLog(t *testing.T) {
	b := newHarness(t, 1)
	b.endpoint("ep", "brief", always(200))
	b.exec(`ALTER TABLE fanlane.delivery_log ADD CONSTRAINT away CHECK (false); ALTER TABLE fanlane.success_packs ADD CONSTRAINT away CHECK (false)`)
	b.emit(5, 5, "1")
	b.start()
	b.awaitAccepted(5)
	b.awaitLog("checkpoint failed; retrying")
	if b.lag() != 5 {
		t.Error("offsets were committed without their checkpoint")
	}
	b.exec(`ALTER TABLE fanlane.delivery_log DROP CONSTRAINT away; ALTER TABLE fanlane.success_packs DROP CONSTRAINT away`)
	b.awaitNoLag()
	b.awaitCount("full_delivery_log WHERE status = 'delivered'", 5)
	b.assertKept(5, 0)
}

func TestStopUsesUpNoAttempt(t *testing.T) {
	b := newHarness(t, 1)
	b.cfg.Dispatcher.Drain = 50 * time.Millisecond
	var requests atomic.Int64
	b.endpoint("ep", "hour", func(r *http.Request, _ []byte) int {
		if requests.Add(1) > 1 {
			return 200
		}
		<-r.Context().Done()
		return 500
	})
	b.emit(3, 1, "1")
	stop := b.start()
	testbed.Eventually(t, "a request", func() bool { return requests.Load() == 1 })
	stop()
	if parked, lag := b.count("backlog WHERE attempts = 0"), b.lag(); parked != 3 || lag != 0 {
		t.Fatalf("%d parked, lag %d", parked, lag)
	}
	b.start()
	b.awaitCount("full_delivery_log WHERE status = 'delivered' AND attempt = 1", 3)
}

func TestBackPressuredPartitionsMoveAwayAndBack(t *testing.T) {
	b := newHarness(t, 4)
	b.cfg.Dispatcher.Memory = 16 << 20
	b.endpoint("ep", "brief", always(200))
	b.start()
	sent := 0
	flood := func(until func() bool) {
		testbed.Eventually(t, "the partitions to move", func() bool {
			if int64(sent)-b.accepted.Load() < 8000 {
				b.emit(500, 100, "1")
				sent += 500
			}
			return until()
		})
	}
	flood(func() bool { return b.count("owners") == 4 })
	stop := b.start()
	flood(func() bool { return b.count("owners WHERE epoch = 2") == 2 })
	stop()
	flood(func() bool { return b.count("owners WHERE epoch = 3") == 2 })
	b.awaitAccepted(sent)
	b.awaitNoLag()
	b.assertKept(sent, 0)
}

func TestTransactionsOfAnotherProducer(t *testing.T) {
	b := newHarness(t, 1)
	b.endpoint("ep", "brief", always(200))
	producer := must(kafka.NewClient(b.cfg.Kafka, zap.NewNop(), kgo.TransactionalID("another")))
	defer producer.Close()
	committed := b.record("r", "1")
	aborted := &kgo.Record{Topic: committed.Topic, Key: committed.Key, Value: []byte(`{"id":"aborted"}`), Headers: committed.Headers}
	for _, r := range []*kgo.Record{aborted, committed} {
		b.check(producer.BeginTransaction())
		b.check(producer.ProduceSync(t.Context(), r).FirstErr())
		b.check(producer.EndTransaction(t.Context(), r == committed))
	}
	b.start()
	b.awaitAccepted(1)
	b.awaitNoLag()
	b.assertKept(1, 0)
}

func TestClockFollowsPostgres(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{2 * time.Minute, -2 * time.Minute} {
		var c clock
		asked := c.now()
		c.observe(asked, asked.Add(skew), asked.Add(time.Millisecond))
		if off := time.Duration(c.offset.Load()) - skew; off.Abs() > time.Millisecond {
			t.Errorf("with a skew of %s the clock is %s off", skew, off)
		}
	}
	var c clock
	asked := c.now()
	c.observe(asked, asked.Add(time.Second), asked.Add(10*time.Second))
	if c.offset.Load() != 0 {
		t.Error("a slow answer moved the clock")
	}
}
