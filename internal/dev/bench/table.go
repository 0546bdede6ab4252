package bench

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// WriteTable prints the report for a person.
func (r Report) WriteTable(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Broker: %s\n", r.Broker)
	if b := r.Baseline; b != nil {
		fmt.Fprintf(w, "Baseline: %.0f requests/s at concurrency %d\n", b.Rate, b.Concurrency)
	}
	if b := r.FanoutBaseline; b != nil {
		fmt.Fprintf(w, "Baseline for fanout: %.0f requests/s at concurrency %d\n", b.Rate, b.Concurrency)
	}
	fmt.Fprintf(w, "Not default: %s\n\n", strings.Join(r.Settings, ", "))
	r.writeResults(w)
	if r.Against != "" {
		r.writeComparisons(w)
	}
	r.writeCores(w)
	return w.Flush()
}

func (r Report) writeResults(w io.Writer) {
	fmt.Fprintln(w, "SCENARIO\tRATIO\tMET\tTARGET\tPER SECOND\tP50 MS\tP99 MS\tSAMPLES\tCPU S/1000\tPEAK MIB")
	for _, result := range r.Results {
		fmt.Fprintf(w, "%s\t%.2f\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", caseName(result.Scenario, result.Case), result.Ratio,
			yesOrNo(result.Met), result.Target, cell(result.Rate, 0), cell(result.P50, 1), cell(result.P99, 1),
			cell(float64(result.Samples), 0), cell(result.CPU, 3), cell(result.PeakMemory, 0))
	}
	for _, result := range r.Results {
		if result.Note != "" {
			fmt.Fprintf(w, "%s: %s\n", caseName(result.Scenario, result.Case), result.Note)
		}
	}
}

func (r Report) writeComparisons(w io.Writer) {
	fmt.Fprintf(w, "\nNEW is this build, and OLD is %s. The targets are for when that is the last release.\n", r.Against)
	fmt.Fprintln(w, "SCENARIO\tFIGURE\tNEW\tOLD\tRATIO\tTARGET\tMET")
	for _, c := range r.Comparisons {
		old, ratio, met := "-", "-", "-"
		if c.Old != nil {
			old = significant(*c.Old)
		}
		if c.Instead != "" {
			old += " (" + c.Instead + ")"
		}
		if c.Ratio != nil {
			ratio = fmt.Sprintf("%.2f", *c.Ratio)
		}
		if c.Met != nil {
			met = yesOrNo(*c.Met)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", caseName(c.Scenario, c.Case), c.Figure, significant(c.New), old, ratio, cmp.Or(c.Target, "-"), met)
	}
}

// writeCores shows where this build's processor time went.
func (r Report) writeCores(w io.Writer) {
	seen := map[string]float64{}
	for _, result := range r.Results {
		maps.Copy(seen, result.CoresByProcess)
	}
	processes := slices.Sorted(maps.Keys(seen))
	if len(processes) > 0 {
		fmt.Fprintf(w, "\nCORES IN USE\t%s\n", strings.ToUpper(strings.Join(processes, "\t")))
	}
	for _, result := range r.Results {
		if len(result.CoresByProcess) == 0 {
			continue
		}
		fmt.Fprint(w, caseName(result.Scenario, result.Case))
		for _, process := range processes {
			fmt.Fprintf(w, "\t%.3f", result.CoresByProcess[process])
		}
		fmt.Fprintln(w)
	}
}

func caseName(scenario, name string) string {
	if name == "" {
		return scenario
	}
	return scenario + ", " + name
}

func yesOrNo(met bool) string {
	if met {
		return "yes"
	}
	return "no"
}

func cell(value float64, decimals int) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f", decimals, value)
}

func significant(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}
