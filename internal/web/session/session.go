// Package session keeps sign-in links and browser sessions. They live in
// Postgres, so every api process honours them and signing out really ends one.
package session

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

const (
	// Operator is used in place of a tenant id for the dashboard's sessions.
	Operator = ""
	// Lifetime is how long a session lasts from signing in.
	Lifetime = 8 * time.Hour

	kindLink    = "link"
	kindSession = "session"
)

// Store issues and checks tokens. A token is good for one tenant only, and no
// longer than that tenant exists.
type Store struct {
	pool *pgxpool.Pool
	key  []byte
}

// NewStore keys the stored hashes by the admin token, so changing that token
// ends every link and session.
func NewStore(pool *pgxpool.Pool, adminToken config.Secret) *Store {
	return &Store{pool, []byte(adminToken)}
}

func (s *Store) hash(token string) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(token))
	return mac.Sum(nil)
}

// NewLink returns a token that signs who in, until it expires. It works more
// than once, because mail scanners and chat previews follow links too.
func (s *Store) NewLink(ctx context.Context, who principal.Principal, lifetime time.Duration) (token string, expires time.Time, err error) {
	token, row := rand.Text(), rowFor(kindLink, who.Tenant, who)
	row.Hash, row.Seconds = s.hash(token), lifetime.Seconds()
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if expires, err = queries.New(tx).InsertSession(ctx, row); err != nil {
			return err
		}
		action, fields := audit.PortalLinkCreated, audit.Fields{"read_only": who.Role == principal.Read}
		if who.Tenant == Operator {
			action, fields = audit.DashboardLinkCreated, audit.Fields{"role": who.Role}
		}
		fields["actor"], fields["expires_at"] = who.Actor, expires
		return audit.Write(ctx, tx, audit.Entry{Action: action, Tenant: who.Tenant, Target: who.Tenant, New: fields})
	})
	return token, expires, err
}

// Redeem is Begin for the holder of a link. It returns "" if the link is invalid or has expired.
func (s *Store) Redeem(ctx context.Context, tenant, link, current string) (string, error) {
	holder, err := s.find(ctx, kindLink, tenant, link)
	if holder == nil {
		return "", err
	}
	return s.begin(ctx, holder.Principal, current, s.hash(link))
}

// Begin returns the token of a session of who's, which lasts a full Lifetime from now. A browser's current
// session is renewed if it has the same rights and actor, so that forms in its other tabs stay valid.
// Any other ends, and leaves its links to be ended with the new one.
func (s *Store) Begin(ctx context.Context, who principal.Principal, current string) (string, error) {
	return s.begin(ctx, who, current, nil)
}

func (s *Store) begin(ctx context.Context, who principal.Principal, current string, link []byte) (string, error) {
	row := rowFor(kindSession, who.Tenant, who)
	row.Link, row.Replaces = link, s.hash(current)
	renewed, err := queries.New(s.pool).RenewSession(ctx, queries.RenewSessionParams{
		Hash: row.Replaces, Kind: row.Kind, Tenant: row.Tenant, Role: row.Role, Actor: row.Actor, TokenID: row.TokenID, Link: link, Seconds: row.Seconds,
	})
	if err != nil {
		return "", err
	}
	if renewed > 0 {
		return current, nil
	}
	return s.insert(ctx, row)
}

// BeginAs returns a session in a tenant's portal, with an operator's role and actor. It ends with the operator's own.
func (s *Store) BeginAs(ctx context.Context, tenant string, operator principal.Principal, operatorSession string) (string, error) {
	row := rowFor(kindSession, tenant, operator)
	row.Parent = s.hash(operatorSession)
	return s.insert(ctx, row)
}

func (s *Store) insert(ctx context.Context, row queries.InsertSessionParams) (string, error) {
	token := rand.Text()
	row.Hash = s.hash(token)
	_, err := queries.New(s.pool).InsertSession(ctx, row)
	return token, err
}

// HolderOf returns nil unless token is a live session of the tenant's.
func (s *Store) HolderOf(ctx context.Context, tenant, token string) (*Holder, error) {
	return s.find(ctx, kindSession, tenant, token)
}

// End ends a session and every link that opened it, which the browser's history may
// still hold. An operator's session and those opened from it end together.
func (s *Store) End(ctx context.Context, token string) error {
	return queries.New(s.pool).EndSession(ctx, s.hash(token))
}

// Sweep deletes what has expired.
func (s *Store) Sweep(ctx context.Context) error {
	return queries.New(s.pool).DeleteExpiredSessions(ctx)
}
