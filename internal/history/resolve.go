package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/endpointstore"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// deliveryRows is each table's rows for the deliveries of some events.
type deliveryRows struct {
	fannedOut []queries.FannedOutByKeyRow
	resends   []queries.FanlaneResend
	dead      []queries.DeadByKeyRow
	logged    []queries.LoggedByKeyRow
	parked    []queries.ParkedByKeyRow
}

func (s *snapshot) readRows(ctx context.Context, keys []int64, ids []string) (t deliveryRows, err error) {
	if t.fannedOut, err = s.q.FannedOutByKey(ctx, keys, s.tenant); err != nil {
		return t, err
	}
	if t.resends, err = s.q.ResendsByKey(ctx, keys, s.tenant); err != nil {
		return t, err
	}
	if t.dead, err = s.q.DeadByKey(ctx, keys, s.tenant, ids); err != nil {
		return t, err
	}
	if t.logged, err = s.q.LoggedByKey(ctx, keys, s.tenant, ids); err != nil {
		return t, err
	}
	t.parked, err = s.q.ParkedByKey(ctx, keys, s.tenant, ids)
	return t, err
}

// resolve returns the deliveries of some events, by id. If ids is given, only those entries are reliable.
//
// Each of these overrides the ones before it: an expected delivery, a failed attempt, a dead
// letter, the latest final status in the log, and the backlog.
func (s *snapshot) resolve(ctx context.Context, keys []int64, ids []string) (map[string]*Delivery, error) {
	t, err := s.readRows(ctx, keys, ids)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(t.logged, func(a, b queries.LoggedByKeyRow) int {
		return cmp.Or(a.LoggedAt.Compare(b.LoggedAt), a.CreatedAt.Compare(b.CreatedAt))
	})
	slices.SortFunc(t.dead, func(a, b queries.DeadByKeyRow) int { return a.DeadAt.Compare(b.DeadAt) })
	slices.SortFunc(t.parked, func(a, b queries.ParkedByKeyRow) int { return a.CreatedAt.Compare(b.CreatedAt) })

	found := s.expected(t)
	for _, r := range t.logged {
		if r.Status == "failed" {
			found[r.ID] = s.markWaiting(fromLog(r))
		}
	}
	for _, r := range t.dead {
		found[r.ID] = fromDeadLetter(r)
	}
	for _, r := range t.logged {
		// A delivery that was skipped while it was being sent, or expired under a lease, may have arrived all the same.
		meanwhile := r.DeadReason == string(event.Skipped) || r.DeadReason == string(event.Expired)
		if r.Status != "failed" && (!meanwhile || found[r.ID] == nil || found[r.ID].Status != Delivered) {
			d := fromLog(r)
			d.Status, d.EndedAt = Status(r.Status), new(r.LoggedAt.Add(time.Duration(r.DurationUs)*time.Microsecond))
			found[r.ID] = d
		}
	}
	for _, r := range t.parked {
		if r.DeadAt == nil || found[r.ID] == nil || found[r.ID].Waiting() {
			found[r.ID] = s.fromBacklog(r)
		}
	}
	for _, r := range t.dead {
		found[r.ID].ResentAs, found[r.ID].Outcome = request.Optional(r.ResentAs), deadletter.Outcome(r.Outcome)
	}
	return found, nil
}

// expected returns the deliveries that must exist, though they may still be
// in the outbox, in Kafka or in a dispatcher's memory.
func (s *snapshot) expected(t deliveryRows) map[string]*Delivery {
	found := map[string]*Delivery{}
	expect := func(id string, subject Subject, endpointID, callbackURL, replayOf string, since time.Time) {
		if s.now.Sub(since) > s.assumePendingFor() {
			return
		}
		d := &Delivery{ID: id, Subject: subject, EndpointID: request.Optional(endpointID), ReplayOf: request.Optional(replayOf), CreatedAt: since}
		if endpointID == "" {
			d.URL = request.Optional(callbackURL)
		}
		found[id] = s.markWaiting(d)
	}
	for _, r := range t.fannedOut {
		destinations := r.EndpointIds
		if r.CallbackUrl != "" {
			destinations = append(destinations, "")
		}
		for _, to := range destinations {
			expect(event.DeliveryID(s.tenant, r.ID, to), Subject{r.ID, r.Type, r.ResourceID, r.Sequence}, to, r.CallbackUrl, "", r.LoggedAt)
		}
	}
	for _, r := range t.resends {
		expect(r.ID, Subject{r.EventID, r.Type, r.ResourceID, r.Sequence}, r.EndpointID, "", r.ReplayOf, r.CreatedAt)
	}
	for _, r := range t.dead {
		if r.ResentAt != nil && r.ResentAs != "" {
			expect(r.ResentAs, Subject{r.EventID, r.Type, r.ResourceID, r.Sequence}, r.EndpointID, r.CallbackUrl, r.ID, *r.ResentAt)
		}
	}
	return found
}

// waitingStatus is the status of an endpoint's deliveries that have not ended.
func (s *snapshot) waitingStatus(endpointID string) Status {
	e, exists := s.endpoints[endpointID]
	switch {
	case endpointID != "" && !exists:
		return Cancelled
	case s.suspended || e.HeldSince != nil || e.Kind == endpointstore.Pull:
		return Held
	}
	return Pending
}

// markWaiting fills in a delivery that has not ended, from the state of its endpoint.
func (s *snapshot) markWaiting(d *Delivery) *Delivery {
	e := s.endpoints[d.endpoint()]
	d.URL = cmp.Or(request.Optional(e.URL), d.URL)
	switch d.Status = s.waitingStatus(d.endpoint()); {
	case d.Status == Pending:
		d.NextAttemptAt = &s.now
	case d.Status == Held && s.suspended:
		d.BlockedBy = &Blocker{Reason: "tenant_suspended"}
	case d.Status == Held && e.HeldSince == nil:
		d.BlockedBy = &Blocker{Reason: awaitingPull}
	case d.Status == Held && e.Status == endpointstore.Active:
		d.BlockedBy = &Blocker{Reason: "endpoint_enabling"}
	case d.Status == Held:
		d.BlockedBy = &Blocker{Reason: "endpoint_" + string(e.Status)}
	}
	return d
}

func (s *snapshot) fromBacklog(r queries.ParkedByKeyRow) *Delivery {
	d := &Delivery{
		ID: r.ID, Subject: Subject{r.EventID, r.Type, r.ResourceID, r.Sequence}, EndpointID: request.Optional(r.EndpointID),
		AttemptCount: r.Attempts, StatusCode: request.Optional(r.StatusCode), LastError: request.Optional(r.LastError),
		ReplayOf: request.Optional(r.ReplayOf), CreatedAt: r.CreatedAt,
	}
	if r.EndpointID == "" {
		d.URL = request.Optional(r.CallbackUrl)
	}
	if r.DeadAt != nil {
		d.Status, d.Reason, d.EndedAt = Dead, request.Optional(r.DeadReason), r.DeadAt
		return d
	}
	if s.markWaiting(d).Status == Pending {
		if ready := s.headReadyAt(r); !ready.IsZero() {
			d.NextAttemptAt = &ready
		}
	}
	if d.Status == Held && d.BlockedBy.Reason == awaitingPull {
		d.BlockedBy.Reason = pullBlocker(r)
	}
	if r.HeadID != r.ID && d.Status != Cancelled {
		d.BlockedBy = cmp.Or(d.BlockedBy, &Blocker{Reason: "earlier_delivery"})
		d.BlockedBy.DeliveryID, d.BlockedBy.EventID, d.BlockedBy.Sequence = r.HeadID, r.HeadEventID, r.HeadSequence
	}
	return d
}

const awaitingPull, awaitingAck = "awaiting_pull", "awaiting_ack"

// pullBlocker is what a parked delivery waits for at a pull endpoint that is active.
func pullBlocker(r queries.ParkedByKeyRow) string {
	switch {
	case r.Leased:
		return awaitingAck
	case r.HeadDueAt == nil:
		return awaitingPull
	case r.HeadID != r.ID:
		return "earlier_delivery"
	}
	return "expression_error"
}

// headReadyAt allows for wakes that the dispatcher has not written down yet.
func (s *snapshot) headReadyAt(r queries.ParkedByKeyRow) time.Time {
	head := lane.Delivery{DueAt: *cmp.Or(r.HeadDueAt, new(time.Time)), Early: lane.Early{
		Wake: r.HeadWake, Woken: r.HeadWoken, RetryAfter: *cmp.Or(r.HeadRetryAfter, new(time.Time)),
		Retries: r.HeadRetries, RetriesSeen: r.HeadRetriesSeen,
	}}
	head.NoteWakes(s.wakes[lane.ToEndpoint(s.tenant, r.EndpointID)])
	return head.ReadyAt()
}

func fromLog(r queries.LoggedByKeyRow) *Delivery {
	return &Delivery{
		ID: r.ID, Subject: Subject{r.EventID, r.Type, r.ResourceID, r.Sequence}, EndpointID: request.Optional(r.EndpointID),
		URL: request.Optional(r.Url), AttemptCount: r.Attempt, StatusCode: request.Optional(r.StatusCode),
		LastError: request.Optional(r.Error), Reason: request.Optional(r.DeadReason), ReplayOf: request.Optional(r.ReplayOf),
		CreatedAt: r.CreatedAt,
	}
}

func fromDeadLetter(r queries.DeadByKeyRow) *Delivery {
	d := &Delivery{
		ID: r.ID, Subject: Subject{r.EventID, r.Type, r.ResourceID, r.Sequence}, EndpointID: request.Optional(r.EndpointID),
		Status: Dead, AttemptCount: r.Attempts, StatusCode: request.Optional(r.StatusCode),
		LastError: request.Optional(r.LastError), Reason: &r.Reason, ReplayOf: request.Optional(r.ReplayOf),
		CreatedAt: r.CreatedAt, EndedAt: &r.DeadAt,
	}
	if r.EndpointID == "" {
		d.URL = request.Optional(r.CallbackUrl)
	}
	// A dead letter records only its event's creation time, which is too early for a resend.
	if r.ReplayOf != "" {
		d.CreatedAt = r.DeadAt
	}
	return d
}
