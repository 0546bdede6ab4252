package cli

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	throttledTries = 8
	maxRetryAfter  = time.Minute
)

// retryAfter is how long a 429 asks to wait, and a second if it does not say.
func retryAfter(res *http.Response) time.Duration {
	seconds, err := strconv.ParseUint(res.Header.Get("Retry-After"), 10, 31)
	if err != nil {
		return time.Second
	}
	return time.Duration(seconds) * time.Second
}

// patiently repeats a request that was answered 429, by the API or by a proxy. Such a request had no effect.
func (r *remote) patiently(call func() (gjson.Result, error)) (gjson.Result, error) {
	for try := 1; ; try++ {
		reply, err := call()
		refusal, refused := errors.AsType[*apiError](err)
		if !refused || refusal.status != http.StatusTooManyRequests || refusal.retryAfter > maxRetryAfter || try == throttledTries {
			return reply, err
		}
		if !wait.For(r.Context(), refusal.retryAfter) {
			return reply, r.Context().Err()
		}
	}
}
