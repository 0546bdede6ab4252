// Package principal says who is asking, and what that role may do.
package principal

import (
	"context"
	"slices"
)

// Role is a set of rights.
type Role string

// The roles. Operate includes Read, and Admin includes them all.
const (
	Emit    Role = "emit"
	Portal  Role = "portal"
	Read    Role = "read"
	Operate Role = "operate"
	Admin   Role = "admin"
)

// Roles lists them all.
var Roles = []Role{Emit, Portal, Read, Operate, Admin}

// MustGuard panics unless r is a role, so that a route or a page that declares none does not start.
func (r Role) MustGuard(route string) {
	if !slices.Contains(Roles, r) {
		panic(route + " declares no role")
	}
}

// Allows reports whether the role may do what needs another.
func (r Role) Allows(needed Role) bool {
	return needed != "" && (r == needed || r == Admin || r == Operate && needed == Read)
}

// Holders names the roles that may do what needs r.
func (r Role) Holders() (names []string) {
	for _, role := range Roles {
		if role.Allows(r) {
			names = append(names, string(role))
		}
	}
	return names
}

// Principal is the holder of a credential, a command, or Fanlane itself.
type Principal struct {
	// Actor names it in the audit log.
	Actor string
	Role  Role
	// Tenant is the one that its rights are confined to. It is empty for an operator.
	Tenant string
	// TokenID is the operator token that it has its rights from, if any.
	TokenID string
}

// Fanlane is who acts where nobody has asked.
var Fanlane = Principal{Actor: "fanlane", Role: Admin}

// OperatorTenant is the reserved id of the operator's own tenant, which gets the notices.
const OperatorTenant = "fanlane"

type contextKey struct{}

// With returns a context in which p is asking.
func With(ctx context.Context, p Principal) context.Context {
	return context.WithValue(ctx, contextKey{}, p)
}

// From returns who is asking. Without one, that is nobody, who may do nothing.
func From(ctx context.Context) Principal {
	p, _ := ctx.Value(contextKey{}).(Principal)
	return p
}
