package api

import (
	"maps"
	"os"
	"strings"
	"testing"

	svix "github.com/svix/svix-webhooks/go"
)

// Svix's secrets hold 24 bytes.
const svixSecret, nextSvixSecret = "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX", "whsec_ZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7"

func TestAnEndpointMovesInFromSvixInMidRotation(t *testing.T) {
	t.Parallel()
	f, server := start(t), newReceiver(t, 200)
	acme := f.as(f.must(201, "POST /v1/tenants", object{"id": "acme", "signature_scheme": "svix", "body_format": "data"}).text("api_key"))
	id := acme.must(201, "POST /v1/webhooks", object{"url": server.URL, "secret": svixSecret}).text("id")
	verifiedBy := func(secrets ...string) (ok []bool) {
		acme.must(200, "POST /v1/webhooks/"+id+"/test")
		got := <-server.requests
		maps.DeleteFunc(got.header, func(name string, _ []string) bool { return !strings.HasPrefix(name, "Svix-") })
		for _, secret := range secrets {
			receiver, err := svix.NewWebhook(secret)
			ok = append(ok, err == nil && receiver.Verify(got.body, got.header) == nil)
		}
		return ok
	}
	equal(t, "before", verifiedBy(svixSecret, nextSvixSecret), "[true false]")
	const rotate = "POST /v1/webhooks/secrets/rotate"
	for _, bad := range []string{"", "short", "a secret of another form"} {
		acme.refused(400, "invalid_secret", rotate, object{"endpoint_id": id, "secret": bad})
	}
	acme.must(200, rotate, object{"endpoint_id": id, "secret": nextSvixSecret + "\r\n", "grace_period": "24h"}).has(object{"signing_secret": ""})
	acme.must(200, rotate, object{"endpoint_id": id, "secret": nextSvixSecret, "grace_period": "0s"}).has(object{"unchanged": true})
	equal(t, "retired keys after a repeat", len(acme.must(200, "GET /v1/webhooks/secrets/status?endpoint_id="+id).get("retired_keys").([]any)), 1)
	equal(t, "during", verifiedBy(svixSecret, nextSvixSecret), "[true true]")
	acme.must(200, "DELETE /v1/webhooks/secrets/retired?endpoint_id="+id)
	equal(t, "after", verifiedBy(svixSecret, nextSvixSecret), "[false true]")

	acme.must(200, "PATCH /v1/webhooks/"+id, object{"headers": object{"svix-id": "mine"}})
	acme.must(200, "POST /v1/webhooks/"+id+"/test")
	equal(t, "a custom header", (<-server.requests).header.Values("Svix-Id"), "[mine]")

	// The tenant's scheme takes any text, but an endpoint that shares its secret does not.
	other := f.as(f.must(201, "POST /v1/tenants", object{"id": "other", "signature_scheme": "split"}).text("api_key"))
	other.must(201, "POST /v1/webhooks", object{"url": server.URL, "signature_scheme": "svix", "ping": false})
	other.refused(400, "incompatible_secret", rotate, object{"secret": "a secret of another form"})
}

func TestUIDsNamesAndMetadata(t *testing.T) {
	t.Parallel()
	f, url := start(t), newReceiver(t, 200).URL
	acme, other := f.newTenant("acme"), f.newTenant("other")
	fields := object{"url": url, "ping": false, "uid": "eu/main 1", "metadata": object{"team": "é <b>", "Team": ""}}
	id := acme.must(201, "POST /v1/webhooks", fields).has(object{"uid": "eu/main 1", "metadata.team": "é <b>"}).text("id")
	acme.refused(409, "endpoint_exists", "POST /v1/webhooks", fields).has(object{"details.id": id})
	other.must(201, "POST /v1/webhooks", fields)
	second := "/v1/webhooks/" + acme.newEndpoint()
	acme.newEndpoint()
	acme.must(200, "GET "+second).has(object{"uid": "", "metadata": "map[]"})
	equal(t, "by uid", acme.all("/v1/webhooks?uid=eu%2Fmain+1", "id"), []string{id})
	equal(t, "by an unknown uid", acme.all("/v1/webhooks?uid=eu", "id"), "[]")

	first := "/v1/webhooks/" + id
	acme.refused(409, "endpoint_exists", "PATCH "+second, object{"uid": "eu/main 1"})
	acme.must(200, "PATCH "+first, object{"uid": "eu/main 1"}).has(object{"metadata.team": "é <b>"})
	acme.must(200, "PATCH "+first, object{"uid": nil, "metadata": object{"k": "v"}}).has(object{"uid": "", "metadata": "map[k:v]"})
	acme.must(200, "PATCH "+second, object{"uid": "eu/main 1"})
	acme.refused(400, "invalid_uid", "PATCH "+first, object{"uid": "a\nb"})
	f.refused(400, "invalid_name", "PATCH /v1/tenants/acme", object{"name": strings.Repeat("x", 257)})

	for path, c := range map[string]caller{first: acme, "/v1/tenants/acme": f.caller} {
		c.must(200, "PATCH "+path, object{"metadata": object{"k": strings.Repeat("v", 4095)}})
		c.refused(400, "invalid_metadata", "PATCH "+path, object{"metadata": object{"k": strings.Repeat("v", 4096)}})
		c.refused(400, "invalid_request", "PATCH "+path, object{"metadata": object{"k": 1}})
		c.refused(400, "invalid_metadata", "PATCH "+path, object{"metadata": object{"\x00": "v"}})
		c.must(200, "PATCH "+path, object{"metadata": nil}).has(object{"metadata": "map[]"})
	}
	f.must(201, "POST /v1/tenants", object{"id": "t1", "name": "Globex GmbH", "metadata": object{"plan": "gold"}})
	f.must(200, "PATCH /v1/tenants/t1", object{"ordering": "none"}).has(object{"name": "Globex GmbH", "metadata.plan": "gold"})
	f.must(204, "DELETE /v1/tenants/t1")
	equal(t, "what is left of a deleted tenant", f.scalar(`SELECT name || metadata::text FROM fanlane.tenants WHERE id = 't1'`), "{}")
}

func TestTheGuidesChannelFilterWorks(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../../docs/moving-from-svix.md")
	if err != nil {
		t.Fatal(err)
	}
	f, guide := start(t), response{t: t, raw: string(text)}
	acme := f.newTenant("acme")
	for channel, matches := range map[string]bool{"eu": true, "us": false} {
		f.must(200, "PUT /v1/event-types/a.b", object{"description": "A type.", "schema": object{}, "example": object{"channels": []string{channel}}})
		acme.must(200, "POST /v1/webhooks/preview", object{"type": "a.b", "filter": guide.find("`([^`]*data.channels)`")}).has(object{"matches": matches})
	}
}
