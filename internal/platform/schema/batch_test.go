package schema_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// A batch is written as a set unless a key may repeat. Either way, it must do what emit does.
func TestABatchDoesWhatEmitWouldOneByOne(t *testing.T) {
	t.Parallel()
	_, batched := testbed.Postgres(t)
	_, single := testbed.Postgres(t)
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(values ...any) *string {
		if text, ok := values[random.IntN(len(values))].(string); ok {
			return &text
		}
		return nil
	}
	var inBatches, singly []string
	for round := range 30 {
		var columns [8][]*string
		for n := range 1 + random.IntN(40) {
			key := [...]*string{nil, oneOf(nil, fmt.Sprint(round, "/", n)), oneOf(nil, fmt.Sprint(random.IntN(50)))}[round%3]
			for i, v := range [...]*string{
				oneOf("acme", "Acme", "zeta"), oneOf("a.b"), oneOf("1", "10", "é", "E"), oneOf(fmt.Sprintf("[%d,%d]", round, n), fmt.Sprintf(`"%3000d"`, n)),
				key, oneOf(nil, "v1", "v2"), oneOf(nil, "https://example.com", fmt.Sprintf("%20000d", n)), oneOf(nil, "00-1"),
			} {
				columns[i] = append(columns[i], v)
			}
		}
		args := []any{columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], columns[6], columns[7]}
		inBatches = append(inBatches, value[[]string](t, batched, `SELECT fanlane.emit_batch($1, $2, $3, $4, $5, $6, $7, $8)`, args...)...)
		singly = append(singly, value[[]string](t, single, `SELECT ARRAY(SELECT fanlane.emit(a, b, c, d, e, f, g, h) FROM unnest(
			$1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[]) AS e (a, b, c, d, e, f, g, h))`, args...)...)
	}

	// Ids differ between databases, so each is replaced by its first place among the returned ones.
	const state = `SELECT ARRAY(
		SELECT (array_position($1, event_id), sequence, tenant, type, resource_id, api_version, idempotency_key, callback_url, traceparent, data,
			fanlane.emitted_as(event_id, tenant, type), created_at >= lag(created_at) OVER (ORDER BY id))::text FROM fanlane.outbox ORDER BY id)
		|| ARRAY(SELECT array_position($1, id)::text FROM unnest($1::text[]) AS id)
		|| ARRAY(SELECT s::text FROM fanlane.sequences s ORDER BY tenant, resource_id)
		|| ARRAY(SELECT (tenant, key, type, array_position($1, event_id), created_at > now() - interval '1 hour')::text
			FROM fanlane.idempotency_keys ORDER BY tenant, key)`
	got, want := value[[]string](t, batched, state, inBatches), value[[]string](t, single, state, singly)
	if !reflect.DeepEqual(got, want) {
		first := slices.IndexFunc(want, func(line string) bool { return !slices.Contains(got, line) })
		t.Errorf("the batches left %d lines and emit %d; the first that they lack is number %d", len(got), len(want), first)
	}
}

func TestAnEmptyOrRaggedBatch(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	for _, none := range []string{"'{}', '{}', '{}', '{}'", "NULL, NULL, NULL, NULL"} {
		if ids := value[string](t, pool, `SELECT fanlane.emit_batch(`+none+`)::text`); ids != "{}" {
			t.Errorf("a batch of no events returned %s", ids)
		}
	}
	_, err := pool.Exec(t.Context(), `SELECT fanlane.emit_batch('{acme,acme}', '{a.b,a.b}', '{r,r}', '{1}')`)
	wantRefusal(t, err, "22023", "data must be a JSON value")
	_, err = pool.Exec(t.Context(), `SELECT fanlane.emit_batch('{acme}', '{a.b}', '{r}', '{1}', traceparents => '{a,b}')`)
	wantRefusal(t, err, "22023", "tenant must be")
	exec(t, pool, `SELECT fanlane.emit_batch('{acme,acme}', '{a.b,a.b}', '{r,r}', '{1,2}', '{k}')`)
	wantOutbox(t, pool, "r:1 r:2")
}

func TestABatchKnowsAnEventIDAsAKey(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	const batch = `SELECT fanlane.emit_batch('{acme}', '{a.b}', '{r}', '{1}', $1)`
	first := value[[]string](t, pool, batch, nil)
	if again := value[[]string](t, pool, batch, first); !slices.Equal(again, first) {
		t.Errorf("got %s, want %s", again, first)
	}
	wantOutbox(t, pool, "r:1")
}
