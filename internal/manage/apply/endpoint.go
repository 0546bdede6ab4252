package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

// endpointPlan is the part of a plan that concerns one endpoint.
type endpointPlan struct {
	*tenantPlan
	entry   *entry
	subject string
	current endpoint.Endpoint // without an id, if it is new

	// What check has made of the file's fields.
	in     endpoint.NewEndpoint
	scheme signature.Scheme
	secret string
}

func (t *tenantPlan) planEndpoint(e *entry) {
	// A missing URL is reported once, so the other fields are judged as if there were one.
	p := endpointPlan{tenantPlan: t, entry: e, subject: "endpoint " + t.entry.name + "/" + e.name, current: endpoint.Endpoint{URL: "https://"}}
	if i := slices.IndexFunc(t.existing, func(other endpoint.Endpoint) bool { return other.UID == e.name }); i >= 0 && e.name != "" {
		p.current = t.existing[i]
	}
	t.checkFields(e, p.check)
	if !p.ownsSecret() && !e.gives("secret") && t.sentSecret != "" && !keyring.SignsUnder(t.sentSecret, p.scheme) {
		t.problems.add(cmp.Or(e.lines["signature_scheme"], e.line), "the tenant's secret cannot sign under %s: give the endpoint its own", p.scheme)
	}
	if p.current.ID == "" {
		p.create()
	} else {
		p.update()
	}
}

func (p *endpointPlan) ownsSecret() bool {
	return p.current.OwnSecret || p.in.OwnSecret || p.in.Secret != nil
}

func (p *endpointPlan) check(fields object) (err error) {
	p.in = endpoint.NewEndpoint{}
	if err := convert(fields, &p.in); err != nil {
		return err
	}
	own := p.in.SignatureScheme
	if !p.in.Gives("signature_scheme") && !slices.Contains(p.current.Inherited, "signature_scheme") {
		own = p.current.SignatureScheme
	}
	p.scheme = cmp.Or(own, p.wanted.SignatureScheme)
	// The checks wait for nothing, so they need no deadline.
	if err := cmp.Or(p.in.Precheck(context.Background(), p.wanted, p.current), p.checkPolicy(p.in.RetryPolicy)); err != nil {
		return err
	}
	if p.in.Gives("own_secret") && !p.in.OwnSecret && p.ownsSecret() {
		return errors.New("own_secret cannot be false for an endpoint that has a secret of its own")
	}
	p.secret, err = parseSecret(p.in.Secret, p.scheme)
	return err
}

func (p *endpointPlan) create() {
	e := p.entry
	if kind := e.text("kind"); kind == string(endpointstore.HTTP) || !e.gives("kind") {
		p.require(e, "url")
	}
	if err := p.wanted.Limits.CheckRoom(int64(len(p.existing) + len(p.creations))); err != nil {
		p.problems.add(e.line, "%v", err)
		return
	}
	p.refuseDuplicateURL()
	body := e.object(e.given()...)
	// An import must not call every customer, nor wait for each that is down.
	body["ping"] = encode(p.in.Ping != nil && *p.in.Ping)
	p.creations = append(p.creations, step{
		Request: Request{Method: http.MethodPost, Path: "/v1/webhooks", Tenant: p.tenantPlan.entry.name, Body: encode(body)},
		entry:   e, verb: "create", subject: p.subject, generates: p.secret == "" && (p.in.OwnSecret || !p.hasSecret),
	})
	p.hasSecret = p.hasSecret || !p.ownsSecret()
}

// refuseDuplicateURL keeps a uid that was renamed, or never set, from having a receiver sent each event twice.
func (p *endpointPlan) refuseDuplicateURL() {
	for _, other := range p.existing {
		listed := func(e *entry) bool { return e.name == other.UID }
		if other.URL != "" && other.URL == strings.TrimSpace(p.in.URL) && !slices.ContainsFunc(p.tenantPlan.entry.endpoints, listed) {
			p.problems.add(p.entry.line, "this uid is new, but %s has the same URL and is not in the file, so events could arrive twice: "+
				"give it this uid with PATCH /v1/webhooks/%[1]s, or list it under a uid of its own", other.ID)
		}
	}
}

func (p *endpointPlan) update() {
	e := p.entry
	changed, details := p.differences()
	stale := visiblyDifferent(p.in, p.current)
	hidden := slices.DeleteFunc(e.given(), func(name string) bool { return !e.writeOnly(name) })
	if p.UpdateSecrets {
		for _, name := range hidden {
			// Null needs sending only if there is something to remove.
			if changeable[name] != nil && (string(e.values[name].json) != "null" || slices.Contains(stale, name)) {
				changed, details = append(changed, name), append(details, name+" sent")
			}
		}
		if p.secret != "" || slices.Contains(stale, "secret") {
			p.rotate(e, p.subject, p.current.ID, p.secret, p.current.SignatureScheme, p.scheme)
		}
	} else {
		if len(hidden) > 0 {
			p.uncompared++
		}
		if len(stale) > 0 {
			p.notes = append(p.notes, fmt.Sprintf("%s differs in %s, which only --update-secrets changes", p.subject, strings.Join(stale, ", ")))
		}
		// The change must also suit the write-only values that stay.
		if err := p.check(e.object(changed...)); err != nil {
			p.problems.add(e.line, "without --update-secrets, %v", err)
		}
	}
	if len(changed) > 0 {
		p.updates = append(p.updates, step{
			Request: Request{Method: http.MethodPatch, Path: "/v1/webhooks/" + p.current.ID, Tenant: p.tenantPlan.entry.name, Body: encode(e.object(changed...))},
			entry:   e, verb: "update", subject: p.subject, details: details,
		})
	}
}
