package e2e

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestPublicationsForAllTables(t *testing.T) {
	t.Parallel()
	server := testbed.OwnPostgres(t, "wal_level=logical", "wal_retrieve_retry_interval=100ms")
	r := rig.NewUnmigrated(t, rig.Servers{PostgresURL: server.URL("postgres"), Brokers: rig.Embedded(t).Brokers}, "log.retention=1s")
	appURL, app := r.AppDatabase()
	replicaURL, replica := r.AppDatabase()
	run := func(db *pgxpool.Pool, statements ...string) {
		t.Helper()
		for _, statement := range statements {
			_, err := db.Exec(t.Context(), statement)
			rig.Must(t, err)
		}
	}
	awaitReplica := func(condition string) {
		t.Helper()
		r.Await(condition, func() (holds bool) {
			rig.Must(t, replica.QueryRow(t.Context(), "SELECT "+condition).Scan(&holds))
			return holds
		})
	}
	r.Exec(`CREATE PUBLICATION debezium FOR ALL TABLES`)
	run(app, `CREATE TABLE orders (id int PRIMARY KEY)`, `CREATE PUBLICATION reports FOR ALL TABLES`,
		`SELECT pg_create_logical_replication_slot('reports', 'pgoutput')`)
	run(replica, `CREATE TABLE orders (id int PRIMARY KEY)`,
		`CREATE SUBSCRIPTION reports CONNECTION '`+appURL+`' PUBLICATION reports WITH (create_slot = false, copy_data = false)`)

	r.Run("fanlane", "migrate")
	said, err := r.Command("fanlane", "migrate", "--outbox-only", "--database.url", appURL).CombinedOutput()
	rig.Must(t, err)
	for _, output := range []string{string(said), r.Run("fanlane", "doctor", "--timeout=1m", "--relay.sources", appURL)} {
		if !strings.Contains(output, "FOR ALL TABLES (reports)") || !strings.Contains(output, "--outbox-only` on each subscriber") {
			t.Errorf("the warning or its remedy is not in: %s", output)
		}
	}

	r.Start("serve", "relay.sources="+appURL)
	shop := r.Tenant("shop", nil)
	shop.Outbox = app
	endpoint := shop.Endpoint(accept, nil)
	shop.Emit(rig.Events("order-", 2, 2)...)
	run(app, `INSERT INTO orders VALUES (1)`)
	endpoint.Await(4)

	// The warning is true, and its remedy works.
	awaitReplica(`EXISTS (SELECT FROM pg_stat_subscription_stats WHERE apply_error_count > 0) AND NOT EXISTS (SELECT FROM orders)`)
	r.Run("fanlane", "migrate", "--outbox-only", "--database.url", replicaURL)
	awaitReplica(`EXISTS (SELECT FROM orders)`)

	r.CheckGuarantees()
	r.Await("retention to empty the log", func() bool {
		return r.Count("fanlane.event_log")+r.Count("fanlane.delivery_log")+r.Count("fanlane.body_packs")+r.Count("fanlane.success_packs") == 0
	})
}
