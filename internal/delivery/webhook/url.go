package webhook

import (
	"context"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// proxyCheckTTL is how long a proxied host is trusted after it passed the egress rules.
const proxyCheckTTL = 5 * time.Second

// parsedURL is a URL that has passed the egress rules that need no DNS lookup. The
// client caches it, so requests share it.
type parsedURL struct {
	raw        string
	url        *url.URL
	origin     origin
	requestURI string
	checkedAt  atomic.Pointer[time.Time]
}

func (c *Client) parseURL(rawURL string) (*parsedURL, error) {
	if parsed, ok := c.urls.Get(rawURL); ok {
		return parsed, nil
	}
	u, err := c.rules.Parse(rawURL)
	if err != nil {
		return nil, err
	}
	// net/url re-encodes a whole path that holds a character such as |, unless
	// it is opaque. An opaque path is sent as an absolute URL if it begins with
	// two slashes, which is also the form that a plain proxy needs.
	if u.EscapedPath() != u.RawPath {
		u.Opaque = u.RawPath
		if strings.HasPrefix(u.RawPath, "//") || c.proxied && u.Scheme == "http" {
			u.Opaque = "//" + u.Host + u.RawPath
		}
	}
	parsed := &parsedURL{raw: rawURL, url: u, origin: origin{u.Scheme, u.Host}, requestURI: u.RequestURI()}
	c.urls.Set(rawURL, parsed)
	return parsed, nil
}

// checkProxied applies the egress rules before a proxied request. The dialer
// cannot, because it sees only the proxy's address.
func (c *Client) checkProxied(a *attempt) error {
	parsed := a.url
	if at := parsed.checkedAt.Load(); at != nil && time.Since(*at) < proxyCheckTTL {
		return nil
	}
	ctx, cancel := withAttemptDeadline(a)
	defer cancel()
	if err := c.rules.Check(ctx, parsed.raw); err != nil {
		return err
	}
	// Check passes a lookup that was interrupted, so that result must not be trusted.
	if err := context.Cause(ctx); err != nil {
		return err
	}
	parsed.checkedAt.Store(new(time.Now()))
	return nil
}
