package api

import (
	"testing"

	"github.com/fanlane/fanlane/internal/platform/request"
)

func TestABadBodyIsExplainedInItsOwnTerms(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`<`:                  "not valid JSON, or nested too deep, at byte 1",
		`{"name":}`:          "not valid JSON, or nested too deep, at byte 9",
		`{"name":1}`:         `the wrong type or range of value for "name"`,
		`{"limit":"x"}`:      `the wrong type or range of value for "limit"`,
		`{"limit":1e30}`:     `the wrong type or range of value for "limit"`,
		`{"name":"a","b":1}`: `json: unknown field "b"`,
	} {
		var into struct {
			Name  string               `json:"name"`
			Limit request.Field[int32] `json:"limit"`
		}
		if err := decode([]byte(body), &into); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
}
