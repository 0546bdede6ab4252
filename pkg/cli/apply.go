package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/manage/apply"
	"github.com/fanlane/fanlane/internal/platform/startup"
)

const applyHelp = `Make event types, retry policies, tenants and endpoints match a YAML file.

  event_types:
    - type: invoice.paid
      description: An invoice was paid.
  retry_policies:
    - name: brisk
      delays: [5s, 1m, 30m]
  tenants:
    - id: acme
      retry_policy: brisk
      endpoints:
        - uid: billing
          url: https://example.com/webhooks
          secret: ${ACME_SECRET}

The other keys are the API's field names. A field that is left out keeps its value, null resets it,
and nothing is deleted. ${NAME} is read from the environment. The whole file is checked before the
first write, and it is safe to apply again. It exits with 2 if the file has problems.

It calls the API at FANLANE_API_URL, with an operator's token in FANLANE_API_ADMIN_TOKEN.
That needs the role admin, or read for --dry-run.`

func applyCommand() *cobra.Command {
	var path, savePath string
	var o apply.Options
	r := &remote{admin: true, Command: &cobra.Command{
		Use: "apply -f FILE", Short: "Make event types, retry policies, tenants and endpoints match a YAML file", Long: applyHelp,
		Example: "  fanlane apply -f webhooks.yaml --dry-run\n  fanlane apply -f webhooks.yaml",
		Args:    cobra.NoArgs, Annotations: map[string]string{shownSettings: "none"},
	}}
	r.RunE = func(cmd *cobra.Command, _ []string) error {
		text, err := readInput(cmd, path)
		if err != nil {
			return usageError{err}
		}
		if savePath != "" && !o.DryRun {
			saved, err := os.OpenFile(savePath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
			if err != nil {
				return usageError{fmt.Errorf("--save-secrets: %w", err)}
			}
			defer saved.Close()
			o.Save = func(secret apply.Generated) error { return writeJSONLine(saved, secret) }
		}
		o.API, o.Getenv = applyAPI{r}, os.Getenv
		o.Say = func(line string) { fmt.Fprintln(cmd.OutOrStdout(), printableText(line)) }
		return printProblems(cmd, path, apply.Run(cmd.Context(), text, o))
	}
	flags := r.Flags()
	flags.StringVarP(&path, "file", "f", "", "the YAML `file`, or - for standard input")
	flags.BoolVar(&o.DryRun, "dry-run", false, "check the file and print what would change, but change nothing")
	flags.BoolVar(&o.UpdateSecrets, "update-secrets", false, "also send secret, headers, auth and tls to tenants and endpoints that exist")
	flags.StringVar(&savePath, "save-secrets", "", "append the signing secrets and API keys that Fanlane generates to this `file`, as lines of JSON")
	refuseRepeats(r.Command)
	return r.Command
}

// readInput stops one byte past the limit, which is enough to refuse the file.
func readInput(cmd *cobra.Command, path string) ([]byte, error) {
	in := cmd.InOrStdin()
	if path == "" {
		return nil, errors.New("name the file with -f")
	} else if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	return io.ReadAll(io.LimitReader(in, apply.MaxFileBytes+1))
}

// printProblems writes the faults that an error holds as compilers do, and returns the error.
func printProblems(cmd *cobra.Command, path string, err error) error {
	problems, invalid := errors.AsType[apply.Problems](err)
	if stop, ok := errors.AsType[*apply.StopError](err); ok {
		problems = apply.Problems{stop.Problem}
	}
	if path == "-" {
		path = "stdin"
	}
	for _, p := range problems {
		fmt.Fprintln(cmd.ErrOrStderr(), printableText(fmt.Sprintf("%s:%d: %s", path, p.Line, p.Message)))
	}
	if invalid {
		return startup.ConfigError{Err: err}
	}
	return err
}

// applyAPI is the API as package apply calls it.
type applyAPI struct{ *remote }

func (a applyAPI) Call(req apply.Request) (json.RawMessage, error) {
	a.tenant = req.Tenant
	ctx := a.Context()
	// An interrupt lets a write finish, so that it is reported and its secret is saved.
	if req.Method != http.MethodGet {
		ctx = context.WithoutCancel(ctx)
	}
	reply, err := a.retryThrottled(func() (gjson.Result, error) { return a.callWithin(ctx, req.Method, req.Path, req.Body) })
	if refusal, ok := errors.AsType[*apiError](err); ok {
		err = &apply.Refusal{Status: refusal.status, Reason: refusal.reason, Detail: refusal.detail}
	}
	return json.RawMessage(reply.Raw), err
}

func (a applyAPI) List(path, tenant string) (items []json.RawMessage, err error) {
	a.tenant = tenant
	found, err := a.list(path, 0)
	for _, item := range found {
		items = append(items, json.RawMessage(item.Raw))
	}
	return items, err
}
