package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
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
the admin token in FANLANE_API_ADMIN_TOKEN and --tenant.`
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
		Use: use, Short: short, Long: short + ".\n\nIt calls the API at FANLANE_API_URL, with the admin token in FANLANE_API_ADMIN_TOKEN.",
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

// call makes a request. A body that is neither nil nor bytes is encoded as JSON.
func (r *remote) call(method, path string, body any) (gjson.Result, error) {
	return r.patiently(func() (gjson.Result, error) { return r.callWithin(r.Context(), method, path, body) })
}

func (r *remote) callWithin(ctx context.Context, method, path string, body any) (gjson.Result, error) {
	base := strings.TrimSuffix(strings.TrimSpace(os.Getenv("FANLANE_API_URL")), "/")
	if u, err := url.Parse(base); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return gjson.Result{}, usageError{errors.New("set FANLANE_API_URL to the API's address, such as http://127.0.0.1:8080")}
	}
	r.loadToken.Do(func() { r.bearer, r.tokenErr = r.token() })
	if r.tokenErr != nil {
		return gjson.Result{}, usageError{r.tokenErr}
	}
	var encoded []byte
	var err error
	if encoded, _ = body.([]byte); body != nil && encoded == nil {
		if encoded, err = json.Marshal(body); err != nil {
			return gjson.Result{}, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, base+path, bytes.NewReader(encoded))
	if err != nil {
		return gjson.Result{}, err
	}
	req.Header.Set("Authorization", "Bearer "+r.bearer)
	if r.tenant != "" {
		req.Header.Set("Fanlane-Tenant", r.tenant)
	}
	// A redirect would turn a POST into a GET, and report what did not happen.
	client := http.Client{Timeout: remoteTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	res, err := client.Do(req)
	if err != nil {
		return gjson.Result{}, err
	}
	defer res.Body.Close()
	raw, err := io.ReadAll(res.Body)
	reply := gjson.ParseBytes(raw)
	switch {
	case err != nil:
		return reply, err
	case res.StatusCode == http.StatusNoContent:
	case res.StatusCode == http.StatusTooManyRequests:
		return reply, &apiError{res.StatusCode, "rate_limited", printableText(cmp.Or(reply.Get("detail").Str, "too many requests")), retryAfter(res)}
	case !json.Valid(raw):
		return reply, fmt.Errorf("FANLANE_API_URL answered %s, and not as Fanlane's API does", res.Status)
	case res.StatusCode >= http.StatusMultipleChoices:
		return reply, &apiError{res.StatusCode, printableText(reply.Get("details.reason").Str), printableText(reply.Get("detail").Str), 0}
	}
	return reply, nil
}

// apiError is a problem document.
type apiError struct {
	status         int
	reason, detail string
	retryAfter     time.Duration
}

func (e *apiError) Error() string { return fmt.Sprintf("%s (%d %s)", e.detail, e.status, e.reason) }

// list reads a list to its end, or until it has at least limit items if that is not zero.
func (r *remote) list(path string, limit int) (items []gjson.Result, err error) {
	path, filters, _ := strings.Cut(path, "?")
	query, _ := url.ParseQuery(filters) // the command has encoded them
	for query.Set("limit", pageLimit); ; {
		page, err := r.call(http.MethodGet, path+"?"+query.Encode(), nil)
		if err != nil {
			return nil, err
		}
		items = append(items, page.Get("data").Array()...)
		if query.Set("cursor", page.Get("next_cursor").Str); query.Get("cursor") == "" || limit > 0 && len(items) > limit {
			return items, nil
		}
	}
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
