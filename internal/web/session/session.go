// Package session keeps sign-in links and browser sessions. They live in
// Postgres, so every api process honours them and signing out really ends one.
package session

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/audit"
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
	q    *queries.Queries
	key  []byte
}

// NewStore keys the stored hashes by the admin token, so changing that token
// ends every link and session.
func NewStore(pool *pgxpool.Pool, adminToken config.Secret) *Store {
	return &Store{pool, queries.New(pool), []byte(adminToken)}
}

func (s *Store) hash(token string) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(token))
	return mac.Sum(nil)
}

// NewLink returns a token that opens sessions until it expires. It works more
// than once, because mail scanners and chat previews follow links too.
func (s *Store) NewLink(ctx context.Context, tenant string, lifetime time.Duration) (token string, expires time.Time, err error) {
	token = rand.Text()
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		expires, err = queries.New(tx).InsertSession(ctx, queries.InsertSessionParams{Hash: s.hash(token), Kind: kindLink, Tenant: tenant, Seconds: lifetime.Seconds()})
		if err != nil {
			return err
		}
		entry := audit.Entry{Action: audit.PortalLinkCreated, Tenant: tenant, Target: tenant, New: audit.Fields{"expires_at": expires}}
		if tenant == Operator {
			entry.Action = audit.DashboardLinkCreated
		}
		return audit.Write(ctx, tx, entry)
	})
	return token, expires, err
}

// Redeem is Begin for the holder of a link. It returns "" if the link is invalid or has expired.
func (s *Store) Redeem(ctx context.Context, tenant, link, current string) (string, error) {
	if found, err := s.q.ValidSessions(ctx, s.hash(link), kindLink, tenant); len(found) == 0 {
		return "", err
	}
	return s.begin(ctx, tenant, current, s.hash(link))
}

// Begin returns the token of a session that lasts a full Lifetime from now. A browser's
// current session is renewed, so that forms in its other tabs stay valid.
func (s *Store) Begin(ctx context.Context, tenant, current string) (string, error) {
	return s.begin(ctx, tenant, current, nil)
}

func (s *Store) begin(ctx context.Context, tenant, current string, link []byte) (string, error) {
	renewed, err := s.q.RenewSession(ctx, queries.RenewSessionParams{Hash: s.hash(current), Tenant: tenant, Link: link, Seconds: Lifetime.Seconds()})
	if err != nil {
		return "", err
	}
	if renewed > 0 {
		return current, nil
	}
	return s.insert(ctx, queries.InsertSessionParams{Tenant: tenant, Link: link})
}

// BeginAs returns a session in which an operator acts as a tenant. It ends with the operator's own.
func (s *Store) BeginAs(ctx context.Context, tenant, operatorToken string) (string, error) {
	return s.insert(ctx, queries.InsertSessionParams{Tenant: tenant, Parent: s.hash(operatorToken)})
}

func (s *Store) insert(ctx context.Context, session queries.InsertSessionParams) (string, error) {
	token := rand.Text()
	session.Hash, session.Kind, session.Seconds = s.hash(token), kindSession, Lifetime.Seconds()
	_, err := s.q.InsertSession(ctx, session)
	return token, err
}

// Valid says whether token is a live session of the tenant's, and whether an operator opened it.
func (s *Store) Valid(ctx context.Context, tenant, token string) (valid, byOperator bool, err error) {
	if token == "" {
		return false, false, nil
	}
	found, err := s.q.ValidSessions(ctx, s.hash(token), kindSession, tenant)
	return len(found) > 0, slices.Contains(found, true), err
}

// End ends a session and every link that opened it, which the browser's history may
// still hold. An operator's session and those opened from it end together.
func (s *Store) End(ctx context.Context, token string) error {
	return s.q.EndSession(ctx, s.hash(token))
}

// Sweep deletes what has expired.
func (s *Store) Sweep(ctx context.Context) error { return s.q.DeleteExpiredSessions(ctx) }
