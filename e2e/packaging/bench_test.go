package packaging

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func bench(t *testing.T, env []string, flags ...string) []byte {
	t.Helper()
	cmd := command(t, env, append([]string{"fanlane", "bench", "--scale", "0.01", "--rounds", "1", "--json"}, flags...)...)
	var progress strings.Builder
	cmd.Stderr = &progress
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &progress)
	}
	return out
}

// This checks what the benchmark reports and touches, never how fast it is.
func TestBenchVerifiesAndLeavesNothing(t *testing.T) {
	t.Parallel()
	url, pool := testbed.EmptyPostgres(t)
	out := bench(t, []string{"FANLANE_KAFKA_BROKERS=127.0.0.1:1", "PATH=" + t.TempDir()}, "--scenario", "drain,failures,recovery", "--tls", "--postgres", url)
	var report struct {
		Broker   string
		Baseline struct {
			Rate float64 `json:"rate_per_second"`
		}
		Settings []string
		Results  []struct {
			Scenario, Note string
			Ratio          float64
			Rate           float64 `json:"rate_per_second"`
		}
	}
	must(t, json.Unmarshal(out, &report))
	if len(report.Results) != 3 || !strings.Contains(strings.Join(report.Settings, " "), "scale=0.01") {
		t.Fatalf("%s", out)
	}
	if !strings.HasPrefix(report.Broker, "embedded") || !strings.Contains(report.Broker, "java") {
		t.Errorf("without Java the broker is %q", report.Broker)
	}
	drain, failures, recovery := report.Results[0], report.Results[1], report.Results[2]
	var deliveries, retries int
	_, err := fmt.Sscanf(failures.Note, "%d deliveries took %d retries", &deliveries, &retries)
	if err != nil || retries != (deliveries+retries+19)/20 {
		t.Errorf("not one request in twenty failed: %s", failures.Note)
	}
	if drain.Scenario != "drain" || drain.Ratio != drain.Rate/report.Baseline.Rate || recovery.Ratio != recovery.Rate/drain.Rate {
		t.Errorf("the ratios do not follow from the rates: %s", out)
	}
	var left int
	must(t, pool.QueryRow(t.Context(), `SELECT (SELECT count(*) FROM pg_database WHERE datname LIKE 'fanlane_bench%')
		+ (SELECT count(*) FROM pg_namespace WHERE nspname = 'fanlane')`).Scan(&left))
	if left != 0 {
		t.Errorf("%d databases or schemas are left", left)
	}
}

func TestBenchComparesTwoBuilds(t *testing.T) {
	t.Parallel()
	must(t, build())
	profiles := t.TempDir()
	out := bench(t, nil, "--scenario", "latency", "--kafka", "embedded", "--against", filepath.Join(bin, "fanlane"), "--profile", profiles)
	var report struct {
		Comparisons []struct {
			Case, Figure, Target string
			New, Old, Ratio      float64
		}
	}
	must(t, json.Unmarshal(out, &report))
	var judged []string
	for _, c := range report.Comparisons {
		if c.Old != 0 && c.Ratio != c.New/c.Old {
			t.Errorf("the ratio does not follow from the figures: %+v", c)
		}
		judged = append(judged, c.Case+": "+c.Figure+" "+c.Target)
	}
	for _, want := range []string{
		"100/s: p50 ms at most 0.55", "100/s from HTTP ingest: p99 ms at most 0.55", "100/s: statements/s to the application at most 0.5",
	} {
		if !slices.Contains(judged, want) {
			t.Errorf("%q is not among %q", want, judged)
		}
	}
	// Three measurements of two builds with four services each.
	if saved, _ := filepath.Glob(filepath.Join(profiles, "*-latency-*.pprof")); len(saved) != 3*2*4 {
		t.Errorf("the profiles are %v", saved)
	}
}

func TestBenchRefusesWhatItWouldIgnore(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{
		"--scenario=quick": `no scenario is named "quick"`, "--log.keep=failures": "--log.keep has no effect", "--scale=0": "--scale must be",
		"--rounds=0": "--rounds must be", "--kafka=confluent": "--kafka must be one of", "--against=missing": "--against takes the path",
	} {
		if code, out := run(t, nil, "fanlane", "bench", flag); code != 2 || !strings.Contains(out, want) {
			t.Errorf("%s: exit %d: %s", flag, code, out)
		}
	}
}
