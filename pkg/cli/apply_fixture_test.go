package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
	"github.com/fanlane/fanlane/pkg/api"
)

const (
	operatorToken = "an-admin-token-for-tests-only"
	// Svix's secrets hold 24 bytes.
	oldSecret, newSecret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX", "whsec_ZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7"
)

// installation is a running API. Commands reach it through a proxy, which counts their writes.
type installation struct {
	*testing.T
	ctx    context.Context
	url    string
	writes atomic.Int32
	// before sees each request first, and returns true if it has answered.
	before atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

// install sets variables, so its tests are not parallel.
func install(t *testing.T) *installation {
	database, _ := testbed.Postgres(t)
	cfg := config.Default()
	cfg.Database.URL, cfg.Secrets.MasterKey = config.Secret(database), "a master key for tests only"
	cfg.API.AdminToken, cfg.API.Listen = operatorToken, "127.0.0.1:0"
	cfg.Egress.AllowHTTP, cfg.Egress.AllowCIDRs = true, []string{"127.0.0.0/8"}
	core, logs := observer.New(zap.InfoLevel)
	done := make(chan error, 1)
	go func() { done <- api.Run(t.Context(), cfg, zap.New(core)) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Errorf("api: %v", err)
		}
	})
	testbed.Eventually(t, "the API listens", func() bool { return logs.FilterMessage("serving the API").Len() > 0 })
	address := fmt.Sprint(logs.FilterMessage("serving the API").All()[0].ContextMap()["address"])

	in := &installation{T: t, ctx: t.Context(), url: "http://" + address}
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if before := in.before.Load(); before != nil && (*before)(w, r) {
			return
		}
		if r.Method != http.MethodGet {
			in.writes.Add(1)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	t.Setenv("FANLANE_API_URL", proxy.URL)
	t.Setenv("FANLANE_API_ADMIN_TOKEN", operatorToken)
	return in
}

var endpointIDs = regexp.MustCompile(`ep_\w+`)

// apply runs the command on a file, checks its exit code and how many writes it sent, and returns what it printed.
func (in *installation) apply(file string, exit, writes int, flags ...string) string {
	in.Helper()
	var out strings.Builder
	root := Fanlane()
	root.SetIn(strings.NewReader(file))
	root.SetOut(&out)
	root.SetErr(&out)
	root.SetArgs(append([]string{"apply", "-f", "-"}, flags...))
	in.writes.Store(0)
	if code := execute(in.ctx, root); code != exit || int(in.writes.Load()) != writes {
		in.Errorf("exit code %d after %d writes, want %d after %d:\n%s", code, in.writes.Load(), exit, writes, &out)
	}
	if leak := regexp.MustCompile(`whsec_\w|fl[a-z]_\w{16}|hush|-----BEGIN`).FindString(out.String()); leak != "" {
		in.Errorf("it printed %s:\n%s", leak, &out)
	}
	return endpointIDs.ReplaceAllString(out.String(), "ep_…")
}

// converges applies a file, and then finds nothing left to do.
func (in *installation) converges(file string, writes int, flags ...string) string {
	in.Helper()
	out := in.apply(file, 0, writes, flags...)
	in.says(in.apply(file, 0, 0), "Nothing to change.")
	return out
}

func (in *installation) says(out string, want ...string) {
	in.Helper()
	for _, text := range want {
		if !strings.Contains(out, text) {
			in.Errorf("%q is not in:\n%s", text, out)
		}
	}
}

// call sends "METHOD /path" for a tenant, past the proxy.
func (in *installation) call(tenant, line, body string) gjson.Result {
	in.Helper()
	method, path, _ := strings.Cut(line, " ")
	req, _ := http.NewRequest(method, in.url+path, strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer "+operatorToken)
	req.Header.Set("Fanlane-Tenant", tenant)
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		in.Fatal(err)
	}
	defer res.Body.Close()
	reply, _ := io.ReadAll(res.Body)
	if res.StatusCode >= http.StatusMultipleChoices {
		in.Fatalf("%s: %s", line, reply)
	}
	return gjson.ParseBytes(reply)
}

func (in *installation) endpoint(tenant, uid string) gjson.Result {
	in.Helper()
	return in.call(tenant, "GET /v1/webhooks?uid="+uid, "").Get("data.0")
}

// has compares the JSON at a gjson path.
func (in *installation) has(reply gjson.Result, path, want string) {
	in.Helper()
	if got := reply.Get(path).Raw; got != want {
		in.Errorf("%s is %s, want %s", path, got, want)
	}
}

// blocks returns a guide's examples in a language, with loopback in place of their receiver.
func (in *installation) blocks(guide, language string) (all []string) {
	text, err := os.ReadFile("../../docs/" + guide)
	if err != nil {
		in.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		all = append(all, strings.ReplaceAll(match[1], "hooks.example.com", "127.0.0.1"))
	}
	return all
}
