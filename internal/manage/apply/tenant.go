package apply

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"

	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/tenant"
)

// tenantPlan is the part of a plan that concerns one tenant and its endpoints.
type tenantPlan struct {
	*planner
	entry           *entry
	exists          bool
	current, wanted tenant.Tenant
	existing        []endpoint.Endpoint
	hasSecret       bool   // by the time that the next endpoint is created
	sentSecret      string // the tenant's, if this run sends it

	// The requests go in this order. A scheme changes only once its secret suits it, and an endpoint is created last.
	earlyRotations, updates, rotations, creations []step
}

func (p *planner) planTenant(e *entry) error {
	t := &tenantPlan{planner: p, entry: e, current: tenant.Defaults()}
	if err := t.read(); err != nil {
		return err
	}
	var secret string
	p.checkFields(e, func(fields object) (err error) {
		in := tenant.NewTenant{ID: unnamed}
		if err := convert(fields, &in); err != nil {
			return err
		}
		t.wanted, err = in.On(t.current)
		if err = cmp.Or(tenant.CheckID(in.ID), err, p.checkPolicy(in.RetryPolicy.Or("", ""))); err == nil {
			secret, err = parseSecret(in.Secret, t.wanted.SignatureScheme)
		}
		return err
	})
	subject := "tenant " + e.name
	if !t.exists {
		t.updates = append(t.updates, step{
			Request: Request{Method: http.MethodPost, Path: "/v1/tenants", Body: encode(e.object(e.given()...))},
			entry:   e, verb: "create", subject: subject,
		})
	} else if changed, details := e.differences(objectOf(t.current), objectOf(t.wanted)); len(changed) > 0 {
		t.updates = append(t.updates, step{
			Request: Request{Method: http.MethodPatch, Path: t.path(), Body: encode(e.object(changed...))},
			entry:   e, verb: "update", subject: subject, details: details,
		})
	}
	switch {
	case secret == "":
	// A tenant's first secret is being created, whenever it comes. Otherwise its first endpoint would generate another.
	case t.hasSecret && !p.UpdateSecrets:
		p.uncompared++
	case t.exists:
		t.rotate(e, subject, "", secret, t.current.SignatureScheme, t.wanted.SignatureScheme)
		fallthrough
	default:
		t.hasSecret, t.sentSecret = true, secret
	}
	for _, child := range e.endpoints {
		t.planEndpoint(child)
	}
	p.steps = append(p.steps, slices.Concat(t.earlyRotations, t.updates, t.rotations, t.creations)...)
	return nil
}

func (t *tenantPlan) path() string { return "/v1/tenants/" + url.PathEscape(t.entry.name) }

// read asks the API for as much of the tenant as the file speaks of.
func (t *tenantPlan) read() (err error) {
	id := t.entry.name
	if tenant.CheckID(id) != nil {
		return nil
	}
	reply, err := t.API.Call(Request{Method: http.MethodGet, Path: t.path()})
	if refusalOf(err).Reason == "not_found" {
		return nil
	}
	if t.exists = true; err != nil {
		return err
	}
	if err := json.Unmarshal(reply, &t.current); err != nil || len(t.entry.endpoints) == 0 && !t.entry.gives("secret") {
		return err
	}
	if t.existing, err = list[endpoint.Endpoint](t.API, "/v1/webhooks", id); err != nil {
		return err
	}
	if reply, err = t.API.Call(Request{Method: http.MethodGet, Path: "/v1/webhooks/secrets/status", Tenant: id}); err != nil {
		return err
	}
	var status endpoint.SecretStatus
	err = json.Unmarshal(reply, &status)
	t.hasSecret = status.CreatedAt != nil
	return err
}
