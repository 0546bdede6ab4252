package history

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/history/retention"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
)

const day = 24 * time.Hour

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// success is a first attempt that was accepted. No two have the same response.
func success(ev *event.Event, endpointID string, createdAt time.Time) lane.DeliveryEntry {
	id := event.DeliveryID(ev.Tenant, ev.ID, endpointID)
	return lane.DeliveryEntry{
		Delivery: lane.Delivery{ID: id, Event: ev, EndpointID: endpointID, CreatedAt: createdAt, Attempts: 1, StatusCode: 200},
		At:       createdAt.Add(time.Duration(ev.Sequence%50) * 1001 * time.Microsecond), Duration: time.Duration(ev.Sequence%1000) * 1234,
		Status: lane.Delivered, Attempted: true, URL: "https://hooks.example/" + endpointID, EventLogged: true,
		Exchange: send.Exchange{
			RequestHeaders: fmt.Sprint(createdAt.Unix(), "  standard X-Webhook 1"), ResponseHeaders: []byte("X-Request-Id:" + id + "\n"),
			Response: []byte("\x00\xff" + id),
		},
	}
}

// story is what dispatchers have logged, in checkpoints. Its first 250 events are from before a horizon.
type story struct {
	checkpoints []lane.Changes
	letters     []*event.DeadLetter
	events      []*event.Event
}

func newStory(horizon time.Time) (s story) {
	var c lane.Changes
	for n := 1; n <= 600; n++ {
		at := horizon.Add(-20*time.Second + time.Duration(n/2)*3001*time.Microsecond)
		if n > 250 {
			at = at.Add(time.Minute)
		}
		ev := &event.Event{Tenant: "acme", ID: fmt.Sprint("evt_", n), Type: "invoice.paid", ResourceID: "long", Sequence: int64(n), CreatedAt: at.Add(-time.Second)}
		if n%5 == 0 {
			ev.ResourceID, ev.Sequence = fmt.Sprint("short", n%3), int64(n/15+1)
		}
		if n%11 == 0 {
			ev.Tenant = "other"
		}
		if n%7 == 0 {
			ev.CallbackURL = fmt.Sprint("https://hooks.example/callback/", n%2)
		}
		ev.Body = fmt.Appendf(nil, `{"data":{"n":%d,"awkward":%s,"pad":"%s"}}`, n, deadlettertest.Awkward, strings.Repeat("é", n%300/299*20_000))
		attempts := s.deliveriesOf(n, ev, at)

		logged := lane.EventEntry{Event: ev, At: at, EndpointIDs: []string{}}
		for _, a := range attempts {
			if a.Delivery.EndpointID != "" && a.Delivery.ReplayOf == "" {
				logged.EndpointIDs = append(logged.EndpointIDs, a.Delivery.EndpointID)
			}
		}
		if n%97 == 0 { // it was read while the log kept only failures
			for i := range attempts {
				attempts[i].EventLogged = false
			}
		} else {
			c.EventLog = append(c.EventLog, logged)
		}
		if n%31 == 0 { // its record is read twice
			logged.At = at.Add(7 * time.Microsecond)
			c.EventLog, attempts = append(c.EventLog, logged), append(attempts, success(ev, "ep_1", logged.At))
		}
		if c.DeliveryLog, s.events = append(c.DeliveryLog, attempts...), append(s.events, ev); n%100 == 0 {
			s.checkpoints, c = append(s.checkpoints, c), lane.Changes{}
		}
	}
	return s
}

func (s *story) deliveriesOf(n int, ev *event.Event, at time.Time) (attempts []lane.DeliveryEntry) {
	first := success(ev, "ep_1", at)
	first.EventLogged = n%2 == 0 // the others were parked for a moment
	switch {
	case n%13 == 0:
		first.Delivery.StatusCode, first.Exchange = 204, send.Exchange{}
	case n%17 == 0:
		first.URL, first.Recipe = first.URL+"/moved", "data"
	case n == 101 || n == 102:
		first.At = at.Add(50 * time.Second) // after the horizon
	case n == 103:
		first.At = at.Add(50 * time.Minute)
	}
	attempts = append(attempts, first)
	if n%200 < 70 && n%4 < 2 {
		attempts = append(attempts, success(ev, "ep_rare", at))
	}
	if ev.CallbackURL != "" {
		callback := success(ev, "", at)
		callback.URL = ev.CallbackURL
		attempts = append(attempts, callback)
	}
	if n%40 < 2 {
		dead := success(ev, "ep_dead", at)
		dead.Status, dead.At = lane.Dead, at.Add(-time.Microsecond)
		dead.Delivery.StatusCode, dead.Delivery.LastError, dead.Delivery.DeadReason = 500, event.HTTPStatus, event.Exhausted
		attempts = append(attempts, dead)
		s.letters = append(s.letters, &event.DeadLetter{
			Event: *ev, DeliveryID: dead.Delivery.ID, EndpointID: "ep_dead", Reason: event.Exhausted, Attempts: 1, DeadAt: at,
		})
		if n%80 < 2 { // it arrived all the same
			attempts = append(attempts, success(ev, "ep_dead", at))
		}
	}
	return attempts
}

// write logs the story. An entry that is written alone gets an ordinary row, as all did before there were packs.
func (s story) write(t *testing.T, db *deadlettertest.DB, alone func(checkpoint int) bool) {
	t.Helper()
	db.Exec(`INSERT INTO fanlane.endpoints (id, tenant, url, filter) VALUES
		('ep_rare', 'acme', '', ''), ('ep_dead', 'acme', '', ''), ('ep_new', 'acme', '', 'data.n > 60 && data.n < 420')`)
	db.Store(s.letters...)
	db.InTx(func(tx pgx.Tx) error {
		for i, c := range s.checkpoints {
			size := map[bool]int{true: 1, false: 1000}[alone(i)]
			for entries := range slices.Chunk(c.EventLog, size) {
				must(t, deliverylog.WriteEvents(t.Context(), queries.New(tx), entries))
			}
			for entries := range slices.Chunk(c.DeliveryLog, size) {
				must(t, deliverylog.WriteDeliveries(t.Context(), queries.New(tx), entries))
			}
		}
		return nil
	})
}

var presentTimes = regexp.MustCompile(`"next_attempt_at":"[^"]*"`)

// answers puts many questions to the history. It reads with a long retention, so that it sees whatever is stored.
func (s story) answers(t *testing.T, db *deadlettertest.DB) map[string]string {
	t.Helper()
	ctx, service, answers := t.Context(), &Service{Pool: db.Pool, Log: config.Log{Retention: 100 * day}}, map[string]string{}
	answer := func(question string, reply any, err error) {
		text, _ := json.Marshal(reply)
		answers[question] += fmt.Sprintln(presentTimes.ReplaceAllString(string(text), ""), err)
	}
	long, delivered := request.Values{"long"}, request.Values{"delivered"}
	for _, f := range []DeliveryFilter{
		{}, {EndpointIDs: request.Values{"ep_rare"}, Statuses: delivered}, {EndpointIDs: request.Values{"ep_dead"}}, {Statuses: request.Values{"dead"}},
		{ResourceIDs: long, Statuses: delivered}, {ResourceIDs: long, EndpointIDs: request.Values{"ep_rare"}}, {ResourceIDs: request.Values{"short1"}},
	} {
		for page := (request.Page{Limit: 70}); ; {
			list, err := service.Deliveries(ctx, "acme", f, page)
			must(t, err)
			if answer(fmt.Sprintf("%+v", f), list.Data, nil); list.NextCursor == nil {
				break
			}
			page.Cursor = *list.NextCursor
		}
	}
	for _, n := range []int{1, 13, 17, 22, 28, 40, 41, 62, 80, 97, 101, 102, 103, 104, 299, 300, 301, 310, 388, 401, 440, 594} {
		ev := s.events[n-1]
		detail, err := service.Event(ctx, ev.Tenant, ev.ID)
		if answer(ev.ID, detail, err); err == nil && detail.Body != string(ev.Body) {
			t.Errorf("%s has the body %.100s", ev.ID, detail.Body)
		}
		for _, to := range []string{"ep_1", ""} {
			delivery, err := service.Delivery(ctx, ev.Tenant, event.DeliveryID(ev.Tenant, ev.ID, to))
			answer(ev.ID+" to "+to, delivery, err)
		}
	}
	_, err := service.Event(ctx, "acme", "evt_594")
	answer("another tenant's event", nil, err)
	timeline, err := service.Timeline(ctx, "acme", "long", request.Page{})
	answer("the timeline", timeline, err)
	answers["outcomes"] = db.Value(`SELECT string_agg(event_id || outcome, ' ' ORDER BY event_id) FROM fanlane.dead_letter_outcomes`)
	answers["unsent"] = db.Value(`SELECT string_agg((endpoint_id, id, size, last_delivery)::text, ' ' ORDER BY endpoint_id, id) FROM fanlane.unsent_events`)
	backfill, err := service.StartBackfill(ctx, "acme", "ep_new", BackfillOptions{Since: "2000-01-01", DryRun: true})
	must(t, err)
	answer("a filtered backfill", backfill.Total, nil)
	return answers
}

func wantSameAnswers(t *testing.T, when string, got, want map[string]string) {
	t.Helper()
	for _, question := range slices.Sorted(maps.Keys(want)) {
		a, b := got[question], want[question]
		if a == b {
			continue
		}
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		from := max(same-200, 0)
		t.Errorf("%s, %s:\nfrom packs ...%.500s\nfrom rows  ...%.500s", when, question, a[from:], b[from:])
	}
}

func TestPacksGiveTheSameAnswersAsRows(t *testing.T) {
	t.Parallel()
	midnight := time.Now().UTC().Add(-5 * day).Truncate(day)
	for name, c := range map[string]struct {
		horizon time.Time
		days    []string // the tables that have partitions for those days
	}{
		"whole days":                 {midnight, []string{"event_log", "delivery_log", "body_packs", "success_packs"}},
		"packs without days":         {midnight, []string{"event_log", "delivery_log"}},
		"a retention of under a day": {time.Now().Add(-5 * time.Minute).Truncate(time.Second), nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, rows, packs := newStory(c.horizon), deadlettertest.Open(t), deadlettertest.Open(t)
			for _, db := range []*deadlettertest.DB{rows, packs} {
				db.Exec(`SELECT fanlane.add_day(name, $2::date - back) FROM unnest($1::text[]) name, generate_series(0, 1) back`, c.days, midnight)
			}
			s.write(t, rows, func(int) bool { return true })
			s.write(t, packs, func(checkpoint int) bool { return checkpoint == 3 })
			rows.Want(0, `SELECT (SELECT count(*) FROM fanlane.body_packs) + (SELECT count(*) FROM fanlane.success_packs)`)
			packs.Want(true, `SELECT count(pack_id) > 490 FROM fanlane.event_log`)
			packs.Want(true, `SELECT count(exchanges) > 550 FROM fanlane.full_delivery_log`)
			if c.days == nil {
				wantSameAnswers(t, "at first", s.answers(t, packs), s.answers(t, rows))
			}

			for _, db := range []*deadlettertest.DB{rows, packs} {
				must(t, retention.Log(t.Context(), db.Pool, time.Since(c.horizon)))
			}
			after := s.answers(t, packs)
			wantSameAnswers(t, "after retention", after, s.answers(t, rows))
			for id, kept := range map[string]bool{"evt_40": true, "evt_101": true, "evt_103": true, "evt_104": false, "evt_300": true} {
				if strings.Contains(after[id], `"status":"delivered"`) != kept {
					t.Errorf("%s after retention: %.300s", id, after[id])
				}
			}
			// No expired payload is left in a pack, and the packs that have not expired are still packs.
			packs.Want(0, `SELECT count(*) FROM fanlane.body_packs WHERE logged_at < $1`, c.horizon)
			packs.Want(0, `SELECT count(*) FROM fanlane.success_packs WHERE bucket < $1`, c.horizon)
			packs.Want(0, `SELECT count(*) FROM fanlane.delivery_log WHERE logged_at < $1 AND outlived AND response IS NOT NULL`, c.horizon)
			packs.Want(true, `SELECT count(pack_id) > 240 FROM fanlane.event_log`)
		})
	}
}
