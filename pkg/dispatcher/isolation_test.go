package dispatcher

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/event/record"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func (b *harness) serve(handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	b.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// neighbour adds the tenant "noisy", whose endpoints share a handler, and emits for it.
func (b *harness) neighbour(endpoints int, settings string, handler http.HandlerFunc) (emit func(events, size int)) {
	b.addTenant("noisy")
	b.exec(`INSERT INTO fanlane.endpoints (id, tenant, url, retry_policy)
		SELECT 'noisy' || n, 'noisy', $1, 'hour' FROM generate_series(1, $2::int) n`, b.serve(handler), endpoints)
	b.exec(`UPDATE fanlane.endpoints SET ` + settings + ` WHERE tenant = 'noisy'`)
	return func(events, size int) {
		var records []*kgo.Record
		for i := range events {
			ev := &event.Event{Tenant: "noisy", ID: fmt.Sprint("evt_", i), Type: "a.b", ResourceID: fmt.Sprint(i), Sequence: 1}
			ev.Body = fmt.Appendf(nil, "%q", strings.Repeat("x", size))
			records = append(records, record.FromEvent(b.cfg.Kafka.EventsTopic, ev))
		}
		b.produce(records...)
	}
}

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func accept(http.ResponseWriter, *http.Request) {}

func failsOnce(r *http.Request, _ []byte) int {
	if r.Header.Get("X-Webhook-Attempt") == "1" {
		return 500
	}
	return 200
}

// The neighbour's requests have five minutes to time out. That none has shows that
// the quiet tenant did not wait for them.
func TestRequestsThatHangWithLargeBodiesHoldUpNobody(t *testing.T) {
	t.Parallel()
	const destinations = 20
	for name, addNeighbour := range map[string]func(*harness){
		"endpoints": func(b *harness) { b.neighbour(destinations, `max_in_flight = 32`, hang)(40, 200<<10) },
		"callbacks": func(b *harness) {
			b.addTenant("noisy")
			for host := range destinations {
				url := b.serve(hang)
				for i := range 8 {
					id := fmt.Sprint(host, "_", i)
					ev := &event.Event{Tenant: "noisy", ID: "evt_" + id, Type: "a.b", ResourceID: id, Sequence: 1, CallbackURL: url}
					ev.Body = fmt.Appendf(nil, "%q", strings.Repeat("x", 200<<10))
					b.produce(record.FromEvent(b.cfg.Kafka.EventsTopic, ev))
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := newHarness(t, 1)
			b.cfg.Dispatcher.Memory, b.cfg.Dispatcher.Drain = 16<<20, time.Millisecond
			b.exec(`UPDATE fanlane.retry_policies SET timeout_ms = 300000`)
			b.endpoint("ep", "brief", failsOnce)
			addNeighbour(b)
			b.emit(6, 2, `"`+strings.Repeat("x", 890<<10)+`"`)
			b.start()
			b.awaitAccepted(6)
			b.assertKept(6, 0)
			b.awaitCount(`waiting WHERE tenant = 'noisy' AND reason = 'share'`, destinations)
			if ended := b.count(`full_delivery_log WHERE tenant = 'noisy'`); ended > 0 {
				t.Errorf("%d of the neighbour's attempts had ended", ended)
			}
		})
	}
}

func TestABacklogBehindARateLimitIsLeftAlone(t *testing.T) {
	b := newHarness(t, 1)
	b.cfg.Dispatcher.Memory = 16 << 20
	b.endpoint("ep", "brief", failsOnce)
	b.neighbour(3, `rate_limit = 0.001`, accept)(10, 890<<10)
	b.start()
	b.awaitCount(`backlog`, 27)
	b.awaitCount(`waiting WHERE reason = 'rate_limit'`, 3)

	// From here on, a read of one of its rows would fail.
	b.exec(`DELETE FROM fanlane.backlog_events`)
	b.emit(40, 4, "1")
	b.awaitAccepted(40)
	if reads := b.logs.FilterMessageSnippet("backlog read failed").Len(); reads > 0 {
		t.Errorf("the neighbour's backlog was read %d times", reads)
	}
}

func TestAnUnreadableBacklogStopsOnlyItsOwnEndpoint(t *testing.T) {
	b := newHarness(t, 1)
	b.endpoint("ep", "brief", failsOnce)
	b.neighbour(2, `status = 'paused'`, accept)(5, 100)
	b.start()
	b.awaitCount(`backlog`, 10)
	b.exec(`UPDATE fanlane.backlog SET event_id = 'lost' WHERE endpoint_id = 'noisy1'`)
	b.exec(`UPDATE fanlane.endpoints SET status = 'active'`)
	b.emit(20, 2, "1")
	b.awaitAccepted(20)
	b.awaitCount(`full_delivery_log WHERE endpoint_id = 'noisy2'`, 5)
	b.awaitCount(`waiting WHERE destination = 'noisy1' AND reason = 'own_fault'`, 1)
	b.awaitCount(`dispatchers WHERE own_fault LIKE '%lacks the body of lost%'`, 1)
}

// The trigger makes any statement that writes more than 100 lanes time out.
func TestACheckpointThatTimesOutIsWrittenInParts(t *testing.T) {
	b := newHarness(t, 1)
	b.exec(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF (SELECT count(*) FROM added) > 100 THEN RAISE query_canceled; END IF;
			RETURN NULL; END $$;
		CREATE TRIGGER slow AFTER INSERT ON fanlane.lanes REFERENCING NEW TABLE AS added EXECUTE FUNCTION slow()`)
	b.endpoint("ep", "brief", failsOnce)
	b.neighbour(50, `status = 'paused'`, accept)(20, 100)
	b.emit(10, 2, "1")
	b.start()
	b.awaitAccepted(10)
	b.awaitNoLag()
	b.awaitLog("checkpoint failed; retrying")
	b.awaitCount(`lanes`, 1000)
	b.awaitCount(`backlog`, 1000)
	b.awaitCount(`event_log`, 30)
	b.assertKept(10, 0)
}

func (b *harness) startThree() {
	for range 3 {
		b.start()
	}
	b.awaitCount(`dispatchers WHERE share BETWEEN 0.3 AND 0.4`, 3)
}

func TestMaxInFlightHoldsAcrossDispatchers(t *testing.T) {
	b := newHarness(t, 3)
	var inFlight, overlaps atomic.Int64
	b.endpoint("ep", "brief", func(*http.Request, []byte) int {
		defer inFlight.Add(-1)
		if inFlight.Add(1) > 1 {
			overlaps.Add(1)
		}
		time.Sleep(10 * time.Millisecond)
		return 200
	})
	b.exec(`UPDATE fanlane.endpoints SET max_in_flight = 1`)
	b.startThree()
	b.emit(200, 30, "1")
	b.awaitAccepted(200)
	b.assertKept(200, 0)
	if overlaps.Load() > 0 {
		t.Errorf("%d requests overlapped another", overlaps.Load())
	}
}

func TestTheOnlyDispatcherWithWorkGetsAllOfMaxInFlight(t *testing.T) {
	b := newHarness(t, 3)
	var inFlight atomic.Int64
	open := make(chan struct{})
	defer close(open)
	b.endpoint("ep", "brief", func(*http.Request, []byte) int {
		inFlight.Add(1)
		<-open
		return 200
	})
	b.startThree()
	for i := range 200 {
		if resource := fmt.Sprint("r", i); record.Partition([]byte(resource), 3) == 0 {
			b.produce(b.record(resource, "1"))
		}
	}
	b.awaitNoLag()
	testbed.Eventually(t, "32 requests in flight", func() bool { return inFlight.Load() >= 32 })
	b.awaitCount(`waiting WHERE reason = 'max_in_flight'`, 1)
	if inFlight.Load() != 32 {
		t.Errorf("%d are in flight", inFlight.Load())
	}
}

func TestAProxyThatIsAwayUsesNoAttempt(t *testing.T) {
	b := newHarness(t, 1)
	away := httptest.NewUnstartedServer(nil)
	b.cfg.Egress.Proxy = config.Secret("https://" + away.Listener.Addr().String())
	away.Start() // It speaks no TLS.
	defer away.Close()
	b.endpoint("ep", "brief", always(200))
	b.emit(3, 3, "1")
	b.start()
	b.awaitLog("cannot reach egress.proxy")
	b.awaitCount(`backlog WHERE attempts = 0`, 3)
	b.awaitCount(`waiting WHERE reason = 'own_fault'`, 1)
	if logged, counted := b.count(`full_delivery_log`), b.count(`endpoint_health`); logged+counted > 0 {
		t.Errorf("%d attempts were logged, and %d endpoints have a history", logged, counted)
	}
}

func TestTheBreakerSparesAnEndpointWhoseLatestAttemptSucceeded(t *testing.T) {
	b := newHarness(t, 1)
	b.cfg.Breaker.For = 0
	for id, recent := range map[string]string{"recovered": "1111111111110", "failing": "0111111111111"} {
		b.endpoint(id, "brief", always(200))
		b.exec(`INSERT INTO fanlane.endpoint_health VALUES ($1, $2, now())`, id, recent)
	}
	b.start()
	b.awaitLog("the breaker disabled an endpoint")
	b.awaitCount(`endpoints WHERE (id, status) IN (('recovered', 'active'), ('failing', 'disabled'))`, 2)
}

// The dispatcher has seen none of the failures, and learns of them from Postgres.
func TestSuccessesThatEndAnotherDispatchersFailuresAreWrittenAtOnce(t *testing.T) {
	b := newHarness(t, 1)
	b.exec(`INSERT INTO fanlane.endpoint_health VALUES ('failing', '1111111111', now())`)
	recorder := breaker.NewRecorder(b.pool, breaker.Rule{Window: 100, FailureRatio: 0.5})
	for _, id := range []string{"failing", "healthy"} {
		recorder.Record(breaker.Attempt{EndpointID: id, Policy: &retry.Policy{Breaker: true}, EndedAt: time.Now()})
	}
	b.check(recorder.Flush(t.Context(), time.Now(), false))
	if b.count(`endpoint_health WHERE recent = '11111111110'`) != 1 || b.count(`endpoint_health`) != 1 {
		t.Error("the flush did not write the failing endpoint's success, and that alone")
	}
}
