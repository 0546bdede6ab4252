//go:build programs

package e2e

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// checkSessionsAcrossVersions runs while a released api and a new one share a database. A browser's
// cookies ignore the port, so they reach both, as they would behind one proxy.
func checkSessionsAcrossVersions(t *testing.T, r *rig.Rig, released string) {
	t.Helper()
	const portalLinks, dashboardLinks = "/v1/tenants/acme/portal-links", "/v1/dashboard-links"
	// visit opens a link at one api, and then its page at both.
	visit := func(link, at string) (statuses string) {
		t.Helper()
		u, err := url.Parse(link)
		rig.Must(t, err)
		jar, _ := cookiejar.New(nil)
		for _, address := range []string{at + u.RequestURI(), released + u.Path, r.APIURL() + u.Path} {
			res, err := (&http.Client{Jar: jar, Timeout: rig.WaitTimeout}).Get(address)
			rig.Must(t, err)
			rig.Must(t, res.Body.Close())
			statuses += res.Status[:4]
		}
		return strings.TrimSpace(statuses)
	}
	for _, route := range []string{portalLinks, dashboardLinks} {
		_, reply, err := rig.Fetch(t.Context(), http.MethodPost, released+route, http.Header{"Authorization": {"Bearer " + r.Admin.Token}}, "")
		rig.Must(t, err)
		for _, link := range []string{gjson.Get(reply, "url").Str, r.Admin.Post(route, nil).Get("url").Str} {
			for _, at := range []string{released, r.APIURL()} {
				equal(t, "a link with every right", visit(link, at), "200 200 200")
			}
		}
	}
	byToken := r.Admin
	byToken.Token = r.Admin.Post("/v1/operator-tokens", rig.Fields{"name": "sso", "role": "admin"}).Get("token").Str
	for what, link := range map[string]gjson.Result{
		"a read-only link":     r.Admin.Post(portalLinks, rig.Fields{"read_only": true}),
		"a link with an actor": r.Admin.Post(portalLinks, rig.Fields{"actor": "ann"}),
		"a link with a role":   r.Admin.Post(dashboardLinks, rig.Fields{"role": "operate"}),
		"a link from a token":  byToken.Post(dashboardLinks, nil),
	} {
		equal(t, what+" at the released api", visit(link.Get("url").Str, released), "401 401 401")
		equal(t, what+" at the new api", visit(link.Get("url").Str, r.APIURL()), "200 401 200")
	}
}
