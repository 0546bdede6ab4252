package operatortoken

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// leaseTime is how long one look at a token serves for emitting. It counts from before the
// look, and Revoke waits as long after its commit, so no lease outlasts a Revoke.
const leaseTime = 500 * time.Millisecond

// ErrUnknownToken means that a token was never made, was revoked or has expired.
var ErrUnknownToken = errors.New("unknown operator token")

// digest needs neither salt nor stretching: a token is 260 random bits.
type digest [sha256.Size]byte

func digestOf(token string) digest { return sha256.Sum256([]byte(token)) }

// lease is a look at a token, and how long it holds.
type lease struct {
	who      principal.Principal
	until    time.Time
	renewing atomic.Bool
}

// Authenticate returns the holder of a token.
func (s *Service) Authenticate(ctx context.Context, token string) (principal.Principal, error) {
	found, err := find(ctx, s.Pool, digestOf(token))
	return found.who, err
}

// AuthenticateEmitter is Authenticate for a request to emit, which seldom has to ask Postgres.
// One request renews a lease when half of it is over, and the others go on using it meanwhile.
func (s *Service) AuthenticateEmitter(ctx context.Context, token string) (principal.Principal, error) {
	hash, pool := digestOf(token), s.Pool
	if held, known := s.leases.Get(hash); known {
		left := time.Until(held.until)
		if left > leaseTime/2 || left > 0 && held.renewing.Swap(true) {
			return held.who, nil
		}
		pool = s.IngestPool
	}
	found, err := find(ctx, pool, hash)
	if found.who.Role.Allows(principal.Emit) {
		s.leases.Set(hash, found)
	} else if errors.Is(err, ErrUnknownToken) {
		s.leases.Delete(hash)
	}
	return found.who, err
}

// find searches by hash, so its timing says nothing about any token. After an error, the lease is nobody's.
func find(ctx context.Context, db queries.DBTX, hash digest) (*lease, error) {
	asked := time.Now()
	row, err := queries.New(db).FindOperatorToken(ctx, hash[:])
	if errors.Is(err, pgx.ErrNoRows) {
		err = ErrUnknownToken
	}
	if err != nil {
		return &lease{}, err
	}
	lasts := time.Duration(min(row.SecondsLeft, leaseTime.Seconds()) * float64(time.Second))
	return &lease{who: principal.OfToken(row.ID, row.Name, principal.Role(row.Role)), until: asked.Add(lasts)}, nil
}
