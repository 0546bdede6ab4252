// Package operatortoken keeps the named tokens that give an operator or a program one role.
package operatortoken

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/memo"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

// Prefix begins every token.
const Prefix = "flo_"

// Service makes, checks and revokes tokens.
type Service struct {
	Pool *pgxpool.Pool
	// IngestPool renews leases, so that slow reads cannot hold up emitting.
	IngestPool *pgxpool.Pool

	leases memo.Map[digest, *lease]
}

// NewOperatorToken asks for a token.
type NewOperatorToken struct {
	Name      string            `json:"name" doc:"Who or what it is for. The audit log shows it."`
	Role      principal.Role    `json:"role" doc:"emit, portal, read, operate or admin."`
	ExpiresIn *request.Duration `json:"expires_in,omitempty" nullable:"true" doc:"At most 366d. Default: it does not expire."`
}

// OperatorToken describes a token. Only its hash is stored.
type OperatorToken struct {
	ID        string         `json:"id"`
	Name      string         `json:"name"`
	Role      principal.Role `json:"role" enum:"emit,portal,read,operate,admin"`
	Actor     string         `json:"actor" doc:"What the audit log calls its holder."`
	CreatedBy string         `json:"created_by" doc:"The actor that made it."`
	CreatedAt time.Time      `json:"created_at"`
	ExpiresAt *time.Time     `json:"expires_at"`
	Expired   bool           `json:"expired"`
}

// CreatedOperatorToken carries the token itself, which is never shown again.
type CreatedOperatorToken struct {
	OperatorToken
	Token string `json:"token"`
}

func (in NewOperatorToken) check() error {
	switch {
	case in.Name == "":
		return request.Invalid("invalid_name", "name is required")
	case !slices.Contains(principal.Roles, in.Role):
		return request.Invalid("invalid_role", "role must be emit, portal, read, operate or admin")
	case in.ExpiresIn != nil && (*in.ExpiresIn <= 0 || *in.ExpiresIn > request.MaxDuration):
		return request.Invalid("invalid_duration", "expires_in must be above 0s and at most %s", request.MaxDuration)
	}
	return principal.CheckName("name", in.Name)
}

// Create makes a token.
func (s *Service) Create(ctx context.Context, in NewOperatorToken) (out CreatedOperatorToken, err error) {
	if err := in.check(); err != nil {
		return out, err
	}
	out.ID, out.Name, out.Role, out.Token = event.NewID("tok"), in.Name, in.Role, Prefix+rand.Text()+rand.Text()
	out.Actor, out.CreatedBy = principal.OfToken(out.ID, out.Name, out.Role).Actor, principal.From(ctx).Actor
	hash := digestOf(out.Token)
	row := queries.InsertOperatorTokenParams{ID: out.ID, Hash: hash[:], Name: in.Name, Role: string(in.Role), CreatedBy: out.CreatedBy}
	if in.ExpiresIn != nil {
		row.Seconds = new(time.Duration(*in.ExpiresIn).Seconds())
	}
	err = pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) error {
		times, err := queries.New(tx).InsertOperatorToken(ctx, row)
		if err != nil {
			return err
		}
		out.CreatedAt, out.ExpiresAt = times.CreatedAt, times.ExpiresAt
		return audit.Write(ctx, tx, audit.Entry{
			Action: audit.OperatorTokenCreated, Target: out.ID, New: audit.Fields{"name": in.Name, "role": in.Role, "expires_at": out.ExpiresAt},
		})
	})
	return out, err
}

// List describes the tokens that are not revoked, newest first.
func (s *Service) List(ctx context.Context, page request.Page) (request.List[OperatorToken], error) {
	w, err := page.Window()
	if err != nil {
		return request.List[OperatorToken]{}, err
	}
	rows, err := queries.New(s.Pool).ListOperatorTokens(ctx, w.After.Time(), w.After.ID, w.Fetch())
	return request.NewList(w, rows, func(row queries.ListOperatorTokensRow) (OperatorToken, request.Position) {
		who := principal.OfToken(row.ID, row.Name, principal.Role(row.Role))
		return OperatorToken{row.ID, row.Name, who.Role, who.Actor, row.CreatedBy, row.CreatedAt, row.ExpiresAt, row.Expired}, request.At(row.CreatedAt, row.ID)
	}), err
}

// Revoke ends a token, and with it its sessions and dashboard links. It returns once no process accepts the token.
func (s *Service) Revoke(ctx context.Context, id string) error {
	var revoked queries.DeleteOperatorTokenRow
	err := pgx.BeginFunc(ctx, s.Pool, func(tx pgx.Tx) (err error) {
		if revoked, err = queries.New(tx).DeleteOperatorToken(ctx, id); err != nil {
			return request.OrNotFound(err, "operator token")
		}
		return audit.Write(ctx, tx, audit.Entry{
			Action: audit.OperatorTokenRevoked, Target: id, Old: audit.Fields{"name": revoked.Name, "role": revoked.Role},
		})
	})
	if err == nil && principal.Role(revoked.Role).Allows(principal.Emit) {
		wait.For(ctx, leaseTime)
	}
	return err
}
