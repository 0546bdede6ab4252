package dispatcher

import (
	"cmp"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/position"
)

type metrics struct {
	recordsRead, unsigned, refusals                      prometheus.Counter
	attempts, ownFaults, deadLetters                     *prometheus.CounterVec
	attemptSeconds, firstAttemptDelay, checkpointSeconds prometheus.Observer
	partitions, memory, oldestPending                    prometheus.Gauge
	backlog, waiting                                     *prometheus.GaugeVec
	position                                             position.Metrics
}

func newMetrics(r health.Metrics) *metrics {
	const prefix = "fanlane_dispatcher_"
	m := &metrics{
		position: position.NewMetrics(r, prefix),

		recordsRead: r.Counter(prefix+"records_total", "Records read from the events topic."),
		unsigned:    r.Counter(prefix+"unsigned_total", "Attempts put off because their secret could not be read."),
		refusals:    r.Counter(prefix+"refused_checkpoints_total", "Checkpoints that found a partition claimed by another dispatcher."),

		attempts:    r.CounterVec(prefix+"attempts_total", "Attempts, by result: delivered, or the kind of failure.", "result"),
		ownFaults:   r.CounterVec(prefix+"own_faults_total", "Attempts that Fanlane could not make or cut off, by cause. They do not count.", "cause"),
		deadLetters: r.CounterVec(prefix+"dead_letters_total", "Dead letters published, by reason.", "reason"),

		attemptSeconds: r.Histogram(prefix+"attempt_seconds", "How long attempts take.",
			[]float64{.005, .025, .1, .25, .5, 1, 2.5, 5, 10, 30}),
		firstAttemptDelay: r.Histogram(prefix+"first_attempt_delay_seconds", "Time from an emit to a delivery's first attempt, resends aside.",
			[]float64{.01, .025, .05, .1, .25, .5, 1, 5, 30, 300, 3600}),
		checkpointSeconds: r.Histogram(prefix+"checkpoint_seconds", "How long checkpoints take, retries included.", prometheus.DefBuckets),

		partitions:    r.Gauge(prefix+"partitions", "Partitions that this dispatcher owns."),
		memory:        r.Gauge(prefix+"memory_bytes", "The part of dispatcher.memory that is in use."),
		oldestPending: r.Gauge(prefix+"oldest_pending_age_seconds", "The age of the oldest parked delivery that is not held."),
		backlog:       r.GaugeVec(prefix+"backlog_deliveries", "Parked deliveries of all dispatchers, by status.", "status"),
		waiting:       r.GaugeVec(prefix+"waiting_destinations", "Endpoints and callback hosts whose due deliveries wait here, by reason.", "reason"),
	}
	// A series that first appears at 1 shows no increase, so each begins at 0.
	for _, result := range []event.Failure{
		"delivered", event.HTTPStatus, event.BlockedDestination, event.Timeout, event.TLSError, event.DNSError, event.ConnectionFailed, event.AuthFailed,
	} {
		m.attempts.WithLabelValues(string(result))
	}
	for _, reason := range deadletter.Reasons {
		m.deadLetters.WithLabelValues(reason)
	}
	for _, fault := range send.Faults {
		m.ownFaults.WithLabelValues(string(fault))
	}
	return m
}

func (m *metrics) countOwnFault(fault send.Fault) {
	m.ownFaults.WithLabelValues(string(fault)).Inc()
	if fault == send.NoKey {
		m.unsigned.Inc()
	}
}

func (m *metrics) countAttempt(a *lane.Attempt, result send.Result, now time.Time) {
	if sent := a.Sent(result); a.Number == 1 && (sent == 1 || result.Answer == send.Accepted) {
		for i, d := range a.Deliveries {
			if i < sent && d.ReplayOf == "" && d.Event.Resend == nil && !d.Event.CreatedAt.IsZero() {
				m.firstAttemptDelay.Observe(max(now.Sub(d.Event.CreatedAt)-result.Duration, 0).Seconds())
			}
		}
	}
	m.attempts.WithLabelValues(cmp.Or(string(result.Failure), "delivered")).Inc()
	m.attemptSeconds.Observe(result.Duration.Seconds())
}
