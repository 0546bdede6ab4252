package endpoint

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/deadletter/replay"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/wake"
	"github.com/fanlane/fanlane/internal/manage/tenant"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/request"
)

const defaultReplayWindow = 7 * 24 * time.Hour

// Pause holds an endpoint's deliveries.
func (s *Service) Pause(ctx context.Context, tenantID, id string) (Endpoint, error) {
	return s.transition(ctx, tenantID, id, audit.EndpointPaused, endpointstore.Pause)
}

// Resume ends a pause.
func (s *Service) Resume(ctx context.Context, tenantID, id string) (Endpoint, error) {
	return s.transition(ctx, tenantID, id, audit.EndpointResumed, endpointstore.Resume)
}

// Disable holds an endpoint's deliveries until it is enabled.
func (s *Service) Disable(ctx context.Context, tenantID, id string) (Endpoint, error) {
	return s.transition(ctx, tenantID, id, audit.EndpointDisabled, endpointstore.Disable)
}

// Retry has the head of each of an endpoint's lanes tried now, or as soon as it is no longer held.
func (s *Service) Retry(ctx context.Context, tenantID, id string) (Endpoint, error) {
	return s.changeAndGet(ctx, tenantID, id, func(tx pgx.Tx, _ tenant.Tenant, _ *endpointstore.Endpoint) error {
		if err := wake.All(ctx, tx, tenantID, id); err != nil {
			return err
		}
		return audit.Write(ctx, tx, audit.Entry{Action: audit.EndpointRetried, Tenant: tenantID, Target: id})
	})
}

func (s *Service) transition(ctx context.Context, tenantID, id string, action audit.Action, to func(context.Context, pgx.Tx, *endpointstore.Endpoint) error) (Endpoint, error) {
	return s.changeAndGet(ctx, tenantID, id, func(tx pgx.Tx, _ tenant.Tenant, e *endpointstore.Endpoint) error {
		if err := to(ctx, tx, e); err != nil {
			return err
		}
		return endpointstore.Record(ctx, tx, action, e)
	})
}

func (s *Service) changeAndGet(ctx context.Context, tenantID, id string, change func(pgx.Tx, tenant.Tenant, *endpointstore.Endpoint) error) (Endpoint, error) {
	if err := s.change(ctx, tenantID, id, change); err != nil {
		return Endpoint{}, err
	}
	return s.Get(ctx, tenantID, id)
}

// Enabled is the outcome of an enable.
type Enabled struct {
	Endpoint Endpoint
	Job      replay.Job
	Older    int64 // dead letters that were left because they are older than the window
}

// Enable activates an endpoint in any state, and replays what it has missed within
// window. If that is nil it is a week, or everything under strict ordering.
func (s *Service) Enable(ctx context.Context, tenantID, id string, window *request.Duration) (out Enabled, err error) {
	e, err := s.load(ctx, tenantID, id)
	if err != nil {
		return out, err
	}
	within := defaultReplayWindow
	if window != nil {
		if err := window.Check("replay_window"); err != nil {
			return out, err
		}
		within = time.Duration(*window)
	} else if e.Ordering == lane.Strict {
		within = replay.Everything
	}
	return s.enable(ctx, tenantID, id, within)
}

// SendMissed is Enable with a window that leaves nothing out.
func (s *Service) SendMissed(ctx context.Context, tenantID, id string) (Enabled, error) {
	return s.enable(ctx, tenantID, id, replay.Everything)
}

func (s *Service) enable(ctx context.Context, tenantID, id string, window time.Duration) (out Enabled, err error) {
	out.Job, out.Older, err = replay.Enable(ctx, s.Pool, tenantID, id, window)
	if errors.Is(err, replay.ErrNotFound) {
		return out, request.NotFound("endpoint")
	} else if err != nil {
		return out, err
	}
	out.Endpoint, err = s.Get(ctx, tenantID, id)
	return out, err
}

// ChangeAndSendMissed is SendMissed with a corrected URL. The endpoint is held from the moment
// the URL changes, or a waiting delivery could reach it ahead of an earlier
// event's dead letter.
func (s *Service) ChangeAndSendMissed(ctx context.Context, tenantID, id string, change PatchEndpoint) (Enabled, error) {
	err := s.update(ctx, tenantID, id, change, func(tx pgx.Tx, before *endpointstore.Endpoint) error {
		if changed, err := endpointstore.Changed(ctx, tx, before); !changed || before.Status != endpointstore.Active {
			return err
		}
		return endpointstore.Pause(ctx, tx, before)
	})
	if err != nil {
		return Enabled{}, err
	}
	return s.SendMissed(ctx, tenantID, id)
}
