package status

import (
	"cmp"
	"context"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/wording"
)

// Trouble is how many deliveries have not arrived.
type Trouble struct {
	Waiting wording.Capped
	GivenUp wording.Capped // in the last day, and neither skipped nor resent
}

func (t Trouble) size() int64 { return t.Waiting.N + t.GivenUp.N }

// Endpoint is an endpoint that is in trouble, or a tenant's callbacks if it has no id.
type Endpoint struct {
	// Endpoint has only its URL, its state and its recent attempts.
	endpoint.Endpoint
	Tenant string
	Trouble
}

// Down says whether its server is failing, or it was disabled for its own fault.
func (e Endpoint) Down() bool {
	return e.Condition() == endpoint.Failing && !e.Pulled() || e.DisabledReason != nil && *e.DisabledReason != "manual"
}

// Tenant sums up a tenant's endpoints that are in trouble.
type Tenant struct {
	ID string
	Trouble
	Down int64
}

// readWorst ranks by the deliveries that have not arrived, and then by how the attempts go.
func readWorst(ctx context.Context, q *queries.Queries) (worst []Endpoint, err error) {
	endpoints, err := q.TroubledEndpoints(ctx, countCap)
	if err != nil {
		return nil, err
	}
	for _, row := range endpoints {
		worst = append(worst, Endpoint{endpoint.Endpoint{
			ID: row.ID, URL: row.Url, Kind: endpointstore.Kind(row.Kind), Status: endpointstore.Status(row.Status), HeldSince: row.HeldSince, Suspended: row.Suspended,
			DisabledReason: request.Optional(row.DisabledReason), Health: endpoint.HealthOf(row.Recent),
		}, row.Tenant, Trouble{wording.UpTo(row.Waiting, row.Cap), wording.UpTo(int64(row.GivenUp), row.Cap)}})
	}
	callbacks, err := q.TroubledCallbacks(ctx, countCap)
	for _, row := range callbacks {
		worst = append(worst, Endpoint{endpoint.Endpoint{Suspended: row.SuspendedAt != nil, Health: endpoint.HealthOf(row.Recent)}, row.Tenant, Trouble{
			wording.Capped{N: row.Waiting, More: row.MoreWaiting}, wording.Capped{N: row.GivenUp, More: row.MoreGivenUp},
		}})
	}
	worst = slices.DeleteFunc(worst, func(e Endpoint) bool { return e.size() == 0 && e.Condition() == endpoint.Healthy })
	slices.SortFunc(worst, func(a, b Endpoint) int {
		return cmp.Or(cmp.Compare(b.size(), a.size()), cmp.Compare(b.Health.FailuresInARow, a.Health.FailuresInARow),
			cmp.Compare(b.Health.FailureRatio, a.Health.FailureRatio), cmp.Compare(a.Tenant, b.Tenant), cmp.Compare(a.ID, b.ID))
	})
	return worst, err
}

// WorstTenants returns the tenants that have an endpoint down or deliveries that have not arrived, worst first.
func (r *Report) WorstTenants() (tenants []*Tenant) {
	byID := map[string]*Tenant{}
	for _, e := range r.Worst {
		t := byID[e.Tenant]
		if t == nil {
			t = &Tenant{ID: e.Tenant}
			byID[t.ID], tenants = t, append(tenants, t)
		}
		t.Waiting, t.GivenUp = t.Waiting.Plus(e.Waiting), t.GivenUp.Plus(e.GivenUp)
		if e.Down() {
			t.Down++
		}
	}
	tenants = slices.DeleteFunc(tenants, func(t *Tenant) bool { return t.size()+t.Down == 0 })
	slices.SortStableFunc(tenants, func(a, b *Tenant) int { return cmp.Compare(b.size(), a.size()) })
	return tenants
}
