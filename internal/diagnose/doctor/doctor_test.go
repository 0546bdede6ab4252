package doctor

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// fixture is an installation that a test breaks and then examines.
type fixture struct {
	t    *testing.T
	cfg  *config.Config
	pool *pgxpool.Pool
}

func setUp(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	p := &fixture{t: t, cfg: testbed.Config(t)}
	p.cfg.Kafka.Partitions = 2
	var err error
	p.pool, err = postgres.Open(t.Context(), string(p.cfg.Database.URL), 2)
	must(t, err)
	t.Cleanup(p.pool.Close)
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *fixture) exec(pool *pgxpool.Pool, sql string) {
	p.t.Helper()
	_, err := pool.Exec(p.t.Context(), sql)
	must(p.t, err)
}

// role creates a role without rights, and returns address as that role.
func (p *fixture) role(address config.Secret) (string, config.Secret) {
	name := "role_" + strings.ToLower(rand.Text())
	p.exec(p.pool, "CREATE ROLE "+name+" LOGIN")
	u, err := url.Parse(string(address))
	must(p.t, err)
	u.User = url.User(name)
	return name, config.Secret(u.String())
}

func (p *fixture) store(value string) {
	store, err := secret.Open(p.t.Context(), p.cfg.Secrets, p.pool)
	must(p.t, err)
	must(p.t, pgx.BeginFunc(p.t.Context(), p.pool, func(tx pgx.Tx) error {
		_, err := store.Put(p.t.Context(), tx, "acme", []byte(value))
		return err
	}))
}

// wantFindings expects each "level subject/check: text", and no other failure.
func (p *fixture) wantFindings(wanted ...string) {
	p.t.Helper()
	expect(p.t, Examine(p.t.Context(), p.cfg, time.Minute), wanted...)
}

func expect(t *testing.T, findings []Finding, wanted ...string) {
	t.Helper()
	matches := func(f Finding, want string) bool {
		head, text, _ := strings.Cut(want, ": ")
		subject, check, _ := strings.Cut(head, "/")
		return strings.HasPrefix(string(f.Level)+" "+f.Subject, subject) && f.Check == check && strings.Contains(f.Message+" "+f.Remedy, text)
	}
	for _, want := range wanted {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return matches(f, want) }) {
			t.Errorf("nothing like %q in:\n%s", want, strings.ReplaceAll(fmt.Sprint(findings), "} {", "\n"))
		}
	}
	for _, f := range findings {
		if f.Level == Failure && !slices.ContainsFunc(wanted, func(want string) bool { return matches(f, want) }) {
			t.Errorf("unexpected: %v", f)
		}
		if (f.Level == OK) != (f.Remedy == "") {
			t.Errorf("a remedy goes with each problem, and with nothing else: %v", f)
		}
	}
}

func TestALossIsNamedWithItsTime(t *testing.T) {
	p := setUp(t)
	p.wantFindings("ok incidents/losses")
	p.exec(p.pool, `INSERT INTO fanlane.incidents (kind, topic, records, went_back_to)
		VALUES ('postgres_went_back', 'fanlane.dlq', 0, '2027-01-31 03:00+01'), ('records_deleted', 'fanlane.events', 1200, NULL)`)
	p.wantFindings("warning incidents/losses: 2027-01-31 02:00:00 UTC", "warning incidents/losses: fanlane.events lost 1,200 records")
}

func TestAFreshInstallationHasNoFailureAndStaysAsItWas(t *testing.T) {
	p := setUp(t)
	for range 2 {
		p.wantFindings("ok database/schema", "ok database/grants", "ok database/clock", "ok database/outbox", "ok secrets/master key",
			"warning topic fanlane.events/existence", "warning topic fanlane.dlq/existence", "warning relays/sources: Start a relay")
	}
}

func TestSchemas(t *testing.T) {
	p := setUp(t)
	empty, _ := testbed.EmptyPostgres(t)
	p.cfg.Relay.Sources = []config.Secret{config.Secret(empty)}
	p.exec(p.pool, "DELETE FROM fanlane.schema_versions WHERE version_id > 1")
	p.wantFindings("failure database/schema: Run `fanlane migrate`", "failure source/schema: Run `fanlane migrate --outbox-only`")
}

func TestGrants(t *testing.T) {
	p := setUp(t)
	app, appPool := testbed.EmptyPostgres(t)
	relay, asRelay := p.role(config.Secret(app))
	service, asService := p.role(p.cfg.Database.URL)
	p.cfg.Database.URL, p.cfg.Relay.Sources = asService, []config.Secret{asRelay}
	must(t, schema.Install(t.Context(), app, schema.Options{OutboxOnly: true}))
	p.wantFindings("failure database/grants: USAGE on the schema", "failure source/grants: --relay-role "+relay)

	must(t, schema.Install(t.Context(), app, schema.Options{OutboxOnly: true, RelayRoles: []string{relay}}))
	p.exec(p.pool, fmt.Sprintf(`GRANT ALL ON SCHEMA fanlane TO %[1]s; GRANT ALL ON ALL TABLES IN SCHEMA fanlane TO %[1]s;
		GRANT ALL ON ALL FUNCTIONS IN SCHEMA fanlane TO %[1]s`, service))
	p.wantFindings("failure database/grants: lacks ownership of body_packs and dead_letters", "ok source/grants", "ok source/outbox")

	p.exec(p.pool, "GRANT "+p.pool.Config().ConnConfig.User+" TO "+service)
	p.exec(appPool, "REVOKE DELETE ON fanlane.outbox FROM "+relay)
	p.wantFindings("ok database/grants", "failure source/grants: lacks DELETE on outbox.")
}

func TestAReadOnlyDatabaseWithAStaleOutbox(t *testing.T) {
	p := setUp(t)
	p.exec(p.pool, `SELECT fanlane.emit('acme', 'a', 'r', '{}'); UPDATE fanlane.outbox SET queued_at = now() - interval '1 hour';
		INSERT INTO fanlane.relay_sources VALUES ('elsewhere:5432/shop', now());
		ALTER DATABASE `+p.pool.Config().ConnConfig.Database+` SET default_transaction_read_only = on`)
	p.wantFindings("failure database/connection: read-only", "warning database/outbox: 1h0m", "warning relays/sources: elsewhere:5432/shop")
}

func TestClocks(t *testing.T) {
	p := setUp(t)
	app, appPool := testbed.Postgres(t)
	p.cfg.Relay.Sources = []config.Secret{config.Secret(app)}
	skew := func(pool *pgxpool.Pool, by string) {
		p.exec(pool, fmt.Sprintf(`CREATE OR REPLACE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql
			AS 'SELECT pg_catalog.clock_timestamp() + interval ''%s''';
			ALTER DATABASE %s SET search_path = public, pg_catalog`, by, pool.Config().ConnConfig.Database))
	}
	skew(appPool, "-3s")
	p.wantFindings("ok database/clock", "warning source/clock: behind")
	skew(p.pool, "5s")
	p.wantFindings("warning database/clock: ahead of", "failure source/clock: Beyond 5s")
	skew(p.pool, "10min")
	skew(appPool, "10min")
	p.wantFindings("failure database/clock: receivers refuse", "ok source/clock")
}

func TestMasterKeys(t *testing.T) {
	p := setUp(t)
	p.store("a value")
	p.wantFindings("ok secrets/master key: 1,")
	first := p.cfg.Secrets.MasterKey
	p.cfg.Secrets.MasterKey = "quite another master key"
	p.wantFindings("failure secrets/master key: lack: 1")
	p.cfg.Secrets.OldMasterKeys = []config.Secret{first}
	p.exec(p.pool, "INSERT INTO fanlane.secrets (id, tenant) VALUES ('sec_1', 'acme')")
	p.wantFindings("warning secrets/master key: old key: 1", "failure secrets/values: name no Vault")
	p.cfg.Secrets.MasterKey = ""
	p.wantFindings("failure secrets/store: secrets.master_key")
}

func TestServersThatNeverAnswer(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer silent.Close()
	address, cfg := silent.Addr().String(), config.Default()
	cfg.Database.URL = config.Secret("postgres://user:hush-hush@" + address + "/own")
	cfg.Relay.Sources = []config.Secret{config.Secret("postgres://user@" + address + "/app?password=hush-hush")}
	cfg.Kafka.Brokers = []string{address}
	cfg.Kafka.SASL = config.KafkaSASL{Mechanism: "PLAIN", Username: "user", Password: "hush-hush"}
	cfg.Secrets = config.Secrets{Backend: "vault", Vault: config.Vault{Address: "http://user:hush-hush@" + address, Token: "hush-hush"}}

	findings := Examine(t.Context(), cfg, 300*time.Millisecond)
	expect(t, findings, "failure database/connection", "failure source/connection", "failure kafka/connection", "failure secrets/vault")
	if text := fmt.Sprint(findings); strings.Contains(text, "hush") {
		t.Errorf("a secret is in %s", text)
	}
}

func TestSettings(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	cfg.API.AdminToken, cfg.Egress.AllowCIDRs, cfg.Egress.CAFile = "short", []string{"0.0.0.0/0"}, "doctor.go"
	cfg.Portal = config.Portal{LogoFile: "doctor.go", FrameAncestors: []string{"https://app.example.com"}}
	environ := []string{"FANLANE_KAFKA_BROKER=a", "FANLANE_API_ADMIN_TOKEN_FILE=b", "FANLANE_CONFIG=c", "FANLANE_API_URL=d", "HOME=e"}
	expect(t, Settings(cfg, environ), "warning settings/variables: reads FANLANE_KAFKA_BROKER.", "warning settings/admin token",
		"warning settings/egress: loopback", "failure settings/egress: egress.ca_file", "failure settings/logo: is not a PNG", "warning settings/framing")
}

func TestASecretThatLooksPastedIsAWarning(t *testing.T) {
	t.Parallel()
	cfg := config.Default()
	cfg.SMTP.Password, cfg.Kafka.SASL.Password, cfg.API.AdminToken = "hunter2 ", "hunter2\nhunter3", `"hunter2"`
	found := Settings(cfg, nil)
	expect(t, found, "warning settings/smtp.password: white space", "warning settings/kafka.sasl.password: more than one line", "warning settings/api.admin_token: quotes")
	for _, f := range found {
		if strings.Contains(f.Message+f.Remedy, "hunter") {
			t.Errorf("%+v shows the secret", f)
		}
	}
}

func TestOpenFiles(t *testing.T) {
	t.Parallel()
	for limit, want := range map[int]Level{1024: Warning, 10_775: Warning, 10_776: OK} {
		n := reporter{new(findingList), settingsSubject}
		n.openFiles(config.Default().Dispatcher.Memory, limit)
		if found := n.list.read(); len(found) != 1 || found[0].Level != want || !strings.Contains(found[0].Message+found[0].Remedy, "10776") {
			t.Errorf("%d: %+v", limit, found)
		}
	}
}
