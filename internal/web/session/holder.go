package session

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// Holder is whom a link or a session signs in.
type Holder struct {
	principal.Principal
	// ByOperator is set for a portal that was opened from the dashboard.
	ByOperator bool
}

// usualActor is the actor of a row that names none.
func usualActor(who principal.Principal) string {
	if who.Tenant == Operator {
		return principal.AdminToken.Actor
	}
	return principal.Customer
}

// rowFor describes a link or a session of who's. Its kind is one that earlier programs
// honour only if they would give it the same rights, for as long.
func rowFor(kind, tenant string, who principal.Principal) queries.InsertSessionParams {
	row := queries.InsertSessionParams{Kind: kind, Tenant: tenant, Role: string(who.Role), TokenID: who.TokenID, Seconds: Lifetime.Seconds()}
	if who.Actor != usualActor(who) {
		row.Actor = who.Actor
	}
	if who.Role != principal.Admin || row.Actor != "" || row.TokenID != "" {
		row.Kind = "scoped_" + kind
	}
	return row
}

// find returns nil unless token is a live link or session of the tenant's.
func (s *Store) find(ctx context.Context, kind, tenant, token string) (*Holder, error) {
	if token == "" {
		return nil, nil
	}
	row, err := queries.New(s.pool).FindSession(ctx, s.hash(token), kind, tenant)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	who := principal.Principal{Role: principal.Role(row.Role), TokenID: row.TokenID}
	if !row.ByOperator {
		who.Tenant = tenant
	}
	who.Actor = cmp.Or(row.Actor, usualActor(who))
	return &Holder{who, row.ByOperator}, nil
}
