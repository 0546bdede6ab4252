package endpoint

import (
	"context"
	"errors"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// abandonedAfter is how long a temporary endpoint lasts without a pull.
const abandonedAfter = 10 * time.Minute

// Pulled says whether the endpoint's events are fetched, and not sent.
func (e Endpoint) Pulled() bool { return e.Kind == endpointstore.Pull }

// Name is what a page calls the endpoint.
func (e Endpoint) Name() string { return endpointstore.Name(e.Kind, e.ID, e.URL) }

// checkKind refuses what a new endpoint's kind cannot honour.
func (in *NewEndpoint) checkKind() error {
	switch {
	case in.Kind != endpointstore.HTTP && in.Kind != endpointstore.Pull:
		return request.Invalid("invalid_kind", "kind must be http or pull")
	case in.Kind == endpointstore.HTTP && in.Temporary:
		return request.Invalid("invalid_temporary", "only a pull endpoint can be temporary")
	case in.Kind == endpointstore.HTTP && in.URL == "" && !in.Gives("url"):
		return request.Invalid("invalid_request", "url is required, unless kind is pull")
	case in.Kind == endpointstore.Pull && in.Ping != nil && *in.Ping:
		return endpointstore.NotForPull("ping")
	}
	return nil
}

// refuseRequestFields refuses the parts of a change that are about requests.
func (c *PatchEndpoint) refuseRequestFields() error {
	switch {
	case c.URL != nil && *c.URL != "":
		return endpointstore.NotForPull("url")
	case len(c.Headers.Or(nil, nil)) > 0:
		return endpointstore.NotForPull("headers")
	case c.Auth.Value != nil:
		return endpointstore.NotForPull("auth")
	case c.TLS.Value != nil:
		return endpointstore.NotForPull("tls")
	}
	return c.CheckForPull()
}

// DeleteAbandoned deletes the temporary endpoints that nobody pulls any more.
func (s *Service) DeleteAbandoned(ctx context.Context) error {
	abandoned, err := queries.New(s.Pool).AbandonedEndpoints(ctx, abandonedAfter.Seconds())
	for _, e := range abandoned {
		failure := s.Delete(principal.With(ctx, principal.Fanlane), e.Tenant, e.ID)
		// Another process may have come first.
		if _, refused := errors.AsType[*request.Error](failure); !refused {
			err = errors.Join(err, failure)
		}
	}
	return err
}
