package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/platform/postgres"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/platform/request"
	"github.com/fanlane/fanlane/internal/platform/schema"
)

// errEmptyFilter keeps an unset shell variable from widening a purge.
var errEmptyFilter = errors.New("a filter cannot be empty")

// dlqCommands are the subcommands of dlq. They need nothing but the database.
func dlqCommands() []*cobra.Command {
	commands := []*cobra.Command{dlqListCommand(), dlqShowCommand(), dlqExportCommand(), dlqReplayCommand(), dlqPurgeCommand()}
	for _, cmd := range commands {
		refuseRepeats(cmd)
	}
	return commands
}

// dlqStore is what a dlq subcommand works with.
type dlqStore struct {
	cmd       *cobra.Command
	pool      *pgxpool.Pool
	log       *zap.Logger
	retention time.Duration
}

func withDLQStore(cmd *cobra.Command, work func(*dlqStore) error) error {
	cfg, log, err := loadConfig(cmd, "database.url")
	if err != nil {
		return err
	}
	pool, err := postgres.OpenAny(cmd.Context(), string(cfg.Database.URL), 2)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := schema.Check(cmd.Context(), pool); err != nil {
		return err
	}
	cmd.SetContext(principal.With(cmd.Context(), principal.Command()))
	return work(&dlqStore{cmd: cmd, pool: pool, log: log, retention: cfg.DLQ.Retention})
}

// addDLQFilter gives a command the flags that fill f.
func addDLQFilter(cmd *cobra.Command, f *deadletter.Filter) {
	flags := cmd.Flags()
	values := func(name, usage string, into *request.Values) {
		flags.StringArrayVar((*[]string)(into), name, nil, usage+"; may be repeated")
	}
	values("tenant", "only the tenant with this `id`", &f.Tenants)
	values("endpoint", "only the endpoint with this `id`", &f.EndpointIDs)
	values("resource", "only the resource with this `id`", &f.ResourceIDs)
	values("event", "only the event with this `id`", &f.EventIDs)
	values("type", "only events of this `type`, or of a pattern such as 'order.*'", &f.Types)
	values("reason", "only this `reason`: "+strings.Join(deadletter.Reasons, ", "), &f.Reasons)
	timeFlag := func(name, usage string, into *time.Time) {
		flags.Func(name, usage+": a date, RFC 3339, or a duration ago such as 2h or 7d", func(value string) (err error) {
			if value == "" {
				return errEmptyFilter
			}
			*into, err = request.ParseTime("it", value)
			return err
		})
	}
	timeFlag("since", "only what died at or after this `time`", &f.Since)
	timeFlag("until", "only what died before this `time`", &f.Until)
	_ = cmd.RegisterFlagCompletionFunc("reason", cobra.FixedCompletions(deadletter.Reasons, cobra.ShellCompDirectiveNoFileComp))

	cmd.Args = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case len(args) > 0:
			err = fmt.Errorf("%s takes no argument such as %q; select dead letters with flags", cmd.Name(), args[0])
		case slices.Contains(slices.Concat(f.Tenants, f.EndpointIDs, f.ResourceIDs, f.EventIDs, f.Types, f.Reasons), ""):
			err = errEmptyFilter
		case !f.Until.IsZero() && f.Since.After(f.Until):
			err = errors.New("--since is later than --until")
		default:
			*f, err = f.Parse()
		}
		if err != nil {
			return usageError{err}
		}
		return nil
	}
}
