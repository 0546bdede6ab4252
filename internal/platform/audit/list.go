package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// anyOperator is the actor that a customer sees in place of an operator's name.
const anyOperator = "operator"

// AuditEntry is a change that was made.
type AuditEntry struct { //nolint:revive // the name of a schema in the OpenAPI document
	ID      string                 `json:"id"`
	At      time.Time              `json:"at"`
	Actor   string                 `json:"actor" doc:"Who made the change. A tenant sees each of the operator's people and programs as operator."`
	Action  string                 `json:"action" doc:"Such as endpoint.updated."`
	Tenant  *string                `json:"tenant" doc:"Null if it concerns no single tenant."`
	Target  string                 `json:"target" doc:"The id or the name of what the action was done to."`
	Changes map[string]FieldChange `json:"changes" doc:"By the name of the field. Empty once the tenant is erased."`
}

// Filter selects the entries that have one of the values in each field. Since is included, and Until is not.
type Filter struct {
	// Within confines the list to one tenant, as a customer's always is.
	Within string

	Tenants, Actors, Actions request.Values
	Since, Until             time.Time
}

// List returns a page of the entries that the principal of ctx may read, newest first.
func List(ctx context.Context, pool *pgxpool.Pool, f Filter, page request.Page) (list request.List[AuditEntry], err error) {
	w, err := page.Window()
	if err != nil {
		return list, err
	}
	reader := principal.From(ctx)
	if !reader.Role.Allows(principal.Read) {
		return list, errors.New("the audit log needs a reader")
	}
	parts, err := f.parts(reader)
	if err != nil {
		return list, err
	}
	var rows []queries.FanlaneAuditLog
	err = postgres.Read(ctx, pool, postgres.InIndexOrder+postgres.PlanEachCall, func(tx pgx.Tx) error {
		for _, part := range parts {
			found, err := queries.New(tx).AuditEntries(ctx, part.query(reader, w))
			if err != nil {
				return err
			}
			rows = append(rows, found...)
			slices.SortFunc(rows, func(a, b queries.FanlaneAuditLog) int { return request.At(a.At, a.ID).Compare(request.At(b.At, b.ID)) })
			rows = rows[:min(len(rows), int(w.Fetch()))]
		}
		return nil
	})
	list = request.NewList(w, rows, func(row queries.FanlaneAuditLog) (AuditEntry, request.Position) {
		e := AuditEntry{row.ID, row.At, row.Actor, row.Action, request.Optional(row.Tenant), row.Target, map[string]FieldChange{}}
		if row.ByOperator && !isOperator(reader) {
			e.Actor = anyOperator
		}
		if row.Changes != nil {
			err = cmp.Or(err, json.Unmarshal(row.Changes, &e.Changes))
		}
		return e, request.At(row.At, row.ID)
	})
	return list, err
}

// parts checks the filter, confines it to the reader's tenant, and splits it into ones that an index gives in order.
func (f Filter) parts(reader principal.Principal) (parts []Filter, err error) {
	if f.Tenants, err = f.Tenants.Words("tenant"); err != nil {
		return nil, err
	}
	if f.Actions, err = f.Actions.Words("action", Actions...); err != nil {
		return nil, err
	}
	f.Actors = f.Actors.Distinct()
	if slices.ContainsFunc(slices.Concat(f.Tenants, f.Actors), func(value string) bool { return !request.IsText(value) }) {
		return nil, request.Invalid("invalid_request", "tenant and actor must be text")
	}
	if !f.Until.IsZero() && f.Since.After(f.Until) {
		return nil, request.Invalid("invalid_time", "since is later than until")
	}
	if within := cmp.Or(reader.Tenant, f.Within); within != "" {
		if len(f.Tenants) > 0 && f.Tenants.Only() != within {
			return nil, request.NotFound("tenant")
		}
		f.Tenants = request.One(within)
	}
	parts, ok := request.Combinations(f, func(part *Filter) []*request.Values {
		return []*request.Values{&part.Tenants, &part.Actors, &part.Actions}
	})
	if !ok {
		return nil, request.Invalid("invalid_request", "tenant, actor and action give more than %d combinations", request.MaxCombinations)
	}
	return parts, nil
}

func (f Filter) query(reader principal.Principal, w request.Window) queries.AuditEntriesParams {
	q := queries.AuditEntriesParams{
		Tenant: f.Tenants.Only(), Actor: f.Actors.Only(), Action: f.Actions.Only(), Since: f.Since,
		AfterTime: w.After.Time(), AfterID: w.After.ID, MaxRows: w.Fetch(), ForCustomer: !isOperator(reader),
	}
	if !f.Until.IsZero() && !f.Until.After(q.AfterTime) {
		q.AfterTime, q.AfterID = f.Until, ""
	}
	return q
}
