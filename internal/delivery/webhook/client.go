// Package webhook makes one attempt: it signs a request, sends it if the egress
// rules allow, and returns the result.
package webhook

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/memo"
	"github.com/fanlane/fanlane/internal/secret"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

// Target is how the requests to one destination are signed and sent.
type Target struct {
	Tenant          string
	Renderer        *render.Renderer // nil sends envelopes
	Scheme          signature.Scheme
	HeaderPrefix    string
	Keys            []keyring.Key // oldest first
	HeadersSecretID string
	AuthSecretID    string
	TLSSecretID     string
	Timeout         time.Duration
	ArrayBytes      int // the limit of an array, or 0 if events go bare
}

type secretSource interface {
	Get(ctx context.Context, id string) ([]byte, error)
	ForgetRemoved(ctx context.Context, held []string) (map[string]bool, error)
}

// Client sends attempts over a shared pool of connections. It is safe for concurrent use.
type Client struct {
	rules     *egress.Rules
	secrets   secretSource
	transport *router
	private   *privatePools
	proxied   bool

	urls      memo.Map[string, *parsedURL]
	templates memo.Map[templateKey, *headerTemplate]
	signIns   memo.Map[signInKey, *signIn]
}

// NewClient checks the egress settings and returns a Client that obeys them.
func NewClient(cfg config.Egress, store *secret.Store, sockets Sockets) (*Client, error) {
	return newClient(cfg, store, sockets, defaultLimits, net.DefaultResolver, new(net.Dialer).DialContext)
}

func newClient(cfg config.Egress, store secretSource, sockets Sockets, limits connLimits, resolver egress.Resolver, dial dialFunc) (*Client, error) {
	rules, err := egress.NewRules(cfg.AllowCIDRs, cfg.AllowHTTP, resolver)
	if err != nil {
		return nil, err
	}
	n, err := newNetwork(cfg, limits, rules, dial)
	if err != nil {
		return nil, err
	}
	return &Client{
		rules: rules, secrets: store, proxied: cfg.Proxy != "", transport: n.newRouter(n.dialer.tls, sockets.Idle, nil),
		private: &privatePools{network: n, limit: sockets.Private, pools: map[string]*privatePool{}},
	}, nil
}

// Close closes the connections that are not in use.
func (c *Client) Close() {
	c.transport.closeIdle()
	c.private.closeIdle()
}

// Check returns an *egress.Refusal if rawURL may not be registered.
func (c *Client) Check(ctx context.Context, rawURL string) error { return c.rules.Check(ctx, rawURL) }

// Refuses reports whether the egress rules refuse a URL without a DNS lookup.
func (c *Client) Refuses(rawURL string) bool {
	_, err := c.parseURL(rawURL)
	return err != nil
}

// Sender returns the sender of one destination.
func (c *Client) Sender(t *Target) send.Sender { return sender{c, t} }

type sender struct {
	client *Client
	target *Target
}

func (s sender) Send(ctx context.Context, r *send.Request) send.Result {
	return s.client.Send(ctx, s.target, r)
}

// Send makes one attempt. The attempt is not counted if the request could not be
// signed, if this machine or its proxy is why it failed, or if ctx was cancelled
// before a response came.
func (c *Client) Send(ctx context.Context, t *Target, r *send.Request) send.Result {
	began := time.Now()
	sent, err := contentOf(ctx, t, r.Deliveries, began)
	preparing := time.Since(began)
	var result send.Result
	switch {
	case err != nil:
		result = unrendered(r, err)
	case preparing > slowRendering && r.MayBegin != nil && !r.MayBegin():
		result = send.NotSent(send.CutOff, context.DeadlineExceeded)
	default:
		result = c.request(ctx, t, r, sent)
		result.Recipe, result.LeftOut = string(sent.recipe), len(r.Deliveries)-max(sent.arrayOf, 1)
	}
	result.Preparing = preparing
	return result
}

// exchange is an attempt that is ready to be signed and sent.
type exchange struct {
	target   *Target
	request  *send.Request
	content  content
	url      *parsedURL
	template *headerTemplate
	router   *router
	start    time.Time
	timeout  time.Duration
}

func (c *Client) request(ctx context.Context, t *Target, r *send.Request, sent content) (result send.Result) {
	x := exchange{target: t, request: r, content: sent, timeout: cmp.Or(t.Timeout, defaultTimeout)}
	var err error
	if x.url, err = c.parseURL(r.URL); err != nil {
		return send.Failed(event.BlockedDestination, err)
	}
	if x.template, err = c.template(ctx, t); err != nil {
		return send.NotSent(send.NoKey, err)
	}
	via, release, err := c.routerFor(ctx, t)
	if err != nil {
		return send.NotSent(send.NoKey, err)
	}
	defer release()

	if x.router, x.start = via, time.Now(); t.AuthSecretID == "" {
		result = c.sendSigned(ctx, &x, nil)
	} else {
		result = c.signInAndSend(ctx, &x)
	}
	if result.StatusCode == 0 && errors.Is(ctx.Err(), context.Canceled) {
		return send.NotSent(send.CutOff, ctx.Err())
	}
	result.Duration = time.Since(x.start)
	return result
}

// sendSigned makes one request. grant is nil unless the endpoint signs in.
func (c *Client) sendSigned(ctx context.Context, x *exchange, grant *credential.Grant) send.Result {
	now := time.Now()
	sent := x.template.headers(x.request, x.content, now)
	if grant != nil {
		sent.set("Authorization", grant.Header)
	}
	result, answer := c.attempt(&attempt{
		Context: ctx, router: x.router, target: x.target, url: x.url, headers: sent, body: x.content.body,
		deadline: x.start.Add(x.timeout), keep: MaxResponseBytes, bodyTimeout: bodyReadTimeout,
	})
	result.RequestHeaders = x.template.record(sent, x.content, now)
	if grant != nil {
		result.RequestHeaders += " Authorization" // the record ends in the names of the masked headers
		maskGrant(grant, &result, answer.headers)
	}
	maskSignatures(x.template.names, sent, &result)
	maskBody(x.template.echoes, &result)
	if answer.headers != nil {
		result.ResponseHeaders = x.template.recordResponse(answer.headers)
	}
	return result
}
