package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

type object = map[string]any

// fixture is a running API on a database of its own. It is also the admin's client.
type fixture struct {
	caller
	pool *pgxpool.Pool
	stop func()
}

// caller makes requests under one credential.
type caller struct {
	t      testing.TB
	client *http.Client
	url    string
	token  string
	tenant string // for the Fanlane-Tenant header
}

func start(t testing.TB, adjust ...func(*config.Config)) *fixture {
	t.Helper()
	url, pool := testbed.Postgres(t)
	cfg := config.Default()
	cfg.Database.URL = config.Secret(url)
	cfg.Secrets.MasterKey = "a master key for tests only"
	cfg.API.AdminToken = "an-admin-token-for-tests-only"
	cfg.Egress.AllowHTTP, cfg.Egress.AllowCIDRs = true, []string{"127.0.0.0/8"}
	for _, change := range adjust {
		change(cfg)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() {
		defer listener.Close()
		done <- serve(ctx, listener, cfg, zaptest.NewLogger(t, zaptest.Level(zap.WarnLevel)))
	}()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	f := &fixture{caller: caller{t: t, client: client, url: "http://" + listener.Addr().String(), token: string(cfg.API.AdminToken)}, pool: pool}
	f.stop = sync.OnceFunc(func() {
		client.CloseIdleConnections()
		cancel()
		if err := <-done; err != nil {
			t.Errorf("serve: %v", err)
		}
	})
	t.Cleanup(f.stop)
	return f
}

// newTenant returns a client with the tenant's key.
func (f *fixture) newTenant(id string) caller {
	f.t.Helper()
	return f.as(f.must(201, "POST /v1/tenants", object{"id": id}).text("api_key"))
}

func (c caller) as(token string) caller {
	c.token = token
	return c
}

func (c caller) actingFor(tenant string) caller {
	c.tenant = tenant
	return c
}

// newEndpoint registers a receiver that answers 200, without a ping.
func (c caller) newEndpoint(eventTypes ...string) string {
	c.t.Helper()
	return c.must(201, "POST /v1/webhooks", object{"url": newReceiver(c.t, 200).URL, "ping": false, "event_types": eventTypes}).text("id")
}

func (f *fixture) exec(sql string, args ...any) {
	f.t.Helper()
	if _, err := f.pool.Exec(f.t.Context(), sql, args...); err != nil {
		f.t.Fatalf("%s: %v", sql, err)
	}
}

func (f *fixture) scalar(sql string, args ...any) (value string) {
	f.t.Helper()
	if err := f.pool.QueryRow(f.t.Context(), "SELECT ("+sql+")::text", args...).Scan(&value); err != nil {
		f.t.Fatalf("%s: %v", sql, err)
	}
	return value
}

type response struct {
	t      testing.TB
	line   string
	status int
	header http.Header
	raw    string
}

// do sends "METHOD /path". A string body goes as it is, and any other as JSON.
func (c caller) do(line string, body ...any) response {
	c.t.Helper()
	var payload string
	if len(body) > 0 && body[0] != nil {
		var isText bool
		if payload, isText = body[0].(string); !isText {
			encoded, _ := json.Marshal(body[0])
			payload = string(encoded)
		}
	}
	method, path, _ := strings.Cut(line, " ")
	req, err := http.NewRequest(method, c.url+path, strings.NewReader(payload))
	if err != nil {
		c.t.Fatal(err)
	}
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	if c.tenant != "" {
		req.Header.Set(tenantHeader, c.tenant)
	}
	res, err := c.client.Do(req)
	if err != nil {
		c.t.Errorf("%.100s: %v", line, err)
		return response{t: c.t, line: line}
	}
	defer res.Body.Close()
	raw, _ := io.ReadAll(res.Body)
	var refusal problem
	if res.Header.Get("Content-Type") == problemType && json.Unmarshal(raw, &refusal) == nil &&
		!slices.Contains(strings.Fields(reasons), refusal.Details.Reason) {
		c.t.Errorf("%.100s: the OpenAPI document lacks the reason %q: run make generate", line, refusal.Details.Reason)
	}
	return response{c.t, line, res.StatusCode, res.Header, string(raw)}
}

func (c caller) must(status int, line string, body ...any) response {
	c.t.Helper()
	r := c.do(line, body...)
	if r.status != status {
		c.t.Fatalf("%.100s: status %d, want %d: %.500s", line, r.status, status, r.raw)
	}
	return r
}

// refused checks for a problem document.
func (c caller) refused(status int, reason, line string, body ...any) response {
	c.t.Helper()
	r := c.do(line, body...)
	if r.status != status || r.header.Get("Content-Type") != problemType || r.text("details.reason") != reason ||
		r.text("status") != strconv.Itoa(status) || r.text("detail") == "" {
		c.t.Errorf("%.100s %.200v: got %d %.500s, want a problem %d %s", line, body, r.status, r.raw, status, reason)
	}
	return r
}

// all follows a list's cursors, and returns one field of each item.
func (c caller) all(path, field string) (values []string) {
	c.t.Helper()
	for cursor := ""; ; {
		page := c.must(200, "GET "+path+cursor)
		items, _ := page.get("data").([]any)
		for _, item := range items {
			values = append(values, fmt.Sprint(item.(object)[field]))
		}
		if page.get("next_cursor") == nil {
			return values
		}
		cursor = "?cursor=" + page.text("next_cursor")
		if strings.Contains(path, "?") {
			cursor = "&" + cursor[1:]
		}
	}
}

// get returns the value at a path such as data.0.id.
func (r response) get(path string) (value any) {
	r.t.Helper()
	decoder := json.NewDecoder(strings.NewReader(cmp.Or(r.raw, "null")))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		r.t.Errorf("%.100s: not JSON: %.200s", r.line, r.raw)
	}
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		fields, _ := value.(object)
		value = fields[step]
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		}
	}
	return value
}

func (r response) text(path string) string {
	r.t.Helper()
	return fmt.Sprint(r.get(path))
}

// has compares values as they print.
func (r response) has(want object) response {
	r.t.Helper()
	for path, value := range want {
		if got := r.text(path); got != fmt.Sprint(value) {
			r.t.Errorf("%.100s: %s is %.300s, want %.300v", r.line, path, got, value)
		}
	}
	return r
}

func equal(t testing.TB, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %.1000s, want %.1000s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

type received struct {
	header http.Header
	body   []byte
}

type receiver struct {
	*httptest.Server
	requests chan received
}

func newReceiver(t testing.TB, status int) receiver {
	requests := make(chan received, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- received{r.Header, body}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	return receiver{server, requests}
}
