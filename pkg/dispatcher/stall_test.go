package dispatcher

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// No timeout of Postgres ends a backend that waits for the rest of a message,
// and this one holds the lock that the next try needs.
func TestConnectionsGoSilentInTheMiddleOfACheckpoint(t *testing.T) {
	b := newHarness(t, 1)
	proxy := testbed.NewDBProxy(t, b.cfg)
	b.endpoint("ep", "brief", always(200))
	b.emit(5, 5, "1")
	b.start()
	b.awaitCount("full_delivery_log", 5)

	proxy.CutAt("PGCOPY")
	b.emit(5, 5, "1")
	b.awaitLog("checkpoint failed; retrying")
	b.emit(5, 5, "1")
	b.awaitCount("full_delivery_log", 15)
	b.awaitNoLag()
	b.assertKept(15, 0)
}

func TestAFullDispatcherIsAliveButNotReady(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, monitor := health.NewMonitor(t.Context())
		probe := health.NewProbe(ctx, "intake", readyTimeout)
		defer probe.Close()
		probe.Report(nil)
		ctx, cancel := context.WithTimeout(ctx, 11*readyTimeout)
		defer cancel()
		full := &member{dispatcher: new(dispatcher), engine: fullEngine()}
		full.awaitRoom(ctx, probe)
		if live, ready := monitor.Live(), monitor.Ready(); live != nil || !errors.Is(ready, errNoRoom) {
			t.Errorf("live: %v; ready: %v", live, ready)
		}
	})
}

// skewDatabase makes Postgres tell the dispatcher another time than the process's.
func (b *harness) skewDatabase(skew time.Duration) {
	b.exec(`CREATE SCHEMA skewed`)
	for _, name := range []string{"clock_timestamp", "now"} {
		b.exec(`CREATE FUNCTION skewed.` + name + `() RETURNS timestamptz LANGUAGE sql
			RETURN pg_catalog.` + name + `() + interval '` + skew.String() + `'`)
	}
	u := must(url.Parse(string(b.cfg.Database.URL)))
	u.RawQuery += "&search_path=skewed,pg_catalog"
	b.cfg.Database.URL = config.Secret(u.String())
}

func TestRetriesKeepTheirDelayUnderClockSkew(t *testing.T) {
	t.Parallel()
	const delay = 2 * time.Second
	for _, skew := range []time.Duration{2 * time.Minute, -2 * time.Minute} {
		t.Run(skew.String(), func(t *testing.T) {
			b := newHarness(t, 1)
			b.exec(`UPDATE fanlane.retry_policies SET delays_ms = $1 WHERE name = 'hour'`, []int64{delay.Milliseconds(), 3600_000})
			arrivals := make(chan time.Time, 10)
			b.endpoint("ep", "hour", func(*http.Request, []byte) int {
				arrivals <- time.Now()
				return 500
			})
			b.emit(1, 1, "1")

			// One dispatcher writes the due time, and its successor reads it.
			b.skewDatabase(skew)
			stop := b.start()
			b.awaitCount("backlog WHERE attempts > 0", 1)
			stop()
			b.start()
			b.awaitCount("backlog WHERE attempts = 2", 1)

			first, second := <-arrivals, <-arrivals
			if gap := second.Sub(first); gap < delay-2*clockTolerance {
				t.Errorf("the retry came after %s", gap)
			}
			var due time.Time
			b.check(b.pool.QueryRow(t.Context(), `SELECT due_at FROM fanlane.backlog`).Scan(&due))
			if off := due.Sub(second.Add(skew + time.Hour)); off.Abs() > skew.Abs()/4 {
				t.Errorf("the due time is %s off the clock of Postgres", off)
			}
		})
	}
}

func fullEngine() *lane.Engine {
	const memory = 16 << 20
	e := lane.New(lane.Config{Memory: memory})
	e.Assign(0, 1)
	e.Admit(time.Now(), []lane.Record{{Event: &event.Event{Body: make([]byte, memory)}}}, lane.Lookup{})
	return e
}
