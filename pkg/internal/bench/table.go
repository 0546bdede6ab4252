package bench

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// WriteTable prints the report for a person.
func (r Report) WriteTable(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.Baseline != nil {
		fmt.Fprintf(w, "Baseline: %.0f requests/s at concurrency %d\n", r.Baseline.Rate, r.Baseline.Concurrency)
	}
	fmt.Fprintf(w, "Not default: %s\n\n", strings.Join(r.Settings, ", "))
	fmt.Fprintln(w, "SCENARIO\tRATIO\tMET\tTARGET\tPER SECOND\tP50 MS\tP99 MS\tCPU S/1000\tPEAK MIB")
	for _, result := range r.Results {
		name, met := result.Scenario, "no"
		if result.Case != "" {
			name += ", " + result.Case
		}
		if result.Met {
			met = "yes"
		}
		fmt.Fprintf(w, "%s\t%.2f\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", name, result.Ratio, met, result.Target,
			figure(result.Rate, 0), figure(result.P50, 1), figure(result.P99, 1), figure(result.CPU, 3), figure(result.PeakMemory, 0))
	}
	return w.Flush()
}

func figure(value float64, decimals int) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f", decimals, value)
}
