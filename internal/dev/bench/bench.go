// Package bench measures the pipeline on its production path, each figure as a
// ratio to a reference taken in the same run: a bare HTTP client, another
// scenario, or another build of Fanlane.
package bench

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Options says what to run, and where.
type Options struct {
	Scenarios []string // the usual ones if empty
	// Postgres and Brokers are servers to use instead of throwaway ones. The
	// benchmark creates databases and topics of its own there, and drops them.
	Postgres string
	Brokers  []string
	Kafka    string  // one of KafkaChoices, for when there are no Brokers
	Against  string  // the fanlane program of a build to compare with
	Profiles string  // a directory for the services' CPU profiles
	TLS      bool    // between the dispatcher and the receivers
	Scale    float64 // of the work in each round
	Rounds   int
	Soak     time.Duration
	Progress func(step string)
}

// Run fails if a single delivery is missing, out of order or wrongly signed.
func Run(ctx context.Context, opts Options) (Report, error) {
	s, err := startSession(ctx, opts)
	if err != nil {
		return Report{}, err
	}
	defer s.close()

	report := Report{Broker: s.servers.broker.description, Against: opts.Against, Settings: opts.settings()}
	for _, sc := range scenarios() {
		if !opts.includes(sc) {
			continue
		}
		measured, err := s.measure(ctx, sc)
		if err != nil {
			return Report{}, err
		}
		report.Results = append(report.Results, measured.this.middles()...)
		if opts.Against != "" {
			report.AgainstResults = append(report.AgainstResults, measured.other.middles()...)
			report.Comparisons = append(report.Comparisons, compare(sc, measured)...)
		}
	}
	report.Baseline, report.FanoutBaseline = s.baselines[1], s.baselines[fanoutEndpoints]
	return report, nil
}

func (o Options) includes(s scenario) bool {
	if len(o.Scenarios) == 0 {
		return !s.onlyByName
	}
	return slices.Contains(o.Scenarios, s.name)
}

func (o Options) settings() []string {
	settings := []string{"egress.allow_cidrs=loopback", "egress.allow_http=true"}
	if o.TLS {
		settings[1] = "egress.ca_file=the receivers'"
	}
	if o.Postgres != "" {
		settings = append(settings, "a given Postgres (its processor time is left out)")
	}
	if len(o.Brokers) > 0 {
		settings = append(settings, "given brokers (their processor time is left out)")
	}
	if o.Scale != 1 {
		settings = append(settings, fmt.Sprint("scale=", o.Scale))
	}
	if o.Rounds != DefaultRounds {
		settings = append(settings, fmt.Sprint("rounds=", o.Rounds))
	}
	if o.Profiles != "" {
		settings = append(settings, "profiling")
	}
	return settings
}

// scaled is an amount of work under Scale.
func (o Options) scaled(amount float64) int { return max(1, int(amount*o.Scale)) }

func (o Options) scaledTime(d time.Duration) time.Duration {
	return time.Duration(o.scaled(float64(d)))
}
