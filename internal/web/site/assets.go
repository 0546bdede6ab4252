package site

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
)

// imagePolicy applies to an image that is opened by itself. An SVG keeps its looks, but has no origin and runs no script.
const imagePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'none'"

// asset is a file below /assets.
type asset struct {
	// url changes with the content, so a browser may cache an asset indefinitely.
	url, mediaType string
	content        []byte
}

func newAsset(name, mediaType string, content []byte) asset {
	sum := sha256.Sum256(content)
	return asset{fmt.Sprintf("/assets/%s?v=%x", name, sum[:6]), mediaType, content}
}

var mediaTypes = map[string]string{".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml"}

var builtIn = func() map[string]asset {
	assets := map[string]asset{}
	names, _ := fs.Glob(files, "assets/*") // the pattern is well formed
	for _, name := range names {
		content, _ := files.ReadFile(name) // it was just listed
		assets[path.Base(name)] = newAsset(path.Base(name), mediaTypes[path.Ext(name)], content)
	}
	return assets
}()

func (s *Site) serveAsset(w http.ResponseWriter, r *http.Request) {
	a, known := builtIn[r.PathValue("name")]
	if !known {
		a, known = s.Brand.assets[r.PathValue("name")]
	}
	if !known {
		http.NotFound(w, r)
		return
	}
	// During a deploy, a newer page may ask an older process.
	if r.URL.RequestURI() == a.url {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if path.Dir(a.mediaType) == "image" {
		w.Header().Set("Content-Security-Policy", imagePolicy)
	}
	w.Header().Set("Content-Type", a.mediaType)
	_, _ = w.Write(a.content) // the client has gone
}
