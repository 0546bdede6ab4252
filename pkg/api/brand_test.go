package api

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/web/site"
)

func logoFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "logo.png")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// framers is who may frame a reply, by both of the headers that say so.
func (r response) framers() string {
	_, listed, _ := strings.Cut(r.header.Get("Content-Security-Policy"), "frame-ancestors ")
	return strings.TrimSpace(listed + " " + r.header.Get("X-Frame-Options"))
}

func TestOnlyThePortalIsBrandedAndFramed(t *testing.T) {
	t.Parallel()
	const name, listed, nobody = "R&D <Pay>", "https://app.example.com https://*.example.net", "'none' DENY"
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)))
	f := start(t, func(cfg *config.Config) {
		cfg.Portal = config.Portal{
			Name: name, LogoFile: logoFile(t, picture.String()), Accent: "#fd0",
			FrameAncestors: []string{"https://app.example.com/", "https://*.example.net"},
		}
	})
	acme := f.populate("acme")
	f.must(200, "PUT /v1/event-types/invoice.paid", object{})
	b := f.browser()
	b.signIn("acme")
	b.signIn("")

	// A delivery's page shows the headers that were sent.
	sent := regexp.MustCompile(`User-Agent: Fanlane`)
	check := func(page response) {
		if strings.Contains(page.line, " /portal") {
			equal(t, page.line, page.framers(), listed)
			equal(t, page.line+" names Fanlane", strings.Contains(sent.ReplaceAllString(page.raw, ""), "Fanlane"), false)
			equal(t, page.line, page.find(`<title>.* · (.*)</title>`)+page.find(`<strong>(.*?)</strong>`), name+name)
			absent(t, page, []string{"<Pay>", "icon.svg"})
		} else {
			equal(t, page.line, page.framers(), nobody)
			absent(t, page, []string{"Pay", "/assets/logo", "accent.css"})
		}
		equal(t, page.line+" allows inline code", strings.Contains(page.header.Get("Content-Security-Policy"), "unsafe"), false)
	}
	for _, pattern := range pagePatterns(t) {
		check(b.do(acme.page(pattern, "acme")))
		check(f.browser().must(401, acme.page(pattern, "acme")))
	}
	for _, line := range []string{"GET /portal", "GET /portal/acme/nothing", "GET /dashboard/nothing", "GET /dashboard/portal/acme"} {
		check(b.do(line))
	}
	equal(t, "the dashboard by way of the portal", b.must(200, "GET /portal/../dashboard").framers(), nobody)
	equal(t, "an address that is too long", b.must(414, "GET /dashboard?"+strings.Repeat("x", maxURLBytes)).framers(), "DENY")

	b.must(200, "GET /dashboard").says("Fanlane Operator")

	f.exec(`UPDATE fanlane.audit_log SET actor = 'fanlane', by_operator = false`)
	const actor = `data-label="By">.*?<bdi>(.*?)</bdi>`
	equal(t, "the service as an actor", b.must(200, "GET /portal/acme/audit").find(actor)+b.must(200, "GET /dashboard/audit").find(actor), name+"fanlane")

	home := b.must(200, "GET /portal/acme")
	logo := f.browser().must(200, "GET "+home.find(`<img src="([^"]*)"`))
	equal(t, "the logo", logo.header.Get("Content-Type")+logo.raw, "image/png"+picture.String())
	f.browser().must(200, "GET "+home.find(`href="(/assets/accent[^"]*)"`)).says("--accent: #ffdd00", "--on-accent: #000000")

	t.Run("over HTTPS", func(t *testing.T) {
		for _, c := range []struct{ owner, scheme, framers, cookies string }{
			{"acme", "https", listed, "[Lax None+Partitioned]"}, {"acme", "http", nobody, "[Lax]"}, {"", "https", nobody, "[Lax]"},
		} {
			req, _ := http.NewRequest(http.MethodGet, f.url+f.link(c.owner), nil)
			req.Host = "hooks.example.com"
			req.Header.Set("X-Forwarded-Proto", c.scheme)
			res, err := f.client.Do(req)
			if err != nil {
				t.Fatal(err)
			}
			_ = res.Body.Close()
			var cookies []string
			for _, cookie := range res.Header.Values("Set-Cookie") {
				_, kind, _ := strings.Cut(cookie, "SameSite=")
				cookies = append(cookies, strings.ReplaceAll(kind, "; ", "+"))
			}
			equal(t, fmt.Sprint(c), []any{response{header: res.Header}.framers(), cookies}, []any{c.framers, c.cookies})
		}
	})

	f.exec(`ALTER TABLE fanlane.sessions RENAME TO gone`)
	check(b.must(503, "GET /portal/acme").says(name + " could not answer"))
	check(b.must(503, "GET /dashboard"))
}

func TestALogoThatCannotBeShownStopsTheStart(t *testing.T) {
	t.Parallel()
	const svg = `<svg xmlns="http://www.w3.org/2000/svg"/>`
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent.png"):      "no such file",
		t.TempDir():                                   "is a directory",
		logoFile(t, ""):                               "is not a PNG",
		logoFile(t, "<html>"+svg+"</html>"):           "is not a PNG",
		logoFile(t, "<svg/>"):                         "lacks xmlns",
		logoFile(t, svg+strings.Repeat(" ", 512<<10)): "larger than 512 KiB",
	} {
		cfg := config.Default()
		cfg.API.Listen, cfg.API.AdminToken, cfg.Portal.LogoFile = "127.0.0.1:0", "a token", path
		if got := fmt.Sprint(Run(t.Context(), cfg, zap.NewNop())); !strings.HasPrefix(got, "portal.logo_file: ") || !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	saved := "\ufeff<?xml version=\"1.0\" encoding=\"iso-8859-1\"?>\r\n<!-- Generator -->\r\n<!DOCTYPE svg [<!ENTITY ns \"http://www.w3.org/2000/svg\">]>\r\n<svg xmlns=\"&ns;\"/>"
	brand, err := site.LoadBrand(config.Portal{LogoFile: logoFile(t, saved)})
	equal(t, "a logo without a name", []any{brand.Product(), err}, []any{"Webhooks", nil})
}
