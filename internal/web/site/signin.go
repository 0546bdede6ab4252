package site

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/web/session"
)

const (
	cookieName = "fanlane_session"

	defaultLinkLifetime = request.Duration(15 * time.Minute)
	maxLinkLifetime     = request.Duration(24 * time.Hour)
)

// Home is the first page of a tenant's portal, or of the operator's dashboard. It is also the
// path of the session cookie. Every URL below it names its tenant, so two tenants in one
// browser cannot be confused.
func Home(owner string) string {
	if owner == session.Operator {
		return "/dashboard"
	}
	return "/portal/" + url.PathEscape(owner)
}

// Link signs its holder in.
type Link struct {
	URL       string    `json:"url" doc:"Whoever has it can sign in until it expires."`
	ExpiresAt time.Time `json:"expires_at"`
}

// NewLink returns a link that signs who in, at their tenant's Home on the origin that r used.
func (s *Site) NewLink(ctx context.Context, r *http.Request, who principal.Principal, lifetime *request.Duration) (Link, error) {
	if lifetime == nil {
		lifetime = new(defaultLinkLifetime)
	}
	if *lifetime <= 0 || *lifetime > maxLinkLifetime {
		return Link{}, request.Invalid("invalid_duration", "expires_in must be above 0s and at most %s", maxLinkLifetime)
	}
	token, expires, err := s.sessions.NewLink(ctx, who, time.Duration(*lifetime))
	return Link{s.Origin(r) + s.address.Path + Home(who.Tenant) + "?link=" + token, expires}, err
}

// Area is a set of pages behind one kind of session.
type Area struct {
	Site *Site
	// Prefix begins every pattern.
	Prefix string
	// Owner says whose session a request needs.
	Owner func(*Visit) string
	// SignedOut answers a request that has none.
	SignedOut Handler
	// Enter fills in the Visit of a request that has one, before the page's handler runs.
	Enter Handler
}

// Handle adds a page for the sessions that have a role. The pattern is a method, then any path
// below the prefix. Only the filters may be repeated in its query.
func (a Area) Handle(pattern string, role principal.Role, handler Handler, filters ...string) {
	role.MustGuard(pattern)
	method, path, _ := strings.Cut(pattern, " ")
	a.Site.Public(method+" "+a.Prefix+path, func(ctx context.Context, v *Visit) error {
		signedIn, err := v.authenticate(ctx, a.Owner(v))
		if err != nil {
			return err
		}
		if !signedIn {
			return a.SignedOut(ctx, v)
		}
		ctx = principal.With(ctx, v.Who)
		if err := a.Enter(ctx, v); err != nil {
			return err
		}
		if method == http.MethodPost && subtle.ConstantTimeCompare([]byte(v.r.PostForm.Get("csrf")), []byte(v.CSRF)) != 1 {
			return errCSRF
		}
		if !v.Can(role) {
			return v.errRole(role)
		}
		if err := v.checkRepeats(filters); err != nil {
			return err
		}
		return handler(ctx, v)
	})
}

// authenticate checks the session. It redeems a sign-in link only on the home page, with no
// redirect, so that a client without cookies can read that page and no other.
func (v *Visit) authenticate(ctx context.Context, owner string) (bool, error) {
	token := v.cookie()
	if link := v.r.URL.Query().Get("link"); link != "" && v.r.Method != http.MethodPost && v.r.URL.Path == Home(owner) {
		opened, err := v.site.sessions.Redeem(ctx, owner, link, token)
		if err != nil {
			return false, err
		}
		if opened != "" {
			token = opened
			v.setCookie(Home(owner), token, int(session.Lifetime.Seconds()))
		}
	}
	holder, err := v.site.sessions.HolderOf(ctx, owner, token)
	if holder == nil {
		return false, err
	}
	v.Who, v.ByOperator = holder.Principal, holder.ByOperator
	proof := sha256.Sum256([]byte("form " + token))
	v.Home, v.CSRF = Home(owner), hex.EncodeToString(proof[:])
	return true, nil
}

// SignIn gives the browser a session. The caller must have authenticated the visitor.
func (v *Visit) SignIn(ctx context.Context, who principal.Principal) error {
	token, err := v.site.sessions.Begin(ctx, who, v.cookie())
	if err == nil {
		v.setCookie(Home(who.Tenant), token, int(session.Lifetime.Seconds()))
	}
	return err
}

// SignInAs gives an operator who is signed in a session in a tenant's portal.
func (v *Visit) SignInAs(ctx context.Context, tenant string) error {
	token, err := v.site.sessions.BeginAs(ctx, tenant, v.Who, v.cookie())
	if err == nil {
		v.setCookie(Home(tenant), token, int(session.Lifetime.Seconds()))
	}
	return err
}

// SignOut is the handler that ends a session.
func SignOut(ctx context.Context, v *Visit) error {
	if err := v.site.sessions.End(ctx, v.cookie()); err != nil {
		return err
	}
	v.setCookie(v.Home, "", -1)
	return v.Redirect(v.Home + "?done=signed-out")
}

func (v *Visit) cookie() string {
	for _, name := range []string{cookieName, framedCookieName} {
		if c, err := v.r.Cookie(name); err == nil {
			return c.Value
		}
	}
	return ""
}

// The cookie is Lax because people arrive by a link on another site.
func (v *Visit) setCookie(path, token string, maxAge int) {
	c := http.Cookie{
		Name: cookieName, Value: token, Path: v.site.address.Path + path, MaxAge: maxAge,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(v.site.Origin(v.r), "https:"),
	}
	http.SetCookie(v.w, &c)
	if c.Secure && v.site.mayBeFramed(v.r, path) {
		http.SetCookie(v.w, framedCopy(c))
	}
}
