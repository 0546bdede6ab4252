package api

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const tenantHeader = "Fanlane-Tenant"

// access says who may call a route.
type access int

const (
	// forAdmin routes take only an operator's token.
	forAdmin access = iota
	// forTenant routes take a tenant's key, or an operator's token and tenantHeader.
	forTenant
	// forAnyKey routes take either credential, and need no tenantHeader.
	forAnyKey
)

type tenantKey struct{}

// tenantOf returns the tenant that a request to a forTenant route acts for.
func tenantOf(ctx context.Context) string { return ctx.Value(tenantKey{}).(string) }

// authenticator authenticates requests and limits their rate.
type authenticator struct {
	// Comparing hashes hides the token's length too.
	adminHash [sha256.Size]byte
	tenants   *tenant.Service
	rateLimit int
	limiters  sync.Map // tenant id to *rate.Limiter
}

func newAuthenticator(cfg config.API, tenants *tenant.Service) *authenticator {
	return &authenticator{adminHash: sha256.Sum256([]byte(cfg.AdminToken)), tenants: tenants, rateLimit: cfg.RateLimit}
}

// authorize checks a request's credentials against a route. It returns who asks, and the tenant that it acts for, if any.
func (g *authenticator) authorize(r *http.Request, rt route) (who principal.Principal, tenantID string, err error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return who, "", newProblem(http.StatusUnauthorized, "missing_credentials", "send Authorization: Bearer with an API key or an operator's token")
	}
	ctx, cancel := context.WithTimeout(r.Context(), handlerTimeout)
	defer cancel()
	if who, err = g.identify(ctx, token); err != nil {
		return who, "", err
	}
	named := r.Header.Get(tenantHeader)
	if who.Tenant != "" {
		return who, who.Tenant, g.checkKey(who.Tenant, named, rt.access)
	}
	switch {
	case !who.Role.Allows(rt.role):
		return who, "", newProblem(http.StatusForbidden, "insufficient_role", "this route needs the role %s, and the token has %s", rt.role, who.Role)
	case rt.access == forAdmin || rt.access == forAnyKey && named == "":
		return who, "", nil
	case named == "":
		return who, "", request.Invalid("tenant_required", "with an operator's token, name the tenant in the %s header", tenantHeader)
	}
	_, err = g.tenants.Get(ctx, named)
	return who, named, err
}

func (g *authenticator) identify(ctx context.Context, token string) (principal.Principal, error) {
	if g.isAdmin(token) {
		return principal.AdminToken, nil
	}
	who, err := g.tenants.Authenticate(ctx, token)
	if errors.Is(err, tenant.ErrUnknownKey) {
		err = newProblem(http.StatusUnauthorized, "invalid_credentials", "the bearer token is neither an API key nor an operator's token")
	}
	return who, err
}

func (g *authenticator) isAdmin(token string) bool {
	hash := sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(hash[:], g.adminHash[:]) == 1
}

// checkKey confines the key of the tenant id to that tenant's routes.
func (g *authenticator) checkKey(id, named string, need access) error {
	switch {
	case !g.allow(id):
		return newProblem(http.StatusTooManyRequests, "rate_limited", "a tenant may make %d requests a second", g.rateLimit)
	case need == forAdmin:
		return newProblem(http.StatusForbidden, "admin_only", "this route takes an operator's token")
	case named != "" && named != id:
		return request.NotFound("tenant")
	}
	return nil
}

// allow limits the rate per tenant, so that extra API keys do not raise the limit.
func (g *authenticator) allow(id string) bool {
	if g.rateLimit == 0 {
		return true
	}
	limiter, ok := g.limiters.Load(id)
	if !ok {
		limiter, _ = g.limiters.LoadOrStore(id, rate.NewLimiter(rate.Limit(g.rateLimit), g.rateLimit))
	}
	return limiter.(*rate.Limiter).Allow()
}
