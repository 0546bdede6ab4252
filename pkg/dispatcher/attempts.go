package dispatcher

import (
	"time"

	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/delivery/breaker"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event/tracing"
)

// startAttempts gives each attempt that can start a goroutine. The caller holds engineMu.
func (m *member) startAttempts(now time.Time) {
	for attempt := m.engine.Next(now); attempt != nil; attempt = m.engine.Next(now) {
		m.workers.Go(func() { m.work(attempt) })
	}
	if deadLetters := m.engine.DeadLettersToPublish(); len(deadLetters) > 0 {
		m.workers.Go(func() { m.publishDeadLetters(deadLetters) })
	}
	if at := m.engine.WakeAt(); !at.IsZero() && !at.Equal(m.wakeAt) {
		m.wakeAt = at
		m.wakeTimer.Reset(at.Sub(now))
	}
	if m.engine.WantsCheckpoint() {
		signal(m.checkpointLoop.now)
	}
	if m.engine.WantsLoad() {
		signal(m.loadLoop.now)
	}
	if m.engine.WantsAnnouncement() {
		signal(m.announceNow)
	}
}

// work makes attempts for as long as finishing one lets another start, which
// spares each its own goroutine and the growing of its stack.
func (m *member) work(attempt *lane.Attempt) {
	for attempt != nil {
		result := m.send(attempt)
		if result.Answer != send.Accepted && attempt.MayEndBadly(m.clock.now(), result) {
			m.refreshSince(time.Now())
		}
		m.withEngine(func(now time.Time) {
			m.engine.Finish(now, attempt, result)
			attempt = m.engine.Next(now)
		})
	}
}

var ownFaults = map[send.Fault]string{
	send.NoKey: "cannot sign", send.NoDescriptor: "out of file descriptors", send.NoPort: "out of local ports", send.NoProxy: "cannot reach egress.proxy",
}

// request makes an attempt, with a span for each of its deliveries.
func (m *member) request(a *lane.Attempt) send.Result {
	request := &send.Request{URL: a.URL, Attempt: a.Number, Deliveries: make([]send.Delivery, 1+len(a.Rest))}
	spans := make([]tracing.Attempt, len(request.Deliveries))
	for i, d := range a.Deliveries {
		request.Deliveries[i] = send.Delivery{ID: d.ID, ReplayOf: d.ReplayOf, Event: d.Event, NeedsFilter: d.NeedsFilter()}
		spans[i] = m.tracer.StartAttempt(d.Event, d.ID, d.EndpointID, a.Number, a.URL)
	}
	request.Traceparent = spans[0].Traceparent
	if a.Config.Rendering.Version != "" || a.Config.SignsIn {
		request.MayBegin = m.leased
	}
	result := a.Config.Sender.Send(a.Context, request)
	for i, span := range spans {
		if i < a.Sent(result) && !result.Answer.NeededNoRequest() {
			span.End(result.StatusCode, result.Failure)
		} else {
			span.EndPostponed()
		}
	}
	return result
}

// send makes an attempt, and counts it. The log names an array by its first delivery.
func (m *member) send(a *lane.Attempt) send.Result {
	d, result := a.Delivery, m.request(a)
	if result.Answer.NeededNoRequest() {
		return result
	}
	if result.Answer == send.OwnFault {
		m.metrics.countOwnFault(result.Fault)
		if result.Fault != send.CutOff {
			m.ownFault.Store(new(result.Cause))
			m.log.Warn(ownFaults[result.Fault]+": the delivery waits", append(logFields(d), zap.Error(result.Cause))...)
		}
		return result
	}

	now, counted := m.clock.now(), d.EndpointID
	if counted == "" {
		counted = breaker.CallbacksOf(d.Event.Tenant)
	}
	m.metrics.countAttempt(a, result, now)
	// A failed array of several is nobody's attempt, and one bad event in it must not trip the breaker.
	if result.Answer == send.Accepted || a.Sent(result) == 1 {
		m.attempts.Record(breaker.Attempt{
			EndpointID: counted, Generation: a.Config.Generation, Policy: a.Config.Policy,
			Failed: result.Answer != send.Accepted, OnRecovery: a.OnRecovery(), EndedAt: now, Duration: result.Duration,
		})
	}
	// Tenants see only the word for a failure. Its cause is the operator's.
	if result.Cause != nil {
		m.log.Info("attempt failed", append(logFields(d),
			zap.Int("attempt", a.Number), zap.String("failure", string(result.Failure)), zap.Error(result.Cause))...)
	}
	return result
}

func (m *member) leased() bool {
	m.engineMu.Lock()
	defer m.engineMu.Unlock()
	return m.engine.Leased(m.clock.now())
}

func logFields(d *lane.Delivery) []zap.Field {
	return []zap.Field{zap.String("tenant", d.Event.Tenant), zap.String("endpoint", d.EndpointID), zap.String("delivery", d.ID)}
}
