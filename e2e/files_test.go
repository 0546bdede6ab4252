package e2e

import (
	"context"
	"net/http"
	"os/exec"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// The endpoints that hang could have 320 requests in flight, and the dispatcher may open 256 files.
func TestHangingRequestsLeaveFilesForOtherTenants(t *testing.T) {
	r := install(t)
	r.StartAll("api", "relay")
	dispatcher := r.Command("dispatcher")
	limited := exec.Command("sh", append([]string{"-c", `ulimit -n 256 && exec "$@"`, "sh"}, dispatcher.Args...)...)
	limited.Env = dispatcher.Env
	r.Spawn("dispatcher", limited).AwaitReady()

	r.Admin.Put("/v1/retry-policies/waits", rig.Fields{"delays": []string{"1h"}, "timeout": "5m"})
	noisy, answer := r.Tenant("noisy", rig.Fields{"retry_policy": "waits"}), make(chan struct{})
	defer close(answer)
	for range 10 {
		noisy.Endpoint(func(ctx context.Context, _ rig.Request) int {
			select {
			case <-answer:
			case <-ctx.Done():
			}
			return http.StatusOK
		}, nil)
	}
	noisy.Emit(rig.Events("order-", 32, 1)...)
	r.Await("the noisy tenant to have its share", func() bool { return r.Count(`fanlane.waiting WHERE reason = 'share'`) == 10 })

	quiet := r.Tenant("quiet", nil)
	endpoint := quiet.Endpoint(accept, nil)
	quiet.Emit(rig.Events("invoice-", 20, 2)...)
	wantInOrder(t, endpoint.Await(40), 40)
	equal(t, "attempts that failed", r.Count(`fanlane.delivery_log WHERE status <> 'delivered'`), 0)
}
