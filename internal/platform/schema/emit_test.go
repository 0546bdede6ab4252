package schema_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestEmitTakesEveryFormOfData(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	for form, want := range map[string]string{
		`' {"z":1,  "a":1.10} '`:         ` {"z":1,  "a":1.10} `,
		`'{"s":"a\u0000b\ud800"}'::text`: `{"s":"a\u0000b\ud800"}`,
		`E'\n[1e999999]'::json`:          "\n[1e999999]",
		`jsonb_build_object('a', 1)`:     `{"a": 1}`,
		`'null'::varchar`:                `null`,
	} {
		id := value[string](t, pool, `SELECT fanlane.emit(tenant => 'acme', type => 'a.b', resource_id => 'r', data => `+form+`)`)
		if got := value[string](t, pool, `SELECT data FROM fanlane.outbox WHERE event_id = $1`, id); got != want {
			t.Errorf("%s was stored as %q", form, got)
		}
	}
}

func TestEmitNamesItsLimits(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	const tenant, eventType, resource, data, key, version, trace = 0, 1, 2, 3, 4, 5, 6
	x := func(n int) string { return strings.Repeat("x", n) }
	nested := func(n int, core string) string { return strings.Repeat("[", n) + core + strings.Repeat("]", n) }
	for _, c := range []struct {
		argument int
		good     []any
		bad      []any
		message  string
	}{
		{tenant, []any{x(64), "A-z_0.9"}, []any{nil, "", x(65), "a b", "a:b", "é", "a\n"}, "tenant must be 1 to 64"},
		{eventType, []any{x(128), "a:b"}, []any{nil, "", x(129), "a b", "a/b", "a\n"}, "type must be 1 to 128"},
		{resource, []any{x(256), "\n\"😀"}, []any{nil, "", x(257), strings.Repeat("é", 129)}, "resource_id must be 1 to 256"},
		{key, []any{x(256), "evt_"}, []any{"", x(257)}, "idempotency_key must be 1 to 256"},
		{version, []any{nil, x(64)}, []any{"", x(65)}, "api_version must be 1 to 64"},
		{trace, []any{"", x(256)}, []any{x(257)}, "traceparent must be at most 256"},
		{data, []any{`"` + x(900<<10-2) + `"`}, []any{`"` + x(900<<10-1) + `"`}, "data must be at most 900 KiB"},
		{data, nil, []any{nil}, "data must be a JSON value"},
		{data, nil, []any{"", "{", `1,"x":2`, "{} {}", strings.Repeat("[", 1000)}, "data must be valid JSON"},
		{
			data,
			[]any{nested(1000, ""), nested(1000, `"\\","[\"[{"`), "[" + strings.Repeat(`{"a":[]},`, 90000) + "1]"},
			[]any{nested(1001, ""), nested(1000, "{}"), `["]]\\",` + nested(1000, "") + "]", nested(400000, "")},
			"data must nest at most 1000",
		},
	} {
		for _, statement := range []string{
			`SELECT fanlane.emit($1, $2, $3, $4, $5, $6, traceparent => $7)`,
			`SELECT fanlane.emit_batch(ARRAY['acme', $1], ARRAY['a.b', $2], ARRAY['s', $3], ARRAY['1', $4],
				ARRAY[NULL, $5], ARRAY[NULL, $6], traceparents => ARRAY[NULL, $7])`,
		} {
			emit := func(v any) error {
				args := []any{"acme", "a.b", "r", "{}", nil, "v1", nil}
				args[c.argument] = v
				_, err := pool.Exec(t.Context(), statement, args...)
				return err
			}
			for _, v := range c.good {
				if err := emit(v); err != nil {
					t.Errorf("%.40q was refused: %v", v, err)
				}
			}
			for _, v := range c.bad {
				wantRefusal(t, emit(v), "22023", c.message)
			}
		}
	}
}

func TestHugeCallbackURLStaysTooLong(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	for _, filler := range []string{"x", "😀", " "} {
		id := value[string](t, pool, `SELECT fanlane.emit('acme', 'a.b', 'r', '1', callback_url => $1)`,
			"https://example.com/"+strings.Repeat(filler, 1<<20))
		kept := value[string](t, pool, `SELECT callback_url FROM fanlane.outbox WHERE event_id = $1`, id)
		if len(strings.TrimSpace(kept)) <= 2048 || len(kept) > 16<<10 {
			t.Errorf("%d bytes were kept of a URL full of %q", len(kept), filler)
		}
	}
}

func TestSequencesHaveNoGapsAndFollowIDs(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	var emitters errgroup.Group
	for range 8 {
		emitters.Go(func() error {
			for i := range 30 {
				end := []string{"COMMIT", "COMMIT", "ROLLBACK"}[i%3]
				if _, err := pool.Exec(t.Context(), `BEGIN; SELECT fanlane.emit('acme', 'a.b', 'r', '1'); `+end); err != nil {
					return err
				}
			}
			return nil
		})
	}
	must(t, emitters.Wait())
	inPlace := value[int](t, pool, `SELECT count(DISTINCT event_id) FROM (
		SELECT event_id, sequence = row_number() OVER (ORDER BY id) AS in_place FROM fanlane.outbox) o WHERE in_place`)
	if inPlace != 160 {
		t.Errorf("%d of 160 events have their place as their sequence", inPlace)
	}
	exec(t, pool, `DELETE FROM fanlane.outbox; SELECT fanlane.emit('other', 'a.b', 'r', '1'), fanlane.emit('acme', 'a.b', 'r', '1')`)
	wantOutbox(t, pool, "r:1 r:161")
}
