package e2e

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/signin"
	"github.com/fanlane/fanlane/pkg/signature"
)

// features is the part of a fixture that has one of each kind of setting, credential and
// waiting work. The tenant initech is suspended, and has one held delivery. The tenant hooli has a
// packed log. The tenant globex has had four events of one resource. Its endpoints accepted the
// first two, and then failed:
//
//	arrays    CloudEvents in arrays, svix with its own secret, basic auth   3 failed, and 4 waits behind it
//	shaped    a filter and a transform, no ordering                         3 was skipped, and 4 failed
//	guarded   OAuth2, a client certificate, a private key, strict ordering  3 blocks its lane
//	enabling  the tenant's format and its two secrets                       3 is being replayed, and 4 is held
//	pulled    a pull endpoint                                               3 is under a lease
type features struct {
	APIKey, ReadToken, EmitToken string
	PortalLink                   string            // without its origin
	Secrets                      []string          // the tenant's retired one, and its current one
	OwnSecret, PublicKey         string            // of "arrays", and of "guarded"
	ReceiverCert, ReceiverKey    string            // which "guarded" trusts
	Endpoints                    map[string]string // paths in the API, by the names above
	Events                       []string
	Receipt, Job                 string
	PackedKey                    string // hooli's
}

// storeFeatures leaves the proxy failing every request.
func storeFeatures(t *testing.T, r *rig.Rig, proxy *fixtureProxy) *features {
	f := &features{Endpoints: map[string]string{}}
	f.storeSettings(r)
	f.storeEndpoints(t, r, proxy)
	f.storePacks(r)
	globex := clientWith(r, f.APIKey)
	emit := func(n int) {
		f.Events = append(f.Events, f.emit(r, "globex", n))
		r.AwaitConsumed()
	}
	pull := func() string {
		return globex.Post(f.Endpoints["pulled"]+"/pull", rig.Fields{"wait": "25s", "lease": "1h"}).Get("receipt").Str
	}

	globex.Post(f.Endpoints["arrays"]+"/pause", nil)
	emit(1)
	emit(2)
	globex.Post(f.Endpoints["arrays"]+"/resume", nil)
	globex.Post(f.Endpoints["pulled"]+"/pull", rig.Fields{"max": 0, "ack": pull()})
	r.AwaitFinished()
	// Later counts stay as increments, so the fixture has usage in both forms.
	r.Await("usage to be added up", func() bool { return r.Count("fanlane.usage") > 0 })

	proxy.answer(http.StatusInternalServerError)
	emit(3)
	f.Receipt = pull()
	shaped := strings.TrimPrefix(f.Endpoints["shaped"], "/v1/webhooks/")
	globex.Post(deliveryPath(globex.Get("/v1/events/"+f.Events[2]).Get(`deliveries.#(endpoint_id=="`+shaped+`").id`).Str)+"/skip", nil)
	r.Await("two dead letters", func() bool { return r.Count("fanlane.dead_letters") == 2 })
	globex.Post(f.Endpoints["enabling"]+"/disable", nil)
	emit(4)
	r.Await("three failed heads", func() bool { return r.Count("fanlane.backlog WHERE attempts > 0") == 3 })

	r.Tenant("initech", rig.Fields{"suspended": true}).Post("/v1/webhooks", rig.Fields{"url": fixtureURL + "suspended", "ping": false})
	f.emit(r, "initech", 1)
	return f
}

func (f *features) storeSettings(r *rig.Rig) {
	policy(r, "once")
	policy(r, "hourly", "1h")
	globex := r.Tenant("globex", rig.Fields{
		"name": "Globex", "metadata": rig.Fields{"plan": "gold"}, "contact_email": "ops@globex.example", "retry_policy": "hourly", "body_format": "data",
		"limits": rig.Fields{"max_endpoints": 5, "rate_limit": 500, "max_in_flight": 8},
	})
	f.APIKey = r.Admin.Post("/v1/tenants/globex/api-keys", rig.Fields{"description": "a second key"}).Get("api_key").Str
	f.Secrets = []string{globex.Secret, globex.Post("/v1/webhooks/secrets/rotate", nil).Get("signing_secret").Str}
	token := func(role string) string {
		return r.Admin.Post("/v1/operator-tokens", rig.Fields{"name": "may " + role, "role": role}).Get("token").Str
	}
	f.ReadToken, f.EmitToken = token("read"), token("emit")
	link := r.Admin.Post("/v1/tenants/globex/portal-links", rig.Fields{"read_only": true, "actor": "hank"}).Get("url").Str
	f.PortalLink = strings.TrimPrefix(link, r.APIURL())
	r.Admin.Put("/v1/event-types/order.paid", rig.Fields{
		"description": "An order was paid.", "schema": rig.Fields{"required": []string{"n"}}, "example": rig.Fields{"n": 1},
	})
	r.Admin.Put("/v1/event-types/order.faxed", rig.Fields{"description": "An order was faxed."})
	r.Admin.Delete("/v1/event-types/order.faxed")
}

func (f *features) storeEndpoints(t *testing.T, r *rig.Rig, proxy *fixtureProxy) {
	const century = 36500 * 24 * time.Hour
	ca := signin.NewAuthority(t, "Fixture CA")
	receiver, client := ca.Issue("receiver", century), ca.Issue("globex", century)
	f.ReceiverCert, f.ReceiverKey = receiver.Cert, receiver.Key
	proxy.present(t, f.ReceiverCert, f.ReceiverKey)
	public, private, err := ed25519.GenerateKey(nil)
	rig.Must(t, err)
	f.PublicKey = "whpk_" + base64.StdEncoding.EncodeToString(public)
	secureURL := strings.Replace(fixtureURL, "http:", "https:", 1)

	create := func(name string, fields rig.Fields) gjson.Result {
		fields["ping"] = false
		created := clientWith(r, f.APIKey).Post("/v1/webhooks", fields)
		f.Endpoints[name] = "/v1/webhooks/" + created.Get("id").Str
		return created
	}
	f.OwnSecret = create("arrays", rig.Fields{
		"url": fixtureURL + "arrays", "batch": rig.Fields{"max_events": 10}, "body_format": "cloudevents", "signature_scheme": "svix", "own_secret": true,
		"auth": rig.Fields{"basic": rig.Fields{"username": "hank", "password": sealedHeader}},
	}).Get("signing_secret").Str
	create("shaped", rig.Fields{
		"url": fixtureURL + "shaped", "event_types": []string{"order.*"}, "filter": "data.n != 2 && data.n != 5", "transform": `{"of": data.n}`, "ordering": "none",
		"uid": "shaped", "description": "It leaves two out.", "metadata": rig.Fields{"team": "billing"}, "rate_limit": 100, "max_in_flight": 2,
	})
	create("guarded", rig.Fields{
		"url": secureURL + "guarded", "ordering": "strict", "retry_policy": "once",
		"signature_scheme": "ed25519", "secret": "whsk_" + base64.StdEncoding.EncodeToString(private),
		"auth": rig.Fields{"oauth2": rig.Fields{"token_url": secureURL + "token", "client_id": signin.ClientID, "client_secret": signin.ClientSecret}},
		// The authority soon expires, so the endpoint trusts the receiver's own certificate.
		"tls": rig.Fields{"client_cert": client.Cert, "client_key": client.Key, "ca": receiver.Cert},
	})
	create("enabling", rig.Fields{"url": fixtureURL + "enabling", "retry_policy": "once"})
	create("pulled", rig.Fields{"kind": "pull"})
}

// storePacks delivers a burst that lies far into its resource's history.
func (f *features) storePacks(r *rig.Rig) {
	hooli := r.Tenant("hooli", nil)
	hooli.Post("/v1/webhooks", rig.Fields{"url": fixtureURL + "packed", "ping": false})
	f.PackedKey = hooli.Token
	r.Exec(`INSERT INTO fanlane.sequences VALUES ('hooli', 'order_7', 100);
		SELECT fanlane.emit('hooli', 'order.paid', 'order_7', json_build_object('n', n)) FROM generate_series(1, 4) n`)
	r.Await("the packs", func() bool { return r.Count("fanlane.body_packs, fanlane.success_packs, fanlane.success_ranges") > 0 })
}

func (f *features) emit(r *rig.Rig, tenant string, n int) string {
	return clientWith(r, f.EmitToken).Post("/v1/events", rig.Fields{
		"tenant": tenant, "type": "order.paid", "resource_id": "order_7", "data": rig.Fields{"n": n}, "idempotency_key": fmt.Sprint(n),
	}).Get("id").Str
}

// beginEnable leaves a job unfinished, provided that no relay is running.
func (f *features) beginEnable(r *rig.Rig) {
	f.Job = "/v1/replays/" + clientWith(r, f.APIKey).Post(f.Endpoints["enabling"]+"/enable", nil).Get("replay.id").Str
	r.Await("the job to wait for its resend", func() bool { return r.Count("fanlane.replays WHERE phase = 'arriving'") == 1 })
}

// reads lists the calls whose replies the fixture keeps.
func (f *features) reads(r *rig.Rig) (reads []savedRead) {
	add := func(token string, paths ...string) {
		for _, path := range paths {
			reads = append(reads, savedRead{Token: token, Path: path})
		}
	}
	add(f.ReadToken, "/v1/tenants", "/v1/tenants/globex/api-keys", "/v1/operator-tokens", "/v1/retry-policies",
		"/v1/event-types?include_retired=true", "/v1/audit?limit=500")
	add(f.APIKey, "/v1/webhooks", "/v1/webhooks/secrets/status", "/v1/usage", "/v1/events", "/v1/events/"+f.Events[3],
		"/v1/webhooks/dead-letters", f.Endpoints["guarded"]+"/lanes", f.Job)
	acceptedAndFailed := url.Values{"event_id": {f.Events[0], f.Events[2]}}.Encode()
	for _, id := range clientWith(r, f.APIKey).Get("/v1/webhooks/deliveries?" + acceptedAndFailed).Get("data.#.id").Array() {
		add(f.APIKey, deliveryPath(id.Str))
	}
	const packed = "/v1/webhooks/deliveries?resource_id=order_7&status=delivered"
	add(f.PackedKey, packed, "/v1/webhooks/deliveries")
	for _, delivery := range clientWith(r, f.PackedKey).Get(packed).Get("data").Array() {
		add(f.PackedKey, deliveryPath(delivery.Get("id").Str), "/v1/events/"+delivery.Get("event_id").Str)
	}
	return reads
}

// finishFeatures uses each credential, and has the waiting work and two more events delivered.
func finishFeatures(t *testing.T, r *rig.Rig, proxy *fixtureProxy, f *features) {
	globex := clientWith(r, f.APIKey)
	f.checkAccess(t, r)
	equal(t, "the event of a repeated idempotency key", f.emit(r, "globex", 4), f.Events[3])
	f.emit(r, "globex", 5)
	f.emit(r, "globex", 6)
	for _, name := range []string{"arrays", "shaped", "guarded"} {
		globex.Post(f.Endpoints[name]+"/retry", nil)
	}
	r.AwaitConsumed()

	equal(t, "requests for the suspended tenant", len(proxy.requests("suspended")), 0)
	r.Admin.Patch("/v1/tenants/initech", rig.Fields{"suspended": false})
	pull := f.Endpoints["pulled"] + "/pull"
	equal(t, "pulled from a leased lane", globex.Post(pull, nil).Get("data.#").Int(), 0)
	pulled := globex.Post(pull, rig.Fields{"ack": f.Receipt})
	equal(t, "pulled after the lease", fmt.Sprint(pulled.Get("data.#.body").Array()), `[{"n":4} {"n":5} {"n":6}]`)
	globex.Post(pull, rig.Fields{"max": 0, "ack": pulled.Get("receipt").Str})
	r.Await("the features' deliveries", func() bool { return r.Count("fanlane.backlog WHERE tenant IN ('globex', 'initech')") == 0 })
	r.Await("the job", func() bool { return globex.Get(f.Job).Get("waiting").Int() == 0 })
	wantFields(t, globex.Get(f.Job), map[string]string{"status": "done", "delivered": "1"})
	f.checkRequests(t, proxy)
}

func (f *features) checkAccess(t *testing.T, r *rig.Rig) {
	equal(t, "a change with the read token", clientWith(r, f.ReadToken).Status(http.MethodDelete, "/v1/tenants/globex"), http.StatusForbidden)
	equal(t, "a read with the emit token", clientWith(r, f.EmitToken).Status(http.MethodGet, "/v1/tenants"), http.StatusForbidden)
	_, refusal := clientWith(r, f.APIKey).Do(http.MethodPost, "/v1/webhooks", rig.Fields{"kind": "pull"})
	wantFields(t, refusal, map[string]string{"details.reason": "too_many_endpoints"})
	status, page, err := rig.Fetch(t.Context(), http.MethodGet, r.APIURL()+f.PortalLink, nil, "")
	rig.Must(t, err)
	equal(t, "the portal's status", status, http.StatusOK)
	equal(t, "the portal lists an endpoint", strings.Contains(page, fixtureURL+"shaped"), true)
}

func (f *features) checkRequests(t *testing.T, proxy *fixtureProxy) {
	// numbers returns the events that an endpoint got, by the number at a path in each body.
	numbers := func(name, path string, check func(rig.Request)) (got []string) {
		for _, req := range proxy.requests(name) {
			check(req)
			for _, n := range gjson.GetBytes(req.Body, path).Array() {
				got = append(got, n.Raw)
			}
		}
		return got
	}
	signedByTenant := func(req rig.Request) {
		for _, secret := range f.Secrets {
			rig.Must(t, verify(signature.StandardWebhooks, secret, req))
		}
	}
	equal(t, "arrays", fmt.Sprint(numbers("arrays", "#.data.n", func(req rig.Request) {
		rig.Must(t, verify(signature.Svix, f.OwnSecret, req))
		equal(t, "the arrays' type", req.Header.Get("Content-Type"), "application/cloudevents-batch+json")
		user, password, _ := asHTTP(req).BasicAuth()
		equal(t, "basic auth", user+":"+password, "hank:"+sealedHeader)
	})), "[3 4 5 6]")
	equal(t, "guarded", fmt.Sprint(numbers("guarded", "n", func(req rig.Request) {
		rig.Must(t, verify(signature.Ed25519, f.PublicKey, req))
		equal(t, "the client certificate", req.Header.Get(clientName), "globex")
		equal(t, "the token is valid", proxy.tokens.Accepts(req.Header), true)
	})), "[3 4 5 6]")
	equal(t, "shaped", fmt.Sprint(slices.Sorted(slices.Values(numbers("shaped", "of", signedByTenant)))), "[4 6]")
	equal(t, "enabling", fmt.Sprint(numbers("enabling", "n", signedByTenant)), "[3 4 5 6]")
	equal(t, "requests once the suspension is lifted", len(proxy.requests("suspended")), 1)
}
