package api

import (
	"testing"
	"time"
)

// A failed array and a failed expression use no attempt, and hold up a lane all the same.
func TestPagesNameAFailureThatUsedNoAttempt(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme := f.newTenant("acme")
	b := f.browser()
	b.signIn("acme")
	for _, c := range []struct {
		failure            string
		status             int
		timeline, delivery string
	}{
		{"http_status", 429, "Its array failed with 429 Too Many Requests", "It went in an array that failed"},
		{"expression_error", 0, "filter or transform fails on it", "No request was made"},
	} {
		s := seed{tenant: "acme", endpoint: acme.newEndpoint(), resource: c.failure, sequence: 1, age: time.Minute}
		f.logEvent(s, s.endpoint)
		f.park(s, new(time.Now().Add(time.Hour)))
		f.exec(`UPDATE fanlane.backlog SET last_error = $1, status_code = $2 WHERE resource_id = $1`, c.failure, c.status)
		absent(t, b.must(200, "GET /portal/acme/timeline?resource="+c.failure).says("Blocked", c.timeline, "Try now"), []string{"Overdue", "no attempt has ended"})
		absent(t, b.must(200, "GET /portal/acme/deliveries/"+s.id()).says(c.delivery), []string{"not been tried"})
	}
}

func TestADeliveryShowsOnlyWhatWasSent(t *testing.T) {
	t.Parallel()
	f := start(t)
	acme := f.newTenant("acme")
	id := acme.newEndpoint()
	b := f.browser()
	b.signIn("acme")
	logged := func(sequence int64, set string) (seed, response) {
		s := seed{tenant: "acme", endpoint: id, sequence: sequence}
		f.logEvent(s, id)
		f.logAttempt(s, 1, "dead", nil)
		f.exec(`UPDATE fanlane.delivery_log SET `+set+` WHERE id = $1`, s.id())
		return s, b.must(200, "GET /portal/acme/deliveries/"+s.id())
	}
	const signed = "  standard-webhooks X-Webhook 1"

	s, page := logged(1, `error = 'auth_error', status_code = 0`)
	absent(t, page.says("Nothing was sent to"), []string{"POST https", "sent it", "No response came"})
	acme.must(200, "GET /v1/webhooks/deliveries/"+s.id()).has(object{"body_kind": "envelope", "attempts.0.request_body": ""})

	_, page = logged(2, `error = 'auth_error', status_code = 0, request_headers = '1`+signed+` Authorization'`)
	absent(t, page.says("POST https", "refused the token with a 401"), []string{"Nothing was sent", "No response came"})

	_, page = logged(3, `request_headers = '1/7/bat_1`+signed+`'`)
	absent(t, page.says("Its element of the request", "an array of 7 events"), []string{"Request body"})
}

func TestThePreviewShowsWhatTheFormWouldSend(t *testing.T) {
	t.Parallel()
	f := start(t)
	f.newTenant("acme")
	s := seed{tenant: "acme", sequence: 1}
	f.logEvent(s)
	b := f.browser()
	b.signIn("acme")
	form := b.must(200, "GET /portal/acme/endpoints/new")
	preview := func(fields ...string) response {
		return b.must(200, "POST /portal/acme/endpoints/new", append(fields, "csrf", form.find(`name="csrf" value="([^"]*)"`), "preview", "now")...)
	}
	preview("transform", "42", "batch", "10").says("with this body. [ 42 ]")
	preview("transform", "data.absent", "filter", "false").says("does not match the filter", "The transform fails on this event", "no such key: absent")
}
