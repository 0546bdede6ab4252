package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/fanlane/fanlane/internal/manage/admintoken"
	"github.com/fanlane/fanlane/internal/manage/operatortoken"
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
	admin     *admintoken.Guard
	tokens    *operatortoken.Service
	tenants   *tenant.Service
	rateLimit int
	limiters  sync.Map // tenant id to *rate.Limiter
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
	if who, err = g.identify(ctx, r, token, rt.role); err != nil {
		return principal.Principal{}, "", credentialProblem(err)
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

// identify finds a token's holder. Keys and operator tokens cannot be guessed, so they are never throttled.
func (g *authenticator) identify(ctx context.Context, r *http.Request, token string, needed principal.Role) (principal.Principal, error) {
	switch isToken := strings.HasPrefix(token, operatortoken.Prefix); {
	case !isToken && !strings.HasPrefix(token, tenant.KeyPrefix) || g.admin.Is(token):
		return principal.AdminToken, g.admin.CheckBearer(r, token)
	case !isToken:
		return g.tenants.Authenticate(ctx, token)
	case needed == principal.Emit:
		return g.tokens.AuthenticateEmitter(ctx, token)
	}
	return g.tokens.Authenticate(ctx, token)
}

var errTooManyGuesses = newProblem(http.StatusTooManyRequests, "rate_limited", "too many wrong tokens have come from this address")

func credentialProblem(err error) error {
	switch {
	case errors.Is(err, admintoken.ErrThrottled):
		return errTooManyGuesses
	case errors.Is(err, admintoken.ErrWrong) || errors.Is(err, tenant.ErrUnknownKey) || errors.Is(err, operatortoken.ErrUnknownToken):
		return newProblem(http.StatusUnauthorized, "invalid_credentials", "the bearer token is not an API key or an operator's token, or it was revoked or has expired")
	}
	return err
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
