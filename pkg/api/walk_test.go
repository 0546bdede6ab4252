package api

import (
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/health"
)

func newSilentReceiver(t testing.TB) string {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(server.Close)
	return server.URL
}

func (s step) allows(name string) bool { return slices.Contains(strings.Fields(s.who), name) }

// refusal is the answer to a visitor whom the step does not allow. A page has no reason.
func (s step) refusal(pattern string, v *visitor) (status int, reason string) {
	isToken := v.link == "" && strings.HasPrefix(v.actor, "token:")
	if _, isPage := pageSteps[pattern]; isPage {
		inArea := v.name == "read" || v.name == "operate" || v.name == "read-only" && strings.Contains(pattern, inPortal)
		if inArea || isToken && strings.HasSuffix(pattern, "/sign-in") {
			return 403, ""
		}
		return 401, ""
	}
	switch {
	case v.name == "nobody":
		return 401, "missing_credentials"
	case v.link != "":
		return 401, "invalid_credentials"
	case isToken:
		return 403, "insufficient_role"
	case s.allows("key"):
		return 404, "not_found"
	}
	return 403, "admin_only"
}

// send makes a request for acme with all of a visitor's credentials, and follows no redirect.
func (w *world) send(v *visitor, line, body string) response {
	method, path, _ := strings.Cut(line, " ")
	body, session := strings.ReplaceAll(body, "$bearer", v.bearer), v.dashboard
	if strings.HasPrefix(path, "/portal") {
		session = v.portal
	}
	if method == http.MethodGet && body != "" {
		path, body = path+"?"+body, ""
	} else if !strings.HasPrefix(path, "/v1/") {
		body += "&csrf=" + session.csrf
	}
	req, err := http.NewRequest(method, w.url+path, strings.NewReader(body))
	if err != nil {
		w.t.Fatal(err)
	}
	req.Header = http.Header{
		"Authorization": {"Bearer " + v.bearer}, "Cookie": {session.cookie}, tenantHeader: {"acme"}, "Content-Type": {"application/x-www-form-urlencoded"},
	}
	if strings.HasSuffix(path, "/sign-in") {
		req.Header.Del("Cookie")
	}
	res, err := w.client.Transport.RoundTrip(req)
	if err != nil {
		w.t.Fatalf("%s: %v", line, err)
	}
	defer res.Body.Close()
	raw, _ := io.ReadAll(res.Body)
	return response{w.t, v.name + ": " + line, res.StatusCode, res.Header, string(raw)}
}

// newEntries returns the action and the actor of each entry since the last call,
// but for Fanlane's own. It checks that none of either kind holds a secret.
func (w *world) newEntries() (entries []string) {
	rows, _ := w.pool.Query(w.t.Context(), `SELECT at, action, actor, a::text FROM fanlane.audit_log a WHERE at > $1 ORDER BY at`, w.lastEntry)
	var at time.Time
	var action, actor, whole string
	if _, err := pgx.ForEachRow(rows, []any{&at, &action, &actor, &whole}, func() error {
		holds := func(secret string) bool { return strings.Contains(whole, secret) }
		if credential.MatchString(whole) || slices.ContainsFunc([]string{payloadMark, urlMark, w.token}, holds) {
			w.t.Errorf("an entry holds a secret: %s", whole)
		}
		if actor != "fanlane" {
			entries, w.lastEntry = append(entries, action+" by "+actor), at
		}
		return nil
	}); err != nil {
		w.t.Fatal(err)
	}
	return entries
}

// walk has every visitor try a step. Those who are refused go first, so the next finds its scene untouched.
func (w *world) walk(pattern string, s step) {
	var line, body string
	used := true
	for _, allowed := range []bool{false, true} {
		for _, v := range w.visitors {
			if s.allows(v.name) != allowed {
				continue
			}
			if used {
				scene := w.newScene(s.given)
				line, body = scene.fill(pattern), scene.fill(s.body)
				w.newEntries()
			}
			r := w.send(v, line, body)
			status, reason, entries := s.status, "", []string{}
			if used = allowed && s.action != ""; used {
				entries = append(entries, s.action+" by "+v.actor)
			} else if !allowed {
				status, reason = s.refusal(pattern, v)
			}
			if r.status != status || reason != "" && r.text("details.reason") != reason {
				w.t.Errorf("%s: got %d, want %d %s: %.400s", r.line, r.status, status, reason, r.visibleText())
			}
			equal(w.t, r.line+": audit entries", w.newEntries(), entries)
			if !used && (credential.MatchString(r.raw) || strings.Contains(r.raw, w.token)) {
				w.t.Errorf("%s shows the secret %s", r.line, credential.FindString(r.raw))
			}
			if s.allows("key") || strings.Contains(pattern, "{tenant}") {
				absent(w.t, r, []string{"globex"})
			}
			if allowed && strings.HasSuffix(pattern, "/sign-out") {
				w.signInAgain(v)
			}
		}
	}
}

func (w *world) signInAgain(v *visitor) {
	if v.link != "" {
		v.link = w.linkWith("acme", object{"actor": v.actor, "read_only": v.name == "read-only"})
	}
	w.signIn(v)
	w.newEntries()
}

func TestEveryRouteAndFormWithEveryCredential(t *testing.T) {
	t.Parallel()
	s := &server{log: zap.NewNop(), metrics: health.MetricsOf(t.Context())}
	if err := s.mountPages("", nil); err != nil {
		t.Fatal(err)
	}
	patterns, steps := slices.Concat(newRouter(s).patterns, s.site.Patterns), merged(routeSteps, pageSteps)
	w := newWorld(start(t))
	for _, pattern := range patterns {
		if step, listed := steps[pattern]; listed {
			w.walk(pattern, step)
		} else {
			t.Errorf("%s has no step in walk_cases_test.go", pattern)
		}
		delete(steps, pattern)
	}
	equal(t, "steps without a route or a page", slices.Collect(maps.Keys(steps)), "[]")
}

var offer = regexp.MustCompile(`<a [^>]*href="(/[^"]*)"|<form [^>]*method="post"[^>]*action="([^"]*)"(?s:.*?)</form>`)

// TestPagesOfferWhatARoleMayDo looks at every page, and again at those that another state changes.
func TestPagesOfferWhatARoleMayDo(t *testing.T) {
	t.Parallel()
	w, mux := newWorld(start(t)), http.NewServeMux()
	for pattern := range pageSteps {
		mux.HandleFunc(pattern, http.NotFound)
	}
	offered := map[string]bool{}
	for given, pages := range map[string]string{
		"a dead letter, a retired key":      "",
		"a dead letter, a waiting delivery": `/endpoints/{id}$|/deliveries/|/timeline`,
		"a dead letter, pause":              `/endpoints(/{id})?$`,
		"a dead letter, disable":            `/endpoints/{id}$|{tenant}$`,
		"a suspended tenant":                inTenant + `(/usage)?$`,
	} {
		scene, shown := w.newScene(given), regexp.MustCompile("^GET .*("+pages+")")
		for pattern, s := range pageSteps {
			if !shown.MatchString(pattern) {
				continue
			}
			for _, v := range w.visitors {
				if !s.allows(v.name) || v.name == "admin_token" || v.name == "link" {
					continue
				}
				page := w.send(v, scene.fill(pattern), scene.fill(s.body))
				for _, match := range offer.FindAllStringSubmatch(page.raw, -1) {
					if match[2] != "" && !strings.Contains(match[0], "<button") {
						continue
					}
					to, _ := url.Parse(html.UnescapeString(match[1] + match[2]))
					_, target := mux.Handler(&http.Request{Method: map[bool]string{true: "GET", false: "POST"}[match[2] == ""], URL: to})
					if offered[v.name+" "+target] = true; !pageSteps[target].allows(v.name) {
						t.Errorf("%s offers %s (%s)", page.line, target, to)
					}
				}
			}
		}
	}
	for pattern, s := range pageSteps {
		for _, name := range []string{"admin", "operate", "read", "read-only"} {
			if strings.HasPrefix(pattern, "POST") && !strings.HasSuffix(pattern, "/sign-in") && s.allows(name) && !offered[name+" "+pattern] {
				t.Errorf("no page offers %s to %s", pattern, name)
			}
		}
	}
}
