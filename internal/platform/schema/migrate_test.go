package schema_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func installOutbox(t *testing.T, url string) {
	t.Helper()
	must(t, schema.Install(t.Context(), url, schema.Options{OutboxOnly: true}))
}

func connect(t *testing.T, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(t.Context(), url, 2)
	must(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func wantMismatch(t *testing.T, err error, text string) {
	t.Helper()
	if !errors.Is(err, schema.ErrMismatch) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a mismatch that says %q", err, text)
	}
}

func migrateAtOnce(t *testing.T, url string) {
	t.Helper()
	var runs errgroup.Group
	for i := range 6 {
		runs.Go(func() error { return schema.Install(t.Context(), url, schema.Options{OutboxOnly: i%3 == 0}) })
	}
	must(t, runs.Wait())
}

func TestConcurrentMigrationsNeedNoSuperuser(t *testing.T) {
	t.Parallel()
	_, pool := testbed.EmptyPostgres(t)
	owner, url := newRole(t, pool, "owner")
	exec(t, pool, "GRANT CREATE ON DATABASE "+pool.Config().ConnConfig.Database+" TO "+pgx.Identifier{owner}.Sanitize())
	migrateAtOnce(t, url)
	must(t, schema.Check(t.Context(), pool))
	exec(t, connect(t, url), withoutKey)
	if strays := value[int](t, pool, `SELECT count(*) FROM pg_class WHERE relnamespace = 'public'::regnamespace`); strays != 0 {
		t.Errorf("%d relations were made outside the schema fanlane", strays)
	}
}

func TestCheckRefusesWhatIsNotInstalled(t *testing.T) {
	t.Parallel()
	url, pool := testbed.EmptyPostgres(t)
	wantMismatch(t, schema.Await(t.Context(), pool, zap.NewNop()), "run `fanlane migrate`")
	wantMismatch(t, schema.CheckOutbox(t.Context(), pool), "--outbox-only")
	installOutbox(t, url)
	must(t, schema.CheckOutbox(t.Context(), pool))
	wantMismatch(t, schema.Check(t.Context(), pool), "not installed")
}

func TestDailyPartitionsAreCompressedLikeTheirTables(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	unlike := value[string](t, pool, `SELECT coalesce(string_agg(i.inhrelid::regclass::text, ' '), '') FROM pg_inherits i
		JOIN pg_attribute whole ON whole.attrelid = i.inhparent
		JOIN pg_attribute part ON part.attrelid = i.inhrelid AND part.attname = whole.attname
		WHERE part.attcompression <> whole.attcompression`)
	if unlike != "" {
		t.Errorf("these are not: %s", unlike)
	}
}

func TestAwaitWaitsForADatabaseThatIsDown(t *testing.T) {
	t.Parallel()
	url, pool := testbed.Postgres(t)
	_, admin := testbed.EmptyPostgres(t)
	allow := "ALTER DATABASE " + pool.Config().ConnConfig.Database + " ALLOW_CONNECTIONS "
	exec(t, admin, allow+"false")
	core, logs := observer.New(zap.WarnLevel)
	away, done := connect(t, url), make(chan error)
	go func() { done <- schema.Await(t.Context(), away, zap.New(core)) }()
	testbed.Eventually(t, "a warning", func() bool { return logs.Len() > 0 })
	exec(t, admin, allow+"true")
	must(t, <-done)
}

func TestScriptRunsAgainBesideAnOpenEmit(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	earlier := value[string](t, pool, withoutKey)
	emitter := begin(t, pool)
	exec(t, emitter, withKey, "acme", "a.b", "r", "k")

	upgrade := begin(t, pool)
	exec(t, upgrade, "SET LOCAL lock_timeout = '1s';"+schema.OutboxScript(schema.Options{RelayRoles: []string{"pg_monitor"}}))
	exec(t, emitter, "SET LOCAL lock_timeout = '1s';"+withoutKey)
	must(t, upgrade.Commit(t.Context()))
	exec(t, emitter, withKey, "acme", "a.b", "r", earlier)
	wantOutbox(t, emitter, "r:1 r:2 r:3")
}

func TestRolesGetOnlyWhatTheyNeed(t *testing.T) {
	t.Parallel()
	url, pool := testbed.EmptyPostgres(t)
	emitter, emitterURL := newRole(t, pool, "Emitter")
	relay, relayURL := newRole(t, pool, "Relay")
	must(t, schema.Install(t.Context(), url, schema.Options{OutboxOnly: true, EmitRoles: []string{emitter}, RelayRoles: []string{relay}}))

	emitting := []string{
		withoutKey,
		`SELECT fanlane.emit('acme', 'a.b', 'r', '1'::json, 'k')`,
		`SELECT fanlane.emit('acme', 'a.b', 'r', '1'::jsonb, 'evt_1')`,
		`SELECT fanlane.emit('acme', 'a.b', 7, '1')`,
		`SELECT fanlane.emit_batch('{acme}', '{a.b}', '{r}', '{1}')`,
		`SELECT fanlane.emitted()`,
	}
	relaying := []string{
		`SELECT fanlane.outbox_format()`,
		`SELECT fanlane.next_batch(0, '', '{}', 1, 1)`,
		`SELECT fanlane.await_batch(0, '', '', '{}', 1, '0')`,
		`SELECT fanlane.sweep_keys(1)`,
		`DELETE FROM fanlane.outbox WHERE id = 1`,
	}
	for url, rights := range map[string][2][]string{emitterURL: {emitting, relaying}, relayURL: {relaying, emitting}} {
		db := connect(t, url)
		for _, allowed := range rights[0] {
			exec(t, db, allowed)
		}
		for _, denied := range rights[1] {
			_, err := db.Exec(context.Background(), denied)
			wantRefusal(t, err, "42501", "permission denied")
		}
	}
}

// emit runs with its owner's rights, so it fails if the functions that it calls belong to another.
func TestTheScriptGivesNewFunctionsToTheOwner(t *testing.T) {
	t.Parallel()
	for _, upgrader := range []string{"a superuser", "a member"} {
		t.Run(upgrader, func(t *testing.T) {
			t.Parallel()
			url, pool := testbed.EmptyPostgres(t)
			owner, ownerURL := newRole(t, pool, "owner")
			exec(t, pool, "GRANT CREATE ON DATABASE "+pool.Config().ConnConfig.Database+" TO "+pgx.Identifier{owner}.Sanitize())
			installOutbox(t, ownerURL)
			// The release has none of these.
			exec(t, pool, `DROP FUNCTION fanlane.is_usual, fanlane.stored_url, fanlane.id_stem, fanlane.id_from_stem,
				fanlane.emitted, fanlane.await_batch, fanlane.outbox_revision, fanlane.emit(text, text, uuid, text, text, text, text, text)`)
			if upgrader == "a member" {
				var member string
				member, url = newRole(t, pool, "member")
				exec(t, pool, "GRANT "+pgx.Identifier{owner}.Sanitize()+" TO "+pgx.Identifier{member}.Sanitize())
			}
			exec(t, connect(t, url), schema.OutboxScript(schema.Options{}))

			exec(t, pool, withoutKey)
			if strays, err := schema.Strays(t.Context(), pool); err != nil || len(strays) > 0 {
				t.Errorf("these are not the owner's: %+v, %v", strays, err)
			}
		})
	}
}
