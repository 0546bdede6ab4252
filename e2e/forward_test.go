package e2e

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestListenForwardsEventsFromATemporaryEndpoint(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", nil)
	var requests atomic.Int64
	local := acme.Receiver(func(context.Context, rig.Request) int {
		if requests.Add(1) == 1 {
			return http.StatusInternalServerError
		}
		return http.StatusNoContent
	})
	listen := func(flags ...string) *rig.Process {
		cmd := rig.Command(t, "fanlane", append([]string{"listen", "--forward-to", local.URL}, flags...)...)
		cmd.Env = append(cmd.Env, "FANLANE_API_URL="+r.APIURL(), "FANLANE_API_KEY="+acme.Token)
		p := r.Spawn("listen", cmd)
		r.Await("the command to begin", func() bool { return strings.Contains(p.Log(), "Forwarding to") })
		return p
	}
	endpoints := func() int64 { return acme.Get("/v1/webhooks").Get("data.#").Int() }

	p := listen("--event-types", "order.*")
	wantFields(t, acme.Get("/v1/webhooks"), map[string]string{"data.0.kind": "pull", "data.0.temporary": "true"})
	acme.Emit(append(rig.Events("a", 1, 3), rig.Event{ResourceID: "a0", Type: "refund.made"})...)
	r.Await("the acknowledgements", func() bool { return countDeliveries(acme, "delivered") == 3 })
	equal(t, "requests", listed(local.Requests()), "a0#1 a0#1 a0#2 a0#3")
	p.Stop()
	equal(t, "lines for the failure", strings.Count(p.Log(), "500  forwarded  POST /hooks  order.updated a0 #1"), 1)
	equal(t, "endpoints after a stop", endpoints(), 0)

	p = listen("--own-secret")
	equal(t, "secrets shown", strings.Count(p.Log(), "signed with whsec_"), 1)
	p.Kill()
	lasting := acme.Queue(nil)
	pulled := acme.Queue(rig.Fields{"temporary": true})
	acme.Post(pulled.Path+"/pull", nil)
	r.Exec("UPDATE fanlane.endpoints SET created_at = created_at - interval '1 day'")
	r.Await("the abandoned endpoint to go", func() bool {
		r.Exec("UPDATE fanlane.last_pulls SET pulled_at = now() - CASE endpoint_id WHEN $1 THEN interval '9 min' ELSE '601 s' END", pulled.ID)
		return endpoints() < 3
	})
	equal(t, "deletions by Fanlane", acme.Get("/v1/audit?action=endpoint.deleted&actor=fanlane").Get("data.#").Int(), 1)
	acme.Get(lasting.Path)
	acme.Get(pulled.Path)
}
