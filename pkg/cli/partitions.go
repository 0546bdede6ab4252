package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/publish/repartition"
)

func partitionsCommand() *cobra.Command {
	var wait string
	adopt := &cobra.Command{
		Use:   "adopt",
		Short: "Start using partitions that were added to the events topic",
		Long: `Start using partitions that were added to the events topic, without reordering.

Publishing pauses while running dispatchers read the topic to its end. Events
wait in their outboxes meanwhile. Give the command the relays' settings. If it
fails or is stopped, nothing has changed.`,
		Example:     "  fanlane partitions adopt --config fanlane.yaml",
		Annotations: map[string]string{shownSettings: "database. kafka. relay. dispatcher.group"},
		Args:        cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			catchUpTimeout, err := config.ParseDuration(wait)
			if err != nil {
				return usageError{fmt.Errorf("--wait: %w", err)}
			}
			cfg, log, err := loadConfig(cmd, "database.url", "kafka.brokers")
			if err != nil {
				return err
			}
			result, err := repartition.Adopt(principal.With(cmd.Context(), principal.Command()), cfg, log, catchUpTimeout)
			if err != nil {
				return err
			}
			if result.From == result.To {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "All %d partitions are in use already.\n", result.To)
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d partitions are in use, up from %d. %d parked lanes moved.\n", result.To, result.From, result.LanesMoved)
			return err
		},
	}
	adopt.Flags().StringVar(&wait, "wait", "1m", "how long to wait for dispatchers to catch up")
	cmd := &cobra.Command{Use: "partitions", Short: "Manage the events topic's partitions", Example: adopt.Example}
	cmd.AddCommand(adopt)
	return cmd
}
