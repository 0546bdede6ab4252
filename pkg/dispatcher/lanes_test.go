package dispatcher

import (
	"bytes"
	"flag"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestOneFailingResourceHoldsUpNoOther(t *testing.T) {
	b := newHarness(t, 1)
	b.endpoint("ep", "hour", func(_ *http.Request, body []byte) int {
		if bytes.Contains(body, []byte("evt_r0_")) {
			return 500
		}
		return 200
	})
	b.emit(10_000, 5, "1")
	b.start()
	b.awaitAccepted(8000)
	b.awaitNoLag()
	b.awaitCount("backlog", 2000)
	b.awaitCount("backlog WHERE attempts > 0", 1)
	b.awaitCount(`full_delivery_log WHERE status = 'failed' AND response = '\x00ffe2'`, 1)
	b.awaitCount("full_delivery_log WHERE status = 'delivered'", 8000)
}

var pileUp = flag.Int("pile-up", 3, "thousands of 16 KiB events behind failing heads; the full volume is 20")

func TestPileUpBeyondTheBudgetSurvivesARestart(t *testing.T) {
	events := *pileUp * 1000
	b := newHarness(t, 1)
	b.cfg.Dispatcher.Memory = 16 << 20
	var recovered atomic.Bool
	b.endpoint("ep", "hour", func(*http.Request, []byte) int {
		if recovered.Load() {
			return 200
		}
		return 500
	})
	stop := b.start()
	for range *pileUp {
		b.emit(1000, 4, `"`+strings.Repeat("x", 16<<10)+`"`)
		b.awaitNoLag()
	}
	stop()
	if parked := b.count("backlog"); parked != events {
		t.Fatalf("%d parked", parked)
	}

	recovered.Store(true)
	b.exec(`UPDATE fanlane.backlog SET due_at = NULL WHERE due_at IS NOT NULL; UPDATE fanlane.lanes SET due_at = created_at`)
	b.start()
	for thousands := range *pileUp {
		b.awaitAccepted((thousands + 1) * 1000)
	}
	b.assertKept(events, 0)
	for _, table := range []string{"backlog", "backlog_events", "lanes"} {
		b.awaitCount(table, 0)
	}
}

func TestMaxInFlightIsKept(t *testing.T) {
	b := newHarness(t, 2)
	var inFlight, most atomic.Int64
	open := make(chan struct{})
	b.endpoint("ep", "brief", func(*http.Request, []byte) int {
		most.Store(max(most.Load(), inFlight.Add(1)))
		defer inFlight.Add(-1)
		<-open
		return 200
	})
	b.exec(`UPDATE fanlane.endpoints SET max_in_flight = 3`)
	b.emit(100, 50, "1")
	b.start()
	// The slow requests are written down and the rest parks, so the offsets move on.
	b.awaitNoLag()
	if got := inFlight.Load(); got != 3 {
		t.Errorf("%d in flight", got)
	}
	close(open)
	b.awaitAccepted(100)
	b.assertKept(100, 0)
	if most.Load() > 3 {
		t.Errorf("%d were in flight at once", most.Load())
	}
}

func TestPoisonRecordsBecomeDeadLetters(t *testing.T) {
	b := newHarness(t, 1)
	b.endpoint("ep", "brief", always(200))
	topic := b.cfg.Kafka.EventsTopic
	first, good := b.record("r", "1"), b.record("r", "2")
	poison := []*kgo.Record{
		{Topic: topic, Value: []byte("{}"), Headers: good.Headers},
		{Topic: topic, Key: good.Key, Headers: good.Headers},
		{Topic: topic, Key: []byte("\x00\xff"), Value: []byte("\x00not json")},
	}
	b.produce(first, poison[0], poison[1], poison[2], good)
	b.start()
	b.awaitAccepted(2)
	b.assertKept(2, 0)
	for _, letter := range b.deadLetters(3) {
		origin := letter.Event.Origin
		if letter.Reason != event.Malformed || origin == nil || origin.Topic != topic {
			t.Fatalf("%+v", letter)
		}
		if r := poison[origin.Offset-1]; !bytes.Equal(origin.Key, r.Key) || !bytes.Equal(letter.Event.Body, r.Value) || len(origin.Headers) != len(r.Headers) {
			t.Errorf("offset %d came back as %+v, %q", origin.Offset, origin, letter.Event.Body)
		}
	}
	b.awaitNoLag()
	b.awaitCount("backlog", 0)
}

func TestRepeatedRecordDoesNotReviveADeadLetter(t *testing.T) {
	b := newHarness(t, 1)
	var attempts atomic.Int64
	b.endpoint("ep", "brief", func(_ *http.Request, body []byte) int {
		if bytes.Contains(body, []byte("evt_r_1")) {
			attempts.Add(1)
			return 500
		}
		return 200
	})
	failing := b.record("r", `"`+strings.Repeat("x", 900<<10-2)+`"`)
	repeat := *failing
	b.produce(failing, b.record("r", "2"))
	b.start()
	b.awaitAccepted(1)
	if letter := b.deadLetters(1)[0]; letter.Attempts != 3 || letter.StatusCode != http.StatusInternalServerError || !bytes.Equal(letter.Event.Body, repeat.Value) {
		t.Errorf("%d attempts, status %d, %d bytes", letter.Attempts, letter.StatusCode, len(letter.Event.Body))
	}
	b.awaitCount("backlog", 0)
	b.produce(&repeat, b.record("r", "3"))
	b.awaitAccepted(2)
	if attempts.Load() != 3 {
		t.Errorf("%d attempts", attempts.Load())
	}
}

func TestLogOfFailuresOnly(t *testing.T) {
	b := newHarness(t, 1)
	b.cfg.Log.Keep = "failures"
	b.endpoint("ep", "brief", func(r *http.Request, body []byte) int {
		if bytes.Contains(body, []byte("evt_r3_1")) && r.Header.Get("X-Webhook-Attempt") == "1" {
			return 500
		}
		return 200
	})
	b.emit(20, 10, "1")
	b.start()
	b.awaitAccepted(20)
	b.awaitCount("backlog", 0)
	b.awaitCount("full_delivery_log WHERE event_id = 'evt_r3_1'", 2)
	if deliveries, events := b.count("full_delivery_log"), b.count("event_log"); deliveries != 2 || events != 1 {
		t.Errorf("%d attempts and %d events are logged", deliveries, events)
	}
}

// Such a success cannot be packed, because no row of its event would lead to the pack.
func TestSuccessesAreLoggedForEventsThatALogOfFailuresLeftOut(t *testing.T) {
	b := newHarness(t, 1)
	b.cfg.Log.Keep = "failures"
	b.endpoint("ep", "brief", always(200))
	b.exec(`UPDATE fanlane.endpoints SET status = 'paused', held_since = now()`)
	b.emit(20, 10, "1")
	stop := b.start()
	b.awaitCount("backlog", 20)
	b.awaitNoLag()
	stop()

	b.cfg.Log.Keep = "all"
	b.exec(`UPDATE fanlane.endpoints SET status = 'active', held_since = NULL`)
	b.start()
	b.awaitCount("full_delivery_log WHERE status = 'delivered'", 20)
}

func TestFiltersAndLateEndpoints(t *testing.T) {
	b := newHarness(t, 1)
	for _, id := range []string{"exact", "prefix", "other", "near", "late"} {
		b.endpoint(id, "brief", always(200))
	}
	b.exec(`UPDATE fanlane.endpoints SET event_types = CASE id
		WHEN 'exact' THEN '{a.b,thing.changed}' WHEN 'prefix' THEN '{thing.*}' WHEN 'other' THEN '{things.*}' WHEN 'near' THEN '{thing}' ELSE '{}' END::text[]`)
	b.exec(`UPDATE fanlane.endpoints SET created_at = now() + interval '1 hour' WHERE id = 'late'`)
	b.endpoints = []string{"exact", "prefix"}
	b.emit(1, 1, "1")
	b.start()
	b.awaitAccepted(2)
	b.awaitNoLag()
	b.assertKept(2, 0)
	testbed.Eventually(t, "the fan-out in the log", func() bool { return b.count("event_log WHERE endpoint_ids = '{exact,prefix}'") == 1 })
}
