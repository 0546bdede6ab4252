package queries

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// owners names the one package that writes each table. Erasure and retention
// remove rows from any, and the schema's functions and triggers write the rest.
var owners = map[string][]string{
	"internal/deadletter":             {"dead_letters"},
	"internal/deadletter/notify":      {"blocked_notices", "digests", "notices"},
	"internal/deadletter/replay":      {"awaited_resends", "replay_deliveries", "replay_items", "replays"},
	"internal/delivery/backlog":       {"backlog", "backlog_events", "lanes", "owners", "tombstones", "vacated"},
	"internal/delivery/breaker":       {"endpoint_health", "endpoint_stats"},
	"internal/delivery/deliverylog":   {"body_packs", "delivery_log", "event_log", "success_packs", "success_ranges"},
	"internal/delivery/endpointstore": {"endpoints", "expressions"},
	"internal/delivery/peers":         {"announcements", "dispatchers", "waits"},
	"internal/delivery/pull":          {"last_pulls", "leased_lanes", "leases"},
	"internal/delivery/usage":         {"usage", "usage_increments"},
	"internal/delivery/wake":          {"wakes"},
	"internal/platform/audit":         {"audit_log"},
	"internal/platform/heartbeat":     {"heartbeats"},
	"internal/history":                {"resends"},
	"internal/manage/eventtype":       {"event_types"},
	"internal/manage/operatortoken":   {"operator_tokens"},
	"internal/manage/retrypolicy":     {"retry_policies"},
	"internal/manage/tenant":          {"api_keys", "tenants"},
	"internal/platform/kafka":         {"topics"},
	"internal/platform/position":      {"incidents", "positions"},
	"internal/publish/outboxstore":    {"outbox"},
	"internal/publish/repartition":    {"relay_sources", "retired_counts"},
	"internal/secret":                 {"secrets"},
	"internal/secret/keyring":         {"signing_keys"},
	"internal/web/session":            {"sessions"},
}

var (
	writesAnyTable = regexp.MustCompile(`^internal/history/(erasure|retention)$`)
	notAService    = regexp.MustCompile(`^internal/(dev|testkit|platform/queries|platform/schema)/|_test\.go$`)

	write     = regexp.MustCompile(`(?:INSERT INTO|UPDATE|DELETE FROM)\s+fanlane\.(\w+)`)
	queryName = regexp.MustCompile(`-- name: (\w+)`)
	call      = regexp.MustCompile(`(?:queries\.New\([\w.]+\)|\bq|\bdb)\.(\w+)\(`)
)

// sources returns the text of the services' Go and SQL files, by path.
func sources(t *testing.T) map[string]string {
	t.Helper()
	root, texts := os.DirFS("../../.."), map[string]string{}
	for _, top := range []string{"internal", "pkg"} {
		err := fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			if ext := path.Ext(name); err != nil || ext != ".go" && ext != ".sql" || notAService.MatchString(name) {
				return err
			}
			text, err := fs.ReadFile(root, name)
			texts[name] = string(text)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return texts
}

func TestOnlyItsOwnerWritesATable(t *testing.T) {
	written := map[string]bool{}
	for name, text := range sources(t) {
		for _, match := range write.FindAllStringSubmatch(text, -1) {
			written[match[1]] = true
			if dir := path.Dir(name); !slices.Contains(owners[dir], match[1]) && !writesAnyTable.MatchString(dir) {
				t.Errorf("%s writes fanlane.%s, which is not its table", name, match[1])
			}
		}
	}
	for owner, tables := range owners {
		for _, table := range tables {
			if !written[table] {
				t.Errorf("%s does not write fanlane.%s", owner, table)
			}
		}
	}
}

func TestAQueryIsCalledOnlyBesideItsSQL(t *testing.T) {
	texts, homes := sources(t), map[string]string{}
	for name, text := range texts {
		for _, match := range queryName.FindAllStringSubmatch(text, -1) {
			homes[match[1]] = path.Dir(name)
		}
	}
	for name, text := range texts {
		for _, match := range call.FindAllStringSubmatch(text, -1) {
			if home, isQuery := homes[match[1]]; isQuery && home != path.Dir(name) && strings.HasSuffix(name, ".go") {
				t.Errorf("%s calls %s, which belongs to %s", name, match[1], home)
			}
		}
	}
}
