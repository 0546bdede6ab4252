package schema_test

import (
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// wantEmitted compares the transaction's events, written as resource:sequence.
func wantEmitted(t *testing.T, db database, want string) {
	t.Helper()
	if got := value[string](t, db, `SELECT coalesce(string_agg(resource_id || ':' || sequence, ' '), '') FROM fanlane.emitted()`); got != want {
		t.Errorf("emitted() gives %q, want %q", got, want)
	}
}

func TestEmittedHasOnlyThisTransactionsEvents(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	exec(t, pool, withKey, "acme", "a.b", "before", "known")
	wantEmitted(t, pool, "")

	tx, other := begin(t, pool), begin(t, pool)
	wantEmitted(t, tx, "")
	if value[bool](t, tx, `SELECT pg_current_xact_id_if_assigned() IS NOT NULL`) {
		t.Error("emitted() took a transaction id")
	}
	exec(t, tx, withKey, "acme", "a.b", "first", "1")
	exec(t, other, withKey, "acme", "a.b", "other", "2")
	exec(t, tx, `SAVEPOINT kept; SELECT fanlane.emit('acme', 'a.b', 'kept', '1'); RELEASE kept;
		SAVEPOINT undone; SELECT fanlane.emit('acme', 'a.b', 'undone', '1'); ROLLBACK TO undone;
		SELECT fanlane.emit_batch('{acme,acme}', '{a.b,a.b}', '{first,batch}', '{1,1}')`)
	exec(t, tx, withKey, "acme", "a.b", "repeat", "known")
	exec(t, tx, `INSERT INTO fanlane.outbox (created_at, sequence, event_id, tenant, type, resource_id, body, resend_id)
		VALUES (now(), 1, 'evt_1', 'acme', 'a.b', 'resent', '{}', 'dlv_1')`)
	wantEmitted(t, other, "other:1")
	must(t, other.Commit(t.Context()))
	// As a restore or a subscription would write it.
	exec(t, pool, `INSERT INTO fanlane.outbox (xid, created_at, sequence, event_id, tenant, type, resource_id, data)
		VALUES ($1::text::xid8, now(), 1, 'evt_2', 'acme', 'a.b', 'copied', '1')`, value[string](t, tx, `SELECT pg_current_xact_id()::text`))
	wantEmitted(t, tx, "first:1 kept:1 first:2 batch:1")
}

func TestAnUpgradeLetsEmittersCallEmitted(t *testing.T) {
	t.Parallel()
	url, pool := testbed.EmptyPostgres(t)
	emitter, emitterURL := newRole(t, pool, "Emitter")
	stranger, strangerURL := newRole(t, pool, "Stranger")
	installOutbox(t, url)
	// What the release leaves.
	exec(t, pool, fmt.Sprintf(`DROP FUNCTION fanlane.emitted, fanlane.outbox_revision; GRANT USAGE ON SCHEMA fanlane TO %[1]s, %[2]s;
		GRANT EXECUTE ON FUNCTION fanlane.emit(text, text, text, text, text, text, text, text) TO %[1]s`,
		pgx.Identifier{emitter}.Sanitize(), pgx.Identifier{stranger}.Sanitize()))
	installOutbox(t, url)

	tx := begin(t, connect(t, emitterURL))
	exec(t, tx, withoutKey)
	wantEmitted(t, tx, "r:1")
	_, err := tx.Exec(t.Context(), `SELECT FROM fanlane.outbox`)
	wantRefusal(t, err, "42501", "permission denied")
	_, err = connect(t, strangerURL).Exec(t.Context(), `SELECT fanlane.emitted()`)
	wantRefusal(t, err, "42501", "permission denied")
}

func TestAResourceIDMayBeAnIntegerOrAUUID(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	const uuid = "0b0e7a52-5d0c-4c5e-9f0a-3c1d2e4f5a6b"
	ids := map[string]string{
		`'007'`: "007", `'007'::text`: "007", `'007'::varchar`: "007", `'007'::char(3)`: "007", `'007'::name`: "007", `'007'::code`: "007",
		`7::smallint`: "7", `7`: "7", `9007199254740993`: "9007199254740993", `7::serial_number`: "7", `upper('` + uuid + `')::uuid`: uuid,
	}
	// The second round has a cast that some databases add, which must not make a call ambiguous.
	for _, setup := range []string{`CREATE DOMAIN code AS text; CREATE DOMAIN serial_number AS int`, `CREATE CAST (int AS text) WITH INOUT AS IMPLICIT`} {
		exec(t, pool, setup)
		for id, want := range ids {
			for _, data := range []string{`'[]'`, `'[]'::text`, `'[]'::varchar`, `'[]'::json`, `'[]'::jsonb`} {
				for _, call := range []string{`'acme', 'a.b', %s, %s`, `tenant => 'acme', type => 'a.b', resource_id => %s, data => %s, api_version => 'v2'`} {
					call = fmt.Sprintf(call, id, data)
					event := value[string](t, pool, `SELECT fanlane.emit(`+call+`)`)
					if got := value[string](t, pool, `SELECT concat(resource_id, data) FROM fanlane.outbox WHERE event_id = $1`, event); got != want+"[]" {
						t.Errorf("emit(%s) stored %s", call, got)
					}
				}
			}
		}
	}
	exec(t, pool, `SELECT fanlane.emit($1, $2, $3, $4)`, "acme", "a.b", "untyped", "1")
	_, err := pool.Exec(t.Context(), `SELECT fanlane.emit('acme', 'a.b', NULL::int, '1')`)
	wantRefusal(t, err, "22023", "resource_id")
}
