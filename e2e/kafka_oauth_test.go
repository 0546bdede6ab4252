//go:build programs

package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/tokenserver"
)

func startTokenServer(t *testing.T, lifetime time.Duration) *tokenserver.Server {
	tokens := tokenserver.Start(lifetime)
	t.Cleanup(tokens.Close)
	return tokens
}

// signIn returns the settings that make a program this Kafka user.
func (k *managedKafka) signIn(tokens *tokenserver.Server, user string) []string {
	return []string{
		"kafka.brokers=" + k.oauthAddr, "kafka.sasl.mechanism=OAUTHBEARER", "kafka.sasl.oauth.token_url=" + tokens.URL,
		"kafka.sasl.oauth.client_id=" + user, "kafka.sasl.oauth.client_secret=" + tokens.Secret, "kafka.sasl.oauth.scope=other " + apachekafka.Scope,
	}
}

func (k *managedKafka) expiringTokens(t *testing.T) {
	tokens := startTokenServer(t, 4*time.Second)
	r := rig.New(t, k.servers)
	// These are the manual's rights for one user that does everything.
	user, prefix := r.DLQGroup, strings.TrimSuffix(r.EventsTopic, ".events")
	allow(t, r, user,
		kadm.NewACLs().ResourcePatternType(kadm.ACLPatternPrefixed).Topics(prefix+".").Operations(kadm.OpRead, kadm.OpWrite, kadm.OpCreate, kadm.OpDescribeConfigs),
		kadm.NewACLs().ResourcePatternType(kadm.ACLPatternPrefixed).Groups(prefix+"-").Operations(kadm.OpRead))
	p := r.Start("serve", append(k.signIn(tokens, user), "log.level=debug")...)
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.ResourceID == "order-0" }), nil)
	stop := acme.Stream(100*time.Millisecond, rig.Events("order-", 3, 1)...)

	// A token is replaced at half its life or later, so the first has expired when there are three.
	r.Await("three tokens", func() bool { return len(tokens.Tokens()) >= 3 })
	endpoint.Await(endpoint.Count() + 10)

	tokens.Fail(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	awaitMention(r, p, "no token from kafka.sasl.oauth.token_url: Post")
	tokens.Fail(func(w http.ResponseWriter, req *http.Request) {
		http.Error(w, "refused: "+req.PostFormValue("client_secret"), http.StatusForbidden)
	})
	awaitMention(r, p, "no token from kafka.sasl.oauth.token_url: it answered 403")
	tokens.Fail(nil)
	stop()
	r.CheckGuarantees()

	_, readiness := p.Ops("/readyz")
	for _, secret := range append(tokens.Tokens(), tokens.Secret[:20]) {
		if strings.Contains(p.Log()+readiness, secret) {
			t.Errorf("%s is in the log", secret)
		}
	}
}

func (k *managedKafka) failedSignIn(t *testing.T) {
	r := rig.New(t, k.servers)
	for mistake, want := range map[string]string{
		"client_secret=hunter2":                           "it answered 401 invalid_client. Check kafka.sasl.oauth.token_url, client_id",
		"token_url=http://" + child.Loopback(freePort(t)): "connection refused. Check kafka.sasl.oauth.token_url",
		"scope=other": "The brokers refuse the token",
	} {
		problems := kafkaProblems(t, r, append(k.signIn(k.tokens, "nobody"), "kafka.sasl.oauth."+mistake)...)
		if wantMention(t, problems, want); strings.Contains(problems, "hunter2") {
			t.Errorf("the secret is in %s", problems)
		}
	}
	wantMention(t, kafkaProblems(t, r, "kafka.brokers="+k.oauthAddr, "kafka.sasl.mechanism=PLAIN", "kafka.sasl.username=u", "kafka.sasl.password=p"),
		"Set kafka.sasl.mechanism to one that this listener offers")
}
