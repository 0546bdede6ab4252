package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestOnCallCommands(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "slow", "1h"))
	endpoint := acme.Endpoint(failFirst, nil)
	link, err := url.Parse(r.Admin.Post("/v1/dashboard-links", nil).Get("url").Str)
	rig.Must(t, err)
	asAdmin, asTenant := "FANLANE_API_ADMIN_TOKEN="+r.Admin.Token, "FANLANE_API_KEY="+acme.Token
	as := func(role string) string {
		return "FANLANE_API_ADMIN_TOKEN=" + r.Admin.Post("/v1/operator-tokens", rig.Fields{"name": "on-call", "role": role}).Get("token").Str
	}
	run := func(token string, exit int, line string, want ...string) string {
		t.Helper()
		cmd := rig.Command(t, "fanlane", strings.Fields(line)...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "FANLANE_API_URL=http://"+link.Host+"/", token), strings.NewReader("\uFEFF{ \"a\": 1.10 }\r\n")
		out, _ := cmd.CombinedOutput()
		equal(t, line+": "+string(out), cmd.ProcessState.ExitCode(), exit)
		for _, text := range want {
			if !strings.Contains(string(out), text) {
				t.Errorf("%s does not say %q:\n%s", line, text, out)
			}
		}
		return strings.TrimSpace(string(out))
	}

	run(asAdmin, 0, "tenants list", "acme", "slow")
	emit := "events emit --tenant acme --type order.paid --resource order-1 --data -"
	first, second := run(asAdmin, 0, emit), run(as("emit"), 0, emit)
	equal(t, "data", gjson.GetBytes(endpoint.Await(1)[0].Body, "data").Raw, `{ "a": 1.10 }`)
	r.AwaitConsumed()
	head := awaitLanes(r, acme, endpoint, 1, 1)[0].Get("head.id").Str
	run(asTenant, 0, "lanes list", endpoint.ID, "order-1", head, "500")
	equal(t, "waiting", gjson.Get(run(asAdmin, 0, "lanes list --json --tenant acme "+endpoint.ID), "waiting").Int(), 2)
	run(asTenant, 0, "events show "+second, "pending", head)
	run(asTenant, 0, "endpoints list", endpoint.URL)
	acme.Patch(endpoint.Path, rig.Fields{"uid": "eu-main", "metadata": rig.Fields{"team": "a\x1b[2J"}})
	run(asTenant, 0, "endpoints show "+endpoint.ID, "resource", "slow", "eu-main", `team=a\x1b[2J`)
	run(asTenant, 0, "lanes retry "+head)
	awaitLanes(r, acme, endpoint, 1, 2)
	run(as("read"), 1, "endpoints pause --tenant acme "+endpoint.ID, "needs the role operate", "403 insufficient_role")
	run(as("operate"), 0, "endpoints pause --tenant acme "+endpoint.ID, "is paused, with 2 deliveries waiting")
	run(asTenant, 0, "lanes retry "+endpoint.ID, "is held")
	run(asTenant, 0, "lanes skip "+head, "Skipped event #1 of order-1")
	run(asTenant, 1, "lanes skip "+head, "has ended", "409 not_waiting")
	run(asTenant, 0, "endpoints resume "+endpoint.ID, "is active")
	r.AwaitFinished()
	run(asTenant, 0, "events show "+first, "skipped")

	late := acme.Endpoint(failFirst, policy(r, "once"))
	run(asTenant, 0, "endpoints backfill --since 1h --dry-run "+late.ID, "Would send 2 events")
	run(asTenant, 1, "endpoints backfill --since 1h "+late.ID, "1 delivered, 0 waiting, 1 failed")
	late.Answer(accept)
	run(asTenant, 0, "endpoints enable "+late.ID, "1 delivered, 0 waiting, 0 failed")

	run(asAdmin, 2, "endpoints list", "--tenant")
	run(asTenant, 2, "tenants list", "FANLANE_API_ADMIN_TOKEN")
	run(asTenant, 2, "lanes skipp x", "unknown command")
	run(asAdmin, 2, "events emit --tenant acme --type a.b --resource r --data {", "not JSON")
	run(asTenant+"x", 1, "endpoints list", "401")
}
