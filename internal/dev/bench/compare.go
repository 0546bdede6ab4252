package bench

import (
	"fmt"
	"slices"
)

// Comparison is one figure of both builds, each the median of its rounds.
type Comparison struct {
	Scenario string `json:"scenario"`
	Case     string `json:"case,omitempty"`
	Figure   string `json:"figure"`
	// Instead names the scenario that the other build ran, because it cannot do this one.
	Instead string `json:"old_scenario,omitempty"`

	New float64 `json:"new"`
	// Old and Ratio are missing if the other build has no such figure.
	Old       *float64  `json:"old,omitempty"`
	Ratio     *float64  `json:"ratio,omitempty"`
	NewRounds []float64 `json:"new_rounds"`
	OldRounds []float64 `json:"old_rounds,omitempty"`
	Target    string    `json:"target,omitempty"`
	Met       *bool     `json:"met,omitempty"`
}

// figure is one number of a result. Its target bounds the ratio of this build's to the last release's.
type figure struct {
	name        string
	of          func(Result) float64
	least, most float64  // 0 for no bound
	cases       []string // that the bound is for; all if empty
}

var (
	rate          = figure{name: "deliveries/s", of: byRate}
	anyRate       = figure{name: "per second", of: byRate}
	accepted      = figure{name: "events accepted/s", of: func(r Result) float64 { return r.Accepted }}
	p50           = figure{name: "p50 ms", of: func(r Result) float64 { return r.P50 }}
	p99           = figure{name: "p99 ms", of: func(r Result) float64 { return r.P99 }}
	processorEach = figure{name: "processor µs/delivery", of: func(r Result) float64 { return 1000 * r.CPU }}
	stackCores    = figure{name: "cores, whole stack", of: func(r Result) float64 { return r.StackCores }}
	cores         = figure{name: "cores, with load and receivers", of: func(r Result) float64 { return r.Cores }}
	logBytes      = figure{name: "log bytes/delivery", of: func(r Result) float64 { return r.LogBytes }}
	walBytes      = figure{name: "WAL bytes/delivery", of: func(r Result) float64 { return r.WALBytes }}
	peakMemory    = figure{name: "dispatcher's peak MiB", of: func(r Result) float64 { return r.PeakMemory }}
	handshakes    = figure{name: "handshakes/1000", of: func(r Result) float64 { return r.Handshakes }}
	statements    = figure{name: "statements/s to the application", of: func(r Result) float64 { return r.Statements }}
	queries       = figure{name: "the same without BEGIN, SET, COMMIT", of: func(r Result) float64 { return r.Queries }}
	ownRatio      = figure{name: "its own ratio", of: byRatio}
)

func (f figure) atLeast(ratio float64) figure {
	f.least = ratio
	return f
}

func (f figure) atMost(ratio float64, cases ...string) figure {
	f.most, f.cases = ratio, cases
	return f
}

func compare(sc scenario, m measurement) (comparisons []Comparison) {
	for _, result := range m.this[0] {
		this, other, figures, instead := m.this.of(result.Case), m.other.of(result.Case), sc.figures, ""
		if m.substituted {
			other = nil
		}
		if m.substituted && result.Case == sc.instead.forCase {
			other, instead = m.other.of(""), sc.instead.name
			figures = slices.Clone(figures)
			figures[slices.IndexFunc(figures, func(f figure) bool { return f.name == rate.name })].least = sc.instead.target
		}
		for _, f := range figures {
			c := Comparison{Scenario: sc.name, Case: result.Case, Figure: f.name, Instead: instead, NewRounds: f.each(this), OldRounds: f.each(other)}
			if c.New = median(c.NewRounds); len(other) > 0 {
				c.Old = new(median(c.OldRounds))
			}
			if c.Old != nil && *c.Old != 0 {
				c.Ratio = new(c.New / *c.Old)
				c.Target, c.Met = f.judge(result.Case, *c.Ratio)
			}
			if c.New != 0 || c.Ratio != nil {
				comparisons = append(comparisons, c)
			}
		}
	}
	return comparisons
}

func (f figure) each(results []Result) (values []float64) {
	for _, r := range results {
		values = append(values, f.of(r))
	}
	return values
}

func (f figure) judge(inCase string, ratio float64) (target string, met *bool) {
	switch {
	case len(f.cases) > 0 && !slices.Contains(f.cases, inCase):
	case f.least > 0:
		return fmt.Sprintf("at least %g", f.least), new(ratio >= f.least)
	case f.most > 0:
		return fmt.Sprintf("at most %g", f.most), new(ratio <= f.most)
	}
	return "", nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
