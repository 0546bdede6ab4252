package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/checker"
)

// awaitAll waits until the deliveries of every event since the last check are accepted.
func (t *traffic) awaitAll(ctx context.Context) error {
	want := len(t.sent) * t.fanOut()
	for have := t.inbox.count(); have < want; have = t.inbox.count() {
		err := t.await(ctx, fmt.Sprint(want-have, " deliveries"), func() (bool, error) { return t.inbox.count() > have, nil })
		if err != nil {
			return err
		}
	}
	return nil
}

// untimed runs work that emits events, and checks their deliveries.
func (t *traffic) untimed(ctx context.Context, work func() error) error {
	if err := work(); err != nil {
		return err
	}
	if err := t.awaitAll(ctx); err != nil {
		return err
	}
	_, _, err := t.check()
	return err
}

// check verifies count, order, bodies and signatures. It returns when the last
// delivery was accepted, and how long each took.
func (t *traffic) check() (last time.Time, latencies []time.Duration, err error) {
	var ledger checker.Ledger
	for id, s := range t.sent {
		ev := t.event(s.number)
		var paths []string
		for endpoint := range t.endpoints {
			if !t.separate || ev.Type == eventType(endpoint) {
				paths = append(paths, t.path(s.number, endpoint))
			}
		}
		ledger.Committed(checker.Event{ID: id, Resource: ev.ResourceID, Order: int64(s.number), Data: t.normalized(ev.Data), Destinations: paths})
	}
	t.failed = 0
	for _, a := range t.inbox.take() {
		h := http.Header{"Webhook-Id": {a.id}, "Webhook-Timestamp": {a.timestamp}, "Webhook-Signature": {a.signature}}
		if err := t.verifier.Verify(h, a.body); err != nil {
			return last, nil, fmt.Errorf("delivery %s: %w", a.delivery, err)
		}
		requests := []checker.Request{{Destination: a.path, DeliveryID: a.delivery, Body: t.normalized(a.body), At: a.at, Accepted: a.accepted}}
		if a.isArray() {
			requests = checker.Arrivals(checker.Split(requests[0]))
		}
		for _, r := range requests {
			if ledger.Received(r); !r.Accepted {
				t.failed++
				continue
			}
			last, latencies = a.at, append(latencies, a.at.Sub(t.sent[gjson.GetBytes(r.Body, "id").Str].at))
		}
	}
	clear(t.sent)
	report := ledger.Report()
	if report.Repeats > 0 {
		return last, nil, fmt.Errorf("%d deliveries were repeated", report.Repeats)
	}
	return last, latencies, report.Err()
}

// normalized leaves JSON as it is, unless a transform may have put its keys in another order.
func (t *traffic) normalized(text []byte) []byte {
	var value any
	if t.settings["transform"] == nil || json.Unmarshal(text, &value) != nil {
		return text
	}
	sorted, _ := json.Marshal(value) // what was decoded can be encoded
	return sorted
}
