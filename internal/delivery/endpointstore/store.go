// Package endpointstore is the only writer of the endpoints table.
// settings.go declares what an endpoint's owner can choose, and state.go has
// every way in which an endpoint is paused, disabled and enabled.
package endpointstore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Endpoint is a stored endpoint.
type Endpoint struct {
	ID, Tenant, URL string
	Kind            Kind
	Temporary       bool // it is deleted when nobody pulls it
	// Settings are those in effect. Inherited names the ones that follow the tenant's, or stand at its ceiling.
	Settings
	Inherited []string
	// Capped has the values that the owner chose for the settings that stand at a ceiling, as a JSON object.
	Capped json.RawMessage
	Headers
	Credentials
	State
	CreatedAt, UpdatedAt time.Time
}

// Headers are an endpoint's custom headers. Their values are kept as a secret.
type Headers struct {
	HeaderNames     []string
	HeadersSecretID string
}

// Credentials are what an endpoint signs in with: the ids of the secrets, and what may be shown of them.
type Credentials struct {
	AuthType, AuthSecretID string
	TLSSummary             *credential.TLSSummary
	TLSSecretID            string
}

// selectEndpoints is put together here, and not kept in the .sql file, so that
// a new setting needs no change to it.
var selectEndpoints = func() string {
	var settings, inherited, own []string
	for _, s := range Declared {
		switch {
		case s.Inherits:
			settings = append(settings, fmt.Sprintf("coalesce(nullif(e.%[1]s, ''), t.%[1]s) AS %[1]s", s.Name))
			inherited = append(inherited, fmt.Sprintf("CASE e.%[1]s WHEN '' THEN '%[1]s' END", s.Name))
		case s.capped:
			capped := fmt.Sprintf("e.kind = 'http' AND (t.%[1]s_ceiling < e.%[1]s OR t.%[1]s_ceiling > 0 AND e.%[1]s = 0)", s.Name)
			settings = append(settings, fmt.Sprintf("CASE WHEN %s THEN t.%[2]s_ceiling ELSE e.%[2]s END AS %[2]s", capped, s.Name))
			inherited = append(inherited, fmt.Sprintf("CASE WHEN %s THEN '%s' END", capped, s.Name))
			own = append(own, fmt.Sprintf("'%[2]s', CASE WHEN %[1]s THEN e.%[2]s END", capped, s.Name))
		default:
			settings = append(settings, "e."+s.Name)
		}
	}
	return `SELECT e.id, e.tenant, e.url, e.kind, e.temporary, e.header_names, e.headers_secret_id, e.created_at, e.updated_at,
		e.auth_type, e.auth_secret_id, e.tls_summary, e.tls_secret_id,
		e.status, e.disabled_reason, e.generation, e.held_since, e.held_total_ms, e.suspended,
		e.enabling <> '' AS enabling, e.enabled_at, ` + strings.Join(settings, ", ") + `,
		array_remove(ARRAY[` + strings.Join(inherited, ", ") + `], NULL) AS inherited,
		json_strip_nulls(json_build_object(` + strings.Join(own, ", ") + `)) AS capped
		FROM fanlane.endpoints e JOIN fanlane.tenants t ON t.id = e.tenant `
}()

func read(ctx context.Context, db queries.DBTX, clauses string, args ...any) ([]*Endpoint, error) {
	rows, _ := db.Query(ctx, selectEndpoints+clauses, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToAddrOfStructByName[Endpoint])
}

func readOne(ctx context.Context, db queries.DBTX, tenant, id, locking string) (*Endpoint, error) {
	found, err := read(ctx, db, `WHERE e.tenant = $1 AND e.id = $2 `+locking, tenant, id)
	if len(found) == 0 {
		return nil, cmp.Or(err, request.NotFound("endpoint"))
	}
	return found[0], nil
}

// Get returns one of a tenant's endpoints.
func Get(ctx context.Context, db queries.DBTX, tenant, id string) (*Endpoint, error) {
	return readOne(ctx, db, tenant, id, "")
}

// Lock is Get, and keeps others from changing the endpoint until tx ends.
func Lock(ctx context.Context, tx pgx.Tx, tenant, id string) (*Endpoint, error) {
	return readOne(ctx, tx, tenant, id, `FOR NO KEY UPDATE OF e`)
}

// List returns a window of a tenant's endpoints, newest first.
func List(ctx context.Context, db queries.DBTX, tenant string, w request.Window) ([]*Endpoint, error) {
	return read(ctx, db, `WHERE e.tenant = $1 AND (e.created_at, e.id) < ($2, $3) ORDER BY e.created_at DESC, e.id DESC LIMIT $4`,
		tenant, w.After.Time(), w.After.ID, w.Fetch())
}

// WithUID returns the endpoint of a tenant that has a uid, or no endpoints.
func WithUID(ctx context.Context, db queries.DBTX, tenant, uid string) ([]*Endpoint, error) {
	return read(ctx, db, `WHERE e.tenant = $1 AND e.uid = $2 AND e.uid <> ''`, tenant, uid)
}

// OfTenants returns all the endpoints of some tenants, oldest first.
func OfTenants(ctx context.Context, db queries.DBTX, tenants ...string) ([]*Endpoint, error) {
	return read(ctx, db, `WHERE e.tenant = ANY($1) ORDER BY e.created_at`, tenants)
}

// Insert adds an active endpoint with the default settings and no URL yet. Update gives it one.
func Insert(ctx context.Context, tx pgx.Tx, tenant string, kind Kind, temporary bool) (*Endpoint, error) {
	id := event.NewID("ep")
	if err := queries.New(tx).InsertEndpoint(ctx, queries.InsertEndpointParams{ID: id, Tenant: tenant, Kind: string(kind), Temporary: temporary}); err != nil {
		return nil, err
	}
	e, err := Get(ctx, tx, tenant, id)
	if err != nil {
		return nil, err
	}
	defaults := NewChange()
	for _, s := range Declared {
		defaults.given = append(defaults.given, s.Name)
	}
	return e, Update(ctx, tx, e, defaults)
}

// Update writes the URL, the headers and the credentials of e, and the settings that a change gives.
func Update(ctx context.Context, tx pgx.Tx, e *Endpoint, c Change) error {
	columns := []string{"url = $2, header_names = $3, headers_secret_id = $4, auth_type = $5, auth_secret_id = $6, tls_summary = $7, tls_secret_id = $8"}
	args := []any{e.ID, e.URL, e.HeaderNames, e.HeadersSecretID, e.AuthType, e.AuthSecretID, e.TLSSummary, e.TLSSecretID}
	for _, s := range Declared {
		if c.gives(s) {
			args = append(args, s.in(&c.Settings).Interface())
			columns = append(columns, fmt.Sprintf("%s = $%d", s.Name, len(args)))
		}
	}
	if c.ChangesBody(e) {
		if err := keepExpressions(ctx, tx, e.Tenant, e.Filter, e.Transform, c.Filter, c.Transform); err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, `UPDATE fanlane.endpoints SET `+strings.Join(columns, ", ")+` WHERE id = $1`, args...)
	return err
}

// Delete removes an endpoint. Dispatchers then cancel what was waiting for it.
func Delete(ctx context.Context, tx pgx.Tx, e *Endpoint) error {
	if err := keepExpressions(ctx, tx, e.Tenant, e.Filter, e.Transform); err != nil {
		return err
	}
	return queries.New(tx).DeleteEndpoint(ctx, e.ID)
}
