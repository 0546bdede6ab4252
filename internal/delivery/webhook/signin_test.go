package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/testkit/signin"
)

func (f *fixture) keep(id string, value any) string {
	encoded, _ := json.Marshal(value)
	f.store[id] = string(encoded)
	return id
}

func (f *fixture) oauth2(id, tokenURL string) string {
	return f.keep(id, credential.Auth{OAuth2: &credential.OAuth2{
		TokenURL: tokenURL, ClientID: signin.ClientID, ClientSecret: signin.ClientSecret, Scope: "a b", Audience: "https://api.example.com",
	}})
}

// guarded is a receiver that wants a token, and echoes what it gets. Its token server has the same address.
type guarded struct {
	signin.TokenServer
	received  atomic.Int64
	refuseAll atomic.Bool
	address   string
	tokenURL  string
}

func (f *fixture) serveGuarded(protocol string) *guarded {
	g := new(guarded)
	server := f.serve(protocol, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			g.ServeHTTP(w, r)
			return
		}
		drain(r.Body)
		g.received.Add(1)
		sent := r.Header.Get("Authorization")
		if w.Header().Set("X-Echo", sent); !g.Accepts(r.Header) || g.refuseAll.Load() {
			w.WriteHeader(http.StatusUnauthorized)
		}
		start := sent + " " + strings.ReplaceAll(sent, "/", `\/`)
		fmt.Fprint(w, start, strings.Repeat(" ", MaxResponseBytes-len(start)-20), sent)
	})
	g.address, g.tokenURL = server.Listener.Addr().String(), server.URL+"/token"
	f.target.AuthSecretID = f.oauth2("auth", g.tokenURL)
	return g
}

func (f *fixture) counts(what string, counter *atomic.Int64, want int64) {
	f.Helper()
	if got := counter.Load(); got != want {
		f.Errorf("%s: got %d, want %d", what, got, want)
	}
}

func (f *fixture) until(what string, done func() bool) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("still waiting for %s", what)
		}
	}
}

func (f *fixture) expectAtOnce(n, status int) {
	f.open()
	var all sync.WaitGroup
	for range n {
		all.Go(func() { f.expect(status, "") })
	}
	all.Wait()
}

func TestOneTokenServesAnEndpointUntilItIsRefused(t *testing.T) {
	t.Parallel()
	eachPath(t, func(t *testing.T, f *fixture, reach func(string)) {
		g := f.serveGuarded("https")
		reach(g.address)
		g.Before(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.PostFormValue("scope") != "a b" || r.PostFormValue("audience") != "https://api.example.com" || r.Header.Get("Webhook-Signature") != "" {
				t.Errorf("the token request is %v %v", r.PostForm, r.Header)
			}
			return false
		})
		twin := f.oauth2("twin", g.tokenURL)
		f.expectAtOnce(20, 200)
		f.counts("token requests", &g.Requests, 1)
		g.Revoke()
		f.expectAtOnce(20, 200)
		f.counts("token requests after a revocation", &g.Requests, 2)

		g.refuseAll.Store(true)
		g.received.Store(0)
		result := f.expect(401, event.HTTPStatus)
		f.counts("requests of an attempt that is refused twice", &g.received, 2)
		f.counts("token requests", &g.Requests, 3)
		logged := fmt.Sprintf("%s %s %v", result.Response, result.ResponseHeaders, SentHeaders(result.RequestHeaders, "", &f.request))
		if strings.Contains(logged, "token") || !strings.Contains(logged, "{Authorization "+Masked) || !strings.HasPrefix(logged, "Bearer "+Masked) {
			t.Errorf("the log has %s", strings.Fields(logged))
		}

		g.refuseAll.Store(false)
		f.target.AuthSecretID = twin
		f.expect(200, "")
		f.counts("token requests with a second endpoint", &g.Requests, 4)
	})
}

func TestTheLogKeepsARefusedRequestIfNoNewTokenComes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("https")
	f.expect(200, "")
	g.Revoke()
	g.Before(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusInternalServerError)
		return true
	})
	if refused := f.expect(0, event.AuthFailed); refused.RequestHeaders == "" || !strings.HasPrefix(string(refused.Response), "Bearer "+Masked) {
		t.Errorf("the request that was refused is logged as %q, with the response %.20q", refused.RequestHeaders, refused.Response)
	}
	if unsent := f.expect(0, event.AuthFailed); unsent.RequestHeaders != "" {
		t.Errorf("a request that was not made is logged as %q", unsent.RequestHeaders)
	}
}

func TestWhatWasMadeOfARemovedSecretIsForgotten(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("https")
	f.target.HeadersSecretID = f.keep("headers", map[string]string{"X-Key": "value"})
	forget := func() {
		if err := f.client.ForgetRemoved(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	f.expect(200, "")
	forget()
	f.expect(200, "")
	f.counts("token requests while nothing is removed", &g.Requests, 1)

	for _, id := range []string{f.target.AuthSecretID, f.target.HeadersSecretID, f.target.Keys[0].SecretID} {
		value := f.store[id]
		delete(f.store, id)
		forget()
		if result := f.client.Send(t.Context(), &f.target, &f.request); result.Fault != send.NoKey {
			t.Errorf("without the secret %s, a request got %d", id, result.StatusCode)
		}
		f.store[id] = value
		f.expect(200, "")
	}
}

func TestATokenIsRenewedWhenItExpires(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("h2")
	g.ExpiresIn.Store(1)
	f.expect(200, "")
	time.Sleep(time.Second)
	g.Revoke()
	g.ExpiresIn.Store(3600)
	f.expect(200, "")
	f.expect(200, "")
	f.counts("tokens", &g.Issued, 2)
	f.counts("requests", &g.received, 3)
}

func TestATokenServersFailureIsAnAuthErrorThatQuotesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("http")
	for name, c := range map[string]struct {
		status         int
		location, body string
	}{
		"an outage":            {503, "", "private"},
		"a refusal":            {400, "", `{"error":"private"}`},
		"a refusal with a 200": {200, "", `{"error":"private"}`},
		"a redirect":           {307, "/hook", ""},
		"a broken redirect":    {302, "http://%private", ""},
		"no JSON":              {200, "", "<private>"},
		"no token":             {200, "", `{"private":1}`},
		"a line break":         {200, "", `{"access_token":"private\r\nX: y"}`},
		"a huge reply":         {200, "", `{"access_token":"private"}` + strings.Repeat(" ", maxTokenReplyBytes)},
	} {
		g.Before(func(w http.ResponseWriter, _ *http.Request) bool {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Location", c.location)
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
			return true
		})
		result := f.expect(0, event.AuthFailed)
		if cause := fmt.Sprint(result.Cause); result.Answer != send.Retry || result.Size() > 0 || strings.Contains(cause, "private") || strings.Contains(cause, "/token") {
			t.Errorf("%s: got %+v", name, result)
		}
	}
	f.counts("requests without a token", &g.received, 0)

	// Some servers take the client's secret only in the form.
	f.target.AuthSecretID = f.oauth2("another", g.tokenURL)
	g.Before(func(w http.ResponseWriter, r *http.Request) bool {
		_, _, inHeader := r.BasicAuth()
		if inHeader {
			w.WriteHeader(http.StatusBadRequest)
		}
		return inHeader
	})
	f.expect(200, "")
}

func TestAHangingTokenServerHoldsOnlyItsOwnEndpoint(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("http")
	other := f.target
	other.AuthSecretID = f.oauth2("other", g.tokenURL)
	var hanging atomic.Int64
	g.Before(func(_ http.ResponseWriter, r *http.Request) bool {
		if !r.URL.Query().Has("hang") {
			return false
		}
		hanging.Add(1)
		<-r.Context().Done()
		hanging.Add(-1)
		return true
	})
	f.oauth2("auth", g.tokenURL+"?hang")
	client := f.open()

	ctx, cutOff := context.WithCancel(t.Context())
	var waiting sync.WaitGroup
	for range 10 {
		waiting.Go(func() {
			if result := client.Send(ctx, &f.target, &f.request); result.Fault != send.CutOff {
				t.Errorf("an attempt that was cut off gave %+v", result)
			}
		})
	}
	f.until("the token request", func() bool { return hanging.Load() > 0 })
	if result := client.Send(t.Context(), &other, &f.request); result.StatusCode != http.StatusOK {
		t.Errorf("the other endpoint got %+v", result)
	}
	f.counts("hanging token requests", &hanging, 1)
	cutOff()
	waiting.Wait()
	f.until("the token request to end with its attempts", func() bool { return hanging.Load() == 0 })

	f.target.Timeout = 50 * time.Millisecond
	f.expect(0, event.AuthFailed)
}

func TestNoRequestBeginsAfterASlowTokenOnceTheLeaseIsOver(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("http")
	g.Before(func(http.ResponseWriter, *http.Request) bool { time.Sleep(slowRendering); return false })
	f.request.MayBegin = func() bool { return false }
	if result, _ := f.send(t.Context(), &f.target, &f.request); result.Fault != send.CutOff || g.received.Load() > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestATokenURLPassesTheEgressRules(t *testing.T) {
	t.Parallel()
	eachPath(t, func(t *testing.T, f *fixture, reach func(string)) {
		g := f.serveGuarded("https")
		reach(g.address)
		f.egress.AllowCIDRs = []string{"127.0.0.1/32"}
		f.resolve = func(string) ([]netip.Addr, error) { return addrs("127.0.0.2"), nil }
		f.oauth2("auth", "https://inside.example.com/token")
		dials := f.countDials()
		if result := f.expect(0, event.AuthFailed); !strings.Contains(fmt.Sprint(result.Cause), "blocked_destination") {
			t.Errorf("the cause is %v", result.Cause)
		}
		f.counts("dials", dials, 0)
	})
}

func TestOwnTroubleWithCredentialsUsesNoAttempt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	g := f.serveGuarded("http")
	f.dial = func(context.Context, string, string) (net.Conn, error) { return nil, syscall.EMFILE }
	for _, c := range []struct {
		auth, tls string
		fault     send.Fault
	}{{"unreadable", "", send.NoKey}, {"", "unreadable", send.NoKey}, {"auth", "", send.NoDescriptor}} {
		f.target.AuthSecretID, f.target.TLSSecretID = c.auth, c.tls
		if result, _ := f.send(t.Context(), &f.target, &f.request); result.Answer != send.OwnFault || result.Fault != c.fault {
			t.Errorf("%+v: got %+v", c, result)
		}
	}
	f.counts("requests", &g.received, 0)
}

func TestBasicCredentialsAreSentAndNotLogged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.serve("http", func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		fmt.Fprint(w, user, " ", password, " ", r.Header.Get("Authorization"))
	})
	f.target.AuthSecretID = f.keep("auth", credential.Auth{Basic: &credential.Basic{Username: "zoë", Password: "pass: wörd"}})
	if got := string(f.expect(200, "").Response); got != "zoë "+Masked+" Basic "+Masked {
		t.Errorf("the log has %q", got)
	}
}

func TestTheBodyOfATokenServersRefusalIsNotAwaited(t *testing.T) {
	eachProtocol(t, func(f *fixture, protocol string) {
		f.target.Timeout = 10 * time.Second
		f.serveGuarded(protocol).Before(func(w http.ResponseWriter, r *http.Request) bool {
			_, _, inHeader := r.BasicAuth()
			if inHeader {
				drain(r.Body)
				w.WriteHeader(http.StatusBadRequest)
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
			}
			return inHeader
		})
		f.expect(200, "")
	})
}
