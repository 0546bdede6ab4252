package e2e

import (
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

var fixtureName = flag.String("fixture", "", "write the upgrade fixture of this name")

// unportable matches the lines of a dump that are comments, are for psql, or
// set what an older Postgres lacks.
var unportable = regexp.MustCompile(`(?m)^(--.*|\\.*|SET transaction_timeout.*|)\n`)

// TestWriteFixture is "make fixture". After storing the features, it stops the
// services one by one, and emits an event for acme before each stop and after the last.
func TestWriteFixture(t *testing.T) {
	if *fixtureName == "" {
		t.Skip("make fixture runs this")
	}
	dir := filepath.Join(fixtures, *fixtureName)
	if _, err := os.Stat(dir); err == nil {
		t.Fatalf("%s exists, and a fixture is never replaced", dir)
	}
	proxy := startProxy(t, http.StatusOK)
	r := rig.New(t, rig.Embedded(t), proxy.settings()...)
	r.Admin.Token = fixtureAdminToken
	services := r.StartAll("api", "relay", "dispatcher", "dlq")
	f := fixture{Endpoints: map[string]string{}, Features: storeFeatures(t, r, proxy)}

	// The retries are soon due, and do not run out meanwhile.
	delays := make([]string, 100)
	for i := range delays {
		delays[i] = "3s"
	}
	acme := r.Tenant("acme", policy(r, "steady", delays...))
	f.APIKey, f.Secret = acme.Token, acme.Secret
	for name, fields := range map[string]rig.Fields{
		"parked": {"headers": rig.Fields{"X-Sealed": sealedHeader}},
		"held":   {"signature_scheme": "ed25519"},
		"dead":   {"retry_policy": "once"},
	} {
		fields["url"], fields["ping"] = fixtureURL+name, false
		f.Endpoints[name] = acme.Post("/v1/webhooks", fields).Get("id").Str
	}
	acme.Post("/v1/webhooks/"+f.Endpoints["held"]+"/pause", nil)
	f.PublicKey = acme.Get("/v1/webhooks/secrets/status").Get("public_keys.0").Str

	emit := func() { f.Events = append(f.Events, emitForFixture(t, r)) }
	emit()
	r.Await("a stored dead letter", func() bool { return r.Count("fanlane.dead_letters WHERE tenant = 'acme'") == 1 })
	services["dlq"].Stop()
	emit()
	r.Await("a second dead letter, and the rest parked", func() bool {
		return r.Count("fanlane.tombstones WHERE endpoint_id = $1", f.Endpoints["dead"]) == 2 &&
			r.Count("fanlane.backlog WHERE tenant = 'acme'") == 6 && r.Count("fanlane.backlog WHERE tenant = 'acme' AND attempts > 0") == 2
	})
	services["dispatcher"].Stop()
	emit()
	r.Await("an empty outbox", func() bool { return r.Count("fanlane.outbox") == 0 })
	services["relay"].Stop()
	emit()
	f.Features.beginEnable(r)
	services["api"].Stop()

	postponeExpiry(r)
	api := r.Start("api")
	replies := saveReplies(t, r, f.Features.reads(r))
	api.Stop()
	f.AuditEntries = r.Count("fanlane.audit_log")

	f.Topics = map[string]fixtureTopic{"events": saveTopic(t, r, r.EventsTopic, r.DispatcherGroup), "dlq": saveTopic(t, r, r.DLQTopic, r.DLQGroup)}
	f.Parked = proxy.requests("parked")[0].DeliveryID
	state, err := json.MarshalIndent(f, "", " ")
	rig.Must(t, err)
	files := map[string][]byte{"state.json": append(state, '\n'), repliesFile: replies, "database.sql": saveDatabase(t, r)}
	rig.Must(t, os.Mkdir(dir, 0o755))
	for name, content := range files {
		rig.Must(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
}

// postponeExpiry keeps alive, however old the fixture gets, what no setting can make last so long.
func postponeExpiry(r *rig.Rig) {
	for table, column := range map[string]string{
		"leases": "expires_at", "sessions": "expires_at", "signing_keys": "expires_at", "idempotency_keys": "created_at", "replays": "progress_at",
	} {
		r.Exec("UPDATE fanlane." + table + " SET " + column + " = " + column + " + interval '100 years'")
	}
}

func saveTopic(t *testing.T, r *rig.Rig, topic, group string) fixtureTopic {
	t.Helper()
	offsets, err := r.Kafka.FetchOffsets(t.Context(), group)
	rig.Must(t, err)
	saved := fixtureTopic{Name: topic, Committed: map[int32]int64{}, Marks: map[int32]string{}}
	for partition, offset := range offsets[topic] {
		saved.Committed[partition], saved.Marks[partition] = offset.At, offset.Metadata
	}
	for _, record := range r.Records(topic) {
		kept := fixtureRecord{Partition: record.Partition, Key: string(record.Key), Value: string(record.Value), Headers: map[string]string{}}
		for _, h := range record.Headers {
			kept.Headers[h.Key] = string(h.Value)
		}
		saved.Records = append(saved.Records, kept)
	}
	return saved
}

// saveDatabase leaves out the table partitions of future days, which are empty and
// would be half of the dump.
func saveDatabase(t *testing.T, r *rig.Rig) []byte {
	t.Helper()
	rows, _ := r.DB.Query(t.Context(), `SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r'
		AND substring(relname FROM '_([0-9]{8})$') > to_char(now() AT TIME ZONE 'UTC', 'YYYYMMDD')`)
	days, err := pgx.CollectRows(rows, pgx.RowTo[string])
	rig.Must(t, err)
	for _, day := range days {
		r.Exec("DROP TABLE " + day)
	}
	dump := rig.Output(t, exec.Command("pg_dump", "--schema=fanlane", "--inserts", "--no-owner", "--no-privileges", r.DatabaseURL))
	return []byte("-- Written by \"make fixture\". Its keys guard nothing.\n" + unportable.ReplaceAllString(dump, ""))
}
