package cli

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"
)

func lanesCommand() *cobra.Command {
	var limit int
	list := newRemote("list [endpoint-id]", "List the resources that wait, oldest first, at one endpoint or at all of a tenant's", cobra.MaximumNArgs(1),
		func(r *remote, args []string) error { return listLanes(r, args, limit) })
	list.Flags().IntVar(&limit, "limit", 50, "list at most this many; 0 is all")
	list.Example = "  fanlane lanes list --tenant acme"

	return remoteGroup("lanes", "See which resources wait, and retry or skip what blocks them", list,
		newRemote("retry delivery-id|endpoint-id", "Try the head of a delivery's lane now, or of each lane of an endpoint", cobra.ExactArgs(1), retryLanes),
		newRemote("skip delivery-id", "Give a waiting delivery up, so that its lane moves on", cobra.ExactArgs(1), skipDelivery))
}

func listLanes(r *remote, endpointIDs []string, limit int) error {
	if limit < 0 {
		return usageError{errors.New("--limit cannot be negative")}
	}
	if len(endpointIDs) == 0 {
		endpoints, err := r.list("/v1/webhooks", 0)
		if err != nil {
			return err
		}
		for _, e := range endpoints {
			if e.Get("health.backlog").Int() > 0 {
				endpointIDs = append(endpointIDs, e.Get("id").Str)
			}
		}
	}
	var lanes []gjson.Result
	for _, id := range endpointIDs {
		more, err := r.list(endpointPath(id)+"/lanes", limit)
		if err != nil {
			return err
		}
		lanes = append(lanes, more...)
	}
	slices.SortStableFunc(lanes, func(a, b gjson.Result) int {
		return a.Get("head.created_at").Time().Compare(b.Get("head.created_at").Time())
	})
	if limit > 0 && len(lanes) > limit {
		lanes = lanes[:limit]
		defer fmt.Fprintf(r.ErrOrStderr(), "More than %d lanes wait. --limit 0 lists them all.\n", limit)
	}
	return r.table(lanes, "ENDPOINT\tRESOURCE\tWAITING\tHEAD\tSEQUENCE\tSTATUS\tATTEMPTS\tNEXT ATTEMPT\tLAST RESULT", func(lane gjson.Result) []any {
		return append(fields(lane, "head.endpoint_id", "resource_id", "waiting", "head.id", "head.sequence", "head.status",
			"head.attempt_count", "head.next_attempt_at"), lastResult(lane.Get("head")))
	})
}

func retryLanes(r *remote, args []string) error {
	path := deliveryPath(args[0])
	if strings.HasPrefix(args[0], "ep_") {
		path = endpointPath(args[0])
	}
	reply, err := r.call(http.MethodPost, path+"/retry", nil)
	if err != nil {
		return err
	}
	switch {
	case reply.Get("blocked_by.reason").Str == "tenant_suspended" || reply.Get("suspended").Bool():
		return r.print(reply, "The tenant is suspended. No attempt is made before an operator lifts that.")
	case strings.HasPrefix(reply.Get("blocked_by.reason").Str, "endpoint_") || reply.Get("held_since").Str != "":
		return r.print(reply, "The endpoint is held. The attempt is made once it is resumed or enabled.")
	case reply.Get("status").Str == "held" || reply.Get("kind").Str == "pull":
		return r.print(reply, "The endpoint is pulled. The next pull tries whatever is not under a lease.")
	}
	return r.print(reply, `Asked for an attempt now. "fanlane lanes list" shows what still waits.`)
}

func skipDelivery(r *remote, args []string) error {
	d, err := r.call(http.MethodPost, deliveryPath(args[0])+"/skip", nil)
	if err != nil {
		return err
	}
	return r.print(d, "Skipped event #%s of %s. It is kept as a dead letter. A request that was under way may still arrive.", d.Get("sequence"), d.Get("resource_id"))
}

func deliveryPath(id string) string { return "/v1/webhooks/deliveries/" + url.PathEscape(id) }
