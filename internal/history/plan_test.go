package history

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

var volume = flag.Int("volume", 20_000, "events that TestReadsStayOnIndexes seeds")

func TestMain(m *testing.M) { testbed.Main(m) }

// Every event is delivered to ep_live, and held for ep_held after a failed attempt.
// It is also a dead letter of ep_dead. They are read a hundred at a time, and half of them belong to one resource.
const seedSQL = `
CREATE FUNCTION pg_temp.hash(a text, b text) RETURNS bigint LANGUAGE sql IMMUTABLE
    RETURN ('x' || left(encode(sha256(a::bytea || '\x00' || b::bytea || '\x00'), 'hex'), 16))::bit(64)::bigint;
INSERT INTO fanlane.tenants (id) VALUES ('acme');
INSERT INTO fanlane.endpoints (id, tenant, url, status, held_since)
VALUES ('ep_live', 'acme', '', 'active', NULL), ('ep_held', 'acme', '', 'paused', now());
CREATE TEMP TABLE e AS
SELECT n, id, resource, pg_temp.hash('acme', id) AS key, 'dlv_' || lpad(to_hex(pg_temp.hash('acme', id)), 16, '0') AS stem,
    now() - interval '1 day' + n / 100 * interval '1 second' AS at
FROM generate_series(1, %d) n, concat('evt_', n) id, concat('r', n %% 2 * (n %% 1000)) resource;
INSERT INTO fanlane.event_log
SELECT at, at, key, pg_temp.hash('acme', resource), n, 'acme', id, 't', resource, '', NULL, '{}' FROM e;
INSERT INTO fanlane.delivery_log
SELECT at, at, key, n, 1, 1, 200, true, CASE WHEN n < 50 THEN 'dead' ELSE 'delivered' END, 'acme', stem || repeat('1', 16),
    'ep_live', id, 't', resource, '', '', '', '', NULL FROM e;
INSERT INTO fanlane.delivery_log
SELECT at, at, key, n, 1, 1, 500, true, 'failed', 'acme', stem || repeat('2', 16), 'ep_held', id, 't', resource, '', '', '', '', NULL FROM e;
INSERT INTO fanlane.backlog
SELECT key, stem || repeat('2', 16), md5(resource)::uuid, n, n, 0, 'acme', 'ep_held', id, 't', resource, n, '', '', 2, at, 0, NULL, NULL, '', 0, '', NULL FROM e;
INSERT INTO fanlane.backlog_events SELECT key, 0, 'acme', id, at, '', NULL, '{}' FROM e;
INSERT INTO fanlane.endpoints (id, tenant, url) VALUES ('ep_dead', 'acme', '');
INSERT INTO fanlane.dead_letters (id, dead_at, event_key, tenant, endpoint_id, event_id, type, resource_id, sequence, created_at,
    callback_url, traceparent, replay_of, reason, attempts, last_error, status_code, body)
SELECT stem || repeat('3', 16), at, key, 'acme', 'ep_dead', id, 't', resource, n, at, '', '', '', 'exhausted', 1, '', 0, '{}' FROM e;`

// seedPacks delivers the seeded events to more endpoints, whose successes are packed. ep_packed
// gets them all, ep_rare the first few, and ep_busy all but those of the long resource.
func seedPacks(t *testing.T, pool *pgxpool.Pool) {
	t.Helper()
	var (
		entries []lane.DeliveryEntry
		ev      = event.Event{Tenant: "acme"}
		at      time.Time
	)
	rows, _ := pool.Query(t.Context(), `SELECT id, resource_id, sequence, logged_at FROM fanlane.event_log ORDER BY sequence`)
	_, err := pgx.ForEachRow(rows, []any{&ev.ID, &ev.ResourceID, &ev.Sequence, &at}, func() error {
		for endpoint, gets := range map[string]bool{"ep_packed": true, "ep_rare": ev.Sequence < 300, "ep_busy": ev.ResourceID != "r0"} {
			if gets {
				entries = append(entries, success(new(ev), endpoint, at))
			}
		}
		return nil
	})
	must(t, err)
	must(t, deliverylog.WriteDeliveries(t.Context(), queries.New(pool), entries))
}

type recorder struct{ queries []pgx.TraceQueryStartData }

func (r *recorder) TraceQueryStart(ctx context.Context, _ *pgx.Conn, data pgx.TraceQueryStartData) context.Context {
	if strings.HasPrefix(data.SQL, "-- name:") || strings.Contains(data.SQL, "dead_letter_outcomes") {
		r.queries = append(r.queries, data)
	}
	return ctx
}

func (*recorder) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

type planNode struct {
	Rows    float64 `json:"Actual Rows"`
	Removed float64 `json:"Rows Removed by Filter"`
	Loops   float64 `json:"Actual Loops"`
	Plans   []planNode
}

// maxRows is the most rows that any step of a plan went through.
func (n planNode) maxRows() float64 {
	most := (n.Rows + n.Removed) * n.Loops
	for _, child := range n.Plans {
		most = max(most, child.maxRows())
	}
	return most
}

func TestReadsStayOnIndexes(t *testing.T) {
	t.Parallel()
	ctx, seen := t.Context(), &recorder{}
	_, plain := testbed.Postgres(t)
	if _, err := plain.Exec(ctx, fmt.Sprintf(seedSQL, *volume)); err != nil {
		t.Fatal(err)
	}
	seedPacks(t, plain)
	cfg := plain.Config()
	cfg.ConnConfig.Tracer = seen
	pool, err := pgxpool.NewWithConfig(ctx, cfg)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	s := &Service{Pool: pool, Log: config.Default().Log}

	scans := 1 // that the next read merges
	check := func(what string, err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		if len(seen.queries) > 40*scans {
			t.Errorf("%s: %d queries", what, len(seen.queries))
		}
		for _, q := range seen.queries {
			var plans []struct{ Plan planNode }
			if err := postgres.Read(ctx, plain, planning, func(tx pgx.Tx) error {
				return tx.QueryRow(ctx, "EXPLAIN (ANALYZE, FORMAT JSON) "+q.SQL, q.Args...).Scan(&plans)
			}); err != nil {
				t.Fatal(err)
			}
			if rows := plans[0].Plan.maxRows(); rows > waitingCap+indexedAbove {
				t.Errorf("%s: %s went through %v rows", what, strings.Fields(q.SQL)[2], rows)
			}
		}
		seen.queries, scans = nil, 1
	}
	middle := request.At(time.Now().Add(-24*time.Hour+time.Duration(*volume/200)*time.Second), "").Cursor()
	for _, statistics := range []string{"no statistics", "analysed"} {
		for _, page := range []request.Page{{}, {Cursor: middle}} {
			for _, f := range []DeliveryFilter{
				{}, {Statuses: []string{"pending"}}, {Statuses: []string{"held"}}, {Statuses: []string{"delivered"}}, {Statuses: []string{"dead"}}, {Statuses: []string{"cancelled"}},
				{EndpointIDs: []string{"ep_live"}}, {EndpointIDs: []string{"ep_held"}}, {EndpointIDs: []string{"ep_none"}}, {EndpointIDs: []string{"ep_live"}, Statuses: []string{"dead"}},
				{EndpointIDs: []string{"ep_held"}, Statuses: []string{"delivered"}}, {EventIDs: []string{"evt_77"}}, {ResourceIDs: []string{"r0"}}, {ResourceIDs: []string{"none"}},
				{ResourceIDs: []string{"r0"}, Statuses: []string{"dead"}}, {ResourceIDs: []string{"r0"}, Statuses: []string{"pending"}}, {ResourceIDs: []string{"r0"}, Statuses: []string{"cancelled"}},
				{ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_none"}}, {ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_held"}, Statuses: []string{"delivered"}},
				{ResourceIDs: []string{"r0"}, Before: time.Now().Add(-24*time.Hour + 5*time.Second)},
				{Statuses: []string{"dead", "pending", "cancelled"}}, {EndpointIDs: []string{"ep_none", "ep_gone"}},
				{EndpointIDs: []string{"ep_live", "ep_held"}, Statuses: []string{"dead", "cancelled"}}, {EventIDs: []string{"evt_77", "evt_7"}},
				{ResourceIDs: []string{"r1", "none"}}, {ResourceIDs: []string{"r0"}, Statuses: []string{"dead", "pending"}},
				{EndpointIDs: []string{"ep_packed"}}, {EndpointIDs: []string{"ep_rare"}}, {EndpointIDs: []string{"ep_packed"}, Statuses: []string{"dead"}},
				{ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_packed"}}, {ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_rare"}},
				{ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_busy"}}, {ResourceIDs: []string{"r0"}, Statuses: []string{"delivered"}},
			} {
				scans = max(len(f.ResourceIDs), 1) * max(len(f.EndpointIDs), 1) * max(len(f.Statuses), 1)
				_, err := s.Deliveries(ctx, "acme", f, page)
				check(fmt.Sprintf("%s, %+v", statistics, f), err)
			}
			for _, f := range []EventFilter{
				{}, {Types: []string{"t"}}, {ResourceIDs: []string{"r0"}}, {ResourceIDs: []string{"r1"}, AfterSequence: 5}, {ResourceIDs: []string{"r0"}, Types: []string{"none"}},
				{Types: []string{"t*", "none"}}, {ResourceIDs: []string{"r0", "r1"}}, {ResourceIDs: []string{"r0"}, Types: []string{"none", "neither"}},
			} {
				_, err := s.Events(ctx, "acme", f, page)
				check(fmt.Sprintf("%s, %+v", statistics, f), err)
			}
		}
		for _, f := range []deadletter.Filter{
			{Tenants: []string{"acme"}, Missed: true}, {Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, Missed: true},
			{Tenants: []string{"acme"}, EndpointIDs: []string{"ep_dead"}, Missed: true},
			{Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, Reasons: []string{"skipped"}}, {Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, Types: []string{"none"}},
			{Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, EndpointIDs: []string{"ep_live"}},
			{Tenants: []string{"none", "neither"}}, {Tenants: []string{"acme"}, EndpointIDs: []string{"ep_live", "ep_held"}},
			{Tenants: []string{"acme"}, ResourceIDs: []string{"r0", "r1"}}, {Tenants: []string{"acme"}, ResourceIDs: []string{"none", "neither"}},
			{Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, Reasons: []string{"skipped", "expired"}},
			{Tenants: []string{"acme"}, ResourceIDs: []string{"r0"}, Types: []string{"none", "neither"}},
			{Tenants: []string{"acme"}, EventIDs: []string{"evt_7"}}, {Tenants: []string{"acme"}, EventIDs: []string{"evt_7", "evt_77"}},
		} {
			_, err := s.DeadLetters(ctx, f, request.Page{})
			check(fmt.Sprintf("%s, %+v", statistics, f), err)
		}
		timeline, err := s.Timeline(ctx, "acme", "r0", request.Page{Limit: 25})
		check(statistics+", a timeline", err)
		if held := timeline.Lanes[1]; held.Head == nil || held.Head.Sequence != 2 || !held.Waiting.More {
			t.Errorf("%+v", held)
		}
		ev, err := s.Event(ctx, "acme", "evt_78")
		check(statistics+", an event", err)
		if len(ev.Deliveries) != 5 {
			t.Fatalf("the seeded event has %d deliveries", len(ev.Deliveries))
		}
		for _, d := range ev.Deliveries {
			_, err = s.Delivery(ctx, "acme", d.ID)
			check(statistics+", a delivery", err)
		}
		if _, err = s.Delivery(ctx, "acme", event.DeliveryID("acme", "evt_none", "")); err == nil {
			t.Error("found a delivery that does not exist")
		}
		check(statistics+", no delivery", nil)
		if _, err := plain.Exec(ctx, "ANALYZE"); err != nil {
			t.Fatal(err)
		}
	}
}
