package webhook

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	stripe "github.com/stripe/stripe-go/v85/webhook"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

func rotating(oldExpires time.Duration) []keyring.Key {
	return []keyring.Key{
		{SecretID: "old", Standard: true, ExpiresAt: new(time.Now().Add(oldExpires))},
		{SecretID: "new", Standard: true},
	}
}

func TestHeaders(t *testing.T) {
	eachProtocol(t, func(f *fixture, protocol string) {
		requests := f.record(protocol)
		f.store["headers"] = `{"authorization":"Bearer t","User-Agent":"Acme","Idempotency-Key":"k","X-Acme-Replay-Of":"forged"}`
		f.target.HeaderPrefix, f.target.HeadersSecretID = "X-ACME", "headers"
		f.request.Attempt, f.request.Traceparent = 3, "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
		for _, f.request.Deliveries[0].ReplayOf = range []string{"", "dlv_0"} {
			f.expect(200, "")
			r := <-requests
			for name, want := range map[string]string{
				"Content-Type": "application/json", "Accept": "*/*", "Accept-Encoding": "", "Traceparent": f.request.Traceparent,
				"X-Acme-Event": "invoice.paid", "X-Acme-Delivery-Id": "dlv_1", "X-Acme-Attempt": "3",
				"X-Acme-Replay-Of": f.request.Deliveries[0].ReplayOf, "X-Acme-Timestamp": r.Header.Get("Webhook-Timestamp"),
				"Webhook-Id": "evt_1", "Authorization": "Bearer t", "User-Agent": "Acme", "Idempotency-Key": "k",
			} {
				if got := strings.Join(r.Header[name], "|"); got != want {
					f.Errorf("%s is %q, want %q", name, got, want)
				}
			}
			if r.Method != http.MethodPost || (r.ProtoMajor == 2) != (protocol == "h2") {
				f.Errorf("got %s over %s", r.Method, r.Proto)
			}
		}
	})
}

func TestCustomAcceptWins(t *testing.T) {
	eachProtocol(t, func(f *fixture, protocol string) {
		requests := f.record(protocol)
		f.store["headers"], f.target.HeadersSecretID = `{"accept":"application/xml"}`, "headers"
		f.expect(200, "")
		if got := strings.Join((<-requests).Header["Accept"], "|"); got != "application/xml" {
			f.Errorf("Accept is %q", got)
		}
	})
}

func TestPathAndQueryGoOutAsRegistered(t *testing.T) {
	eachProtocol(t, func(f *fixture, protocol string) {
		requests := f.record(protocol)
		origin := strings.TrimSuffix(f.request.URL, "/hook")
		for registered, want := range map[string]string{
			"/a/?b=2&a=x%2Fy": "", "/a%2fb/../c//d": "", "//a": "", "/a|b%2F{c}": "", "/%7Euser;v=1?": "", "/?a=%zz&b=[1]+": "",
			"": "/", "/a#fragment": "/a", "/é%2F?q=ü": "/%C3%A9%2F?q=%C3%BC", "//a|b": "",
		} {
			if want == "" {
				want = registered
			}
			f.request.URL = origin + registered
			f.expect(200, "")
			if got := strings.TrimPrefix((<-requests).RequestURI, origin); got != want {
				f.Errorf("%q went out as %q", registered, got)
			}
		}
	})
}

func TestEverySchemeThroughARotation(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests := f.record("http")
	f.target.HeaderPrefix = "X-Acme"
	for _, f.target.Scheme = range signature.Schemes() {
		keys := [2]string{"whsec_" + oldBytes, "whsec_" + newBytes}
		if f.target.Scheme == signature.Ed25519 {
			keys = [2]string{"whpk_A6EHv/POEL4dcN0Y50vAmWfk1jCbpQ1fHdyGZBJVMbg=", "whpk_C7w0aldmfDgBIL2cf9flHSxf3+o3zS9b9AWyxr9vLXg="}
		}
		for want, signing := range map[[2]bool][]keyring.Key{
			{true, false}: rotating(time.Hour)[:1], {true, true}: rotating(time.Hour), {false, true}: rotating(-time.Second),
		} {
			f.target.Keys = signing
			f.expect(200, "")
			header := (<-requests).Header
			for i, key := range keys {
				verifier, _ := signature.NewVerifier(signature.Config{Scheme: f.target.Scheme, HeaderPrefix: "X-Acme", Keys: []string{key}})
				if err := verifier.Verify(header, f.event.Body); (err == nil) != want[i] {
					t.Errorf("%s, key %d of %v: %v", f.target.Scheme, i, want, err)
				}
			}
		}
	}
}

func TestOfficialLibrariesVerify(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests := f.record("https")
	f.target.Keys, f.target.HeaderPrefix = rotating(time.Hour), "Stripe"
	for _, secret := range []string{"whsec_" + oldBytes, "whsec_" + newBytes} {
		f.target.Scheme = signature.StandardWebhooks
		f.expect(200, "")
		standard, _ := standardwebhooks.NewWebhook(secret)
		if err := standard.Verify(f.event.Body, (<-requests).Header); err != nil {
			t.Error("Standard Webhooks:", err)
		}
		f.target.Scheme = signature.Timestamped
		f.expect(200, "")
		if err := stripe.ValidatePayload(f.event.Body, (<-requests).Header.Get("Stripe-Signature"), secret); err != nil {
			t.Error("Stripe:", err)
		}
	}
}

func TestNothingIsSentUnsignedOrIncomplete(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests := f.record("http")
	for _, c := range []struct {
		target Target
		want   error
	}{
		{Target{}, ErrNoKey},
		{Target{Keys: rotating(-time.Second)[:1]}, ErrNoKey},
		{Target{Keys: []keyring.Key{{SecretID: "new", Standard: false}}}, ErrNoKey},
		{Target{Keys: append(rotating(time.Hour), keyring.Key{SecretID: "unavailable", Standard: true})}, errStoreDown},
		{Target{Keys: rotating(time.Hour), HeadersSecretID: "unavailable"}, errStoreDown},
	} {
		if _, err := f.send(t.Context(), &c.target, &f.request); !errors.Is(err, c.want) || len(requests) > 0 {
			t.Errorf("got %v and %d requests, want %v", err, len(requests), c.want)
		}
	}
}

func TestValidateHeadersAndPrefix(t *testing.T) {
	t.Parallel()
	if err := ValidateHeaders(map[string]string{"Authorization": "Bearer é", "X-Acme-Region": "", "user-agent": "a"}, "X-Acme"); err != nil {
		t.Error(err)
	}
	many := map[string]string{}
	for i := range MaxHeaders + 1 {
		many[strings.Repeat("a", i+1)] = ""
	}
	for _, h := range []map[string]string{
		many, {"A": strings.Repeat("a", MaxHeaderBytes)}, {"": "a"}, {"A B": "a"}, {"A": "a\r\nB: b"}, {"A": "\x00"}, {"A": " a"},
		{"host": "a"}, {"TE": "a"}, {"webhook-signature": "a"}, {"x-acme-signature": "a"}, {"a": "1", "A": "2"},
	} {
		if ValidateHeaders(h, "X-Acme") == nil {
			t.Errorf("%.40q was accepted", h)
		}
	}
	for prefix, valid := range map[string]bool{"X-Acme": true, "Stripe": true, "": false, "X-": false, "X Y": false, "X\n": false} {
		if err := ValidatePrefix(prefix); (err == nil) != valid {
			t.Errorf("%q: %v", prefix, err)
		}
	}
}

func BenchmarkSend(b *testing.B) {
	f := newFixture(b)
	f.serve("http", func(_ http.ResponseWriter, r *http.Request) { drain(r.Body) })
	f.event.Body = make([]byte, 1024)
	f.open()
	b.ReportAllocs()
	b.SetParallelism(16)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if result, err := f.send(b.Context(), &f.target, &f.request); err != nil || result.Failure != "" {
				b.Error(result.Cause, err)
			}
		}
	})
}

func TestACustomValueThatTheReceiverRepeatsIsNotLogged(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.serve("http", func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = w.Write([]byte("bad " + r.Header.Get("X-Key") + " in version " + r.Header.Get("X-Version")))
	})
	f.store["headers"], f.target.HeadersSecretID = `{"X-Key":"Bearer hush-hush","X-Version":"2"}`, "headers"
	if got := string(f.expect(401, event.HTTPStatus).Response); got != "bad Bearer "+Masked+" in version 2" {
		t.Errorf("the log has %q", got)
	}
}

func TestAReceiverThatRepeatsItsRequestRevealsNoCredential(t *testing.T) {
	t.Parallel()
	for _, scheme := range signature.Schemes() {
		f := newFixture(t)
		requests := make(chan http.Header, 1)
		f.serve("http", func(w http.ResponseWriter, r *http.Request) {
			requests <- r.Header
			_ = r.Header.Write(w)
			_, _ = w.Write([]byte("the session is " + r.CookiesNamed("sid")[0].Value))
		})
		f.store["headers"], f.target.HeadersSecretID = `{"Cookie":"sid=hush-hush; l=en","X-Key":"hush and be still"}`, "headers"
		f.target.Scheme, f.target.Keys = scheme, rotating(time.Hour)
		logged, sent := string(f.expect(200, "").Response), <-requests
		if strings.Contains(logged, "hush") || !strings.Contains(logged, "Event: invoice.paid") {
			t.Errorf("%s: the log has %q", scheme, logged)
		}
		for name, values := range sent {
			for word := range strings.FieldsFuncSeq(values[0], func(r rune) bool { return strings.ContainsRune(" ,=", r) }) {
				if strings.Contains(name, "Signature") && len(word) > 20 && strings.Contains(logged, word) {
					t.Errorf("%s: the log has a signature of %s", scheme, name)
				}
			}
		}
	}
}
