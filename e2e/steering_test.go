package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/checker"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

var failFirst = failing(func(req rig.Request) bool { return req.Sequence == 1 })

// awaitLanes waits until an endpoint has so many lanes, and the head of each has had so many attempts.
func awaitLanes(r *rig.Rig, tn *rig.Tenant, e *rig.Endpoint, count, attempts int) (lanes []gjson.Result) {
	r.Await(fmt.Sprintf("%d lanes after %d attempts", count, attempts), func() bool {
		list := tn.Get(e.Path + "/lanes?limit=500")
		lanes = list.Get("data").Array()
		return len(lanes) == count && len(list.Get(fmt.Sprintf("data.#(head.attempt_count==%d)#", attempts)).Array()) == count
	})
	return lanes
}

func headPath(lane gjson.Result) string { return "/v1/webhooks/deliveries/" + lane.Get("head.id").Str }

func accepted(e *rig.Endpoint) (requests []rig.Request) {
	for _, req := range e.Requests() {
		if req.Status == http.StatusOK {
			requests = append(requests, req)
		}
	}
	return requests
}

func wantRefusal(t *testing.T, tn *rig.Tenant, path string, body rig.Fields, status int, reason string) {
	t.Helper()
	got, reply := tn.Do(http.MethodPost, path, body)
	equal(t, path, fmt.Sprint(got, reply.Get("details.reason").Str), fmt.Sprint(status, reason))
}

func TestRetryAndSkipThroughARebalanceAndACrash(t *testing.T) {
	r := install(t)
	first := r.StartAll("api", "relay", "dispatcher", "dlq")["dispatcher"]
	acme := r.Tenant("acme", policy(r, "slow", "1h"))
	endpoint := acme.Endpoint(failFirst, rig.Fields{"headers": rig.Fields{"X-Api-Key": "hush-hush"}})
	acme.Emit(rig.Events("order-", 12, 3)...)
	r.AwaitConsumed()
	before := awaitLanes(r, acme, endpoint, 12, 1)
	wantFields(t, before[0], map[string]string{"waiting": "3", "head.sequence": "1", "head.last_error": "http_status"})
	var paged []string
	for cursor := ""; len(paged) == 0 || cursor != ""; {
		page := acme.Get(endpoint.Path + "/lanes?limit=5&cursor=" + cursor)
		paged, cursor = append(paged, fmt.Sprint(len(page.Get("data").Array()))), page.Get("next_cursor").Str
	}
	equal(t, "pages", strings.Join(paged, " "), "5 5 2")

	second := r.Start("dispatcher")
	for _, lane := range before {
		acme.Post(headPath(lane)+"/retry", nil)
	}
	awaitLanes(r, acme, endpoint, 12, 2)
	first.Stop()
	second.Stop()
	acme.Post(endpoint.Path+"/retry", nil)
	third := r.Start("dispatcher")
	for i, lane := range awaitLanes(r, acme, endpoint, 12, 3) {
		equal(t, "the due time after early attempts", lane.Get("head.next_attempt_at").Str, before[i].Get("head.next_attempt_at").Str)
	}
	equal(t, "requests", endpoint.Count(), 36)
	attempt := acme.Get(headPath(before[0])).Get("attempts.2")
	wantFields(t, attempt, map[string]string{
		`request_headers.#(name=="X-Api-Key").value`: "••••••", `request_headers.#(name=="Webhook-Signature").value`: "••••••",
		`request_headers.#(name%"*-Attempt").value`: "3", `response_headers.#(name=="Content-Length").value`: "21",
	})

	third.Kill()
	for _, lane := range before {
		wantFields(t, acme.Post(headPath(lane)+"/skip", nil), map[string]string{"status": "dead", "reason": "skipped"})
	}
	r.Start("dispatcher")
	report := r.CheckGuarantees()
	equal(t, "delivered and dead", [2]int{report.Delivered, report.Dead}, [2]int{24, 12})
	wantRefusal(t, acme, headPath(before[0])+"/retry", nil, http.StatusConflict, "not_waiting")
	wantRefusal(t, acme, headPath(before[0])+"/skip", nil, http.StatusConflict, "not_waiting")

	endpoint.Answer(accept)
	equal(t, "missed", acme.Get("/v1/webhooks/dead-letters?missed=true").Get("data.#").Int(), 0)
	wantFields(t, acme.Post(endpoint.Path+"/enable", nil), map[string]string{"replayed": "0"})
	wantFields(t, acme.Post("/v1/webhooks/dead-letters/replay", nil), map[string]string{"total": "0"})
	wantFields(t, acme.Post(endpoint.Path+"/backfill", rig.Fields{"since": "1h"}), map[string]string{"total": "0"})
	wantFields(t, awaitJob(r, acme, acme.Post("/v1/webhooks/dead-letters/replay", rig.Fields{"reason": "skipped"})), map[string]string{"delivered": "12"})
}

func TestASkipDuringARequestStands(t *testing.T) {
	r := serve(t, "log.keep=failures")
	r.Admin.Put("/v1/retry-policies/once", rig.Fields{"delays": []string{}, "timeout": "5m"})
	acme, skipped := r.Tenant("acme", rig.Fields{"retry_policy": "once"}), make(chan struct{})
	endpoint := acme.Endpoint(func(ctx context.Context, req rig.Request) int {
		select {
		case <-skipped:
		case <-ctx.Done():
		}
		return failing(func(req rig.Request) bool { return req.ResourceID == "order-0" })(ctx, req)
	}, nil)
	acme.Emit(rig.Events("order-", 2, 1)...)
	endpoint.Await(2)
	for _, lane := range awaitLanes(r, acme, endpoint, 2, 0) {
		acme.Post(headPath(lane)+"/skip", nil)
	}
	// A dispatcher that has read a later event has seen the skips.
	r.Tenant("other", nil).Emit(rig.Event{ResourceID: "later"})
	r.AwaitConsumed()
	close(skipped)
	r.AwaitFinished()
	for resource, outcome := range map[string]string{"order-0": "skipped", "order-1": "delivered"} {
		wantFields(t, acme.Get("/v1/webhooks/dead-letters?resource_id="+resource), map[string]string{"data.#": "1", "data.0.reason": "skipped", "data.0.outcome": outcome})
	}
}

func TestStrictOrderingNeverPassesAnEvent(t *testing.T) {
	r := serve(t)
	notices := r.Operator().Endpoint(accept, rig.Fields{"event_types": []string{"fanlane.lane.blocked"}})
	settings := policy(r, "brief", "50ms")
	settings["ordering"] = "strict"
	acme := r.Tenant("acme", settings)
	endpoint := acme.Endpoint(rig.Always(http.StatusBadRequest), nil)
	r.Ledger.Orderings = map[string]checker.Ordering{endpoint.URL: checker.Strict}
	acme.Emit(rig.Events("order-", 3, 3)...)

	wantFields(t, gjson.GetBytes(notices.Await(1)[0].Body, "data"), map[string]string{"tenant": "acme", "endpoint_id": endpoint.ID, "last_error": "http_status"})
	endpoint.Await(15)
	equal(t, "dead letters", countDeliveries(acme, "dead"), 0)
	endpoint.Answer(accept)
	equal(t, "delivered", r.CheckGuarantees().Delivered, 9)
	equal(t, "notices", notices.Count(), 1)
	wantRefusal(t, acme, "/v1/webhooks", rig.Fields{"url": endpoint.URL, "ordering": "fifo"}, http.StatusBadRequest, "invalid_ordering")
}

func TestAStrictEndpointIsDisabledBeforeAnythingExpires(t *testing.T) {
	r := serve(t, "hold.max_age=2s")
	acme := r.Tenant("acme", policy(r, "slow", "1h"))
	failingOne, paused := acme.Endpoint(failFirst, rig.Fields{"ordering": "strict"}), acme.Endpoint(accept, rig.Fields{"ordering": "strict"})
	r.Ledger.Orderings = map[string]checker.Ordering{failingOne.URL: checker.Strict, paused.URL: checker.Strict}
	acme.Post(paused.Path+"/pause", nil)
	acme.Emit(rig.Events("order-", 4, 2)...)
	r.AwaitFinished()
	r.Exec(`UPDATE fanlane.dead_letters SET dead_at = dead_at - interval '20 days'`)
	acme.Emit(rig.Events("order-", 4, 1)...)

	for _, e := range []*rig.Endpoint{failingOne, paused} {
		awaitDisabled(t, r, acme, e, "expired")
		wantRefusal(t, acme, e.Path+"/resume", nil, http.StatusConflict, "endpoint_disabled")
		e.Answer(accept)
		acme.Post(e.Path+"/enable", nil)
		r.Await("every event", func() bool { return len(accepted(e)) >= 12 })
		wantInOrder(t, accepted(e), 12)
	}
	r.CheckGuarantees()
}

func TestWithoutOrderingAFailureHoldsNothingBack(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "slow", "1h"))
	var together atomic.Int64
	endpoint := acme.Endpoint(failFirst, nil)
	r.Ledger.Orderings = map[string]checker.Ordering{endpoint.URL: checker.Unordered}
	acme.Emit(rig.Events("order-", 1, 2)...)
	awaitLanes(r, acme, endpoint, 1, 1)

	acme.Patch(endpoint.Path, rig.Fields{"ordering": "none"})
	release := make(chan struct{})
	endpoint.Answer(func(ctx context.Context, _ rig.Request) int {
		if together.Add(1) == 10 {
			close(release)
		}
		select {
		case <-release:
		case <-ctx.Done():
		}
		return http.StatusOK
	})
	acme.Emit(rig.Events("order-", 1, 10)...)
	r.Await("ten requests for one resource at once", func() bool { return len(accepted(endpoint)) >= 10 })
	acme.Patch(endpoint.Path, rig.Fields{"ordering": nil})
	acme.Post(endpoint.Path+"/retry", nil)
	equal(t, "delivered", r.CheckGuarantees().Delivered, 12)
}

func TestARecoveryWakesTheLanesThatWait(t *testing.T) {
	r := serve(t)
	r.Admin.Put("/v1/retry-policies/waking", rig.Fields{"delays": []string{"1h"}, "wake_on_recovery": true})
	acme := r.Tenant("acme", nil)
	waking, sleeping := acme.Endpoint(fail, rig.Fields{"retry_policy": "waking"}), acme.Endpoint(fail, policy(r, "slow", "1h"))
	acme.Emit(rig.Events("order-", 8, 2)...)
	for _, e := range []*rig.Endpoint{waking, sleeping} {
		awaitLanes(r, acme, e, 8, 1)
		r.Await("the failures to be counted", func() bool { return acme.Get(e.Path).Get("health.failures_in_a_row").Int() == 8 })
		e.Answer(accept)
	}
	acme.Emit(rig.Event{ResourceID: "new"})
	r.Await("the lanes to be woken", func() bool { return len(accepted(waking)) == 17 && len(accepted(sleeping)) > 0 })
	equal(t, "accepted without the flag", len(accepted(sleeping)), 1)
	wantInOrder(t, accepted(waking), 17)
}

func TestRequestsInFlightToAnOldURLAreMadeAgain(t *testing.T) {
	r := serve(t)
	acme := r.Tenant("acme", policy(r, "once"))
	changed := make(chan struct{})
	endpoint := acme.Endpoint(func(ctx context.Context, req rig.Request) int {
		if strings.HasSuffix(req.URI, "/new") {
			return http.StatusOK
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
		return http.StatusBadGateway
	}, nil)
	acme.Emit(rig.Events("order-", 6, 5)...)
	endpoint.Await(6)
	acme.Patch(endpoint.Path, rig.Fields{"url": endpoint.URL + "/new"})
	close(changed)
	equal(t, "delivered", r.CheckGuarantees().Delivered, 30)
	wantInOrder(t, accepted(endpoint), 30)
}
