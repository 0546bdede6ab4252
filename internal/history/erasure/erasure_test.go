package erasure

import (
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap/zaptest"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// fill puts a row of the tenant in every table that has such a column, so that
// a new table cannot be left out of erasure.
func fill(t *testing.T, db *deadlettertest.DB, tenant string) (filled []string) {
	rows, _ := db.Pool.Query(t.Context(), `
		SELECT c.relname::text, format('INSERT INTO fanlane.%I (%s) VALUES (%s)', c.relname, string_agg(quote_ident(a.attname), ','),
			string_agg(CASE
				WHEN a.attname = 'kind' THEN '''link'''
				WHEN a.attname = 'phase' THEN '''finished'''
				WHEN a.atttypid IN ('text'::regtype, 'bytea'::regtype) THEN quote_literal($1::text)
				WHEN a.atttypid IN ('timestamptz'::regtype, 'date'::regtype) THEN 'now()'
				WHEN a.atttypid = 'uuid'::regtype THEN quote_literal(md5($1))
				WHEN a.attname = 'event_key' THEN hashtext($1)::text
				WHEN a.atttypid IN ('text[]'::regtype, 'uuid[]'::regtype, 'bigint[]'::regtype, 'int[]'::regtype) THEN '''{}'''
				ELSE '''0''' END, ','))
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND a.attnotnull AND NOT a.atthasdef AND a.attidentity = ''
		WHERE c.relnamespace = 'fanlane'::regnamespace AND c.relkind IN ('r', 'p') AND NOT c.relispartition
		  AND c.relname NOT IN ('outbox', 'tenant_versions', 'audit_log') -- the relay drains outbox, and the others keep their rows
		GROUP BY c.relname HAVING bool_or(a.attname = 'tenant')`, tenant)
	inserts, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct{ Table, SQL string }])
	if err != nil {
		t.Fatal(err)
	}
	db.Exec(`INSERT INTO fanlane.dispatchers (id, name, version, share) VALUES ($1, '', 1, 0)`, tenant) // a wait refers to one
	for _, insert := range inserts {
		db.Exec(insert.SQL)
		filled = append(filled, insert.Table)
	}
	db.Exec(`INSERT INTO fanlane.audit_log (actor, by_operator, action, tenant, target, changes)
		SELECT 'ann', false, 'tenant.updated', $1, $1, '{"name":{"new":"Ann"}}' FROM generate_series(1, 600)`, tenant)
	db.Exec(`UPDATE fanlane.secrets SET sealed = 'sealed'`)
	db.Exec(`INSERT INTO fanlane.endpoint_health (endpoint_id) VALUES ($1)`, tenant)
	db.Exec(`INSERT INTO fanlane.endpoint_stats VALUES ($1, now(), 1, 0, 0)`, tenant)
	return filled
}

func TestADeletedTenantLeavesNothing(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	cfg := config.Default().Secrets
	cfg.MasterKey = "a master key for tests only"
	store, err := secret.Open(t.Context(), cfg, db.Pool)
	if err != nil {
		t.Fatal(err)
	}
	round := func() {
		t.Helper()
		if err := (&eraser{pool: db.Pool, store: store, log: zaptest.NewLogger(t)}).round(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	const erased = `SELECT erased_at IS NOT NULL FROM fanlane.tenants WHERE id = 'acme'`
	db.Exec(`INSERT INTO fanlane.owners (partition, epoch, owner) VALUES (0, 1, 'test')`)
	fill(t, db, "other")
	filled := fill(t, db, "acme")
	db.Seed(1200, 10, 48*time.Hour)
	db.Exec(`UPDATE fanlane.tenants SET deleted_at = now() WHERE id = 'acme'`)

	round()
	db.Want(0, `SELECT count(*) FROM fanlane.vacated`) // tidying is for every tenant
	for _, table := range slices.DeleteFunc(filled, func(table string) bool { return table == "vacated" }) {
		db.Want("other", `SELECT string_agg(tenant, ' ') FROM fanlane.`+table)
	}
	db.Want("other", `SELECT string_agg(endpoint_id, ' ') FROM fanlane.endpoint_health`)
	db.Want("other", `SELECT string_agg(endpoint_id, ' ') FROM fanlane.endpoint_stats`)
	db.Want("other", `SELECT string_agg(DISTINCT tenant, ' ') FROM fanlane.audit_log WHERE changes IS NOT NULL`)
	db.Want(600, `SELECT count(*) FROM fanlane.audit_log WHERE tenant = 'acme' AND actor = 'ann'`)
	round()
	db.Want(false, erased) // the grace period is not over

	db.Exec(`UPDATE fanlane.tenants SET deleted_at = now() - interval '2 minutes' WHERE id = 'acme'`)
	db.Seed(1, 10, 0) // a write that was under way
	round()
	db.Want(false, erased)
	round()
	db.Want(true, erased)
	round()
	db.Want("fanlane acme", `SELECT string_agg(actor || ' ' || target, ' ') FROM fanlane.audit_log WHERE action = 'tenant.erased'`)
	db.Want(1, `SELECT count(*) FROM fanlane.dead_letters`)
}

// This is how an api from before packs marks a tenant, once the tables that it knows are empty.
func TestATenantWithPacksIsNotMarkedErased(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	db.Exec(`INSERT INTO fanlane.owners (partition, epoch, owner) VALUES (0, 1, 'test')`)
	for _, left := range []string{"body_packs", "success_packs"} {
		fill(t, db, left)
		db.Exec(`INSERT INTO fanlane.tenants (id) VALUES ($1)`, left)
	}
	db.Exec(`DELETE FROM fanlane.body_packs WHERE tenant = 'success_packs'; DELETE FROM fanlane.success_packs WHERE tenant = 'body_packs'`)
	db.Exec(`UPDATE fanlane.tenants SET deleted_at = now() WHERE id <> 'fanlane'`)
	db.Exec(`UPDATE fanlane.tenants SET erased_at = clock_timestamp() WHERE deleted_at IS NOT NULL`)
	db.Want("acme", `SELECT string_agg(id, ' ') FROM fanlane.tenants WHERE erased_at IS NOT NULL`)
}
