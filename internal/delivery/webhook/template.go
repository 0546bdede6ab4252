package webhook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

const userAgent = "Fanlane"

// ErrNoKey means that none of a target's keys can sign now. Nothing is sent unsigned.
var ErrNoKey = errors.New("no signing key")

// headerTemplate holds the signer and the headers that are the same on every
// attempt to a target.
type headerTemplate struct {
	signer *signature.Signer
	names  headerNames
	fixed  headers
	// description is its part of an attempt's record, and echoes are the custom headers' values.
	description string
	echoes      credential.Echoes
	// overrides are the custom headers that take the place of the signer's.
	overrides headers
}

// templateKey is the cache key of a headerTemplate. An entry never goes stale,
// because a secret's value never changes.
type templateKey struct {
	scheme    signature.Scheme
	prefix    string
	secretIDs string // joined by spaces
	headersID string
}

func (c *Client) template(ctx context.Context, t *Target) (*headerTemplate, error) {
	key := templateKey{
		scheme:    cmp.Or(t.Scheme, signature.StandardWebhooks),
		prefix:    cmp.Or(t.HeaderPrefix, signature.DefaultHeaderPrefix),
		headersID: t.HeadersSecretID,
	}
	for i := range t.Keys {
		switch k := &t.Keys[i]; {
		case k.ExpiresAt != nil && time.Until(*k.ExpiresAt) <= 0:
		case !k.SignsUnder(key.scheme):
		case key.secretIDs == "":
			key.secretIDs = k.SecretID
		default:
			key.secretIDs += " " + k.SecretID
		}
	}
	if key.secretIDs == "" {
		return nil, fmt.Errorf("%w for the scheme %s", ErrNoKey, key.scheme)
	}
	if tmpl, ok := c.templates.Get(key); ok {
		return tmpl, nil
	}

	tmpl := &headerTemplate{names: namesWithPrefix(key.prefix), fixed: ownHeaders()}
	var err error
	if tmpl.signer, err = c.loadSigner(ctx, key); err != nil {
		return nil, err
	}
	custom, err := c.loadCustomHeaders(ctx, key.headersID, tmpl.names)
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(custom))
	for _, name := range names {
		tmpl.fixed.set(name, custom[name])
		tmpl.echoes = append(tmpl.echoes, customEchoes(custom[name])...)
	}
	tmpl.keepOverrides(key.scheme)
	tmpl.description = describe(key, names)
	c.templates.Set(key, tmpl)
	return tmpl, nil
}

func (c *Client) loadSigner(ctx context.Context, key templateKey) (*signature.Signer, error) {
	cfg := signature.Config{Scheme: key.scheme, HeaderPrefix: key.prefix}
	for id := range strings.FieldsSeq(key.secretIDs) {
		stored, err := c.secrets.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		signingKey, err := keyring.SigningKey(stored, key.scheme)
		if err != nil {
			return nil, fmt.Errorf("secret %s: %w", id, err)
		}
		cfg.Keys = append(cfg.Keys, signingKey)
	}
	return signature.NewSigner(cfg)
}

// keepOverrides finds the custom svix-* headers. Those names are not reserved, so they win.
func (tmpl *headerTemplate) keepOverrides(scheme signature.Scheme) {
	if scheme == signature.Svix {
		tmpl.overrides = slices.DeleteFunc(slices.Clone(tmpl.fixed), func(h Header) bool { return !strings.HasPrefix(h.Name, "Svix-") })
	}
}

func ownHeaders() headers {
	return headers{{"Accept", "*/*"}, {"Content-Type", "application/json"}, {"User-Agent", userAgent}}
}

func (c *Client) loadCustomHeaders(ctx context.Context, secretID string, names headerNames) (map[string]string, error) {
	fixed := map[string]string{}
	if secretID == "" {
		return fixed, nil
	}
	stored, err := c.secrets.Get(ctx, secretID)
	if err != nil {
		return nil, err
	}
	var custom map[string]string
	if json.Unmarshal(stored, &custom) != nil {
		return nil, fmt.Errorf("secret %s does not hold headers", secretID)
	}
	for name, value := range custom {
		switch name = http.CanonicalHeaderKey(name); {
		case names.reserves(name):
			// The tenant's prefix has changed since the header was accepted.
		case name == "Idempotency-Key" || name == "X-Idempotency-Key":
			// With the canonical spelling of these names, net/http would retry a POST that the
			// receiver has already read.
			fixed[strings.ToLower(name)] = value
		default:
			fixed[name] = value
		}
	}
	return fixed, nil
}

// headers returns the signed headers of one attempt.
func (tmpl *headerTemplate) headers(r *send.Request, sent content, now time.Time) headers {
	h := append(make(headers, 0, len(tmpl.fixed)+11), tmpl.fixed...)
	h.set(tmpl.names.timestamp, strconv.FormatInt(now.Unix(), 10))
	h.set(tmpl.names.attempt, strconv.Itoa(r.Attempt))
	if sent.recipe != "" {
		h.set("Content-Type", sent.recipe.ContentType(sent.arrayOf > 0))
	}
	signed := http.Header{}
	tmpl.signer.Sign(signed, sent.signedID, now, sent.body)
	for name, values := range signed {
		h.set(name, values[0])
	}
	for _, custom := range tmpl.overrides {
		h.set(custom.Name, custom.Value)
	}
	if sent.arrayOf > 1 {
		h.set(tmpl.names.deliveryID, sent.signedID)
		return h
	}
	d := r.Deliveries[0]
	h.set(tmpl.names.event, d.Event.Type)
	h.set(tmpl.names.deliveryID, d.ID)
	// These three names are not reserved, so a custom header wins.
	offer := func(name, value string) {
		if h.index(name) < 0 {
			h = append(h, Header{name, value})
		}
	}
	offer(tmpl.names.eventID, d.Event.ID)
	offer(tmpl.names.resourceID, strings.ReplaceAll(url.QueryEscape(d.Event.ResourceID), "+", "%20"))
	offer(tmpl.names.sequence, strconv.FormatInt(d.Event.Sequence, 10))
	if d.ReplayOf != "" {
		h.set(tmpl.names.replayOf, d.ReplayOf)
	}
	if r.Traceparent != "" && httpguts.ValidHeaderFieldValue(r.Traceparent) {
		h.set("Traceparent", r.Traceparent)
	}
	return h
}
