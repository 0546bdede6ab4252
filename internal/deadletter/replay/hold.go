package replay

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/audit"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// whileHeld runs one step of an enable or a backfill. An endpoint's jobs run one after another and only
// the latest releases it, so held deliveries cannot overtake any job's resends.
func (s *step) whileHeld(ctx context.Context) error {
	progress, err := s.q.EnableProgress(ctx, s.job.CreatedAt, s.job.EndpointID)
	switch {
	case errors.Is(err, pgx.ErrNoRows): // the endpoint was deleted
		s.end(statusCancelled)
	case err != nil:
		return err
	case progress.Queued:
		s.job.ProgressAt, s.delay = s.now, pollInterval
	case s.job.Phase == catchingUp:
		return s.catchUp(ctx)
	case s.job.Phase == resending, s.job.Phase == backfilling:
		return s.resendBatch(ctx)
	case s.job.Phase == arriving:
		return s.awaitResends(ctx, progress.Latest)
	default:
		return s.release(ctx, progress.Latest)
	}
	return nil
}

// catchUp waits for the dlq service to store the dead letters that were in transit at the
// first check. It ignores later ones, which might never stop coming.
func (s *step) catchUp(ctx context.Context) error {
	j := &s.job
	if j.Since == nil {
		s.setPhase(arriving)
		return nil
	}
	unstored, err := s.q.UnstoredDeadLetters(ctx, j.EndpointID, *j.Since, j.Horizon)
	if err != nil {
		return err
	}
	if unstored.Count > 0 {
		if s.stalledFor() < lostRecordTimeout {
			j.Horizon = &unstored.Latest
			s.backOff()
			return nil
		}
		s.log.Error("waiting for the dlq service to store dead letters failed; enabling the endpoint without them",
			zap.String("endpoint", j.EndpointID), zap.Int64("missing", unstored.Count))
	}
	e, err := endpointstore.Get(ctx, s.tx, j.Tenant, j.EndpointID)
	if err != nil {
		return err
	}
	done := j.Resent + j.Skipped
	planned, err := insertItems(ctx, s.tx, j.ID, done, s.window(), e.Ordering == lane.Strict)
	if j.Total = done + planned; planned > 0 {
		s.setPhase(resending)
	} else {
		s.setPhase(arriving)
	}
	return err
}

// awaitResends waits until the resends made so far are parked or have ended.
func (s *step) awaitResends(ctx context.Context, latest bool) error {
	j := &s.job
	if j.Horizon == nil {
		j.Horizon = new(s.now)
	}
	if err := postgres.UseIndexes(ctx, s.tx); err != nil {
		return err
	}
	resends, err := s.q.ClearArrived(ctx, j.EndpointID, *j.Horizon)
	if err != nil {
		return err
	}
	if resends.Arrived > 0 {
		j.ProgressAt = s.now
		return nil
	}
	if resends.Awaited > 0 {
		if lost, err := s.resendsAreLost(ctx); err != nil || !lost {
			s.backOff()
			return err
		}
		s.log.Error("waiting for a dispatcher to read resends failed; enabling the endpoint without them", zap.String("endpoint", j.EndpointID))
	} else if latest && j.Status == statusRunning && j.Resent > 0 && !j.SecondLook && !j.Backfills {
		// Attempts that were in flight at the enable may have become dead letters since.
		j.SecondLook = true
		s.setPhase(catchingUp)
		return nil
	}
	s.setPhase(releasing)
	return nil
}

func (s *step) resendsAreLost(ctx context.Context) (bool, error) {
	if s.stalledFor() < lostRecordTimeout {
		return false, nil
	}
	unpublished, err := s.q.OutboxHasResends(ctx, s.job.EndpointID)
	if unpublished {
		s.job.ProgressAt = s.now
	}
	return !unpublished, err
}

// window selects the dead letters of an enable that has a window.
func (s *step) window() Filter {
	return Filter{Tenants: request.One(s.job.Tenant), EndpointIDs: request.One(s.job.EndpointID), Since: *s.job.Since}
}

// release ends the job and its hold. The endpoint's lock keeps a strict
// endpoint's deliveries from expiring between the look for a gap and the release.
func (s *step) release(ctx context.Context, latest bool) error {
	j := &s.job
	e, err := endpointstore.Lock(ctx, s.tx, j.Tenant, j.EndpointID)
	if err != nil {
		return err
	}
	gap := false
	if e.Ordering == lane.Strict && latest && j.Since != nil {
		if gap, err = s.anythingMissed(ctx); err != nil {
			return err
		}
	}
	if gap && j.Status == statusRunning {
		s.setPhase(catchingUp)
		return nil
	}
	if j.Status == statusRunning {
		j.Status = statusDone
	}
	s.setPhase(finished)
	return s.endHold(principal.With(ctx, principal.Fanlane), e, gap && e.Status != endpointstore.Disabled)
}

func (s *step) endHold(ctx context.Context, e *endpointstore.Endpoint, disable bool) (err error) {
	if disable {
		if err := endpointstore.Disable(ctx, s.tx, e); err != nil {
			return err
		}
	}
	var released bool
	if s.job.Backfills {
		released, err = endpointstore.Release(ctx, s.tx, e.ID, s.job.ID)
	} else {
		released, err = endpointstore.FinishEnable(ctx, s.tx, e, s.job.ID)
	}
	switch {
	case err == nil && disable:
		return endpointstore.Record(ctx, s.tx, audit.EndpointDisabled, e)
	case err == nil && released:
		return audit.Write(ctx, s.tx, audit.Entry{Action: audit.EndpointReleased, Tenant: e.Tenant, Target: e.ID, New: audit.Fields{"replay_id": s.job.ID}})
	}
	return err
}

// anythingMissed asks in this order because a dead letter is stored as its tombstone is marked.
func (s *step) anythingMissed(ctx context.Context) (bool, error) {
	unstored, err := s.q.UnstoredDeadLetters(ctx, s.job.EndpointID, *s.job.Since, nil)
	if err != nil || unstored.Count > 0 {
		return true, err
	}
	return Any(ctx, s.tx, s.window())
}
