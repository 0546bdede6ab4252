package relay

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var (
	bySource = []string{"source"}

	publishedEvents = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "fanlane_relay_published_total", Help: "Events that Kafka acknowledged.",
	}, bySource)
	publishedBytes = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "fanlane_relay_published_bytes_total", Help: "Bytes in the bodies that Kafka acknowledged.",
	}, bySource)
	failedRounds = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "fanlane_relay_failures_total", Help: "Rounds that failed, in Postgres or in Kafka.",
	}, bySource)
	batchDuration = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "fanlane_relay_batch_duration_seconds", Help: "Time from reading a batch to deleting it.",
		Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
	}, bySource)
	sourceUp = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "fanlane_relay_source_up", Help: "1 if the latest scan of the outbox succeeded, else 0.",
	}, bySource)
	blockedResources = promauto.NewGaugeVec(prometheus.GaugeOpts{
		Name: "fanlane_relay_blocked_resources", Help: "Resources that wait behind an event too large for the topic.",
	}, bySource)
	unusedPartitions = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "fanlane_relay_unused_partitions", Help: "Partitions of the events topic that were added and are not in use.",
	})
)

type sourceMetrics struct {
	published, bytes, failures prometheus.Counter
	up, blocked                prometheus.Gauge
	duration                   prometheus.Observer

	oldest atomic.Pointer[time.Time]
	age    prometheus.Collector // nil if another drain of this process reports it
}

func newSourceMetrics(name string) *sourceMetrics {
	m := &sourceMetrics{
		published: publishedEvents.WithLabelValues(name),
		bytes:     publishedBytes.WithLabelValues(name),
		failures:  failedRounds.WithLabelValues(name),
		up:        sourceUp.WithLabelValues(name),
		blocked:   blockedResources.WithLabelValues(name),
		duration:  batchDuration.WithLabelValues(name),
	}
	m.blocked.Set(0)
	m.setOldest(time.Time{})
	// The age is worked out at each scrape, so it rises while the loop is stuck.
	age := prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name:        "fanlane_relay_oldest_pending_age_seconds",
		Help:        "How long the oldest event in the outbox has waited, or 0 if there is none.",
		ConstLabels: prometheus.Labels{"source": name},
	}, m.oldestAge)
	if prometheus.Register(age) == nil {
		m.age = age
	}
	return m
}

func (m *sourceMetrics) setOldest(queuedAt time.Time) { m.oldest.Store(&queuedAt) }

func (m *sourceMetrics) oldestAge() float64 {
	if queuedAt := *m.oldest.Load(); !queuedAt.IsZero() {
		return max(time.Since(queuedAt).Seconds(), 0)
	}
	return 0
}

func (m *sourceMetrics) close() {
	if m.age != nil {
		prometheus.Unregister(m.age)
	}
}
