package lane

import (
	"cmp"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/retry"
	"github.com/fanlane/fanlane/internal/delivery/send"
)

// ownFaultPause is how long a destination rests after an attempt that could not be made.
const ownFaultPause = time.Second

// Finish records an attempt's result. For a lane whose partition was dropped
// meanwhile, the result is nobody's to record.
func (e *Engine) Finish(now time.Time, a *Attempt, r send.Result) {
	d, wasCut := a.dest, a.Context.Err() != nil
	if d.tenant.attempts.remove(&a.entry); !wasCut {
		e.spareContexts = append(e.spareContexts, a.cancellable)
	}
	e.countFlight(a, -1)
	e.countRecent(a, -1)
	if r.Answer != send.OwnFault {
		d.noteAnswer(now, r)
		d.noteLeftOut(a.Sent(r), r.LeftOut)
	} else if !wasCut {
		d.restAfterOwnFault(now, a)
		e.throttled.remove(&d.throttledEntry)
	}
	if r.Answer.NeededNoRequest() {
		d.refundRate(a)
		e.throttled.remove(&d.throttledEntry)
	}
	sent := a.Sent(r)
	if sent > 0 && !r.Answer.NeededNoRequest() {
		a.countRequest()
	}
	for _, l := range a.lanes {
		items := l.inFlight
		if l.inFlight = nil; !l.forgotten() {
			e.finishLane(now, a, l, items, max(min(sent, len(items)), 0), r)
		}
		sent -= len(items)
		clear(items)
	}
	e.schedule(d)
	e.wantLoadIfLow(now, d)
}

// finishLane applies a result to the first sent of a lane's items, and puts the others back.
func (e *Engine) finishLane(now time.Time, a *Attempt, l *lane, items []*item, sent int, r send.Result) {
	for i, it := range items {
		switch {
		case i >= sent || i > 0 && r.Answer != send.Accepted:
			e.putBack(l, it)
		case r.Answer.NeededNoRequest():
			e.endWithoutRequest(now, a, l, it, r)
		case r.Answer == send.Accepted:
			e.log(l, it, it.attempted(a, r, Delivered))
			e.end(l, it)
		case a.Sent(r) > 1:
			e.failedInArray(now, a, l, it, r)
		default:
			e.retryOrGiveUp(now, a, it, r, it.attempted(a, r, Failed))
		}
	}
	// Only a success lets a lane go back to arrays of several.
	if sent > 0 && items[0].Dead() && !r.Answer.NeededNoRequest() && l.dest.config.perRequest() > 1 && len(l.queue) > 0 {
		l.sendAlone(l.queue[0])
	}
	e.advance(now, l)
}

// attempted counts an attempt, and returns its entry for the log.
func (it *item) attempted(a *Attempt, r send.Result, status Status) DeliveryEntry {
	it.Attempts, it.LastError, it.StatusCode = a.Number, r.Failure, r.StatusCode
	it.answerWakes(a)
	return DeliveryEntry{At: a.started, Status: status, URL: a.URL, Attempted: true, Exchange: r.Exchange, Duration: r.Duration}
}

func (d *destination) noteAnswer(now time.Time, r send.Result) {
	d.turnover.answered++
	d.tenant.turnover.answered++
	took := r.Preparing + r.Duration
	d.progressAt, d.ownFault, d.wasSlow = now, false, took >= cutOffAfter
	d.latency = cmp.Or(d.latency, took)
	d.latency += (took - d.latency) / 8
	d.failureRatio, d.tenant.failureRatio = withAnswer(d.failureRatio, r), withAnswer(d.tenant.failureRatio, r)
}

// withAnswer moves a ratio of failures towards the latest result.
func withAnswer(failureRatio float64, r send.Result) float64 {
	if r.Answer == send.Accepted || r.Answer == send.Filtered {
		return failureRatio * 7 / 8
	}
	return (failureRatio*7 + 1) / 8
}

// refundRate takes an attempt that sent nothing back from the rate limit, unless another has begun since.
func (d *destination) refundRate(a *Attempt) {
	if d.sentAt.Equal(a.started) {
		d.sentAt, d.notBefore = time.Time{}, time.Time{}
	}
}

func (d *destination) restAfterOwnFault(now time.Time, a *Attempt) {
	d.refundRate(a)
	d.notBefore, d.ownFault = maxTime(d.notBefore, now.Add(ownFaultPause)), true
}

// failed describes the attempt to its retry policy.
func (a *Attempt) failed(r send.Result) retry.Failed {
	d, config := a.Delivery, a.Config
	f := retry.Failed{Result: r, Attempt: a.Number - int(d.EarlyAttempts), Callback: a.Destination.Kind() == Callback}
	if config.RetryWindow > 0 {
		f.Deadline = a.windowStart().Add(config.RetryWindow + config.HeldTotal)
	}
	return f
}

func (a *Attempt) windowStart() time.Time {
	return cmp.Or(a.Delivery.WindowStart, a.started.Add(-a.Config.HeldTotal))
}

// MayEndBadly reports whether a failure could make a dead letter at an endpoint.
// The caller then brings the configs up to date before it calls Finish, since a
// new URL, expression or ordering would save the delivery.
func (a *Attempt) MayEndBadly(now time.Time, r send.Result) bool {
	if r.Answer.NeededNoRequest() {
		return r.Answer == send.Unrenderable && a.Config.Ordering != Strict
	}
	return a.Sent(r) == 1 && !a.Early && a.Destination.Kind() == Endpoint &&
		a.Config.Ordering != Strict && a.Config.Policy.Judge(a.failed(r), now, 1).Dead != ""
}

// retryOrGiveUp applies the retry policy to a failed attempt. This is where a
// retry is scheduled: the delivery gets a due time, and its lane parks until then.
func (e *Engine) retryOrGiveUp(now time.Time, a *Attempt, it *item, r send.Result, entry DeliveryEntry) {
	l, config := a.lanes[0], a.dest.config
	failed := a.failed(r)
	failed.Strict = config.Ordering == Strict
	verdict, notBefore := a.Config.Policy.Judge(failed, now, e.cfg.Random()), a.Config.Policy.NotBefore(r, now)
	switch {
	case config.sendsNothing():
	case a.Config.Generation != config.Generation:
		// A failure from before an enable or a new URL says nothing about the present.
		it.EarlyAttempts, verdict.Disable = it.EarlyAttempts+1, false
	case a.Early:
		it.EarlyAttempts, it.DueAt, it.RetryAfter = it.EarlyAttempts+1, maxTime(it.DueAt, notBefore), notBefore
	case verdict.Dead != "":
		e.giveUp(now, l, it, verdict.Dead, entry)
		return
	default:
		it.WindowStart, it.DueAt, it.RetryAfter, it.Blocked = a.windowStart(), verdict.DueAt, notBefore, it.Blocked || verdict.Blocked
	}
	if verdict.Disable {
		e.noteGone(l)
	}
	e.log(l, it, entry)
	l.dest.finished++
	l.markChanged(it)
	e.putBack(l, it)
}

// noteGone holds a destination until the next checkpoint has disabled it.
func (e *Engine) noteGone(l *lane) {
	if d := l.dest; !d.config.sendsNothing() && !d.gone {
		d.gone, e.wantsCheckpoint = true, true
		l.partition.changes.Gone = append(l.partition.changes.Gone, Gone{d.Destination, d.config.Generation})
	}
}

// putBack returns a delivery to its lane, which may have parked meanwhile.
func (e *Engine) putBack(l *lane, it *item) {
	e.enqueue(l, it)
	l.writeAll = l.writeAll || l.parked
}
