package endpointstore

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/platform/audit"
)

// Audited is what the audit log compares. A secret that is replaced gets a new id, so the id stands for it.
// A ceiling is the tenant's setting, so this has the endpoint's own values.
func (e *Endpoint) Audited() any {
	own := e.Settings
	_ = json.Unmarshal(e.Capped, &own) // Postgres has made it of the same columns
	inherited := slices.DeleteFunc(slices.Clone(e.Inherited), func(name string) bool {
		return slices.ContainsFunc(Declared, func(s Setting) bool { return s.capped && s.Name == name })
	})
	return struct {
		Settings
		URL            string   `json:"url"`
		Kind           Kind     `json:"kind"`
		Temporary      bool     `json:"temporary"`
		Inherited      []string `json:"inherited"`
		HeaderNames    []string `json:"header_names"`
		Headers        string   `json:"headers"`
		AuthType       string   `json:"auth_type"`
		Auth           string   `json:"auth"`
		TLS            string   `json:"tls"`
		Status         Status   `json:"status"`
		DisabledReason string   `json:"disabled_reason"`
	}{own, e.URL, e.Kind, e.Temporary, inherited, e.HeaderNames, e.HeadersSecretID, e.AuthType, e.AuthSecretID, e.TLSSecretID, e.Status, e.DisabledReason}
}

// Changed reports whether tx has changed an endpoint since it was as before.
func Changed(ctx context.Context, tx pgx.Tx, before *Endpoint) (bool, error) {
	after, err := Get(ctx, tx, before.Tenant, before.ID)
	return err == nil && !reflect.DeepEqual(before.Audited(), after.Audited()), err
}

// Record adds to the audit log how tx has changed an endpoint since it was as before, if it has.
func Record(ctx context.Context, tx pgx.Tx, action audit.Action, before *Endpoint) error {
	after, err := Get(ctx, tx, before.Tenant, before.ID)
	if err != nil {
		return err
	}
	return audit.Write(ctx, tx, audit.Entry{Action: action, Tenant: before.Tenant, Target: before.ID, Old: before.Audited(), New: after.Audited()})
}

// disabledRow is what each query returns by which Fanlane disables endpoints itself.
type disabledRow = struct{ ID, Tenant, Was, Reason string }

func recordDisabled[Row ~disabledRow](ctx context.Context, tx pgx.Tx, rows []Row) error {
	for _, row := range rows {
		e := disabledRow(row)
		err := audit.WriteOwn(ctx, tx, audit.Entry{
			Action: audit.EndpointDisabled, Tenant: e.Tenant, Target: e.ID,
			Old: audit.Fields{"status": e.Was, "disabled_reason": ""}, New: audit.Fields{"status": Disabled, "disabled_reason": e.Reason},
		})
		if err != nil {
			return err
		}
	}
	return nil
}
