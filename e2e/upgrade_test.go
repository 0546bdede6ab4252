package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/schema"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/pkg/outbox"
	"github.com/fanlane/fanlane/pkg/signature"
)

const (
	fixtures = "testdata/upgrade"
	// Nothing dials this. Requests go to a proxy, so no port is in a fixture.
	fixtureURL        = "http://127.0.0.1:1/"
	fixtureAdminToken = "the admin token of the fixtures" // it is the key of the links' hashes
	sealedHeader      = "kept under the master key"
)

// fixture is what an installation held besides its database. Acme's four events
// are of one resource, and each goes to every endpoint and to a callback:
//
//	1  parked or held; for the endpoint "dead", a stored dead letter
//	2  parked or held; for "dead", a record of the DLQ topic that is not yet stored
//	3  a record of the events topic that is not yet read
//	4  a row of the outbox
type fixture struct {
	APIKey, Secret, PublicKey string
	Endpoints                 map[string]string // ids, by the last part of the URL
	Events                    []string
	Parked                    string // the id of the delivery that "parked" was failing
	Topics                    map[string]fixtureTopic
	AuditEntries              int
	Features                  *features // nil in the fixture of schema 6
}

type fixtureTopic struct {
	Name      string
	Committed map[int32]int64
	Marks     map[int32]string // the metadata of those offsets, which schema 6 lacks
	Records   []fixtureRecord
}

type fixtureRecord struct {
	Partition  int32
	Key, Value string
	Headers    map[string]string
}

func TestWorkFromBeforeAnUpgradeIsFinished(t *testing.T) {
	t.Parallel()
	versions, err := os.ReadDir(fixtures)
	rig.Must(t, err)
	for _, version := range versions {
		t.Run(version.Name(), func(t *testing.T) { finishFixture(t, filepath.Join(fixtures, version.Name())) })
	}
}

func finishFixture(t *testing.T, dir string) {
	proxy := startProxy(t, http.StatusOK)
	r := install(t, proxy.settings()...)
	r.Admin.Token = fixtureAdminToken
	f := loadFixture(t, r, dir)
	isOlder := r.Count("fanlane.schema_versions WHERE version_id = $1", schema.Version()) == 0
	r.Run("fanlane", "migrate")
	r.Run("fanlane", "migrate")

	// Nothing is sent while only api runs, so it finds everything as it was saved.
	api := r.Start("api")
	audit := map[string]string{"data.#": fmt.Sprint(f.AuditEntries)}
	if isOlder {
		audit = map[string]string{
			"data.#":        fmt.Sprint(f.AuditEntries + 1),
			"data.0.action": "schema.migrated", "data.0.actor": principal.Command().Actor, "data.0.changes.version.new": fmt.Sprint(schema.Version()),
		}
	}
	wantFields(t, r.Admin.Get("/v1/audit?limit=500"), audit)
	if f.Features != nil {
		wantSavedReplies(t, r, dir)
		proxy.present(t, f.Features.ReceiverCert, f.Features.ReceiverKey)
	}
	api.Stop()

	r.Start("serve")
	if f.Features != nil {
		finishFeatures(t, r, proxy, f.Features)
	}
	acme := clientWith(r, f.APIKey)
	events := append(slices.Clone(f.Events), emitForFixture(t, r))
	acme.Post("/v1/webhooks/"+f.Endpoints["held"]+"/resume", nil)
	r.AwaitFinished()
	equal(t, "dead letters", acme.Post("/v1/webhooks/dead-letters/replay", nil).Get("total").Int(), 2)
	r.Await("the resends", func() bool { return len(proxy.requests("dead")) >= len(events) })
	r.AwaitFinished()

	for name, order := range map[string]string{"parked": "12345", "held": "12345", "callback": "12345", "dead": "34512"} {
		var got strings.Builder
		for _, req := range proxy.requests(name) {
			fmt.Fprint(&got, req.Sequence)
			equal(t, "event", req.EventID, events[req.Sequence-1])
			equal(t, "data", gjson.GetBytes(req.Body, "data").Raw, fragileJSON)
			if name == "held" {
				rig.Must(t, verify(signature.Ed25519, f.PublicKey, req))
			} else {
				rig.Must(t, rig.Standard(f.Secret)(req.Header, req.Body))
			}
		}
		equal(t, "the sequences that "+name+" got", got.String(), order)
	}
	retry := proxy.requests("parked")[0]
	equal(t, "the retry's id", retry.DeliveryID, f.Parked)
	equal(t, "earlier attempts count", retry.Attempt > 1, true)
	equal(t, "the custom header", retry.Header.Get("X-Sealed"), sealedHeader)
	wantFields(t, acme.Get("/v1/events/"+f.Events[0]), map[string]string{"sequence": "1"})
	wantFields(t, acme.Get(deliveryPath(f.Parked)), map[string]string{
		"status": "delivered", "attempts.#": fmt.Sprint(retry.Attempt),
		"attempts.0.status_code": "500", "attempts.0.url": fixtureURL + "parked", "attempts.0.request_body": string(retry.Body),
	})
	equal(t, "losses that the services have reported", r.Count("fanlane.incidents"), 0)
}

func clientWith(r *rig.Rig, token string) rig.Client {
	client := r.Admin
	client.Token = token
	return client
}

func emitForFixture(t *testing.T, r *rig.Rig) string {
	t.Helper()
	id, err := outbox.Emit(t.Context(), r.DB, outbox.Event{
		Tenant: "acme", Type: "invoice.paid", ResourceID: "inv_42", Data: []byte(fragileJSON), CallbackURL: fixtureURL + "callback",
	})
	rig.Must(t, err)
	return id
}

func loadFixture(t *testing.T, r *rig.Rig, dir string) (f fixture) {
	t.Helper()
	state, err := os.ReadFile(filepath.Join(dir, "state.json"))
	rig.Must(t, err)
	rig.Must(t, json.Unmarshal(state, &f))
	dump, err := os.ReadFile(filepath.Join(dir, "database.sql"))
	rig.Must(t, err)
	// A dump changes the settings of its connection, so it gets one to itself.
	conn, err := pgx.Connect(t.Context(), r.DatabaseURL)
	rig.Must(t, err)
	defer conn.Close(t.Context())
	// A server that was built without lz4 gets the default method, as it does from the migrations.
	if r.Count("pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)") == 0 {
		dump = bytes.ReplaceAll(dump, []byte("SET COMPRESSION lz4"), []byte("SET COMPRESSION default"))
	}
	_, err = conn.Exec(t.Context(), "DROP SCHEMA fanlane CASCADE;\n"+string(dump))
	rig.Must(t, err)
	r.Exec("UPDATE fanlane.topics SET name = $1", r.EventsTopic)
	loadTopic(t, r, r.EventsTopic, r.DispatcherGroup, f.Topics["events"])
	loadTopic(t, r, r.DLQTopic, r.DLQGroup, f.Topics["dlq"])
	return f
}

func loadTopic(t *testing.T, r *rig.Rig, topic, group string, saved fixtureTopic) {
	t.Helper()
	created, err := r.Kafka.CreateTopic(t.Context(), rig.Partitions, -1, nil, topic)
	rig.Must(t, err)
	if saved.Marks != nil {
		r.Exec("UPDATE fanlane.positions SET group_name = $1, topic = $2, topic_id = $3 WHERE topic = $4", group, topic, [16]byte(created.ID), saved.Name)
	}
	var records []*kgo.Record
	for _, kept := range saved.Records {
		record := &kgo.Record{Topic: topic, Partition: kept.Partition, Key: []byte(kept.Key), Value: []byte(kept.Value)}
		for key, value := range kept.Headers {
			record.Headers = append(record.Headers, kgo.RecordHeader{Key: key, Value: []byte(value)})
		}
		records = append(records, record)
	}
	r.Produce(records...)
	var offsets kadm.Offsets
	for partition, at := range saved.Committed {
		offsets.Add(kadm.Offset{Topic: topic, Partition: partition, At: at, LeaderEpoch: -1, Metadata: saved.Marks[partition]})
	}
	rig.Must(t, r.Kafka.CommitAllOffsets(t.Context(), group, offsets))
}
