package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/platform/request"
)

func eventsCommand() *cobra.Command {
	return remoteGroup("events", "See what became of an event, or emit one",
		newRemote("show event-id", "Show an event and its deliveries", cobra.ExactArgs(1), showEvent), emitCommand())
}

func showEvent(r *remote, args []string) error {
	ev, err := r.call(http.MethodGet, "/v1/events/"+url.PathEscape(args[0]), nil)
	if err != nil {
		return err
	} else if r.asJSON {
		return r.print(ev, "")
	}
	field := func(path string) any { return fields(ev, path)[0] }
	if err := printFacts(r.OutOrStdout(), "Id", field("id"), "Type", field("type"), "Resource", field("resource_id"),
		"Sequence", field("sequence"), "Emitted", field("created_at"), "Body", field("body")); err != nil {
		return err
	}
	fmt.Fprintln(r.OutOrStdout())
	return r.table(ev.Get("deliveries").Array(), "DELIVERY\tURL\tSTATUS\tATTEMPTS\tNEXT ATTEMPT\tBLOCKED BY\tREASON\tLAST RESULT", func(d gjson.Result) []any {
		blocker := cmp.Or(d.Get("blocked_by.delivery_id").Str, d.Get("blocked_by.reason").Str)
		return append(fields(d, "id", "url", "status", "attempt_count", "next_attempt_at"), blocker, d.Get("reason").Str, lastResult(d))
	})
}

func emitCommand() *remote {
	var (
		data string
		ev   struct {
			Tenant         string `json:"tenant"`
			Type           string `json:"type"`
			ResourceID     string `json:"resource_id"`
			IdempotencyKey string `json:"idempotency_key,omitempty"`
			CallbackURL    string `json:"callback_url,omitempty"`
		}
	)
	r := newAdminRemote("emit", "Emit an event", func(r *remote, _ []string) error {
		raw, err := readData(r.InOrStdin(), data)
		if err != nil {
			return usageError{err}
		}
		body, err := json.Marshal(ev)
		if err != nil {
			return err
		}
		// The encoder would compact the data, and receivers are to get exactly these bytes.
		accepted, err := r.call(http.MethodPost, "/v1/events", fmt.Appendf(nil, `{"data":%s,%s`, raw, body[1:]))
		if err != nil {
			return err
		}
		return r.print(accepted, "%s", accepted.Get("id"))
	})
	r.Example = `  fanlane events emit --tenant acme --type invoice.paid --resource inv_1 --data '{"amount":1999}'
  fanlane events emit --tenant acme --type invoice.paid --resource inv_1 --data - <invoice.json`
	flags := r.Flags()
	flags.StringVar(&ev.Tenant, "tenant", "", "the tenant's `id`")
	flags.StringVar(&ev.Type, "type", "", "the event's `type`")
	flags.StringVar(&ev.ResourceID, "resource", "", "the `id` of the resource whose events keep their order")
	flags.StringVar(&data, "data", "{}", "the event's data as `JSON`, or - to read it from standard input")
	flags.StringVar(&ev.IdempotencyKey, "idempotency-key", "", "a `key` whose repeat within 7 days emits nothing")
	flags.StringVar(&ev.CallbackURL, "callback-url", "", "a `URL` that also gets the event")
	for _, name := range []string{"tenant", "type", "resource"} {
		_ = r.MarkFlagRequired(name) // the flag exists
	}
	return r
}

func readData(stdin io.Reader, flag string) (data []byte, err error) {
	if data = []byte(flag); flag == "-" {
		if data, err = io.ReadAll(io.LimitReader(stdin, request.MaxBodyBytes+1)); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimSpace(pasted.WithoutBOM(data))
	if len(data) > request.MaxBodyBytes {
		return nil, errors.New("--data is larger than 1 MiB")
	}
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("--data is not JSON in UTF-8: %w", err)
	}
	return data, nil
}
