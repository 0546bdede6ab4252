package api

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Marks for what no audit entry may hold. Those who may read see the first two elsewhere.
const (
	payloadMark    = "9007199254740993" // also in every seeded event
	urlMark        = "/secret-path"
	headerMark     = "secret-header-"
	importedSecret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
)

// credential finds what Fanlane makes and shows once.
var credential = regexp.MustCompile(`\b(fl[ko]_|whsec_|whsk_)\S{20}|link=\w{20}|` + headerMark)

// visitor has a bearer token, or sessions, or both. It sends all that it has.
type visitor struct {
	name, actor, bearer string
	link                string // to a portal
	dashboard, portal   signedIn
}

type signedIn struct{ cookie, csrf string }

// world is an installation with two tenants, and a visitor of every kind.
type world struct {
	*fixture
	acme      caller
	receiver  string
	visitors  []*visitor
	scenes    int
	lastEntry time.Time
}

func newWorld(f *fixture) *world {
	w := &world{fixture: f, acme: f.newTenant("acme"), receiver: newSilentReceiver(f.t)}
	globex, backend := f.populate("globex"), f.newOperator("portal")
	w.visitors = []*visitor{
		{name: "admin_token", actor: "admin_token", bearer: f.token},
		{name: "key", actor: "key:" + f.all("/v1/tenants/acme/api-keys", "id")[0], bearer: w.acme.token},
		{name: "other-key", bearer: globex.token},
		{name: "nobody"},
	}
	for _, role := range []string{"admin", "operate", "read", "portal", "emit"} {
		holder := f.newOperator(role)
		w.visitors = append(w.visitors, &visitor{name: role, actor: "token:the " + role + ":" + holder.id, bearer: holder.token})
	}
	for name, readOnly := range map[string]bool{"link": false, "read-only": true} {
		w.visitors = append(w.visitors, &visitor{name: name, actor: "ann", link: backend.linkWith("acme", object{"actor": "ann", "read_only": readOnly})})
	}
	w.visitors = append(w.visitors, &visitor{name: "other-link", link: backend.linkWith("globex", nil)})
	for _, v := range w.visitors {
		w.signIn(v)
	}
	return w
}

// signIn gets what sessions the visitor can. A link's token and cookie are then tried everywhere.
func (w *world) signIn(v *visitor) {
	b := w.browser()
	if v.link != "" {
		home, token, _ := strings.Cut(v.link, "?link=")
		v.portal.csrf = b.follow(v.link)
		v.portal.cookie = b.cookie(home)
		v.bearer, v.dashboard = token, v.portal
	} else if page := b.do("POST /dashboard/sign-in", "token", v.bearer, "next", "/dashboard/tokens"); page.status == http.StatusOK {
		v.dashboard = signedIn{b.cookie("/dashboard"), page.find(csrfField)}
		v.portal.csrf = b.must(200, "POST /dashboard/tenants/acme/portal", "csrf", v.dashboard.csrf).find(csrfField)
		v.portal.cookie = b.cookie("/portal/acme")
	}
}

// scene is things of acme's that no other request has touched. Each is made when it is first needed.
type scene struct {
	*world
	n, tenant                string
	kind                     string
	endpoint, job, eventType func() string
	delivery                 func() seed
}

func (w *world) newScene(given string) *scene {
	w.scenes++
	s := &scene{world: w, n: strconv.Itoa(w.scenes), tenant: "acme", kind: "http"}
	s.endpoint = sync.OnceValue(func() string {
		settings := object{"kind": s.kind}
		if s.kind == "http" {
			settings = object{"url": s.receiver + urlMark + s.n, "ping": false, "headers": object{"X-Key": headerMark}}
		}
		return w.acme.must(201, "POST /v1/webhooks", settings).text("id")
	})
	s.delivery = sync.OnceValue(func() seed {
		dead := s.logged(1)
		w.logAttempt(dead, 1, "dead", nil)
		w.deadLetter(dead)
		return dead
	})
	s.job = sync.OnceValue(func() string {
		w.exec(`INSERT INTO fanlane.replays (id, tenant, endpoint_id, enables, status, phase, total, due_at)
			VALUES ($1, 'acme', '', false, 'running', 'resending', 1, now() + interval '1 day')`, "rpl_"+s.n)
		return "rpl_" + s.n
	})
	s.eventType = sync.OnceValue(func() string { return w.must(200, "PUT /v1/event-types/type"+s.n, object{}).text("type") })
	for condition := range strings.SplitSeq(given, ", ") {
		s.prepare(condition)
	}
	return s
}

func (s *scene) logged(sequence int64) seed {
	d := seed{tenant: "acme", endpoint: s.endpoint(), resource: "inv_" + s.n, sequence: sequence}
	s.logEvent(d, d.endpoint)
	return d
}

func (s *scene) prepare(condition string) {
	switch condition {
	case "":
	case "pause", "disable":
		s.acme.must(200, "POST /v1/webhooks/"+s.endpoint()+"/"+condition)
	case "a pull endpoint":
		s.kind = "pull"
	case "a dead letter":
		s.delivery()
	case "a waiting delivery":
		waiting := s.logged(2)
		s.park(waiting, new(time.Now().Add(time.Hour)))
		s.exec(`UPDATE fanlane.backlog SET attempts = 1, last_error = 'http_status', status_code = 500 WHERE id = $1`, waiting.id())
		s.delivery = func() seed { return waiting }
	case "a retired key":
		s.acme.must(200, "POST /v1/webhooks/secrets/rotate")
	case "a spare tenant", "a suspended tenant":
		s.tenant = s.must(201, "POST /v1/tenants", object{"id": "spare" + s.n, "suspended": condition == "a suspended tenant"}).text("id")
	default:
		s.t.Fatalf("no scene has %s", condition)
	}
}

var wildcard = regexp.MustCompile(`[\w-]+/\{\w+\}|\$[a-z]+`)

// fill replaces the wildcards of a pattern, and the words of a body that begin with $.
func (s *scene) fill(text string) string {
	return wildcard.ReplaceAllStringFunc(text, func(word string) string {
		if collection, _, inPath := strings.Cut(word, "/"); inPath {
			return collection + "/" + s.value(collection)
		}
		return s.value(word)
	})
}

func (s *scene) value(word string) string {
	switch word {
	case "$n":
		return s.n
	case "$bearer":
		return word
	case "$url":
		return s.receiver + urlMark + s.n
	case "$resource":
		return s.delivery().resource
	case "tenants", "portal":
		return s.tenant
	case "webhooks", "endpoints", "$endpoint":
		return s.endpoint()
	case "deliveries", "dead-letters":
		return s.delivery().id()
	case "events", "$event":
		return s.delivery().eventID()
	case "replays":
		return s.job()
	case "event-types":
		return s.eventType()
	case "retry-policies":
		return "policy" + s.n
	case "operator-tokens", "tokens":
		return s.newOperator("read").id
	case "api-keys":
		return s.must(201, "POST /v1/tenants/acme/api-keys").text("id")
	}
	s.t.Fatalf("no scene has %s", word)
	return ""
}
