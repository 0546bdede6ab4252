package api

import (
	"net/http"
	"net/url"
	"time"

	"github.com/fanlane/fanlane/internal/platform/request"
)

const (
	maxBodyBytes   = request.MaxBodyBytes
	maxHeaderBytes = 32 << 10
	maxURLBytes    = 8 << 10

	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	handlerTimeout = 15 * time.Second
	scanTimeout    = 90 * time.Second
	writeTimeout   = 2 * time.Minute
	idleTimeout    = 2 * time.Minute
)

// checkHead refuses a request whose URL or headers are too large, or hold
// something that is not text.
func checkHead(r *http.Request) *problem {
	if len(r.RequestURI) > maxURLBytes {
		return newProblem(http.StatusRequestURITooLong, "url_too_long", "the URL is longer than %d bytes", maxURLBytes)
	}
	size, text := 0, request.IsText(r.URL.Path)
	for name, values := range r.Header {
		for _, value := range values {
			size += len(name) + len(value)
			text = text && request.IsText(value)
		}
	}
	if size > maxHeaderBytes {
		return newProblem(http.StatusRequestHeaderFieldsTooLarge, "headers_too_large", "the headers are larger than %d bytes", maxHeaderBytes)
	}
	if query, _ := url.QueryUnescape(r.URL.RawQuery); !text || !request.IsText(query) {
		return newProblem(http.StatusBadRequest, "invalid_text", "the URL and the headers must be UTF-8 without NUL")
	}
	if r.URL.RawQuery != "" {
		if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
			return newProblem(http.StatusBadRequest, "invalid_request", "the query is not properly percent-encoded")
		}
	}
	return nil
}
