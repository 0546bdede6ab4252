package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGateFailsClosed(t *testing.T) {
	t.Parallel()
	approval := `{"type":"action.resolved","resource_id":"act_1","data":` +
		`{"version":1,"fingerprint":"` + fingerprint("refund") + `","status":"resolved","resolved_by":"user"}}`
	goesAhead := func(body string) bool {
		g := &gate{out: io.Discard, waiting: map[string]request{}}
		verdict := g.await("act_1", 1, "refund")
		for range 2 {
			g.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		}
		return len(verdict) == 1 && <-verdict
	}
	if !goesAhead(approval) {
		t.Error("an approval was refused")
	}
	for from, to := range map[string]string{
		`"action.resolved"`:     `"action.approval_overridden"`,
		`"act_1"`:               `"act_2"`,
		`"version":1`:           `"version":2`,
		fingerprint("refund"):   fingerprint("refund all"),
		`"resolved"`:            `"expired"`,
		`"user"`:                `"system"`,
		`,"resolved_by":"user"`: ``,
		`}}`:                    ``,
	} {
		if goesAhead(strings.Replace(approval, from, to, 1)) {
			t.Errorf("went ahead with %s in place of %s", to, from)
		}
	}
}
