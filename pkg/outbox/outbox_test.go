package outbox_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/lib/pq"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
	"github.com/fanlane/fanlane/pkg/outbox"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func event(resource, key string) outbox.Event {
	return outbox.Event{Tenant: "acme", Type: "a.b", ResourceID: resource, Data: []byte("{}"), IdempotencyKey: key}
}

func stored(t *testing.T, pool *pgxpool.Pool, id string) (e outbox.Event, sequence int) {
	t.Helper()
	var data string
	must(t, pool.QueryRow(t.Context(), `SELECT tenant, type, resource_id, data, coalesce(idempotency_key, ''),
		coalesce(api_version, ''), coalesce(callback_url, ''), coalesce(traceparent, ''), sequence
		FROM fanlane.outbox WHERE event_id = $1`, id).
		Scan(&e.Tenant, &e.Type, &e.ResourceID, &data, &e.IdempotencyKey, &e.APIVersion, &e.CallbackURL, &e.Traceparent, &sequence))
	e.Data = []byte(data)
	return e, sequence
}

func TestEveryHandleCarriesEveryByte(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	handles := map[string]outbox.Tx{"pool": pool}
	for _, mode := range []string{"cache_describe", "describe_exec", "exec", "simple_protocol"} {
		conn, err := pgx.Connect(t.Context(), url+"&client_encoding=UTF8&default_query_exec_mode="+mode)
		must(t, err)
		defer conn.Close(context.Background())
		handles[mode] = conn
	}
	for _, driver := range []string{"pgx", "postgres"} {
		db, err := sql.Open(driver, url)
		must(t, err)
		defer db.Close()
		handles["database/sql with "+driver] = db
	}

	for name, handle := range handles {
		odd := outbox.Event{
			Tenant: "acme", Type: "a.b", ResourceID: "NULL", Data: []byte(" {\"s\":\"a\\u0000b\\\\\\\"é\",\t\"n\":1.10}\n"),
			IdempotencyKey: name + ` {"a\", `, APIVersion: " ", CallbackURL: "not a URL", Traceparent: "00-1-2-01",
		}
		id, err := outbox.Emit(t.Context(), handle, odd)
		must(t, err)
		batch := []outbox.Event{odd, event("r", "")}
		batch[0].IdempotencyKey += "again"
		ids, err := outbox.EmitBatch(t.Context(), handle, batch)
		must(t, err)
		for id, want := range map[string]outbox.Event{id: odd, ids[0]: batch[0], ids[1]: batch[1]} {
			if got, _ := stored(t, pool, id); fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
				t.Errorf("%s stored %q, want %q", name, got, want)
			}
		}
	}
	if _, err := outbox.Emit(t.Context(), url, event("r", "")); err == nil {
		t.Error("a string was taken for a transaction")
	}
}

func TestRollbackEmitsNothing(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	db, err := sql.Open("pgx", url)
	must(t, err)
	defer db.Close()
	tx, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	_, err = outbox.Emit(t.Context(), tx, event("r", "k"))
	must(t, errors.Join(err, tx.Rollback()))

	_, err = outbox.EmitBatch(t.Context(), pool, []outbox.Event{event("r", "k"), event(strings.Repeat("x", 9000), "")})
	if err == nil || !strings.Contains(err.Error(), "resource_id must be") {
		t.Errorf("a batch with a bad event gave %v", err)
	}
	id, err := outbox.Emit(t.Context(), pool, event("r", ""))
	must(t, err)
	if _, sequence := stored(t, pool, id); sequence != 1 {
		t.Errorf("the first committed event has sequence %d", sequence)
	}
}

func TestBytesThatAreNotText(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	for _, bad := range []string{"\x00", "\xff"} {
		_, err := outbox.Emit(t.Context(), pool, event(bad, ""))
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != "22023" || !strings.Contains(refusal.Message, "resource_id") {
			t.Errorf("the resource id %q gave %v", bad, err)
		}
		e := event("r", "")
		e.CallbackURL = "https://example.com/" + bad
		id, err := outbox.Emit(t.Context(), pool, e)
		must(t, err)
		if got, _ := stored(t, pool, id); !strings.HasPrefix(got.CallbackURL, `"https`) {
			t.Errorf("the callback was stored as %q", got.CallbackURL)
		}
	}
}

func TestBatchFollowsItsInput(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	ids, err := outbox.EmitBatch(t.Context(), pool, []outbox.Event{
		event("z", "k"), event("a", "k"), event("a", ""), event("z", ""), event("a", "l"),
	})
	must(t, err)
	var got []string
	for _, id := range ids {
		e, sequence := stored(t, pool, id)
		got = append(got, fmt.Sprint(e.ResourceID, sequence))
	}
	if want := []string{"z1", "z1", "a1", "z2", "a2"}; !slices.Equal(got, want) {
		t.Errorf("the ids stand for %v, want %v", got, want)
	}
}

func TestBatchesDoNotDeadlock(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	var emitters errgroup.Group
	for emitter := range 6 {
		emitters.Go(func() error {
			for round := range 20 {
				// Some emitters share resources, and all share keys.
				var batch []outbox.Event
				keys := rand.Perm(20)
				for i, resource := range rand.Perm(20) {
					batch = append(batch, event(fmt.Sprint(emitter%3, "/", resource), fmt.Sprint(round, "/", keys[i])))
				}
				if _, err := outbox.Emit(t.Context(), pool, batch[0]); err != nil {
					return err
				}
				if _, err := outbox.EmitBatch(t.Context(), pool, batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	must(t, emitters.Wait())
	var events, numbers int
	must(t, pool.QueryRow(t.Context(), `SELECT count(*), (SELECT sum(sequence) FROM fanlane.sequences) FROM fanlane.outbox`).Scan(&events, &numbers))
	if events != 400 || numbers != 400 {
		t.Errorf("400 keys made %d events and used %d sequence numbers", events, numbers)
	}
}

// The examples need a database, so they have no Output for go test to check.
func TestExamplesEmit(t *testing.T) {
	url, pool := testbed.Postgres(t)
	t.Setenv("DATABASE_URL", url)
	_, err := pool.Exec(t.Context(), `CREATE TABLE invoices (id text, status text)`)
	must(t, err)
	ExampleEmit()
	ExampleEmitBatch()
	var events int
	must(t, pool.QueryRow(t.Context(), `SELECT count(*) FROM fanlane.outbox`).Scan(&events))
	if events != 3 {
		t.Errorf("the examples emitted %d events, want 3", events)
	}
}
