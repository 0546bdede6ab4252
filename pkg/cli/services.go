package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/internal/platform/health"
	"github.com/fanlane/fanlane/internal/service"
)

// Relay is the relay program.
func Relay() *cobra.Command {
	return serving(&cobra.Command{
		Use:         "relay",
		Short:       "Move committed events from the outboxes to Kafka",
		Example:     "  relay --database.url postgres://localhost/fanlane --kafka.brokers localhost:9092",
		Annotations: map[string]string{shownSettings: "database. kafka. relay. log.level log.format ops. tracing."},
	}, "127.0.0.1:9471", service.Relay)
}

// Dispatcher is the dispatcher program.
func Dispatcher() *cobra.Command {
	return serving(&cobra.Command{
		Use:         "dispatcher",
		Short:       "Deliver events from Kafka to endpoints, in order",
		Example:     "  dispatcher --config fanlane.yaml --dispatcher.memory 512MiB",
		Annotations: map[string]string{shownSettings: "database. kafka. dispatcher. log. hold. breaker. egress. secrets. ops. tracing."},
	}, "127.0.0.1:9472", service.Dispatcher)
}

// DLQ is the dlq program: the service, and the commands that work on dead letters.
func DLQ() *cobra.Command {
	cmd := serving(&cobra.Command{
		Use:   "dlq",
		Short: "Store dead letters from Kafka, or list, replay, export and purge them",
		Example: `  dlq --config fanlane.yaml
  dlq list --tenant acme --since 24h`,
		Annotations: map[string]string{shownSettings: "database. kafka. dlq. smtp. log.level log.format ops."},
	}, "127.0.0.1:9473", service.DLQ)
	cmd.AddCommand(dlqCommands()...)
	return cmd
}

// API is the api program.
func API() *cobra.Command {
	return serving(&cobra.Command{
		Use:         "api",
		Short:       "Serve the management API, the customer portal and the operator dashboard",
		Example:     "  api --config fanlane.yaml --api.listen :8080 --api.admin_token_file /run/secrets/token",
		Annotations: map[string]string{shownSettings: "database. api. portal. egress. secrets. log. audit. dlq.retention kafka.brokers relay.sources ops."},
	}, "127.0.0.1:9474", service.API)
}

func serveCommand() *cobra.Command {
	return serving(&cobra.Command{
		Use:         "serve",
		Short:       "Run all four services in one process",
		Example:     "  fanlane serve --config fanlane.yaml",
		Annotations: map[string]string{shownSettings: "*"},
	}, "127.0.0.1:9470", service.All...)
}

// serving makes cmd run services until it is stopped.
func serving(cmd *cobra.Command, defaultOps string, services ...service.Service) *cobra.Command {
	var required []string
	for _, s := range services {
		required = append(required, s.Required...)
	}
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, log, err := loadConfig(cmd, required...)
		if err != nil {
			return err
		}
		cfg.Ops.Listen = cmp.Or(cfg.Ops.Listen, defaultOps)
		return service.Run(cmd.Context(), cfg, log, services...)
	}
	cmd.AddCommand(healthcheckCommand(cmd.Name(), defaultOps))
	return cmd
}

func healthcheckCommand(parent, defaultOps string) *cobra.Command {
	return &cobra.Command{
		Use:         "healthcheck",
		Short:       "Exit with 0 if the running service is ready, and with 1 if not",
		Example:     "  fanlane " + parent + " healthcheck --ops.listen " + defaultOps,
		Annotations: map[string]string{shownSettings: "ops."},
		Args:        cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, _, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			if strings.HasSuffix(cfg.Ops.Listen, ":0") {
				return usageError{errors.New("ops.listen has port 0: give the port that the service logged")}
			}
			return health.CheckReady(cmd.Context(), cmp.Or(cfg.Ops.Listen, defaultOps))
		},
	}
}
