// Package audit keeps the log of who changed what. The function that makes a change
// calls Write in the same transaction, so neither can exist without the other.
package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
)

// LogMessage is the message of an entry's line in the service log.
const LogMessage = "audit"

// Entry is a change to be recorded.
type Entry struct {
	Action Action
	// Tenant is empty if the change concerns no single tenant.
	Tenant string
	// Target is the id or the name of what the action was done to.
	Target string
	// Old and New are the target before and after, each as a struct or as Fields, or nil. They
	// may hold anything: changes.go decides by its JSON name what is kept of each field.
	Old, New any
}

// Fields is an Old or a New that has no struct.
type Fields map[string]any

// Write records a change by the principal of ctx, and has it logged if tx commits.
// If the entry has both an Old and a New, and they are alike, it does nothing.
func Write(ctx context.Context, tx pgx.Tx, e Entry) error {
	changes, err := compare(e.Old, e.New)
	if err != nil {
		return fmt.Errorf("describe %s for the audit log: %w", e.Action, err)
	}
	if len(changes) == 0 && e.Old != nil && e.New != nil {
		return nil
	}
	who := principal.From(ctx)
	row := queries.InsertAuditEntryParams{
		Actor: cmp.Or(who.Actor, "unknown"), ByOperator: isOperator(who), Action: string(e.Action), Tenant: e.Tenant, Target: e.Target,
	}
	if len(changes) > 0 {
		if row.Changes, err = json.Marshal(changes); err != nil {
			return err
		}
	}
	id, err := queries.New(tx).InsertAuditEntry(ctx, row)
	if err != nil {
		return fmt.Errorf("write %s to the audit log: %w", e.Action, err)
	}
	if log, found := ctx.Value(logKey{}).(*zap.Logger); found {
		postgres.AfterCommit(tx, func() {
			log.Info(LogMessage, zap.String("id", id), zap.String("actor", row.Actor), zap.String("action", row.Action),
				zap.String("tenant", e.Tenant), zap.String("target", e.Target), zap.Strings("changed", slices.Sorted(maps.Keys(changes))))
		})
	}
	return nil
}

// WriteOwn is Write for a change that Fanlane makes without being asked.
func WriteOwn(ctx context.Context, tx pgx.Tx, e Entry) error {
	return Write(principal.With(ctx, principal.Fanlane), tx, e)
}

func isOperator(p principal.Principal) bool { return p.Tenant == "" && p != principal.Fanlane }

type logKey struct{}

// WithLog returns a context whose entries also go to a service's log.
func WithLog(ctx context.Context, log *zap.Logger) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}
