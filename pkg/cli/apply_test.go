package cli

import (
	"context"
	"encoding/binary"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf16"
)

func TestApplyTheGuidesFiles(t *testing.T) {
	in := install(t)
	t.Setenv("ACME_SECRET", oldSecret)
	t.Setenv("ACME_TOKEN", "hush")
	files := in.blocks("apply.md", "yaml")
	file := files[0]
	as := func(role string) {
		t.Setenv("FANLANE_API_ADMIN_TOKEN", in.call("", "POST /v1/operator-tokens", `{"name":"`+role+`","role":"`+role+`"}`).Get("token").Str)
	}
	as("read")
	reader := os.Getenv("FANLANE_API_ADMIN_TOKEN")
	in.says(in.apply(file, 0, 0, "--dry-run"), "would create endpoint acme/billing\n", "Dry run: 5 changes to make.")
	in.says(in.apply(file, 1, 1), "403 insufficient_role", "stopped after 0 changes")
	as("admin")
	if out, want := in.converges(file, 5), in.blocks("apply.md", "text")[0]; out != want {
		t.Errorf("got:\n%swant:\n%s", out, want)
	}
	in.has(in.endpoint("acme", "billing"), "[ordering,retry_policy,rate_limit,header_names]", `["strict","brisk",50,["Authorization"]]`)
	in.has(in.call("", "GET /v1/event-types", ""), "data.0.schema.properties",
		`{"total":{"$ref":"#/$defs/cents"},"currency":{"type":"string","pattern":"^[A-Z]{3}$"}}`)

	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+file)))
	for _, saved := range []string{"\uFEFF" + file, strings.ReplaceAll(file, "\n", "\r\n"), string(wide), strings.TrimSpace(file), "---\n" + file + "---\n"} {
		in.apply(saved, 0, 0)
	}
	in.says(in.converges(strings.Replace(file, "strict", "none", 1), 1), `updated endpoint acme/billing: ordering "strict" -> "none"`)

	in.converges(files[1], 2)
	in.has(in.call("", "GET /v1/tenants/initech", ""), "[retry_policy,limits.max_endpoints,suspended]", `["patient",3,true]`)
	in.has(in.call("acme", "GET /v1/webhooks", ""), "data.#", "2")

	in.converges(strings.ReplaceAll(in.blocks("moving-from-svix.md", "yaml")[0], "acme", "moved"), 3)
	in.has(in.endpoint("moved", "billing"), "[signature_scheme,body_format,own_secret]", `["svix","data",true]`)
	in.has(in.call("", "GET /v1/retry-policies", ""), `data.#(name=="svix").[delays.#,breaker,disable_on_410]`, "[7,false,false]")

	help := applyHelp[strings.Index(applyHelp, "  event_types"):strings.Index(applyHelp, "The other")]
	in.says(in.apply(help, 0, 0, "--dry-run", "--api.admin_token", reader), "would update retry policy brisk", "would update endpoint acme/billing")
}

func TestApplyComparesValuesAsTheServerKeepsThem(t *testing.T) {
	in := install(t)
	t.Setenv("RATE", "2.50")
	t.Setenv("TRICK", "x\"\n      suspended: true # ${RATE}")
	in.converges(`
event_types:
  - type: a:b
    example: {z: 123456789012345678901234567890, a: 1.10, e: 1E3, no: no, day: 2026-01-31, id: "007", t: "<${HOME}>", n: null, y: True}
retry_policies:
  - {name: p, delays: [60s, 168h, 0.5ms], jitter: [0.50, 1e0], timeout: 90000ms}
  - {name: once, delays: []}
tenants:
  - id: 007
    name: " no "
    contact_email: ""
    retry_window: 0s
    rotation_grace: 3d
    retry_policy: ""
    limits: {rate_limit: 0}
    metadata:
      on: 2026-01-31
      1: 1.10
      trick: ${TRICK}
    endpoints:
      - uid: a
        url: " http://127.0.0.1/a "
        event_types: [b, a, b]
        rate_limit: ${RATE}
        batch: {max_events: 10}
        ordering: resource
        body_format: null
        filter: |
          data.price.matches("^\\${2}[0-9]+$") && data.text != "$${name}"
      - {uid: b, url: "http://127.0.0.1/a", rate_limit: 0, max_in_flight: null, event_types: null, metadata: {}, batch: null}
`, 6)
	in.has(in.call("", "GET /v1/event-types", ""), "data.0.example",
		`{"z":123456789012345678901234567890,"a":1.10,"e":1E3,"no":"no","day":"2026-01-31","id":"007","t":"<${HOME}>","n":null,"y":true}`)
	in.has(in.call("", "GET /v1/tenants/007", ""), "[name,suspended,metadata]",
		`["no",false,{"1":"1.10","on":"2026-01-31","trick":"x\"\n      suspended: true # ${RATE}"}]`)
	in.has(in.endpoint("007", "a"), "[rate_limit,filter]", `[2.5,"data.price.matches(\"^\\\\${2}[0-9]+$\") && data.text != \"${name}\"\n"]`)

	// What is left out stays, also in a request that replaces the whole.
	in.call("", "DELETE /v1/event-types/a:b", "")
	in.says(in.converges(`{event_types: [{type: "a:b", description: Back.}], retry_policies: [{name: p, breaker: true, timeout: null}]}`, 2), "published again")
	in.has(in.call("", "GET /v1/event-types", ""), "data.0.example.a", "1.10")
	in.has(in.call("", "GET /v1/retry-policies", ""), `data.#(name=="p").[delays,timeout,breaker]`, `[["1m","7d","1ms"],"30s",true]`)

	// A value of the endpoint's own differs from the same one that it inherits.
	endpoint := func(tenant, fields string) string {
		return `tenants: [{id: "007", ` + tenant + `endpoints: [{uid: a, ` + fields + `}]}]`
	}
	in.says(in.converges(endpoint("", "ordering: null, body_format: envelope"), 1), `ordering "resource" -> null, body_format null -> "envelope"`)
	in.says(in.converges(endpoint("", `url: "http://127.0.0.2/hush", transform: '{"key": "hush"}'`), 1), `url "http://127.0.0.1" -> "http://127.0.0.2", transform changed`)

	// A ceiling hides the endpoint's own number.
	in.converges(endpoint("", "rate_limit: 100, max_in_flight: 100"), 1)
	in.converges(`tenants: [{id: "007", limits: {rate_limit: 5, max_in_flight: 50}}]`, 1)
	in.converges(endpoint("", "rate_limit: null, max_in_flight: null"), 1)
	in.says(in.converges(endpoint("limits: {max_endpoints: 9, max_in_flight: 40}, ", "rate_limit: null"), 1), "Applied 1 change.")
	in.converges(endpoint("limits: null, ", "rate_limit: null, max_in_flight: null"), 2)
	in.has(in.endpoint("007", "a"), "[rate_limit,max_in_flight,event_types]", `[null,32,["b","a","b"]]`)
}

func TestApplyStopsAndContinues(t *testing.T) {
	in := install(t)
	in.call("", "POST /v1/tenants", `{"id":"gone"}`)
	in.call("", "DELETE /v1/tenants/gone", "")
	in.says(in.apply("tenants:\n- id: a\n- id: gone\n- id: b\n", 1, 2),
		"created tenant a\nstdin:3: could not create tenant gone: ", "409 tenant_exists", "stopped after 1 change, with 2 to go")
	in.converges("tenants:\n- id: a\n- id: b\n", 1)

	intercept := func(before func(http.ResponseWriter, *http.Request) bool) { in.before.Store(&before) }
	var requests atomic.Int32
	intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		if requests.Add(1)%3 == 0 {
			return false
		}
		w.Header().Set("Retry-After", "0")
		http.Error(w, "<h1>Slow down</h1>", http.StatusTooManyRequests)
		return true
	})
	in.converges("tenants: [{id: c}, {id: d}]", 2)

	const file = "tenants:\n- id: e\n- id: f\n"
	ctx, interrupt := context.WithCancel(t.Context())
	in.ctx = ctx
	intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			interrupt()
		}
		return false
	})
	in.says(in.apply(file, 1, 1), "created tenant e\nstdin:3: interrupted before it could create tenant f")
	in.ctx = t.Context()
	for status, want := range map[int]string{http.StatusBadGateway: "may or may not have taken effect", http.StatusTooManyRequests: "429 rate_limited"} {
		intercept(func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPost {
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(status)
			}
			return r.Method == http.MethodPost
		})
		in.says(in.apply(file, 1, 0), "stdin:3: ", want)
	}
	in.before.Store(nil)
	in.converges(file, 1)

	t.Setenv("FANLANE_API_ADMIN_TOKEN", "another-token-that-is-long-enough")
	in.says(in.apply(file, 1, 0), "nothing was changed", "401")
	in.says(in.apply(file+"  title: x\n", 2, 0), "stdin:4: title is unknown", "401")
}
