package bench

import (
	"context"
	"strings"
	"testing"
)

// comparisonOf runs four rounds of a scenario, and returns the table's rows.
func comparisonOf(t *testing.T, sc scenario) string {
	t.Helper()
	s := &session{
		Options: Options{Rounds: 4, Against: "other", Progress: func(string) {}},
		builds:  []*build{{name: thisBuild}, {name: otherBuild}}, measured: map[string]measurement{},
	}
	m, err := s.measure(t.Context(), sc)
	must(t, err)
	var table strings.Builder
	Report{Comparisons: compare(sc, m)}.writeComparisons(&table)
	_, rows, _ := strings.Cut(table.String(), "MET\n")
	return strings.ReplaceAll(rows, "\t", "|")
}

func TestBuildsAlternateAndTheirMediansAreCompared(t *testing.T) {
	t.Parallel()
	var order []string
	got := comparisonOf(t, scenario{
		name: "s", figures: []figure{rate.atLeast(1.3), p50.atMost(0.55, "a"), p99},
		run: func(r *run, _ context.Context) ([]Result, error) {
			if order = append(order, r.build.name); r.build.name == otherBuild {
				return []Result{{Case: "a", Rate: 400, P50: 4}, {Case: "b", P50: 4}}, nil
			}
			return []Result{{Case: "a", Rate: 100 * float64(len(order)), P50: 2}, {Case: "b", P50: 3}}, nil
		},
	})
	if want := "new old old new new old old new"; strings.Join(order, " ") != want {
		t.Errorf("the order was %v, want %s", order, want)
	}
	want := "s, a|deliveries/s|450|400|1.12|at least 1.3|no\ns, a|p50 ms|2|4|0.50|at most 0.55|yes\ns, b|p50 ms|3|4|0.75|-|-\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAFeatureThatTheOtherBuildLacks(t *testing.T) {
	t.Parallel()
	sc := scenario{name: "s", figures: []figure{rate}, run: func(r *run, _ context.Context) ([]Result, error) {
		if r.build.name == otherBuild {
			return nil, errUnsupported
		}
		return []Result{{Case: "a", Rate: 100}, {Case: "b", Rate: 600}}, nil
	}}
	const alone = "s, a|deliveries/s|100|-|-|-|-\n"
	if got, want := comparisonOf(t, sc), alone+"s, b|deliveries/s|600|-|-|-|-\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	sc.instead = &substitute{name: "plain", forCase: "b", target: 3, run: func(*run, context.Context) ([]Result, error) {
		return []Result{{Rate: 200}}, nil
	}}
	if got, want := comparisonOf(t, sc), alone+"s, b|deliveries/s|600|200 (plain)|3.00|at least 3|yes\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
