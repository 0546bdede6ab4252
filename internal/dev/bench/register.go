package bench

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/stack"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/pkg/signature"
)

// warmUpDeliveries open a pipeline's connections and fill its caches.
const warmUpDeliveries = 2000

// withTraffic runs work on a whole pipeline with one tenantGroup registered and warmed up.
func withTraffic[T any](ctx context.Context, r *run, g tenantGroup, work func(*traffic) (T, error)) (T, error) {
	return withPipeline(ctx, r, allServices, func(p *pipeline) (none T, err error) {
		t, err := p.registerWarm(ctx, g)
		if err != nil {
			return none, err
		}
		return work(t)
	})
}

// register creates a group's tenants and endpoints through the API.
func (p *pipeline) register(ctx context.Context, g tenantGroup) (*traffic, error) {
	secret := "whsec_" + base64.StdEncoding.EncodeToString([]byte(event.NewID("bench")))
	verifier, err := signature.NewVerifier(signature.Config{Scheme: signature.StandardWebhooks, Keys: []string{secret}})
	if err != nil {
		return nil, err
	}
	verifier.Tolerance = time.Hour // the check comes after the round
	t := &traffic{
		tenantGroup: g, pipeline: p, inbox: p.receiver.open(g.name, &inbox{delay: g.delay, failEvery: g.failEvery}), verifier: verifier,
		endpointIDs: make([]string, g.tenants*g.endpoints), sent: map[string]sent{},
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for tenant := range g.tenants {
		group.Go(func() error { return t.registerTenant(ctx, tenant, secret) })
	}
	return t, group.Wait()
}

// registerWarm also makes the group's first deliveries.
func (p *pipeline) registerWarm(ctx context.Context, g tenantGroup) (*traffic, error) {
	t, err := p.register(ctx, g)
	if err != nil {
		return nil, err
	}
	if err := t.untimed(ctx, func() error { return t.fill(ctx, t.scaled(warmUpDeliveries/float64(t.fanOut())), nil) }); err != nil {
		return nil, err
	}
	return t, t.awaitCommitted(ctx)
}

func (t *traffic) registerTenant(ctx context.Context, tenant int, secret string) error {
	if err := t.stack.Call(ctx, "", http.MethodPost, "/v1/tenants", map[string]any{"id": t.tenant(tenant), "secret": secret}, nil); err != nil {
		return err
	}
	for endpoint := range t.endpoints {
		origin, err := t.receiver.origin(tenant*t.endpoints + endpoint)
		if err != nil {
			return err
		}
		in := map[string]any{"url": origin + t.path(tenant, endpoint), "ping": false, "rate_limit": t.rateLimit}
		maps.Copy(in, t.settings)
		if t.refuses {
			in["url"], in["retry_policy"] = origin+"/nobody", "patient"
		}
		if t.array > 0 {
			in["batch"] = map[string]int{"max_events": t.array}
		}
		if t.separate {
			in["event_types"] = []string{eventType(endpoint)}
		}
		var out struct{ ID string }
		err = t.stack.Call(ctx, t.tenant(tenant), http.MethodPost, "/v1/webhooks", in, &out)
		if status, ok := errors.AsType[*stack.StatusError](err); ok && strings.Contains(status.Body, "unexpected property") {
			return fmt.Errorf("%w: %w", errUnsupported, err)
		} else if err != nil {
			return err
		}
		t.endpointIDs[tenant*t.endpoints+endpoint] = out.ID
	}
	return nil
}
