package cli

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/platform/wording"
)

func endpointsCommand() *cobra.Command {
	return remoteGroup("endpoints", "See how a tenant's endpoints are doing, and pause, resume, enable or backfill one",
		newRemote("list", "List a tenant's endpoints", cobra.NoArgs, listEndpoints),
		newRemote("show endpoint-id", "Show an endpoint's settings and health", cobra.ExactArgs(1), showEndpoint),
		newRemote("pause endpoint-id", "Hold an endpoint's deliveries", cobra.ExactArgs(1), changeState("pause")),
		newRemote("resume endpoint-id", "End a pause", cobra.ExactArgs(1), changeState("resume")),
		enableCommand(), backfillCommand())
}

func endpointState(e gjson.Result) string {
	if reason := e.Get("disabled_reason").Str; reason != "" {
		return "disabled (" + reason + ")"
	}
	if e.Get("status").Str == "active" && e.Get("suspended").Bool() {
		return "suspended"
	}
	if e.Get("status").Str == "active" && e.Get("held_since").Str != "" {
		return "catching up"
	}
	return e.Get("status").Str
}

func recentFailures(e gjson.Result) string {
	if attempts := e.Get("health.recent_attempts"); attempts.Int() > 0 {
		return wording.Percent(e.Get("health.failure_ratio").Num) + " of " + attempts.Raw
	}
	return ""
}

func listEndpoints(r *remote, _ []string) error {
	endpoints, err := r.list("/v1/webhooks", 0)
	if err != nil {
		return err
	}
	return r.table(endpoints, "ID\tURL\tORDERING\tWAITING\tSTATUS\tFAILURES", func(e gjson.Result) []any {
		return []any{e.Get("id").Str, cmp.Or(e.Get("url").Str, "(pull)"), e.Get("ordering").Str, e.Get("health.backlog").String(), endpointState(e), recentFailures(e)}
	})
}

func showEndpoint(r *remote, args []string) error {
	e, err := r.call(http.MethodGet, endpointPath(args[0]), nil)
	if err != nil {
		return err
	} else if r.asJSON {
		return r.print(e, "")
	}
	var types []string
	for _, t := range e.Get("event_types").Array() {
		types = append(types, t.Str)
	}
	var trusted []string
	for _, subject := range e.Get("tls.ca_subjects").Array() {
		trusted = append(trusted, subject.Str)
	}
	field := func(path string) any { return fields(e, path)[0] }
	if e.Get("kind").Str == "pull" {
		return printFacts(r.OutOrStdout(),
			"Id", field("id"), "Kind", field("kind"), "Temporary", field("temporary"), "Description", field("description"), "Status", endpointState(e),
			"Event types", cmp.Or(strings.Join(types, ", "), "all"), "Ordering", field("ordering"), "Recent lapses", recentFailures(e),
			"Waiting", field("health.backlog"), "Oldest", field("health.oldest_pending_at"), "Last pull", field("health.last_pull_at"))
	}
	return printFacts(r.OutOrStdout(),
		"Id", field("id"), "URL", field("url"), "Description", field("description"), "Status", endpointState(e),
		"Event types", cmp.Or(strings.Join(types, ", "), "all"),
		"Filter", field("filter"), "Body format", field("body_format"), "Transform", field("transform"), "Ordering", field("ordering"), "Retry policy", field("retry_policy"),
		"Requests at once", field("max_in_flight"), "Rate limit", field("rate_limit"), "Recent failures", recentFailures(e),
		"Events in an array", field("batch.max_events"),
		"Uid", field("uid"), "Metadata", metadataOf(e), "Signs in with", field("auth_type"),
		"Client certificate", field("tls.subject"), "Certificate expires", field("tls.expires_at"), "Also trusts", strings.Join(trusted, "; "),
		"Waiting", field("health.backlog"), "Oldest", field("health.oldest_pending_at"), "Waits for", field("health.waiting_for"),
		"Next attempt", field("health.next_attempt_at"))
}

func metadataOf(e gjson.Result) string {
	var pairs []string
	for key, value := range e.Get("metadata").ForEach {
		pairs = append(pairs, key.Str+"="+value.Str)
	}
	return strings.Join(pairs, ", ")
}

func changeState(action string) func(*remote, []string) error {
	return func(r *remote, args []string) error {
		e, err := r.call(http.MethodPost, endpointPath(args[0])+"/"+action, nil)
		if err != nil {
			return err
		}
		return r.print(e, "%s is %s, with %s waiting.", args[0], endpointState(e), wording.Count(e.Get("health.backlog").Int(), "delivery"))
	}
}

func enableCommand() *remote {
	var (
		window string
		job    jobWatch
	)
	r := newRemote("enable endpoint-id", "Activate an endpoint, and send what it has missed in order", cobra.ExactArgs(1), func(r *remote, args []string) error {
		body := map[string]any{}
		if r.Flags().Changed("replay-window") {
			body["replay_window"] = window
		}
		e, err := r.call(http.MethodPost, endpointPath(args[0])+"/enable", body)
		if err != nil {
			return err
		}
		if older := e.Get("older_left").Int(); older > 0 {
			fmt.Fprintf(r.ErrOrStderr(), "Left out as older than --replay-window: %s.\n", wording.Count(older, "dead letter"))
		}
		return job.follow(r, e.Get("replay"))
	})
	r.Flags().StringVar(&window, "replay-window", "", "how far back to replay, as a `duration`; 0s is not at all (default 7d, or everything under strict ordering)")
	job.addFlags(r)
	return r
}

func backfillCommand() *remote {
	var (
		since, until string
		dryRun       bool
		job          jobWatch
	)
	r := newRemote("backfill endpoint-id", "Send an endpoint the logged events that it subscribes to and has not had", cobra.ExactArgs(1), func(r *remote, args []string) error {
		started, err := r.call(http.MethodPost, endpointPath(args[0])+"/backfill", map[string]any{"since": since, "until": until, "dry_run": dryRun})
		if err != nil {
			return err
		}
		reach := "The log reaches back to " + started.Get("log_starts_at").Time().UTC().Format(time.RFC3339) + "."
		if dryRun {
			return r.print(started, "Would send %s. %s", wording.Count(started.Get("total").Int(), "event"), reach)
		}
		fmt.Fprintln(r.ErrOrStderr(), reach)
		return job.follow(r, started)
	})
	r.Example = "  fanlane endpoints backfill ep_... --tenant acme --since 3d --dry-run"
	r.Flags().StringVar(&since, "since", "", "the earliest `time` at which an event was emitted: a date, RFC 3339, or a duration ago such as 2h or 7d")
	r.Flags().StringVar(&until, "until", "", "the `time` at which the range ends (default now)")
	r.Flags().BoolVar(&dryRun, "dry-run", false, "count, and send nothing")
	_ = r.MarkFlagRequired("since") // the flag exists
	job.addFlags(r)
	return r
}
