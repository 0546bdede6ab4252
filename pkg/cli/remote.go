package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/internal/platform/pasted"
)

const (
	// remoteTimeout is longer than the API takes to plan a job.
	remoteTimeout = 2 * time.Minute
	pageLimit     = "500"

	remoteHelp = `It calls the API at FANLANE_API_URL, with a tenant's key in FANLANE_API_KEY, or with
the admin token or an operator token in FANLANE_API_ADMIN_TOKEN and --tenant.`
)

// remote is a command that works through the HTTP API.
type remote struct {
	*cobra.Command
	tenant string
	asJSON bool
	admin  bool // only the admin token will do

	// The token is read once, since its file may be a pipe.
	loadToken sync.Once
	bearer    string
	tokenErr  error
}

var exampleIDs = strings.NewReplacer("delivery-id|endpoint-id", "dlv_...", "delivery-id", "dlv_...", "endpoint-id", "ep_...", "event-id", "evt_...")

func remoteGroup(use, short string, commands ...*remote) *cobra.Command {
	group := &cobra.Command{
		Use: use, Short: short, Long: short + ".\n\n" + remoteHelp, Annotations: map[string]string{shownSettings: "none"},
		Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, r := range commands {
		if r.Example == "" {
			r.Example = "  fanlane " + use + " " + exampleIDs.Replace(r.Use)
			if !r.admin {
				r.Example += " --tenant acme"
			}
		}
		refuseRepeats(r.Command)
		group.AddCommand(r.Command)
	}
	group.Example = commands[0].Example
	return group
}

// newRemote makes a command that acts for a tenant.
func newRemote(use, short string, args cobra.PositionalArgs, run func(r *remote, args []string) error) *remote {
	r := newAdminRemote(use, short, run)
	r.Long, r.Args, r.admin = short+".\n\n"+remoteHelp, args, false
	r.Flags().StringVar(&r.tenant, "tenant", "", "the `id` of the tenant that the admin token acts for")
	return r
}

// newAdminRemote makes a command that needs the admin token.
func newAdminRemote(use, short string, run func(r *remote, args []string) error) *remote {
	r := &remote{admin: true, Command: &cobra.Command{
		Use: use, Short: short, Long: short + ".\n\nIt calls the API at FANLANE_API_URL, with the admin token or an operator token in FANLANE_API_ADMIN_TOKEN.",
		Args: cobra.NoArgs, Annotations: map[string]string{shownSettings: "none"},
	}}
	r.RunE = func(_ *cobra.Command, args []string) error {
		if slices.Contains(args, "") {
			return usageError{errors.New("an id cannot be empty")}
		}
		// Another word could name a route of its own below /v1/webhooks.
		if len(args) > 0 && !strings.Contains(use, "delivery-id") && strings.Contains(use, "endpoint-id") && !strings.HasPrefix(args[0], "ep_") {
			return usageError{errors.New("an endpoint's id begins with ep_")}
		}
		return run(r, args)
	}
	r.Flags().BoolVar(&r.asJSON, "json", false, "print the API's answer as JSON, with a line for each item of a list")
	return r
}

// token prefers the admin token wherever it can be used.
func (r *remote) token() (string, error) {
	cfg := config.Default()
	if err := cfg.Load(r.Flags()); err != nil {
		return "", err
	}
	// A key has no white space or quotes of its own.
	admin, key := string(cfg.API.AdminToken), pasted.Unquote(pasted.Trim(os.Getenv("FANLANE_API_KEY")))
	switch {
	case admin != "" && (r.admin || r.tenant != ""):
		return admin, nil
	case r.admin:
		return "", errors.New("set FANLANE_API_ADMIN_TOKEN")
	case key != "":
		return key, nil
	case admin != "":
		return "", errors.New("the admin token needs --tenant")
	}
	return "", errors.New("set FANLANE_API_KEY to a tenant's key, or FANLANE_API_ADMIN_TOKEN and --tenant")
}

// print writes the reply with --json, and otherwise the sentence.
func (r *remote) print(reply gjson.Result, format string, args ...any) error {
	if r.asJSON {
		return writeJSONLine(r.OutOrStdout(), json.RawMessage(reply.Raw))
	}
	_, err := fmt.Fprintln(r.OutOrStdout(), printableText(fmt.Sprintf(format, args...)))
	return err
}

// table writes a list, or with --json a line for each item.
func (r *remote) table(items []gjson.Result, heading string, cells func(gjson.Result) []any) error {
	if r.asJSON {
		for _, item := range items {
			if err := r.print(item, ""); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(r.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, heading)
	for _, item := range items {
		writeCells(table, cells(item)...)
	}
	return table.Flush()
}

// fields returns cells for the values at some paths.
func fields(item gjson.Result, paths ...string) []any {
	cells := make([]any, len(paths))
	for i, path := range paths {
		if cells[i] = item.Get(path).String(); strings.HasSuffix(path, "_at") && cells[i] != "" {
			cells[i] = new(item.Get(path).Time())
		}
	}
	return cells
}

// lastResult is how a delivery's last attempt ended.
func lastResult(delivery gjson.Result) string {
	return cmp.Or(delivery.Get("status_code").String(), delivery.Get("last_error").Str)
}

func endpointPath(id string) string { return "/v1/webhooks/" + url.PathEscape(id) }
