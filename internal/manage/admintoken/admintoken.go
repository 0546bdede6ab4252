// Package admintoken checks api.admin_token. A person chooses it, so it is the one
// credential that could be guessed, and each client gets only so many tries at it.
package admintoken

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"hash/maphash"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/memo"
)

const (
	// SafeLength is the length from which a random token cannot be guessed at any rate.
	SafeLength = 20
	// TryEvery is how often a client that has used up its tries gets another.
	TryEvery = 6 * time.Second

	tries = 10
	// budgets bounds both the memory and the guesses of any number of clients.
	budgets = 4096
)

// The reasons for which a token is refused.
var (
	ErrWrong = errors.New("not the admin token")
	// ErrThrottled is also the answer to the right token, or a guess would still be judged.
	ErrThrottled = errors.New("too many wrong tokens")
)

// digest hides the token's length from a comparison.
type digest = [sha256.Size]byte

// Guard checks tokens.
type Guard struct {
	token     digest
	guessable bool
	proxies   []netip.Prefix
	// proven has the clients that have called the API with the right token.
	proven memo.Map[netip.Addr, struct{}]

	seed maphash.Seed
	mu   sync.Mutex
	left [budgets]*budget
}

// budget is the tries of the clients that hash to it.
type budget struct {
	*rate.Limiter
	wrong []digest // the latest
}

// NewGuard takes settings that have been validated.
func NewGuard(cfg config.API) *Guard {
	g := &Guard{token: sha256.Sum256([]byte(cfg.AdminToken)), guessable: len(cfg.AdminToken) < SafeLength, seed: maphash.MakeSeed()}
	for _, network := range cfg.TrustedProxies {
		prefix, _ := netip.ParsePrefix(network) // one that is invalid holds no address
		g.proxies = append(g.proxies, prefix)
	}
	return g
}

// Is compares a token without using a try.
func (g *Guard) Is(token string) bool {
	given := sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(given[:], g.token[:]) == 1
}

// CheckSignIn checks a token that was typed into the dashboard.
func (g *Guard) CheckSignIn(r *http.Request, token string) error {
	return g.try(g.client(r), token, false)
}

// CheckBearer checks a token that was sent to the API. A stranger who shares an application's
// address must not be able to stop it emitting, so a client that has had the right token is
// never throttled, and none is if the token is safe.
func (g *Guard) CheckBearer(r *http.Request, token string) error {
	if g.guessable {
		client := g.client(r)
		if _, proven := g.proven.Get(client); !proven {
			err := g.try(client, token, true)
			if err == nil {
				g.proven.Set(client, struct{}{})
			}
			return err
		}
	}
	if !g.Is(token) {
		return ErrWrong
	}
	return nil
}

// try uses one of the client's tries if the token is wrong. With freeRepeats, a
// program that goes on sending an old token uses only one.
func (g *Guard) try(client netip.Addr, token string, freeRepeats bool) error {
	given, right := sha256.Sum256([]byte(token)), g.Is(token)
	g.mu.Lock()
	defer g.mu.Unlock()
	i := maphash.Comparable(g.seed, client) % budgets
	if g.left[i] == nil {
		g.left[i] = &budget{Limiter: rate.NewLimiter(rate.Every(TryEvery), tries)}
	}
	b := g.left[i]
	switch {
	case freeRepeats && slices.Contains(b.wrong, given):
		return ErrWrong
	case b.Tokens() < 1:
		return ErrThrottled
	case right:
		return nil
	}
	b.Allow()
	b.wrong = append(b.wrong[max(0, len(b.wrong)+1-tries):], given)
	return ErrWrong
}
