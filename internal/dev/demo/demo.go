// Package demo sends a small shop's events through a running Fanlane to three
// local receivers. Like any user, it has only emit and the HTTP API.
package demo

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/fanlane/fanlane/internal/dev/stack"
	"github.com/fanlane/fanlane/internal/platform/wait"
)

const (
	tenant = "demo-shop"
	policy = "demo-quick"

	poll = 200 * time.Millisecond
)

type object = map[string]any

type demo struct {
	stack     *stack.Stack
	screen    *screen
	receivers []*receiver
	archive   *receiver
}

// Run runs the demo, and then keeps showing what arrives until ctx ends.
func Run(ctx context.Context, s *stack.Stack, out io.Writer) error {
	d := &demo{stack: s, screen: newScreen(out)}
	d.archive = &receiver{name: "archive", about: "dead: answers 503, and takes order.refunded only", eventTypes: "order.refunded"}
	d.archive.down.Store(true)
	d.receivers = []*receiver{
		{name: "warehouse", about: "healthy", eventTypes: "order.*"},
		{name: "mailer", about: "flaky: fails each order.paid twice", eventTypes: "order.*", flakyOn: "order.paid"},
		d.archive,
	}
	for _, r := range d.receivers {
		if err := r.listen(ctx, d.screen); err != nil {
			return err
		}
		defer r.close()
	}
	if err := d.run(ctx, string(s.Config.Database.URL)); err != nil && ctx.Err() == nil {
		return fmt.Errorf("demo: %w", err)
	}
	<-ctx.Done()
	return nil
}

func (d *demo) run(ctx context.Context, databaseURL string) error {
	if err := d.register(ctx); err != nil {
		return err
	}
	if err := d.showLinks(ctx); err != nil {
		return err
	}
	d.screen.printLine("A shop emits events from its own transactions. Three receivers verify the signatures:\n")
	for _, r := range d.receivers {
		d.screen.printLine("  %-10s %s", r.name, r.about)
	}
	d.screen.printLine("\nA delivery is retried after 1s and 2s. Each order's events (#1, #2, #3) arrive in order,\n" +
		"and a failing one holds back only its own order, at its own receiver.\n")

	emitted, err := runShop(ctx, databaseURL, d.screen)
	if err != nil {
		return err
	}
	letter, err := d.awaitDeadLetter(ctx, emitted.refundID)
	if err != nil {
		return err
	}
	d.screen.row(red, "fanlane", emitted.refunded, "order.refunded",
		fmt.Sprintf("dead letter %s: %s after %d attempts", letter.ID, letter.Reason, letter.Attempts))
	for _, r := range d.receivers[:2] {
		if err := until(ctx, func() (bool, error) { return r.acceptedAll(emitted.eventIDs), nil }); err != nil {
			return err
		}
	}
	d.archive.down.Store(false)
	d.showNextSteps(emitted, letter)
	return nil
}

// register also clears away the endpoints of an earlier run, whose receivers are gone.
func (d *demo) register(ctx context.Context) error {
	quick := object{"delays": []string{"1s", "2s"}, "jitter": []float64{0.9, 1.1}, "timeout": "5s", "retry_on": "any"}
	if err := d.stack.Call(ctx, "", http.MethodPut, "/v1/retry-policies/"+policy, quick, nil); err != nil {
		return err
	}
	if d.stack.Call(ctx, "", http.MethodGet, "/v1/tenants/"+tenant, nil, nil) != nil {
		if err := d.stack.Call(ctx, "", http.MethodPost, "/v1/tenants", object{"id": tenant, "retry_policy": policy}, nil); err != nil {
			return err
		}
	}
	for _, status := range []string{"placed", "paid", "shipped", "refunded"} {
		entry := object{"description": "An order was " + status + ".", "example": object{"order": 101, "status": status}}
		if err := d.stack.Call(ctx, "", http.MethodPut, "/v1/event-types/order."+status, entry, nil); err != nil {
			return err
		}
	}
	var earlier struct {
		Data []struct{ ID, Description string }
	}
	if err := d.stack.Call(ctx, tenant, http.MethodGet, "/v1/webhooks?limit=500", nil, &earlier); err != nil {
		return err
	}
	for _, r := range d.receivers {
		description := "The demo's " + r.name
		for _, endpoint := range earlier.Data {
			if endpoint.Description != description {
				continue
			}
			if err := d.stack.Call(ctx, tenant, http.MethodDelete, "/v1/webhooks/"+endpoint.ID, nil, nil); err != nil {
				return err
			}
		}
		var created struct {
			SigningSecret string `json:"signing_secret"`
		}
		endpoint := object{"url": r.url, "description": description, "event_types": []string{r.eventTypes}, "own_secret": true, "ping": false}
		if err := d.stack.Call(ctx, tenant, http.MethodPost, "/v1/webhooks", endpoint, &created); err != nil {
			return err
		}
		if err := r.serve(created.SigningSecret); err != nil {
			return err
		}
	}
	return nil
}

// showLinks prints links that last longer than usual, as the demo may be left running.
func (d *demo) showLinks(ctx context.Context) error {
	d.screen.printLine("Watch in a browser. These links sign you in, for the next hour:\n")
	for _, page := range [][2]string{{"Portal", "/v1/tenants/" + tenant + "/portal-links"}, {"Dashboard", "/v1/dashboard-links"}} {
		var link struct{ URL string }
		if err := d.stack.Call(ctx, "", http.MethodPost, page[1], object{"expires_in": "1h"}, &link); err != nil {
			return err
		}
		d.screen.printLine("  %-10s %s", page[0], link.URL)
	}
	d.screen.printLine("")
	return nil
}

type deadLetter struct {
	ID       string
	Reason   string
	Attempts int
}

func (d *demo) awaitDeadLetter(ctx context.Context, eventID string) (deadLetter, error) {
	var found struct{ Data []deadLetter }
	err := until(ctx, func() (bool, error) {
		err := d.stack.Call(ctx, tenant, http.MethodGet, "/v1/webhooks/dead-letters?event_id="+eventID, nil, &found)
		return len(found.Data) > 0, err
	})
	if err != nil {
		return deadLetter{}, err
	}
	return found.Data[0], nil
}

func (d *demo) showNextSteps(emitted *shopEvents, letter deadLetter) {
	d.screen.printLine(`
The warehouse and the mailer each got all %d events, in order. The archive's one is a dead letter.
The archive is now repaired. Paste these into another terminal, and watch this one.

Emit an event:

  %s

Replay the dead letter:

  %s
`,
		len(emitted.eventIDs),
		d.curl("", "/v1/events", fmt.Sprintf(`{"tenant":%q,"type":"order.reviewed","resource_id":%q,"data":{"stars":5}}`, tenant, emitted.refunded)),
		d.curl(tenant, "/v1/webhooks/deliveries/"+letter.ID+"/resend", ""))
}

func until(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if !wait.For(ctx, poll) {
			return ctx.Err()
		}
	}
}
