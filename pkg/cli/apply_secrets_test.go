package cli

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	svix "github.com/svix/svix-webhooks/go"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/signin"
)

func TestApplySecrets(t *testing.T) {
	in := install(t)
	pings := make(chan *http.Request, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		pings <- &http.Request{Header: r.Header, Body: io.NopCloser(bytes.NewReader(body))}
	}))
	defer receiver.Close()
	t.Setenv("URL", receiver.URL+"/hush")
	// signs pings an endpoint, and expects a signature by each of the secrets and by no other.
	signs := func(tenant, uid string, secrets ...string) http.Header {
		t.Helper()
		in.call(tenant, "POST /v1/webhooks/"+in.endpoint(tenant, uid).Get("id").Str+"/test", "")
		ping := <-pings
		body, _ := io.ReadAll(ping.Body)
		for i, secret := range secrets {
			if verifier, err := svix.NewWebhook(secret); err != nil || verifier.Verify(body, ping.Header) != nil {
				t.Errorf("%s/%s is not signed with secret %d", tenant, uid, i)
			}
		}
		if n := len(strings.Fields(ping.Header.Get("Webhook-Signature"))); n != len(secrets) {
			t.Errorf("%s/%s has %d signatures, want %d", tenant, uid, n, len(secrets))
		}
		return ping.Header
	}

	const rotating = `tenants: [{id: a, secret: "${SECRET}", endpoints: [{uid: shared, url: "${URL}"}, {uid: own, url: "${URL}", secret: "${SECRET}"}]}]`
	t.Setenv("SECRET", oldSecret+"\r\n")
	in.converges(rotating, 3)
	if len(pings) > 0 {
		t.Fatal("an endpoint was pinged")
	}
	t.Setenv("SECRET", newSecret)
	in.says(in.apply(rotating, 0, 0), "--update-secrets sends them")
	in.says(in.apply(rotating, 0, 0, "--update-secrets", "--dry-run"), "would rotate the secret of tenant a: unless it is the current one")
	signs("a", "own", oldSecret)
	in.says(in.apply(rotating, 0, 2, "--update-secrets"), "rotated the secret of tenant a\nrotated the secret of endpoint a/own\n")
	entries := in.call("", "GET /v1/audit", "").Get("data.#").Raw
	in.says(in.apply(rotating, 0, 2, "--update-secrets"), "Nothing to change.")
	in.has(in.call("", "GET /v1/audit", ""), "data.#", entries)
	signs("a", "shared", oldSecret, newSecret)
	signs("a", "own", oldSecret, newSecret)

	const signingIn = `tenants: [{id: a, endpoints: [{uid: own, tls: null, headers: {X-Key: "${KEY}"}, auth: {basic: {username: u, password: 007}}}]}]`
	t.Setenv("KEY", "hush: 'a' #b")
	in.says(in.apply(signingIn, 0, 0), "note: endpoint a/own differs in headers, auth, which only --update-secrets changes")
	in.says(in.converges(signingIn, 1, "--update-secrets"), "updated endpoint a/own: headers sent, auth sent\n")
	if h := signs("a", "own", oldSecret, newSecret); h.Get("X-Key") != "hush: 'a' #b" || h.Get("Authorization") != "Basic dTowMDc=" {
		t.Errorf("got %v", h)
	}

	client := signin.NewAuthority(t, "Authority").Issue("client", time.Hour)
	t.Setenv("CERT", client.Cert)
	t.Setenv("CERT_KEY", client.Key)
	const mutual = `tenants: [{id: a, endpoints: [{uid: tls, url: "https://127.0.0.1/", tls: {client_cert: "${CERT}", client_key: "${CERT_KEY}"}}]}]`
	in.converges(mutual, 1)
	in.has(in.endpoint("a", "tls"), "tls.subject", `"CN=client"`)
	if out := in.apply(mutual, 0, 0); strings.Contains(out, "note:") {
		t.Errorf("the same certificate differs: %s", out)
	}
	const plain = `tenants: [{id: a, endpoints: [{uid: tls, url: "${URL}", tls: null}]}]`
	in.says(in.apply(plain, 2, 0), "without --update-secrets, tls needs a URL")
	in.converges(plain, 1, "--update-secrets")

	// A tenant that has no secret yet gets the file's, and not one that its first endpoint generates.
	in.call("", "POST /v1/tenants", `{"id":"bare"}`)
	in.converges(`tenants: [{id: bare, secret: "${SECRET}", endpoints: [{uid: e, url: "${URL}"}]}]`, 2)
	signs("bare", "e", newSecret)

	// A scheme and the secrets that it needs change in one run, in either direction.
	scheme := func(name, secret string) string {
		return `tenants: [{id: s, rotation_grace: 0s, signature_scheme: ` + name + `, secret: ` + secret + `, endpoints: [{uid: e, url: "${URL}", secret: ` + secret + `}]}]`
	}
	in.converges(scheme("split", "hush-a-secret-of-another-form"), 2)
	in.converges(scheme("svix", oldSecret), 3, "--update-secrets")
	signs("s", "e", oldSecret)
	in.converges(scheme("split", "hush-a-secret-of-another-form"), 3, "--update-secrets")

	const generating = `tenants: [{id: g, endpoints: [{uid: own, url: "${URL}", own_secret: true}, {uid: first, url: "${URL}", ping: true}, {uid: second, url: "${URL}"}]}]`
	in.says(in.apply(generating, 0, 0, "--dry-run"), "g/own: with a generated secret", "g/first: with a generated secret", "g/second\n", "--save-secrets")
	path := filepath.Join(t.TempDir(), "secrets")
	in.apply(generating, 2, 0, "--save-secrets", filepath.Join(path, "nowhere"))
	in.says(in.converges(generating, 4, "--save-secrets", path), "g/first: ep_…, its ping got 200, with a generated secret", "g/second: ep_…\n")
	<-pings
	const parting = `tenants: [{id: g, rotation_grace: 0s, endpoints: [{uid: second, own_secret: true}]}]`
	in.apply(parting, 0, 2, "--update-secrets", "--save-secrets", path)
	in.apply(parting, 0, 0, "--update-secrets")
	text, _ := os.ReadFile(path)
	saved := gjson.Parse("[" + strings.Join(strings.Fields(string(text)), ",") + "]")
	in.has(saved, "[#.tenant,#.uid]", `[["g","g","g","g"],["own","second"]]`)
	in.has(saved, "#.api_key|#", "1")
	signs("g", "own", saved.Get("1.signing_secret").Str)
	signs("g", "first", saved.Get("2.signing_secret").Str)
	signs("g", "second", saved.Get("3.signing_secret").Str)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file of secrets: %v, %v", info, err)
	}
}
