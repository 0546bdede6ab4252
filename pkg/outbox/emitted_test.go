package outbox_test

import (
	"database/sql"
	"reflect"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
	"github.com/fanlane/fanlane/pkg/outbox"
)

func TestEmittedReturnsWhatWasGiven(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	db, err := sql.Open("postgres", url)
	must(t, err)
	defer db.Close()
	standard, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	defer standard.Rollback()
	native, err := pool.Begin(t.Context())
	must(t, err)
	defer native.Rollback(t.Context())

	for name, tx := range map[string]outbox.Tx{"pq": standard, "pgx": native} {
		if events, err := outbox.Emitted(t.Context(), tx); err != nil || len(events) != 0 {
			t.Errorf("%s begins with %v, %v", name, events, err)
		}
		want := []outbox.Event{event(name, ""), {
			Tenant: "acme", Type: "a.c", ResourceID: name, Data: []byte(` {"s":"a\u0000\ud800é", "n":1.10} `),
			IdempotencyKey: name, APIVersion: "v2", CallbackURL: "not a URL", Traceparent: "00-1-2-01",
		}}
		ids, err := outbox.EmitBatch(t.Context(), tx, want)
		must(t, err)
		want[0].IdempotencyKey, want[0].APIVersion = ids[0], "v1"
		events, err := outbox.Emitted(t.Context(), tx)
		if err != nil || len(events) != len(want) {
			t.Fatalf("%s: got %v, %v", name, events, err)
		}
		for i, e := range events {
			if !reflect.DeepEqual(e.Event, want[i]) || e.ID != ids[i] || e.Sequence != int64(i+1) || e.CreatedAt.IsZero() {
				t.Errorf("%s: got %+v, want %+v", name, e, want[i])
			}
		}
	}
}
