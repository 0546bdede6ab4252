package dispatcher

import (
	runtimemetrics "runtime/metrics"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
)

const (
	// contendedWait is a mean wait for the processor that delays every delivery
	// noticeably, as each meets it a dozen times.
	contendedWait = time.Millisecond
	// standingQueue is how many goroutines are still waiting when the gauge is read.
	// With fewer, the wait came from a burst that has passed, or from other processes.
	standingQueue = 16
)

// processorGauge watches how long goroutines that could run have to wait.
type processorGauge struct{ waits, seconds float64 }

// load covers the time since the last call.
func (g *processorGauge) load() lane.ProcessorLoad {
	sample := []runtimemetrics.Sample{{Name: "/sched/latencies:seconds"}, {Name: "/sched/goroutines/runnable:goroutines"}}
	runtimemetrics.Read(sample)
	histogram := sample[0].Value.Float64Histogram()
	before := *g
	*g = processorGauge{}
	for i, count := range histogram.Counts {
		g.waits += float64(count)
		g.seconds += float64(count) * max(histogram.Buckets[i], 0)
	}
	switch {
	case g.seconds-before.seconds <= (g.waits-before.waits)*contendedWait.Seconds():
		return lane.Unloaded
	case sample[1].Value.Uint64() <= standingQueue:
		return lane.Contended
	}
	return lane.Saturated
}
