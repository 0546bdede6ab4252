package apply

import (
	"maps"
	"net/http"
	"slices"

	"github.com/fanlane/fanlane/internal/delivery/credential"
	"github.com/fanlane/fanlane/internal/manage/endpoint"
	"github.com/fanlane/fanlane/internal/manage/eventtype"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/secret/keyring"
	"github.com/fanlane/fanlane/pkg/signature"
)

// parseSecret returns "" if none is given.
func parseSecret(given *string, scheme signature.Scheme) (string, error) {
	if given == nil {
		return "", nil
	}
	return keyring.Parse(*given, scheme)
}

// rotate makes a secret, or else a generated one, the next of the tenant or of an endpoint. The API
// leaves a secret that is current as it is. was and is are the owner's scheme before and after the run.
func (t *tenantPlan) rotate(e *entry, owner, endpointID, secret string, was, is signature.Scheme) {
	rotation := endpoint.Rotation{EndpointID: endpointID, Secret: request.Optional(secret), GracePeriod: &t.wanted.RotationGrace}
	s := step{
		Request: Request{Method: http.MethodPost, Path: "/v1/webhooks/secrets/rotate", Tenant: t.entry.name, Body: encode(rotation)},
		entry:   e, verb: "rotate", subject: "the secret of " + owner, generates: secret == "",
	}
	if t.DryRun && secret != "" {
		s.details = []string{"unless it is the current one"}
	}
	if _, err := parseSecret(rotation.Secret, was); err == nil && was != is {
		t.earlyRotations = append(t.earlyRotations, s)
	} else {
		t.rotations = append(t.rotations, s)
	}
}

// visiblyDifferent lists the write-only fields of which the little that the API shows differs from the file.
func visiblyDifferent(in endpoint.NewEndpoint, current endpoint.Endpoint) (names []string) {
	if in.Headers.Given && !slices.Equal(slices.Sorted(maps.Keys(in.Headers.Or(nil, nil))), current.HeaderNames) {
		names = append(names, "headers")
	}
	var authType string
	if in.Auth.Value != nil {
		authType = in.Auth.Value.Type()
	}
	if in.Auth.Given && authType != request.OrZero(current.AuthType) {
		names = append(names, "auth")
	}
	var summary *credential.TLSSummary
	if in.TLS.Value != nil {
		summary, _ = in.TLS.Value.Check() // it has passed
	}
	if in.TLS.Given && !eventtype.SameJSON(encode(summary), encode(current.TLS)) {
		names = append(names, "tls")
	}
	if !current.OwnSecret && (in.OwnSecret || in.Secret != nil) {
		names = append(names, "secret")
	}
	return names
}
