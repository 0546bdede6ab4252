package api

import (
	"net/http"
	"strings"

	"github.com/fanlane/fanlane/internal/web/site"
)

// withoutPublicPath removes the path of api.public_url from a request, unless a proxy has done so.
// The path may itself be /v1 or /portal, so it counts as present only if one of api's own roots follows it.
func withoutPublicPath(req *http.Request, publicPath string) *http.Request {
	rest, found := strings.CutPrefix(req.URL.EscapedPath(), publicPath+"/")
	if publicPath == "" || !found || !strings.HasPrefix(rest, "v1/") && rest != "openapi.json" && !site.Owns("/"+rest) {
		return req
	}
	inner, address := *req, *req.URL
	address.Path, address.RawPath = strings.TrimPrefix(address.Path, publicPath), strings.TrimPrefix(address.RawPath, publicPath)
	inner.URL = &address
	return &inner
}

// addPublicPath puts that path before the address in a reply's Location header.
func addPublicPath(h http.Header, publicPath string) {
	if location := h.Get("Location"); strings.HasPrefix(location, "/") {
		h.Set("Location", publicPath+location)
	}
}
