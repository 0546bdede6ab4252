//go:build programs

package e2e

import (
	"net/http"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// checkLogAcrossVersions runs while a released api reads what new dispatchers log.
func checkLogAcrossVersions(t *testing.T, r *rig.Rig, released string) {
	t.Helper()
	const packed = "fanlane.full_delivery_log d JOIN fanlane.event_log l USING (event_key) WHERE d.tenant = 'shop' AND d.exchanges IS NOT NULL AND l.pack_id IS NOT NULL"
	r.Await("a packed success of a packed event", func() bool { return r.Count(packed) > 0 })
	var deliveryID, eventID string
	rig.Must(t, r.DB.QueryRow(t.Context(), "SELECT d.id, l.id FROM "+packed).Scan(&deliveryID, &eventID))

	header := http.Header{"Authorization": {"Bearer " + r.Admin.Token}, "Fanlane-Tenant": {"shop"}}
	delivery := "/v1/webhooks/deliveries/" + deliveryID
	_, reply, err := rig.Fetch(t.Context(), http.MethodGet, released+delivery, header, "")
	rig.Must(t, err)
	wantFields(t, gjson.Parse(reply), map[string]string{"status": "pending", "body": ""})
	_, reply, err = rig.Fetch(t.Context(), http.MethodGet, r.APIURL()+delivery, header, "")
	rig.Must(t, err)
	wantFields(t, gjson.Parse(reply), map[string]string{"status": "delivered", "attempts.#": "1"})
	equal(t, "the body's event", gjson.Get(gjson.Get(reply, "body").Str, "id").Str, eventID)

	for _, path := range []string{delivery + "/resend", "/v1/events/" + eventID + "/replay"} {
		status, _, err := rig.Fetch(t.Context(), http.MethodPost, released+path, header, "")
		rig.Must(t, err)
		equal(t, path+" at the released api", status, http.StatusServiceUnavailable)
	}
	equal(t, "resends", r.Count("fanlane.resends"), 0)
}
