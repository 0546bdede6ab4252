package cli

import (
	"fmt"
	"strings"
	"testing"
)

// faulty has, after each line's #, a part of the problem that must be reported there.
const faulty = `x-shared: &shared
  max_in_flight: 0 # between 1 and 1024
event_type: [] # event_type is unknown
event_types:
  - type: no spaces # a type must match
    schema: {type: nonsense} # schema:
  - type: fresh
    example: {n: text} # example:
    schema: {properties: {n: {type: integer}}}
  - type: published
    schema: {type: string} # can only gain optional properties
    example: [007] # could be text or a number
  - type: published # line 10 has the same type
    schema: null # cannot be removed
retry_policies:
  - name: standard # is built in
  - name: fine
    delays: [5] # is not a duration
    breaker: on # must be true or false
    jitter: [2, 1] # jitter must be
    timeout: ${WRONG} # "${WRONG}" is not a duration
  - name: bare # needs delays
  - just-a-name # must be a mapping
tenants:
  - id: valid
    retry_policy: fine
  - name: Nameless # needs its id
  - id: a/b # id must match
    retry_policy: missing # "missing" is neither
    contact_email: nobody # one plain address
    header_prefix: "a b" # prefix
    name: one
    name: two # given twice, here and in line 32
    suspended: "true" # must be true or false
    limits: {max_endpoint: 1} # max_endpoint is unknown
    secret: hush # 16 to 256 bytes
    endpoints: {uid: a} # must be a list
  - id: new
    signature_scheme: split
    secret: hush-a-secret-of-another-form
    limits: {rate_limit: 5, max_endpoints: 7}
    endpoints:
      - {<<: *shared, uid: a, url: "http://127.0.0.1/"}
      - {<<: [*shared], uid: b, url: "http://127.0.0.1/", signature_scheme: svix} # cannot sign under svix
      - uid: c # needs url
        filter: data.a > # filter: 
        transform: "{" # transform: 
        event_types: # has no value
        rate_limit: 6 # at most 5
        max_in_flight: 99999999999999999999 # out of range
        batch: {max_bytes: 10} # needs max_events
      - uid: d
        url: https://user:hush@127.0.0.1/ # credentials
        max_in_flight: 007 # whole number
        description: !env HOME # YAML tag
        secret: ${UNSET} # UNSET is not set
        headers: {Authorization:Bearer hush} # a key has no value
        tls: {ca: "${EMPTY}"} # EMPTY is not set, or is empty
        auth: {basic: {username: u, password: "${KEY:-hush}"}} # not a plain ${NAME}
      - uid: e
        url: http://127.0.0.1/
        auth: {basic: {username: u, password: hush}} # cannot also have a custom one
        headers: {Authorization: hush}
        tls: {ca: hush} # tls: 
        secret: $ACME_SECRET # write ${NAME}
        transform: {"a": 1} # must be text
      - {uid: f, kind: pull, url: "http://127.0.0.1/hush"} # cannot be set on a pull endpoint
      - {uid: g, kind: pull, secret:hush_4f9a1c77e2} # a key is unknown
      - {uid: h, kind: pull} # limits.max_endpoints
  - id: old
    endpoints:
      - uid: queue
        kind: http # fixed at creation
        own_secret: false # has a secret of its own
      - {uid: renamed, url: "http://127.0.0.1/hush"} # could arrive twice
`

func TestApplyReportsEveryProblemAndWritesNothing(t *testing.T) {
	in := install(t)
	in.call("", "PUT /v1/event-types/published", `{"schema":{"type":"object"}}`)
	in.call("", "POST /v1/tenants", `{"id":"old"}`)
	in.call("old", "POST /v1/webhooks", `{"uid":"queue","kind":"pull","own_secret":true}`)
	in.call("old", "POST /v1/webhooks", `{"url":"http://127.0.0.1/hush","ping":false}`)
	t.Setenv("EMPTY", "")
	t.Setenv("WRONG", "hush")
	out := in.apply(faulty, 2, 0)
	for i, line := range strings.Split(faulty, "\n") {
		_, want, isFaulty := strings.Cut(line, " # ")
		_, got, _ := strings.Cut(out, fmt.Sprintf("stdin:%d: ", i+1))
		if got, _, _ = strings.Cut(got, "\n"); !strings.Contains(got, want) || isFaulty == (got == "") {
			t.Errorf("line %d: got %q, want %q", i+1, got, want)
		}
	}
	in.says(out, fmt.Sprintf("the file has %d problems", strings.Count(faulty, " # ")))

	bomb := []byte("x-0: &a0 [a, a]\n")
	for i := range 80 {
		bomb = fmt.Appendf(bomb, "x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	const start = "tenants:\n  - id: a\n    name: b\n"
	for file, want := range map[string]string{
		"":                                  "1: the file is empty",
		"# nothing\n---\n":                  "1: the file is empty",
		"- id: a":                           "1: the file must be a mapping",
		start + "---\ntenants: []":          "5: a second document",
		start + "\tordering: none\n":        "4: not valid YAML: indent with spaces",
		start + "   ordering: none\n":       "4: not valid YAML",
		start + "    secret: *hush\n\n":     "4: not valid YAML: a value begins with *",
		start + "    secret: \"hush\n\n\n":  "4: not valid YAML",
		start + "    metadata: {a: ${A}}\n": `4: not valid YAML: did not find expected ',' or '}'; between brackets`,
		start + "    secret: caf\xe9 \n#\n": "4: not valid YAML: save it as UTF-8",
		"t\x00e\x00n\x00":                   "1: not valid YAML: save it as UTF-8",
		start + "    secret: \"\\0\"":       "4: secret must be UTF-8 text without a NUL",
		start + "    <<: 1":                 "4: << takes a mapping",
		start + "x-a: &a [*a]":              "4: an alias holds itself",
		start + "x-a: &a {<<: *a}":          "4: an alias holds itself",
		string(bomb):                        "the aliases expand to more than 64 MiB",
		strings.Repeat("#", 8<<20+1):        "1: the file is larger than 8 MiB",
		"event_types: [{type: a, example: " + strings.Repeat("x", 1<<20) + "}]": "a request may have 1048576",
	} {
		in.says(in.apply(file, 2, 0), want)
	}
}
