//go:build programs

package packaging

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

type composeService struct {
	Command     []string
	Environment map[string]string
	Healthcheck struct{ Test []string }
}

func readCompose(t *testing.T) map[string]composeService {
	t.Helper()
	cmd := exec.Command("docker-compose", "--env-file", os.DevNull, "--file", filepath.Join(root, "docker-compose.yml"), "config", "--format", "json")
	cmd.Env = environ([]string{"FANLANE_EGRESS_ALLOW_HTTP=true", "FANLANE_EGRESS_ALLOW_CIDRS=127.0.0.0/8", "POSTGRES_PASSWORD="})
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	var project struct{ Services map[string]composeService }
	must(t, json.Unmarshal(out, &project))
	return project.Services
}

// brokerProperties translates variables as Kafka's image does, less those that
// place the broker on a network or a disk.
func brokerProperties(env map[string]string) map[string]string {
	properties := map[string]string{}
	for name, value := range env {
		if !slices.Contains([]string{"KAFKA_LISTENERS", "KAFKA_ADVERTISED_LISTENERS", "KAFKA_CONTROLLER_QUORUM_VOTERS", "KAFKA_LOG_DIRS"}, name) {
			properties[strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "KAFKA_"), "_", "."))] = value
		}
	}
	return properties
}

// No container starts here. The file's commands, settings and health checks run
// as plain processes, with loopback addresses for the containers'.
func TestComposeAsProcesses(t *testing.T) {
	t.Parallel()
	project := readCompose(t)
	dockerfile, err := os.ReadFile(filepath.Join(root, "Dockerfile"))
	must(t, err)
	imageEnv := strings.Fields(regexp.MustCompile(`(?m)^ENV (.*)`).FindStringSubmatch(string(dockerfile))[1])

	database, _ := testbed.EmptyPostgres(t)
	kafka, err := apachekafka.Start(t.Context(), apachekafka.Options{Dir: t.TempDir(), Properties: brokerProperties(project["kafka"].Environment)})
	must(t, err)
	t.Cleanup(kafka.Close)
	apiPort, err := child.FreePort(0)
	must(t, err)
	loopback := strings.NewReplacer(
		"postgres://fanlane:fanlane@postgres:5432/fanlane?sslmode=disable", database,
		"kafka:19092", kafka.Addrs()[0], "=:8080", "="+child.Loopback(apiPort), "=:9470", "="+child.Loopback(0))
	envOf := func(service string) []string {
		env := slices.Clone(imageEnv)
		for name, value := range project[service].Environment {
			env = append(env, name+"="+value)
		}
		for i := range env {
			if env[i] = loopback.Replace(env[i]); regexp.MustCompile(`=:|postgres:\d|kafka:\d`).MatchString(env[i]) {
				t.Fatalf("%s has an address that this test does not know: %s", service, env[i])
			}
		}
		return env
	}

	if code, out := run(t, envOf("migrate"), project["migrate"].Command...); code != 0 {
		t.Fatalf("migrate gave %d: %s", code, out)
	}
	running := map[string]*process{}
	for _, name := range services {
		running[name] = start(t, command(t, envOf(name), project[name].Command...))
	}
	for name, p := range running {
		p.awaitReady(project[name].Healthcheck.Test[1:]...)
	}

	var arrived atomic.Bool
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived.Store(true) }))
	defer receiver.Close()
	post := func(path, tenant, body string) {
		req, err := http.NewRequest(http.MethodPost, "http://"+child.Loopback(apiPort)+path, strings.NewReader(body))
		must(t, err)
		req.Header.Set("Authorization", "Bearer "+project["api"].Environment["FANLANE_API_ADMIN_TOKEN"])
		req.Header.Set("Content-Type", "application/json")
		if tenant != "" {
			req.Header.Set("Fanlane-Tenant", tenant)
		}
		resp, err := testbed.HTTP.Do(req)
		must(t, err)
		if resp.Body.Close(); resp.StatusCode >= http.StatusMultipleChoices {
			t.Fatalf("%s: %s", path, resp.Status)
		}
	}
	post("/v1/tenants", "", `{"id":"acme"}`)
	post("/v1/webhooks", "acme", fmt.Sprintf(`{"url":%q,"ping":false}`, receiver.URL))
	post("/v1/events", "", `{"tenant":"acme","type":"invoice.paid","resource_id":"inv_1","data":{}}`)
	testbed.Eventually(t, "the delivery", arrived.Load)
	for _, p := range running {
		p.terminate()
	}
}
