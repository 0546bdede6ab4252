package endpoint

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// checkCredentials judges the auth and the tls that a change gives. It also trims the token URL.
func (c *PatchEndpoint) checkCredentials(ctx context.Context, rule urlRule) (err error) {
	if c.TLS.Value != nil {
		if c.tlsSummary, err = c.TLS.Value.Check(); err != nil {
			return request.Invalid("invalid_tls", "tls: %v", err)
		}
	}
	auth := c.Auth.Value
	if auth == nil {
		return nil
	}
	if err := auth.Check(); err != nil {
		return request.Invalid("invalid_auth", "auth: %v", err)
	}
	if auth.OAuth2 == nil {
		return nil
	}
	auth.OAuth2.TokenURL = strings.TrimSpace(auth.OAuth2.TokenURL)
	return rule.check(ctx, "token_url", auth.OAuth2.TokenURL)
}

// settleCredentials gives e what may be shown of the change's credentials, if they suit the URL and the headers that e has.
func (c *PatchEndpoint) settleCredentials(e *endpointstore.Endpoint) error {
	if c.Auth.Given {
		if e.AuthType = ""; c.Auth.Value != nil {
			e.AuthType = c.Auth.Value.Type()
		}
	}
	if c.TLS.Given {
		e.TLSSummary = c.tlsSummary
	}
	if e.AuthType != "" && slices.ContainsFunc(e.HeaderNames, func(name string) bool { return strings.EqualFold(name, "Authorization") }) {
		return request.Invalid("invalid_auth", "auth sets the Authorization header, so the endpoint cannot also have a custom one")
	}
	if e.TLSSummary != nil && !strings.HasPrefix(strings.ToLower(e.URL), "https:") {
		return request.Invalid("invalid_tls", "tls needs a URL that begins with https://")
	}
	return nil
}

// applyCredentials replaces the secrets that a change gives. e has its new URL and headers already.
func (s *Service) applyCredentials(ctx context.Context, tx pgx.Tx, e *endpointstore.Endpoint, c PatchEndpoint) error {
	if err := c.settleCredentials(e); err != nil {
		return err
	}
	if err := replaceSecret(ctx, tx, s, e.Tenant, &e.AuthSecretID, c.Auth); err != nil {
		return err
	}
	return replaceSecret(ctx, tx, s, e.Tenant, &e.TLSSecretID, c.TLS)
}

func replaceSecret[T any](ctx context.Context, tx pgx.Tx, s *Service, tenantID string, id *string, next request.Field[T]) error {
	if !next.Given {
		return nil
	}
	if err := s.Secrets.Release(ctx, tx, *id); err != nil {
		return err
	}
	if *id = ""; next.Value == nil {
		return nil
	}
	encoded, err := json.Marshal(next.Value)
	if err != nil {
		return err
	}
	*id, err = s.Secrets.Put(ctx, tx, tenantID, encoded)
	return err
}
