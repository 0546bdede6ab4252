//go:build programs

package e2e

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

func TestKcatReadsBothTopicsAndProducesAnEvent(t *testing.T) {
	t.Parallel()
	for name, servers := range map[string]func(testing.TB) rig.Servers{"embedded": rig.Embedded, "apache": rig.Apache} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t, servers(t))
			r.Start("serve")
			kcat := func(input string, args ...string) string {
				t.Helper()
				cmd := exec.Command("kcat", append([]string{"-q", "-b", strings.Join(r.Brokers, ",")}, args...)...)
				cmd.Stdin = strings.NewReader(input)
				return rig.Output(t, cmd)
			}
			acme := r.Tenant("acme", policy(r, "once"))
			endpoint := acme.Endpoint(fail, nil)
			id := acme.Emit(rig.Event{ResourceID: "inv_42", Data: []byte(fragileJSON)})[0]
			r.AwaitFinished()

			body := string(endpoint.Await(1)[0].Body)
			for _, topic := range []string{r.EventsTopic, r.DLQTopic} {
				// The events topic may also have the operator's notice of the dead letter.
				records := kcat("", "-C", "-e", "-t", topic, "-f", `%k %s %h\n`)
				_, rest, found := strings.Cut("\n"+records, "\ninv_42 "+body+" ")
				if headers, _, _ := strings.Cut(rest, "\n"); !found || !strings.Contains(headers, "fanlane-id="+id) {
					t.Errorf("%s holds:\n%s", topic, records)
				}
			}

			endpoint.Answer(accept)
			const foreign = `{"id":"evt_by_hand", "data":{}}`
			produce := []string{"-P", "-t", r.EventsTopic, "-k", "inv_43", "-X", "partitioner=murmur2_random"}
			kcat(foreign, append(produce, "-H", "fanlane-tenant=acme", "-H", "fanlane-id=evt_by_hand",
				"-H", "fanlane-type=invoice.paid", "-H", "fanlane-sequence=1")...)
			equal(t, "the delivered body", string(endpoint.Await(2)[1].Body), foreign)

			kcat("no headers", produce...)
			r.AwaitFinished()
			if kept := r.Run("dlq", "export", "--reason", "malformed"); !strings.Contains(kept, `"body":"no headers"`) {
				t.Errorf("the malformed dead letters are %s", kept)
			}
		})
	}
}

func TestTheConsumerGroupsToolShowsLagAndResetsOffsets(t *testing.T) {
	r := install(t)
	dispatcher := r.StartAll("api", "relay", "dispatcher", "dlq")["dispatcher"]
	groups := func(args ...string) string {
		t.Helper()
		return rig.Output(t, r.Cluster.Tool(t.Context(), apachekafka.ConsumerGroups, append(args, "--group", r.DispatcherGroup)...))
	}
	lag := func() (sum int) {
		t.Helper()
		rows := 0
		// The columns begin GROUP, TOPIC, PARTITION, CURRENT-OFFSET, LOG-END-OFFSET, LAG.
		for line := range strings.Lines(groups("--describe")) {
			if cells := strings.Fields(line); len(cells) > 5 && cells[1] == r.EventsTopic {
				n, err := strconv.Atoi(cells[5])
				rig.Must(t, err)
				sum, rows = sum+n, rows+1
			}
		}
		equal(t, "partitions", rows, rig.Partitions)
		return sum
	}
	acme := r.Tenant("acme", policy(r, "once"))
	endpoint := acme.Endpoint(failing(func(req rig.Request) bool { return req.ResourceID == "doomed" }), nil)
	acme.Emit(append(rig.Events("order-", 50, 1), rig.Event{ResourceID: "doomed"})...)
	r.Await("the notice of the dead letter, which is an event too", func() bool { return r.Count("fanlane.event_log") == 52 })
	r.AwaitFinished()

	dispatcher.Stop()
	acme.Emit(rig.Events("order-", 50, 2)...)
	r.Await("an empty outbox", func() bool { return r.Count("fanlane.outbox") == 0 })
	equal(t, "lag without a dispatcher", lag(), 100)
	dispatcher = r.Start("dispatcher")
	r.AwaitFinished()
	equal(t, "lag once it has caught up", lag(), 0)
	equal(t, "requests", endpoint.Count(), 151)

	dispatcher.Stop()
	groups("--reset-offsets", "--to-earliest", "--topic", r.EventsTopic, "--execute")
	r.Start("dispatcher")
	equal(t, "repeats", r.CheckGuarantees().Repeats, 150)
	wantInOrder(t, endpoint.Requests()[151:], 150) // the dead letter stays dead
}
