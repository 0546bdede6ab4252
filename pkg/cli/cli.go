// Package cli is the command line of Fanlane's programs.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/startup"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// Fanlane is the program that holds every command. The caller adds those that
// need the embedded servers, which keeps them out of the services' binaries.
func Fanlane(extra ...*cobra.Command) *cobra.Command {
	root := &cobra.Command{
		Use:   "fanlane",
		Short: "Ordered, signed webhooks, from a Postgres transaction through Kafka",
		Example: `  fanlane dev --demo
  fanlane migrate --config fanlane.yaml
  fanlane serve --config fanlane.yaml`,
		Annotations: map[string]string{shownSettings: "none"},
	}
	root.AddCommand(serveCommand(), Relay(), Dispatcher(), DLQ(), API(), migrateCommand(), doctorCommand(), partitionsCommand(), listenCommand())
	root.AddCommand(applyCommand(), lanesCommand(), endpointsCommand(), tenantsCommand(), eventsCommand())
	root.AddCommand(extra...)
	return root
}

// Run runs a program on the process's arguments, and returns its exit code.
// SIGTERM or an interrupt stops it cleanly, and a second signal stops it at once.
func Run(root *cobra.Command) int {
	ctx, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer restore()
	// Supervisors often signal both a process and its group, so signals within a second count as one.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, restore) })
	return execute(ctx, root)
}

func execute(ctx context.Context, root *cobra.Command) int {
	root.Version = startup.Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	addSettings(root)
	began := false
	onBegin(root, func() { began = true })

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintf(root.ErrOrStderr(), "%s: %s\n", cmd.CommandPath(), postgres.Redact(err.Error()))
	if postgres.URLRefused(err) {
		fmt.Fprintln(root.ErrOrStderr(), "Remove or correct that parameter in the database's URL.")
		return exitUsage
	}
	if errors.As(err, new(startup.ConfigError)) {
		return exitUsage
	}
	if !began || errors.As(err, new(usageError)) {
		fmt.Fprintf(root.ErrOrStderr(), "Run \"%s --help\" for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

// onBegin calls f when a command's own work begins. Cobra's errors have no
// type, but all of them come before that.
func onBegin(cmd *cobra.Command, f func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			f()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onBegin(sub, f)
	}
}
