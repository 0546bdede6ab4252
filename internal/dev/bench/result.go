package bench

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Report is the outcome of a run.
type Report struct {
	Broker         string    `json:"broker"`
	Baseline       *Baseline `json:"baseline,omitempty"`
	FanoutBaseline *Baseline `json:"fanout_baseline,omitempty"`
	Settings       []string  `json:"settings"` // those that are not defaults
	Results        []Result  `json:"results"`

	Against        string       `json:"against,omitempty"`
	AgainstResults []Result     `json:"against_results,omitempty"`
	Comparisons    []Comparison `json:"comparisons,omitempty"`
}

// Result is one line of the report. Figures that do not apply are left out.
type Result struct {
	Scenario string  `json:"scenario"`
	Case     string  `json:"case,omitempty"`
	Ratio    float64 `json:"ratio"`
	Target   string  `json:"target"`
	Met      bool    `json:"met"`
	Note     string  `json:"note,omitempty"`

	Rate     float64 `json:"rate_per_second,omitempty"`
	Accepted float64 `json:"accepted_per_second,omitempty"` // by the API, however far behind the deliveries are
	P50      float64 `json:"p50_ms,omitempty"`
	P99      float64 `json:"p99_ms,omitempty"`
	Samples  int     `json:"samples,omitempty"` // behind the percentiles

	CPU         float64 `json:"cpu_seconds_per_1000,omitempty"` // of every process, the receivers' included
	PostgresCPU float64 `json:"postgres_cpu_seconds_per_1000,omitempty"`
	// Cores is the processor time that every process used in a second. StackCores leaves out the
	// benchmark's own process, and is missing if the broker is inside that.
	Cores          float64            `json:"cores,omitempty"`
	StackCores     float64            `json:"stack_cores,omitempty"`
	CoresByProcess map[string]float64 `json:"cores_by_process,omitempty"`

	WALBytes   float64 `json:"wal_bytes_per_delivery,omitempty"`
	LogBytes   float64 `json:"log_bytes_per_delivery,omitempty"`
	PeakMemory float64 `json:"peak_memory_mib,omitempty"` // of the dispatcher
	Handshakes float64 `json:"handshakes_per_1000,omitempty"`
	// Statements are those that Fanlane sends to an application's database. Queries leaves
	// out the ones that only begin or end a transaction, or change a setting.
	Statements float64 `json:"source_statements_per_second,omitempty"`
	Queries    float64 `json:"source_queries_per_second,omitempty"`
}

func (r Result) atLeast(target, reference float64, of string) Result {
	r.Ratio = r.Rate / reference
	r.Target, r.Met = fmt.Sprintf("at least %g of %s", target, of), r.Ratio >= target
	return r
}

func (r Result) atMost(target, ratio float64, of string) Result {
	r.Ratio, r.Target, r.Met = ratio, fmt.Sprintf("at most %g times %s", target, of), ratio <= target
	return r
}

func (r Result) withoutLatency() Result {
	r.P50, r.P99, r.Samples = 0, 0, 0
	return r
}

func (r Result) withLatencies(latencies []time.Duration) Result {
	if r.Samples = len(latencies); r.Samples > 0 {
		slices.Sort(latencies)
		at := func(percent int) float64 { return 1000 * latencies[len(latencies)*percent/100].Seconds() }
		r.P50, r.P99 = at(50), at(99)
	}
	return r
}

func middle(results []Result, key func(Result) float64) Result {
	results = slices.SortedFunc(slices.Values(results), func(a, b Result) int { return cmp.Compare(key(a), key(b)) })
	return results[len(results)/2]
}

func byRate(r Result) float64  { return r.Rate }
func byRatio(r Result) float64 { return r.Ratio }
