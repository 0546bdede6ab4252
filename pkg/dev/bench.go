package dev

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/dev/bench"
	"github.com/fanlane/fanlane/internal/platform/postgres"
)

// BenchCommand returns "fanlane bench", to be mounted under cli.Fanlane.
func BenchCommand() *cobra.Command {
	var (
		opts   bench.Options
		soak   string
		asJSON bool
	)
	// The benchmark's services are this same program, under its other commands.
	cobra.OnInitialize(func() { cobra.CheckErr(bench.OfferProfiles()) })
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the pipeline against a bare HTTP client or another build",
		Long: `Measure the pipeline against a bare HTTP client or another build.

It starts throwaway servers and reads no setting, so it cannot touch other data.
The broker is Apache Kafka, which needs java and mvn, or else the embedded one.
On servers given by --postgres and --brokers it creates databases and topics of
its own, and drops them. Unless some are named, all scenarios run but growth,
dispatchers and soak.`,
		Example: `  fanlane bench --scenario drain,fanout
  fanlane bench --scenario drain --brokers 127.0.0.1:9092 --json
  fanlane bench --scenario drain,latency --against ./fanlane-before --rounds 1 --scale 0.5`,
		Annotations: map[string]string{"settings": "none"},
		Args:        cobra.NoArgs,
		PreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			if opts.Soak, err = config.ParseDuration(soak); err != nil {
				return fmt.Errorf("--soak: %w", err)
			}
			if opts.Against != "" {
				if opts.Against, err = filepath.Abs(opts.Against); err == nil {
					_, err = exec.LookPath(opts.Against)
				}
				if err != nil {
					return fmt.Errorf("--against takes the path of a fanlane program: %w", err)
				}
			}
			return checkBench(cmd, opts)
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilGoRunEnds(cmd.Context())
			defer stop()
			began := time.Now()
			opts.Progress = func(step string) {
				fmt.Fprintf(cmd.ErrOrStderr(), "%6s  %s\n", time.Since(began).Round(time.Second), step)
			}
			report, err := bench.Run(ctx, opts)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			}
			return report.WriteTable(cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&opts.Scenarios, "scenario", nil, "any of "+strings.Join(bench.Scenarios(), ", "))
	flags.BoolVar(&asJSON, "json", false, "print the results as JSON")
	flags.StringVar(&opts.Postgres, "postgres", "", "`URL` of a Postgres in which a database may be created")
	flags.StringSliceVar(&opts.Brokers, "brokers", nil, "Kafka brokers on which topics may be created")
	flags.StringVar(&opts.Kafka, "kafka", bench.KafkaChoices[0], "the broker to start: apache, embedded, or auto for the first that can be had")
	flags.StringVar(&opts.Against, "against", "", "`path` of another build's fanlane program, to compare with")
	flags.StringVar(&opts.Profiles, "profile", "", "save CPU profiles of the services in this `directory`")
	flags.BoolVar(&opts.TLS, "tls", true, "deliver over HTTPS; --tls=false is plain HTTP/1.1")
	flags.IntVar(&opts.Rounds, "rounds", bench.DefaultRounds, "how often each figure is measured")
	flags.Float64Var(&opts.Scale, "scale", 1, "a factor on the work in each round")
	flags.StringVar(&soak, "soak", "30m", "how long the soak scenario lasts")
	return cmd
}

func checkBench(cmd *cobra.Command, opts bench.Options) (err error) {
	for _, name := range opts.Scenarios {
		if !slices.Contains(bench.Scenarios(), name) {
			return fmt.Errorf("no scenario is named %q: choose from %s", name, strings.Join(bench.Scenarios(), ", "))
		}
	}
	if opts.Postgres != "" {
		if err := postgres.CheckURL(opts.Postgres); err != nil {
			return fmt.Errorf("--postgres: %w", err)
		}
	}
	if !(opts.Scale > 0 && opts.Scale <= 100) {
		return errors.New("--scale must be above 0 and at most 100")
	}
	if opts.Rounds < 1 || opts.Rounds > 100 {
		return errors.New("--rounds must be from 1 to 100")
	}
	if !slices.Contains(bench.KafkaChoices, opts.Kafka) {
		return fmt.Errorf("--kafka must be one of %s", strings.Join(bench.KafkaChoices, ", "))
	}
	if cmd.Flags().Changed("kafka") && len(opts.Brokers) > 0 {
		return errors.New("--kafka has no effect with --brokers, which starts no broker")
	}
	cmd.InheritedFlags().VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			err = fmt.Errorf("--%s has no effect here: the benchmark runs on default settings, and takes --postgres and --brokers", f.Name)
		}
	})
	return err
}
