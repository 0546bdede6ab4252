package api

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
)

// browser keeps cookies and follows redirects, and runs no script.
type browser struct {
	f      *fixture
	client *http.Client
	header http.Header
}

func (f *fixture) browser() *browser {
	jar, _ := cookiejar.New(nil)
	return &browser{f, &http.Client{Transport: f.client.Transport, Jar: jar}, http.Header{}}
}

// link returns the path and query of a new link to a tenant's portal, or without one to the dashboard.
func (f *fixture) link(tenant string) string {
	f.t.Helper()
	return f.linkWith(tenant, nil)
}

func (c caller) linkWith(tenant string, options any) string {
	c.t.Helper()
	line := "POST /v1/tenants/" + tenant + "/portal-links"
	if tenant == "" {
		line = "POST /v1/dashboard-links"
	}
	u, err := url.Parse(c.must(201, line, options).text("url"))
	if err != nil {
		c.t.Fatal(err)
	}
	return u.RequestURI()
}

// signIn returns the token for forms.
func (b *browser) signIn(tenant string) string {
	b.f.t.Helper()
	return b.follow(b.f.link(tenant))
}

const csrfField = `name="csrf" value="(\w+)"`

// follow is signIn with a given link.
func (b *browser) follow(link string) string {
	b.f.t.Helper()
	return b.must(200, "GET "+link).find(csrfField)
}

// signInWith is signIn with a token that is typed into the dashboard.
func (b *browser) signInWith(token string) string {
	b.f.t.Helper()
	return b.must(200, "POST /dashboard/sign-in", "token", token, "next", "/dashboard/tokens").find(csrfField)
}

// do sends "METHOD /path", with pairs of names and values as its form.
func (b *browser) do(line string, pairs ...string) response {
	b.f.t.Helper()
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	method, path, _ := strings.Cut(line, " ")
	req, err := http.NewRequest(method, b.f.url+path, strings.NewReader(form.Encode()))
	if err != nil {
		b.f.t.Fatal(err)
	}
	req.Header = b.header.Clone()
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	res, err := b.client.Do(req)
	if err != nil {
		b.f.t.Fatalf("%s: %v", line, err)
	}
	defer res.Body.Close()
	raw, _ := io.ReadAll(res.Body)
	return response{b.f.t, line, res.StatusCode, res.Header, string(raw)}
}

func (b *browser) must(status int, line string, pairs ...string) response {
	b.f.t.Helper()
	r := b.do(line, pairs...)
	if r.status != status {
		b.f.t.Fatalf("%s: status %d, want %d: %.600s", line, r.status, status, r.visibleText())
	}
	return r
}

var tags = regexp.MustCompile(`<[^>]*>`)

// visibleText is a page's text without its markup.
func (r response) visibleText() string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(r.raw, ""))), " ")
}

func (r response) says(texts ...string) response {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.visibleText(), text) {
			r.t.Errorf("%s does not say %q: %.2000s", r.line, text, r.visibleText())
		}
	}
	return r
}

// find returns the first group of a pattern in a page's source.
func (r response) find(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.raw)
	if match == nil {
		r.t.Fatalf("%s has no %s: %.600s", r.line, pattern, r.visibleText())
	}
	return html.UnescapeString(match[1])
}
