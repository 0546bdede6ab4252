//go:build programs

package pages

import (
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/service"
	"github.com/fanlane/fanlane/internal/testkit/browser"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

const scriptedLogo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 24" onload="document.documentElement.id = 'ran'">
<style>rect { fill: #fd0 }</style><rect width="48" height="24" rx="12"/><script>document.documentElement.id = "ran"</script></svg>`

// sites is three sites over TLS: app may frame the portal, stranger may not, and hooks is a proxy that has api under a path.
type sites struct {
	*stack
	app, stranger, hooks string
	// unpartitioned has the proxy drop that attribute, as a browser does that does not know it.
	unpartitioned atomic.Bool
}

func startSites(t *testing.T) *sites {
	s, cfg, mux := new(sites), testbed.Config(t), http.NewServeMux()
	mux.Handle("hooks.test/settings/webhooks/", http.StripPrefix("/settings/webhooks", &httputil.ReverseProxy{
		Rewrite:  func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: cfg.API.Listen}) },
		ErrorLog: log.New(io.Discard, "", 0),
		ModifyResponse: func(res *http.Response) error {
			for i, cookie := range res.Header["Set-Cookie"] {
				if s.unpartitioned.Load() {
					res.Header["Set-Cookie"][i] = strings.TrimSuffix(cookie, "; Partitioned")
				}
			}
			return nil
		},
	}))
	mux.HandleFunc("hooks.test/control", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "control", Value: "1", Secure: true, SameSite: http.SameSiteNoneMode})
		fmt.Fprintf(w, "%d control cookies", len(r.CookiesNamed("control")))
	})
	mux.HandleFunc("/frames", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, `<!doctype html><textarea name="pasted"></textarea><br>`)
		for _, address := range r.URL.Query()["src"] {
			fmt.Fprintf(w, `<iframe src="%s" width="360" height="780"></iframe>`, html.EscapeString(address))
		}
	})
	mux.HandleFunc("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	front := httptest.NewUnstartedServer(mux)
	front.Config.ErrorLog = log.New(io.Discard, "", 0)
	front.StartTLS()
	t.Cleanup(front.Close)
	at := func(host string) string { return strings.Replace(front.URL, "127.0.0.1", host, 1) }
	s.app, s.stranger, s.hooks = at("app.test"), at("stranger.test"), at("hooks.test")

	cfg.API.PublicURL = s.hooks + "/settings/webhooks"
	cfg.Portal = config.Portal{Name: "Sunny Payments", Accent: "#fd0", LogoFile: filepath.Join(t.TempDir(), "logo.svg"), FrameAncestors: []string{s.app}}
	if err := os.WriteFile(cfg.Portal.LogoFile, []byte(scriptedLogo), 0o600); err != nil {
		t.Fatal(err)
	}
	s.stack = start(t, cfg, service.All[slices.IndexFunc(service.All, func(s service.Service) bool { return s.Name == "api" })])
	return s
}

func (s *sites) portal(tenant string) string {
	return s.link("/v1/tenants/" + tenant + "/portal-links")
}

func framing(site string, addresses ...string) chromedp.Action[chromedp.Void] {
	return chromedp.Navigate(site + "/frames?" + url.Values{"src": addresses}.Encode())
}

func TestPortalInAFrameOnAnotherSite(t *testing.T) {
	t.Parallel()
	s, b, server := startSites(t), browser.Open(t), newReceiver(t)
	s.call("POST", "/v1/tenants", object{"id": "globex"})
	s.call("PUT", "/v1/event-types/invoice.paid", object{"example": object{"amount": 1999}})
	first, second := b.Frame(0), b.Frame(1)
	step := func(tab *browser.Tab, label string, texts ...string) {
		t.Helper()
		tab.Press(label)
		tab.AwaitText(texts...)
		tab.WantNoOverflow()
	}

	t.Log("an ordinary cookie is kept from a frame")
	b.Do(chromedp.Navigate(s.hooks+"/control"), chromedp.Reload())
	b.AwaitText("1 control cookies")
	b.Do(framing(s.app, s.hooks+"/control"))
	first.AwaitText("0 control cookies")

	t.Log("two tenants work side by side")
	b.Do(framing(s.app, s.portal("acme"), s.app+"/redirect?to="+url.QueryEscape(s.portal("globex"))))
	first.AwaitText("Sunny Payments acme")
	second.AwaitText("Sunny Payments globex")
	const looks = `[document.querySelector(".brand img").width, (s => s.backgroundColor + s.color)(getComputedStyle(document.querySelector(".primary")))]`
	if got := first.Eval(looks); got != "52,rgb(255, 221, 0)rgb(0, 0, 0)" {
		t.Errorf("the logo's width and a button's colours are %s", got)
	}
	step(first, "Add", "Filter and body")
	first.Fill("url", server.URL)
	step(first, "Filter and body", "Start from")
	first.Fill("filter", "data.amount > 5")
	first.AwaitText("This event would be sent")
	step(first, "Add the endpoint", "Copy the signing secret now")
	step(first, "Copy", "Copied")
	if secret, pasted := first.Eval(`document.getElementById("secret").textContent`), b.Paste("pasted"); pasted != secret || secret == "" {
		t.Errorf("pasted %q, want %q", pasted, secret)
	}
	step(first, "I have saved it", "200 OK")
	step(first, "Pause", "You paused the endpoint")
	s.call("POST", "/v1/webhooks/"+s.call("GET", "/v1/webhooks", nil)["data"].([]any)[0].(object)["id"].(string)+"/disable", nil)
	first.AwaitText("disabled by hand") // the page has refreshed itself
	step(second, "Event types", "invoice.paid")
	step(second, "Sign out", "You are signed out", "Sunny Payments")
	step(first, "Endpoints", "Add an endpoint")

	t.Log("a session that has expired says so in the frame")
	db, err := pgx.Connect(t.Context(), string(s.cfg.Database.URL))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close(t.Context())
	if _, err := db.Exec(t.Context(), "UPDATE fanlane.sessions SET expires_at = now()"); err != nil {
		t.Fatal(err)
	}
	first.AwaitText("your session has ended")
	step(first, "Deliveries", "You need a link to sign in")

	t.Log("a link works outside a frame, and so does the way from the dashboard")
	b.Do(chromedp.Navigate(s.app + "/redirect?to=" + url.QueryEscape(s.portal("globex"))))
	step(b, "Event types", "invoice.paid")
	step(b, "Sign out", "You are signed out")
	b.Do(chromedp.Navigate(s.link("/v1/dashboard-links")))
	step(b, "Tenants", "globex")
	step(b, "Open", "You are acting as", "Sunny Payments")
	logo := b.Eval(`document.querySelector(".brand img").src`)
	step(b, "Back to the dashboard", "Fanlane Operator")

	t.Log("a frame shows nothing to a stranger, and never the dashboard")
	dashboard := s.cfg.API.PublicURL + "/dashboard"
	for _, c := range [][2]string{
		{s.stranger, s.portal("acme")}, {s.app, s.link("/v1/dashboard-links")}, {s.app, dashboard}, {s.app, dashboard + "/nothing"}, {s.hooks, dashboard},
	} {
		b.Do(framing(c[0], c[1]))
		testbed.Eventually(t, c[0]+" is refused "+c[1], func() bool { return first.Eval("location.protocol") == "chrome-error:" })
	}

	t.Log("a logo runs no script, even by itself")
	b.Do(chromedp.Navigate(logo))
	if got := b.Eval(`[document.documentElement.id, origin, getComputedStyle(document.querySelector("rect")).fill]`); got != ",null,rgb(255, 221, 0)" {
		t.Errorf("its id, origin and colour are %s", got)
	}

	t.Log("without partitioned cookies, the frame offers a tab")
	s.unpartitioned.Store(true)
	b.Do(framing(s.app, s.portal("globex")))
	first.AwaitText("keeps no cookies in a frame")
	b.Do(chromedp.Navigate(first.Eval(`document.querySelector("#no-cookies a").href`)))
	step(b, "Event types", "invoice.paid")
}
