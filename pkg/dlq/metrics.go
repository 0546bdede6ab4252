package dlq

import (
	"slices"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/platform/position"
)

type metrics struct {
	stored   *prometheus.CounterVec
	dropped  prometheus.Counter
	position position.Metrics
}

func newMetrics(m health.Metrics) metrics {
	return metrics{
		stored:   m.CounterVec("fanlane_dlq_stored_total", "Dead letters written to the store, by reason.", "reason"),
		dropped:  m.Counter("fanlane_dlq_dropped_total", "Records of the DLQ topic that were already stored, or a deleted tenant's."),
		position: position.NewMetrics(m, "fanlane_dlq_"),
	}
}

// reasonLabel bounds the label, as any producer can write a reason.
func reasonLabel(reason event.Reason) string {
	if slices.Contains(deadletter.Reasons, string(reason)) {
		return string(reason)
	}
	return "other"
}
