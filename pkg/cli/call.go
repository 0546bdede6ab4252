package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	throttledTries = 8
	maxRetryAfter  = time.Minute
)

// call makes a request. A body that is neither nil nor bytes is encoded as JSON.
func (r *remote) call(method, path string, body any) (gjson.Result, error) {
	return r.retryThrottled(func() (gjson.Result, error) { return r.callWithin(r.Context(), method, path, body) })
}

func (r *remote) callWithin(ctx context.Context, method, path string, body any) (gjson.Result, error) {
	base := strings.TrimSuffix(strings.TrimSpace(os.Getenv("FANLANE_API_URL")), "/")
	if u, err := url.Parse(base); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return gjson.Result{}, usageError{errors.New("set FANLANE_API_URL to the API's address, such as http://127.0.0.1:8080")}
	}
	r.loadToken.Do(func() { r.bearer, r.tokenErr = r.token() })
	if r.tokenErr != nil {
		return gjson.Result{}, usageError{r.tokenErr}
	}
	var encoded []byte
	var err error
	if encoded, _ = body.([]byte); body != nil && encoded == nil {
		if encoded, err = json.Marshal(body); err != nil {
			return gjson.Result{}, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(encoded))
	if err != nil {
		return gjson.Result{}, err
	}
	req.Header.Set("Authorization", "Bearer "+r.bearer)
	if r.tenant != "" {
		req.Header.Set("Fanlane-Tenant", r.tenant)
	}
	// A redirect would turn a POST into a GET, and report what did not happen.
	client := http.Client{Timeout: remoteTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	res, err := client.Do(req)
	if err != nil {
		return gjson.Result{}, err
	}
	defer res.Body.Close()
	raw, err := io.ReadAll(res.Body)
	reply := gjson.ParseBytes(raw)
	switch {
	case err != nil:
		return reply, err
	case res.StatusCode == http.StatusNoContent:
	case res.StatusCode == http.StatusTooManyRequests:
		return reply, &apiError{res.StatusCode, "rate_limited", printableText(cmp.Or(reply.Get("detail").Str, "too many requests")), retryAfter(res)}
	case !json.Valid(raw):
		return reply, fmt.Errorf("FANLANE_API_URL answered %s, and not as Fanlane's API does", res.Status)
	case res.StatusCode >= http.StatusMultipleChoices:
		return reply, &apiError{res.StatusCode, printableText(reply.Get("details.reason").Str), printableText(reply.Get("detail").Str), 0}
	}
	return reply, nil
}

// apiError is a problem document.
type apiError struct {
	status         int
	reason, detail string
	retryAfter     time.Duration
}

func (e *apiError) Error() string { return fmt.Sprintf("%s (%d %s)", e.detail, e.status, e.reason) }

// list reads a list to its end, or until it has more than limit items if that is not zero.
func (r *remote) list(path string, limit int) (items []gjson.Result, err error) {
	path, filters, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery(filters) // the command has encoded them
	for query.Set("limit", pageLimit); ; {
		page, err := r.call(http.MethodGet, path+"?"+query.Encode(), nil)
		if err != nil {
			return nil, err
		}
		items = append(items, page.Get("data").Array()...)
		if query.Set("cursor", page.Get("next_cursor").Str); query.Get("cursor") == "" || limit > 0 && len(items) > limit {
			return items, nil
		}
	}
}

// retryAfter is how long a 429 asks to wait, and a second if it does not say.
func retryAfter(res *http.Response) time.Duration {
	seconds, err := strconv.ParseUint(res.Header.Get("Retry-After"), 10, 31)
	if err != nil {
		return time.Second
	}
	return time.Duration(seconds) * time.Second
}

// retryThrottled repeats a request that was answered 429, by the API or by a proxy. Such a request had no effect.
func (r *remote) retryThrottled(call func() (gjson.Result, error)) (gjson.Result, error) {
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
