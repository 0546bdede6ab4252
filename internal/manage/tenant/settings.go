package tenant

import (
	"cmp"
	"context"
	"net/mail"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/render"
	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/webhook"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

const (
	defaultGrace = request.Duration(72 * time.Hour)
	maxEmail     = 254
)

// PatchTenant is a change to a tenant.
type PatchTenant struct {
	Name            request.Field[string]           `json:"name,omitzero" doc:"What people call it."`
	Metadata        request.Field[request.Metadata] `json:"metadata,omitzero" doc:"Up to 4 KiB of strings, which Fanlane only keeps. A change replaces them all."`
	SignatureScheme request.Field[string]           `json:"signature_scheme,omitzero" doc:"standard-webhooks (the default), svix, ed25519, timestamped, versioned or split."`
	HeaderPrefix    request.Field[string]           `json:"header_prefix,omitzero" doc:"Default X-Webhook."`
	RetryPolicy     request.Field[string]           `json:"retry_policy,omitzero" doc:"Default standard."`
	Ordering        request.Field[string]           `json:"ordering,omitzero" doc:"resource (the default), strict or none. Callbacks are always ordered by resource."`
	BodyFormat      request.Field[string]           `json:"body_format,omitzero" doc:"envelope (the default), data or cloudevents. Callbacks follow it too."`
	RetryWindow     request.Field[request.Duration] `json:"retry_window,omitzero" doc:"No attempt is scheduled later than this after the first. Null or 0s: no cap."`
	RotationGrace   request.Field[request.Duration] `json:"rotation_grace,omitzero" doc:"How long a retired key keeps signing. Default 72h."`
	ContactEmail    request.Field[string]           `json:"contact_email,omitzero" doc:"Who is told about a disabled endpoint, a blocked lane and dead letters."`
	Limits          request.Field[PatchLimits]      `json:"limits,omitzero" doc:"A limit that is left out keeps its value. Null removes one, or all."`
	Suspended       request.Field[bool]             `json:"suspended,omitzero" doc:"Hold all its deliveries, until this is set to false."`
}

// Defaults is a tenant for which nothing was chosen.
func Defaults() Tenant {
	return Tenant{
		Metadata: request.Metadata{}, SignatureScheme: signature.StandardWebhooks, HeaderPrefix: signature.DefaultHeaderPrefix,
		RetryPolicy: retry.Default, Ordering: string(lane.ByResource), BodyFormat: render.Envelope, RotationGrace: defaultGrace,
	}
}

// On returns a tenant as the change leaves it, or says what is wrong with that. It reads and writes nothing.
func (c PatchTenant) On(t Tenant) (Tenant, error) {
	reset := Defaults()
	window := c.RetryWindow.Or(request.OrZero(t.RetryWindow), 0)
	grace := c.RotationGrace.Or(t.RotationGrace, reset.RotationGrace)
	email := strings.TrimSpace(c.ContactEmail.Or(request.OrZero(t.ContactEmail), ""))
	t.Name = strings.TrimSpace(c.Name.Or(t.Name, ""))
	t.Metadata = c.Metadata.Or(t.Metadata, reset.Metadata)
	t.SignatureScheme = signature.Scheme(c.SignatureScheme.Or(string(t.SignatureScheme), string(reset.SignatureScheme)))
	t.HeaderPrefix = c.HeaderPrefix.Or(t.HeaderPrefix, reset.HeaderPrefix)
	t.RetryPolicy = cmp.Or(c.RetryPolicy.Or(t.RetryPolicy, ""), reset.RetryPolicy)
	t.Ordering = c.Ordering.Or(t.Ordering, reset.Ordering)
	t.BodyFormat = render.Format(c.BodyFormat.Or(string(t.BodyFormat), string(reset.BodyFormat)))
	t.RetryWindow, t.RotationGrace = request.Optional(window.AsStored()), grace.AsStored()
	t.ContactEmail = request.Optional(email)
	t.Limits, t.Suspended = limitsAfter(c.Limits, t.Limits), c.Suspended.Or(t.Suspended, false)
	if err := webhook.ValidatePrefix(t.HeaderPrefix); err != nil && c.HeaderPrefix.Given {
		return t, request.Invalid("invalid_header_prefix", "%v", err)
	}
	return t, cmp.Or(
		endpointstore.CheckScheme(t.SignatureScheme), checkEmail(email),
		endpointstore.CheckOrdering(lane.Ordering(t.Ordering)), window.Check("retry_window"), grace.Check("rotation_grace"),
		endpointstore.CheckFormat(t.BodyFormat), request.CheckName("name", t.Name), t.Metadata.Check(), t.Limits.Check(),
	)
}

// apply checks and writes the change. The caller holds the tenant's row.
func (c PatchTenant) apply(ctx context.Context, tx pgx.Tx, row queries.FanlaneTenant) (Tenant, error) {
	next, err := c.On(fromRow(row))
	if err != nil {
		return Tenant{}, err
	}
	q := queries.New(tx)
	if next.HeaderPrefix != row.HeaderPrefix {
		if err := checkPrefix(ctx, q, row.ID, next.HeaderPrefix); err != nil {
			return Tenant{}, err
		}
	}
	if err := suspend(ctx, tx, row, next.Suspended); err != nil {
		return Tenant{}, err
	}
	row, err = q.UpdateTenant(ctx, queries.UpdateTenantParams{
		ID:              row.ID,
		Name:            next.Name,
		Metadata:        next.Metadata,
		SignatureScheme: string(next.SignatureScheme),
		HeaderPrefix:    next.HeaderPrefix,
		RetryPolicy:     next.RetryPolicy,
		Ordering:        next.Ordering,
		BodyFormat:      string(next.BodyFormat),
		RetryWindowMs:   request.OrZero(next.RetryWindow).Millis(),
		RotationGraceMs: next.RotationGrace.Millis(),
		ContactEmail:    request.OrZero(next.ContactEmail),

		MaxEndpoints:       next.Limits.MaxEndpoints,
		RateLimitCeiling:   next.Limits.RateLimit,
		MaxInFlightCeiling: next.Limits.MaxInFlight,
	})
	if err != nil {
		return Tenant{}, err
	}
	return fromRow(row), CheckKeys(ctx, tx, row.ID)
}

// CheckKeys returns an error if, after tx's writes, an imported secret would have to sign
// under a scheme that does not accept its format.
func CheckKeys(ctx context.Context, tx pgx.Tx, id string) error {
	uses, err := queries.New(tx).SchemesOfImportedKeys(ctx, id)
	for _, use := range uses {
		switch key := (keyring.Key{Ed25519Only: use.Ed25519Only}); {
		case key.SignsUnder(signature.Scheme(use.Scheme)):
		case key.Ed25519Only:
			return request.Invalid("incompatible_secret",
				"%s needs a secret that the receiver shares, and an imported whsk_ key is private: rotate it first", use.Scheme)
		default:
			return request.Invalid("incompatible_secret",
				"%s needs a secret of the whsec_ form, and an imported one has another: rotate it first", use.Scheme)
		}
	}
	return err
}

// checkPrefix refuses a prefix that clashes with an endpoint's custom header.
func checkPrefix(ctx context.Context, q *queries.Queries, id, prefix string) error {
	names, err := q.CustomHeaderNames(ctx, id)
	for _, name := range names {
		if webhook.ValidateHeaders(map[string]string{name: "value"}, prefix) != nil {
			return request.Invalid("invalid_header_prefix", "header_prefix clashes with an endpoint's custom header %s", name)
		}
	}
	return err
}

func checkEmail(address string) error {
	if address == "" {
		return nil
	}
	if parsed, err := mail.ParseAddress(address); err != nil || parsed.Address != address || len(address) > maxEmail {
		return request.Invalid("invalid_contact_email", "contact_email must be one plain address, such as ops@example.com")
	}
	return nil
}
