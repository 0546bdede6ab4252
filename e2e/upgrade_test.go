package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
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
	fixtureURL   = "http://127.0.0.1:1/"
	sealedHeader = "kept under the master key"
)

// fixture is what an installation held besides its database. Its four events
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
}

type fixtureTopic struct {
	Committed map[int32]int64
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
	f := loadFixture(t, r, dir)
	r.Run("fanlane", "migrate")
	r.Run("fanlane", "migrate")
	r.Start("serve")
	wantFields(t, r.Admin.Get("/v1/audit"), map[string]string{
		"data.#": "1", "data.0.action": "schema.migrated", "data.0.actor": principal.Command().Actor, "data.0.changes.version.new": fmt.Sprint(schema.Version()),
	})

	acme := r.Admin
	acme.Token = f.APIKey
	events := append(slices.Clone(f.Events), emitForFixture(t, r))
	acme.Post("/v1/webhooks/"+f.Endpoints["held"]+"/resume", nil)
	r.AwaitFinished()
	equal(t, "dead letters", acme.Post("/v1/webhooks/dead-letters/replay", nil).Get("total").Int(), 2)
	r.Await("the resends", func() bool { return len(proxy.requests("dead")) >= len(events) })
	r.AwaitFinished()

	for name, order := range map[string]string{"parked": "12345", "held": "12345", "callback": "12345", "dead": "34512"} {
		got := ""
		for _, req := range proxy.requests(name) {
			got += fmt.Sprint(req.Sequence)
			equal(t, "event", req.EventID, events[req.Sequence-1])
			equal(t, "data", gjson.GetBytes(req.Body, "data").Raw, fragileJSON)
			if name == "held" {
				rig.Must(t, verify(signature.Ed25519, f.PublicKey, req))
			} else {
				rig.Must(t, rig.Standard(f.Secret)(req.Header, req.Body))
			}
		}
		equal(t, "the sequences that "+name+" got", got, order)
	}
	retry := proxy.requests("parked")[0]
	equal(t, "the retry's id", retry.DeliveryID, f.Parked)
	equal(t, "earlier attempts count", retry.Attempt > 1, true)
	equal(t, "the custom header", retry.Header.Get("X-Sealed"), sealedHeader)
	wantFields(t, acme.Get("/v1/events/"+f.Events[0]), map[string]string{"sequence": "1"})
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
	_, err := r.Kafka.CreateTopic(t.Context(), rig.Partitions, -1, nil, topic)
	rig.Must(t, err)
	producer, err := kgo.NewClient(kgo.SeedBrokers(r.Brokers...), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	rig.Must(t, err)
	defer producer.Close()
	for _, kept := range saved.Records {
		record := &kgo.Record{Topic: topic, Partition: kept.Partition, Key: []byte(kept.Key), Value: []byte(kept.Value)}
		for key, value := range kept.Headers {
			record.Headers = append(record.Headers, kgo.RecordHeader{Key: key, Value: []byte(value)})
		}
		rig.Must(t, producer.ProduceSync(t.Context(), record).FirstErr())
	}
	var offsets kadm.Offsets
	for partition, at := range saved.Committed {
		offsets.AddOffset(topic, partition, at, -1)
	}
	rig.Must(t, r.Kafka.CommitAllOffsets(t.Context(), group, offsets))
}

// fixtureProxy answers for every receiver of a fixture.
type fixtureProxy struct {
	url  string
	mu   sync.Mutex
	seen map[string][]rig.Request
}

func startProxy(t *testing.T, status int) *fixtureProxy {
	p := &fixtureProxy{seen: map[string][]rig.Request{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		req := rig.Request{
			EventID: gjson.GetBytes(body, "id").Str, Sequence: gjson.GetBytes(body, "sequence").Int(),
			DeliveryID: r.Header.Get("X-Webhook-Delivery-Id"), Header: r.Header, Body: body,
		}
		req.Attempt, _ = strconv.Atoi(r.Header.Get("X-Webhook-Attempt"))
		p.mu.Lock()
		defer p.mu.Unlock()
		name := path.Base(r.URL.Path)
		p.seen[name] = append(p.seen[name], req)
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// settings also keep a fixture from expiring, however old it gets.
func (p *fixtureProxy) settings() []string {
	return []string{
		"egress.proxy=" + p.url, "secrets.master_key=the master key of the fixtures",
		"log.retention=36500d", "dlq.retention=36500d", "hold.max_age=36500d",
	}
}

func (p *fixtureProxy) requests(name string) []rig.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.seen[name])
}
