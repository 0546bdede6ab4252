// Package endpoint manages a tenant's endpoints and signing secrets.
package endpoint

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret"
)

// Endpoint is a registered URL, or a queue that clients pull from.
type Endpoint struct {
	ID        string             `json:"id"`
	Kind      endpointstore.Kind `json:"kind" enum:"http,pull"`
	URL       string             `json:"url" doc:"Empty for a pull endpoint."`
	Temporary bool               `json:"temporary" doc:"It is deleted after ten minutes without a pull."`
	endpointstore.Settings
	Inherited      []string               `json:"inherited" nullable:"false" doc:"The settings that follow the tenant's, or that a ceiling in its limits caps."`
	HeaderNames    []string               `json:"header_names" nullable:"false" doc:"The custom headers. Their values are never shown."`
	AuthType       *string                `json:"auth_type" doc:"oauth2 or basic, if it has auth. The credentials are never shown."`
	TLS            *credential.TLSSummary `json:"tls,omitempty" doc:"What may be shown of its TLS settings, if it has any."`
	OwnSecret      bool                   `json:"own_secret"`
	Status         endpointstore.Status   `json:"status" enum:"active,paused,disabled"`
	DisabledReason *string                `json:"disabled_reason" doc:"manual, gone, failing or expired."`
	Suspended      bool                   `json:"suspended" doc:"The operator has suspended its tenant, which holds its deliveries whatever its status."`
	HeldSince      *time.Time             `json:"held_since" doc:"Set while deliveries are held, which after an enable or a backfill lasts until its events are queued."`
	Health         Health                 `json:"health"`
	CreatedAt      time.Time              `json:"created_at"`
	UpdatedAt      time.Time              `json:"updated_at"`
}

// Health says how deliveries to an endpoint are going.
type Health struct {
	RecentAttempts  int              `json:"recent_attempts"`
	FailureRatio    float64          `json:"failure_ratio" doc:"The share of the recent attempts that failed."`
	FailuresInARow  int              `json:"failures_in_a_row" doc:"How many of the recent attempts failed since the last success."`
	FailingSince    *time.Time       `json:"failing_since" doc:"Since when the ratio has been above the breaker's."`
	Backlog         int64            `json:"backlog" doc:"Deliveries that are waiting."`
	OldestPendingAt *time.Time       `json:"oldest_pending_at"`
	WaitingFor      *lane.WaitReason `json:"waiting_for" doc:"What holds back deliveries that are due: rate_limit, max_in_flight, share or own_fault. Null if nothing does."`
	NextAttemptAt   *time.Time       `json:"next_attempt_at" doc:"When the first waiting lane is due. Null while deliveries are held, and for a pull endpoint."`
	LastPullAt      *time.Time       `json:"last_pull_at" doc:"When the latest pull began, to within five seconds. Null if there has been none."`

	// Failing is true well before the breaker acts, and false after one success.
	Failing bool `json:"-"`
}

// Service reads and changes endpoints. Every method is confined to one tenant.
type Service struct {
	Pool     *pgxpool.Pool
	Tenants  *tenant.Service
	Secrets  *secret.Store
	Webhooks *webhook.Client
	Log      *zap.Logger
}

// Get returns one endpoint.
func (s *Service) Get(ctx context.Context, tenantID, id string) (Endpoint, error) {
	e, err := s.load(ctx, tenantID, id)
	if err != nil {
		return Endpoint{}, err
	}
	healths, err := s.healths(ctx, e)
	return describe(e, healths[id]), err
}

// load reads the tenant first, so that a not-found error says whether the tenant or the endpoint is missing.
func (s *Service) load(ctx context.Context, tenantID, id string) (*endpointstore.Endpoint, error) {
	if _, err := s.Tenants.Get(ctx, tenantID); err != nil {
		return nil, err
	}
	return endpointstore.Get(ctx, s.Pool, tenantID, id)
}

// Query selects endpoints.
type Query struct {
	UID string `query:"uid" doc:"Only the endpoint that has this uid."`
	request.Page
}

// List returns a page of endpoints.
func (s *Service) List(ctx context.Context, tenantID string, q Query) (list request.List[Endpoint], err error) {
	w, err := q.Window()
	if err != nil {
		return list, err
	}
	if _, err := s.Tenants.Get(ctx, tenantID); err != nil {
		return list, err
	}
	var endpoints []*endpointstore.Endpoint
	if q.UID != "" {
		endpoints, err = endpointstore.WithUID(ctx, s.Pool, tenantID, q.UID)
	} else {
		endpoints, err = endpointstore.List(ctx, s.Pool, tenantID, w)
	}
	if err != nil {
		return list, err
	}
	healths, err := s.healths(ctx, endpoints...)
	return request.NewList(w, endpoints, func(e *endpointstore.Endpoint) (Endpoint, request.Position) {
		return describe(e, healths[e.ID]), request.At(e.CreatedAt, e.ID)
	}), err
}

// change runs a transaction that has locked the rows of the tenant and the endpoint.
func (s *Service) change(ctx context.Context, tenantID, id string, change func(pgx.Tx, tenant.Tenant, *endpointstore.Endpoint) error) error {
	return s.Tenants.Change(ctx, tenantID, func(tx pgx.Tx, t tenant.Tenant) error {
		e, err := endpointstore.Lock(ctx, tx, tenantID, id)
		if err != nil {
			return err
		}
		return change(tx, t, e)
	})
}

func (s *Service) healths(ctx context.Context, endpoints ...*endpointstore.Endpoint) (map[string]queries.EndpointHealthsRow, error) {
	ids := make([]string, len(endpoints))
	for i, e := range endpoints {
		ids[i] = e.ID
	}
	found, err := queries.New(s.Pool).EndpointHealths(ctx, ids)
	byID := make(map[string]queries.EndpointHealthsRow, len(found))
	for _, h := range found {
		byID[h.ID] = h
	}
	return byID, err
}

func describe(stored *endpointstore.Endpoint, h queries.EndpointHealthsRow) Endpoint {
	e := Endpoint{
		ID:             stored.ID,
		Kind:           stored.Kind,
		URL:            stored.URL,
		Temporary:      stored.Temporary,
		Settings:       stored.Settings,
		Inherited:      stored.Inherited,
		HeaderNames:    stored.HeaderNames,
		AuthType:       request.Optional(stored.AuthType),
		TLS:            stored.TLSSummary,
		OwnSecret:      h.OwnSecret,
		Status:         stored.Status,
		DisabledReason: request.Optional(stored.DisabledReason),
		Suspended:      stored.Suspended,
		HeldSince:      stored.HeldSince,
		CreatedAt:      stored.CreatedAt,
		UpdatedAt:      stored.UpdatedAt,
		Health:         HealthOf(h.Recent),
	}
	e.Health.FailingSince, e.Health.WaitingFor, e.Health.Backlog = h.FailingSince, request.Optional(lane.WaitReason(h.WaitingFor)), h.Backlog
	e.Health.LastPullAt = h.PulledAt
	if h.Backlog > 0 {
		e.Health.OldestPendingAt = &h.Oldest
	}
	if h.DueAt.Unix() > 0 && stored.HeldSince == nil && !e.Pulled() {
		e.Health.NextAttemptAt = &h.DueAt
	}
	return e
}
