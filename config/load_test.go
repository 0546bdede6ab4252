package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/fanlane/fanlane/config/internal/setting"
)

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// load sees only the given variables, whatever the developer has exported.
func load(t *testing.T, yaml string, env map[string]string, args ...string) (*Config, error) {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "FANLANE_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range env {
		t.Setenv(name, value)
	}
	if yaml != "" {
		t.Setenv("FANLANE_CONFIG", write(t, yaml))
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	cfg := Default()
	return cfg, cfg.Load(flags)
}

func mustLoad(t *testing.T, yaml string, env map[string]string, args ...string) *Config {
	t.Helper()
	cfg, err := load(t, yaml, env, args...)
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// nonDefaultConfig is a valid config in which no setting has its default, except
// those that do not apply to the SASL mechanism. It also returns the others.
func nonDefaultConfig(t *testing.T, mechanism string) (cfg *Config, changed []setting.Setting) {
	file := write(t, "anything")
	texts := map[string]string{
		"kafka.brokers": "a:1,b:2", "egress.allow_cidrs": "10.0.0.0/8,fd00::/8", "api.trusted_proxies": "10.0.0.0/8,fd00::/8", "smtp.from": "hooks@example.com", "smtp.helo": "hooks.example.com",
		"api.listen": ":1", "ops.listen": ":2", "egress.proxy": "http://proxy:1", "secrets.vault.address": "http://vault:1",
		"relay.sources": "postgres://a,b/db postgres://c/db", "tracing.endpoint": "http://collector:1", "tracing.headers": "a=b,c=d=",
		"portal.accent": "#0b7a5c", "portal.frame_ancestors": "https://a.example.com,https://b.example.com",
		"api.public_url":             "https://webhooks.example.com",
		"kafka.sasl.oauth.token_url": "https://login.example.com/token", "kafka.sasl.oauth.extensions": "a=b,c=d",
		"dispatcher.session_timeout": "30s", "dlq.session_timeout": "45s",
	}
	byKind := map[string]string{"duration": "11d", "size": "1GiB", "int": "17", "number": "0.25", "bool": "true"}
	cfg = Default()
	for _, s := range settings {
		sasl, isSASL := strings.CutPrefix(s.Key, "kafka.sasl.")
		if isSASL && sasl != "mechanism" && strings.HasPrefix(sasl, "oauth.") != (mechanism == "OAUTHBEARER") {
			continue
		}
		changed = append(changed, s)
		text := cmp.Or(texts[s.Key], byKind[s.Kind()], "another-value-of-"+s.Key)
		switch {
		case strings.HasSuffix(s.Key, "_file"):
			text = file
		case s.Key == "kafka.sasl.mechanism":
			text = mechanism
		case len(s.OneOf) > 0:
			text = s.OneOf[len(s.OneOf)-1]
		}
		if err := assign(cfg.field(s), s, text); err != nil {
			t.Fatal(s.Key, err)
		}
	}
	return cfg, changed
}

func TestEveryKeyWorksFromEachSource(t *testing.T) {
	for _, mechanism := range []string{"SCRAM-SHA-512", "OAUTHBEARER"} {
		t.Run(mechanism, func(t *testing.T) { loadFromEachSource(t, mechanism) })
	}
}

func loadFromEachSource(t *testing.T, mechanism string) {
	want, settings := nonDefaultConfig(t, mechanism)
	env := want.Environ()
	if len(env) != len(settings) || len(want.Relay.Sources) != 2 || len(want.Kafka.Brokers) != 2 {
		t.Fatalf("%d of %d settings differ from their defaults: %+v", len(env), len(settings), want)
	}
	var args []string
	var yaml strings.Builder
	for _, s := range settings {
		text := env[setting.Env(s.Key)]
		args = append(args, "--"+s.Key+"="+text)
		fmt.Fprintf(&yaml, "%s: %q\n", s.Key, text)
	}
	for source, got := range map[string]*Config{
		"environment": mustLoad(t, "", env),
		"flags":       mustLoad(t, "", nil, args...),
		"file":        mustLoad(t, yaml.String(), nil),
	} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("from the %s:\n got %+v\nwant %+v", source, got, want)
		}
	}
}

func TestPrecedence(t *testing.T) {
	cfg := mustLoad(t, "kafka: {events_topic: file, dlq_topic: file, partitions: 3}\napi: {admin_token: file}\nsmtp: {host: h, from: a@b.c, username: u, password_file: /absent}",
		map[string]string{
			"FANLANE_KAFKA_EVENTS_TOPIC": "env", "FANLANE_KAFKA_DLQ_TOPIC": "env",
			"FANLANE_API_ADMIN_TOKEN_FILE": write(t, "env"), "FANLANE_SMTP_PASSWORD": "env",
		},
		"--kafka.events_topic", "flag", "--kafka.brokers", "a:1", "--kafka.brokers", "b:2", "--egress.allow_http")
	got := fmt.Sprintln(cfg.Kafka.EventsTopic, cfg.Kafka.DLQTopic, cfg.Kafka.Partitions, cfg.Kafka.Retention,
		string(cfg.API.AdminToken), string(cfg.SMTP.Password), cfg.Kafka.Brokers, cfg.Egress.AllowHTTP)
	if want := "flag env 3 168h0m0s env env [a:1 b:2] true\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	cfg := mustLoad(t, "\ufeff---\r\nkafka:\r\n  partitions: \"6\"\r\n  brokers:\r\n    - a:1\r\n  tls:\r\napi:\r\n  admin_token: 0123\r\ndlq:\r\n  retention: 2160h\r\n", nil)
	if cfg.Kafka.Partitions != 6 || !slices.Equal(cfg.Kafka.Brokers, []string{"a:1"}) ||
		cfg.API.AdminToken != "0123" || cfg.DLQ.Retention != 90*24*time.Hour {
		t.Errorf("got %+v", cfg)
	}
}

func TestSecretFromFile(t *testing.T) {
	for _, ending := range []string{"", "\n", "\r\n"} {
		token := write(t, "t0ken"+ending)
		keys := write(t, "the first, older key\r\nthe second older key"+ending)
		cfg := mustLoad(t, "api: {admin_token_file: "+token+"}", map[string]string{"FANLANE_SECRETS_OLD_MASTER_KEYS_FILE": keys})
		if cfg.API.AdminToken != "t0ken" || !slices.Equal(cfg.Secrets.OldMasterKeys, []Secret{"the first, older key", "the second older key"}) {
			t.Errorf("ending %q: got %v", ending, cfg.Environ())
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for yaml, want := range map[string]string{
		"dlq: {retention: 90}":                                           "dlq.retention: \"90\" is not a duration",
		"dlq: {retention: 0}":                                            "dlq.retention: \"0\" is not a duration",
		"log: {retention: 0s}":                                           "log.retention: must be longer than zero",
		"dlq:\n  retension: 9d":                                          `:2: unknown key "dlq.retension"`,
		"dlqq:":                                                          `unknown key "dlqq"`,
		"kafka: localhost":                                               "kafka must hold",
		"kafka: {partitions: [1]}":                                       "kafka.partitions: takes one value",
		"kafka: {partitions: 0}":                                         "kafka.partitions: must be at least 1",
		"kafka: {brokers: localhost}":                                    "kafka.brokers: \"localhost\" is not host:port",
		"kafka: {tls: {server_name: k}}":                                 "kafka.tls.enabled",
		"kafka: {sasl: {username: u}}":                                   "kafka.sasl.mechanism",
		"log: {keep: some}":                                              "log.keep: \"some\" is not one of all, failures",
		"log: {keep: all}\nlog.keep: all":                                "log.keep is set twice",
		"dispatcher: {memory: 1MiB}":                                     "dispatcher.memory: must be at least 16MiB",
		"dispatcher: {memory: 268435456}":                                "dispatcher.memory: \"268435456\" is not a size",
		"breaker: {failure_ratio: 50}":                                   "breaker.failure_ratio: must be at most 1",
		"egress: {allow_cidrs: [10.0.0.1]}":                              "egress.allow_cidrs",
		"secrets: {master_key: hunter2}":                                 "secrets.master_key: must be at least 16 bytes",
		"egress: {proxy: 'u:hunter2@proxy'}":                             "egress.proxy",
		"api: {admin_token: {hunter2: x}}":                               "api.admin_token cannot take",
		"api: {admin_token_file: " + write(t, "\r\n") + "}":              "is empty",
		"api: {admin_token: a, admin_token_file: " + write(t, "b") + "}": "disagree",
	} {
		_, err := load(t, yaml, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", yaml, err, want)
		}
	}
}

func TestRequireFollowsTheBackend(t *testing.T) {
	cfg := Default()
	for backend, want := range map[string]string{"database": "FANLANE_SECRETS_MASTER_KEY", "vault": "FANLANE_SECRETS_VAULT_ADDRESS"} {
		cfg.Secrets.Backend = backend
		err := fmt.Sprint(cfg.Require("secrets"))
		if !strings.Contains(err, want) || backend == "vault" && strings.Contains(err, "master_key") {
			t.Errorf("%s: got %s", backend, err)
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	cfg := Default()
	cfg.API.AdminToken, cfg.Relay.Sources = "hunter2", []Secret{"hunter2"}
	encoded, err := json.Marshal(cfg)
	if err != nil {
		t.Fatal(err)
	}
	if out := fmt.Sprintf("%v %+[1]v %#[1]v %q %[2]s %[2]d %[3]s", cfg, cfg.API.AdminToken, encoded); strings.Contains(out, "hunter2") {
		t.Error(out)
	}
}

func TestExampleListsEveryDefault(t *testing.T) {
	const path = "fanlane.example.yaml"
	values, err := readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range settings {
		if values[s.Key] == nil || s.Help == "" {
			t.Errorf("%s has no help, or is not in the example: run make generate", s.Key)
		}
	}
	if got := mustLoad(t, "", nil, "--config", path); !reflect.DeepEqual(got, Default()) {
		t.Errorf("the example changes %v", got.Environ())
	}
}
