package audit_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/startup"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestOnlyWhatCommitsIsLogged(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	// With one connection, a line that a rollback left behind would come out at the next commit.
	pool, err := postgres.Open(t.Context(), db.URL, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	var out strings.Builder
	log := startup.Logger(config.Log{Level: "info", Format: "json"}, &out).Named("api")
	ctx := principal.With(audit.WithLog(t.Context(), log), principal.Principal{Actor: "ann\n"})
	entry := audit.Entry{Action: audit.TenantUpdated, Tenant: "acme", Target: "acme", Old: audit.Fields{"name": "Before"}, New: audit.Fields{"name": "After"}}

	for name, end := range map[string]func(pgx.Tx) error{
		"a rollback": func(pgx.Tx) error { return errors.New("refused") },
		"a failed statement": func(tx pgx.Tx) error {
			_, _ = tx.Exec(ctx, `SELECT 1/0`)
			return nil
		},
		"a failed commit": func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `CREATE TABLE twice (n int UNIQUE INITIALLY DEFERRED); INSERT INTO twice VALUES (1), (1)`)
			return err
		},
	} {
		err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if err := audit.Write(ctx, tx, entry); err != nil {
				t.Fatal(err)
			}
			return end(tx)
		})
		if err == nil {
			t.Errorf("%s committed", name)
		}
	}
	const entries = 250 // more than the log lets through of any other message
	err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) (err error) {
		for range entries {
			err = errors.Join(err, audit.Write(ctx, tx, entry))
		}
		if out.Len() > 0 {
			t.Errorf("logged before the commit: %s", &out)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	db.Want(entries, `SELECT count(*) FROM fanlane.audit_log`)
	const ending = `"actor":"ann\n","action":"tenant.updated","tenant":"acme","target":"acme","changed":["name"]}` + "\n"
	if text := out.String(); strings.Count(text, ending) != entries || strings.Count(text, "\n") != entries || strings.Contains(text, "After") {
		t.Errorf("%d lines: %.400s", strings.Count(text, "\n"), text)
	}
}

func TestWhatIsKeptOfAField(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	write := func(tenant string, fields audit.Fields) {
		db.Exec(`DELETE FROM fanlane.audit_log`)
		db.InTx(func(tx pgx.Tx) error {
			return audit.Write(t.Context(), tx, audit.Entry{Action: audit.EndpointCreated, Tenant: tenant, New: fields})
		})
	}
	const redacted = `{"redacted":true}`
	for _, c := range []struct{ field, value, want string }{
		{"url", "https://ann:pw@hooks.example:8443/a?b#c", `{"new":"https://hooks.example:8443","redacted":true}`},
		{"url", "https://hooks.example?key=a/b", `{"new":"https://hooks.example","redacted":true}`},
		{"url", "ann:pw@hooks.example/a", redacted},
		{"a_field_of_tomorrow", "a", redacted},
		{"description", "see hooks.example/T0/B0/key", redacted},
		{"description", "key flk_ABCDEFGHIJKLMNOPQRSTUVWXYZ", redacted},
		{"description", strings.Repeat("a", 1025), redacted},
		{"description", "EU/US orders, v1.2", `{"new":"EU/US orders, v1.2"}`},
		{"type", "a\x00", `{"new":"a\u0000"}`},
	} {
		write("acme", audit.Fields{c.field: c.value})
		db.Want(`{"`+c.field+`":`+c.want+`}`, `SELECT changes FROM fanlane.audit_log`)
	}
	db.Exec(`INSERT INTO fanlane.tenants (id, deleted_at) VALUES ('gone', now())`)
	write("gone", audit.Fields{"name": "Ann"})
	db.Want(true, `SELECT changes IS NULL FROM fanlane.audit_log`)
}
