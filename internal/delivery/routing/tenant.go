package routing

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/expression"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

// tenant is what the cache holds of a tenant.
type tenant struct {
	deleted   bool
	endpoints []*endpointstore.Endpoint
	filters   map[string]*expression.Program     // by endpoint id, of those that have one
	configs   map[string]*lane.DestinationConfig // by endpoint id
	callbacks *lane.DestinationConfig
}

// tenantSettings is a tenant's row, with the keys and policies that it refers to.
type tenantSettings struct {
	queries.TenantsForRoutingRow
	keys     []keyring.Key
	policies []retry.Policy
}

func readSettings(ctx context.Context, db queries.DBTX, ids ...string) (map[string]*tenantSettings, error) {
	rows, err := queries.New(db).TenantsForRouting(ctx, ids)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	keys, err := keyring.Load(ctx, db, ids)
	if err != nil {
		return nil, err
	}
	policies, err := Policies(ctx, db)
	settings := make(map[string]*tenantSettings, len(rows))
	for _, row := range rows {
		settings[row.ID] = &tenantSettings{row, keys[row.ID], policies}
	}
	return settings, err
}

func readTenants(ctx context.Context, tx pgx.Tx, webhooks *webhook.Client, ids []string) (map[string]*tenant, error) {
	settings, err := readSettings(ctx, tx, ids...)
	if err != nil || len(settings) == 0 {
		return nil, err
	}
	wakes, err := wake.OfTenants(ctx, tx, ids...)
	if err != nil {
		return nil, err
	}
	tenants := make(map[string]*tenant, len(settings))
	for id, s := range settings {
		tenants[id] = &tenant{deleted: s.Deleted, filters: map[string]*expression.Program{}, configs: map[string]*lane.DestinationConfig{}, callbacks: unsigned}
		if len(keyring.For(s.keys, "")) > 0 {
			tenants[id].callbacks = s.config(webhooks, s.callbackEndpoint(), wakes[lane.ToEndpoint(id, "")])
		}
	}
	endpoints, err := endpointstore.OfTenants(ctx, tx, ids...)
	for _, e := range endpoints {
		t := tenants[e.Tenant]
		if e.Filter != "" {
			t.filters[e.ID] = expression.New(e.Filter)
		}
		t.endpoints, t.configs[e.ID] = append(t.endpoints, e), settings[e.Tenant].config(webhooks, e, wakes[lane.ToEndpoint(e.Tenant, e.ID)])
	}
	return tenants, err
}

// callbackEndpoint is the endpoint that callbacks are sent as: one with no id
// and no URL, which has the tenant's scheme, policy, format, ceilings and suspension, and otherwise the defaults.
func (s *tenantSettings) callbackEndpoint() *endpointstore.Endpoint {
	settings := endpointstore.Limits{RateLimit: s.RateLimitCeiling, MaxInFlight: s.MaxInFlightCeiling}.Defaults()
	settings.SignatureScheme, settings.RetryPolicy = signature.Scheme(s.SignatureScheme), s.RetryPolicy
	settings.BodyFormat = render.Format(s.BodyFormat)
	return &endpointstore.Endpoint{Settings: settings, State: endpointstore.State{HeldSince: s.SuspendedAt, HeldTotalMs: s.SuspendedTotalMs}}
}

func (s *tenantSettings) config(webhooks *webhook.Client, e *endpointstore.Endpoint, wakes lane.Wakes) *lane.DestinationConfig {
	target := s.target(e)
	config := &lane.DestinationConfig{
		URL: e.URL, Sender: webhooks.Sender(target),
		Rendering: lane.Rendering{Version: target.Renderer.Version(), MaxBody: target.Renderer.MaxBody()},
		Policy:    s.policy(e.RetryPolicy), RetryWindow: millis(s.RetryWindowMs),
		MaxInFlight: int(e.MaxInFlight), RateLimit: float64(e.RateLimit),
		HeldTotal: millis(e.HeldTotalMs), Generation: e.Generation,
		Pull: e.Kind == endpointstore.Pull, Ordering: e.Ordering, Enabling: e.Enabling, Wakes: wakes, SignsIn: e.AuthSecretID != "",
	}
	if e.Batch != nil {
		config.Batch = lane.Batch(*e.Batch)
	}
	if e.EnabledAt != nil {
		config.EnabledAt = *e.EnabledAt
	}
	if e.HeldSince != nil {
		config.HeldSince = *e.HeldSince
	}
	return config
}

// TargetOf says how requests to an endpoint are signed and sent, for a caller that has no Cache.
func TargetOf(ctx context.Context, db queries.DBTX, e *endpointstore.Endpoint) (*webhook.Target, error) {
	settings, err := readSettings(ctx, db, e.Tenant)
	if err != nil {
		return nil, err
	}
	return settings[e.Tenant].target(e), nil
}

// PolicyOf returns an endpoint's retry policy, for a caller that has no Cache.
func PolicyOf(ctx context.Context, db queries.DBTX, e *endpointstore.Endpoint) (*retry.Policy, error) {
	policies, err := Policies(ctx, db)
	if err != nil {
		return nil, err
	}
	return (&tenantSettings{policies: policies}).policy(e.RetryPolicy), nil
}

func (s *tenantSettings) target(e *endpointstore.Endpoint) *webhook.Target {
	t := &webhook.Target{
		Tenant: s.ID, Scheme: e.SignatureScheme, HeaderPrefix: s.HeaderPrefix, Keys: keyring.For(s.keys, e.ID),
		HeadersSecretID: e.HeadersSecretID, Timeout: s.policy(e.RetryPolicy).Timeout, Renderer: e.Renderer(),
		AuthSecretID: e.AuthSecretID, TLSSecretID: e.TLSSecretID,
	}
	if e.Batch != nil {
		t.ArrayBytes = e.Batch.MaxBytes
	}
	return t
}

// policy falls back on the default for one whose row was removed by hand.
func (s *tenantSettings) policy(name string) *retry.Policy {
	i := slices.IndexFunc(s.policies, func(p retry.Policy) bool { return p.Name == name })
	if i < 0 {
		return s.policy(retry.Default)
	}
	return &s.policies[i]
}
