package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/event"
	"github.com/fanlane/fanlane/internal/platform/principal"
	"github.com/fanlane/fanlane/internal/testkit/deadlettertest"
)

func runDLQ(t *testing.T, db *deadlettertest.DB, args ...string) (string, error) {
	root := &cobra.Command{Use: "dlq", SilenceUsage: true}
	root.AddCommand(dlqCommands()...)
	addSettings(root)
	var out strings.Builder
	root.SetOut(&out)
	root.SetErr(io.Discard)
	root.SetArgs(append(args, "--database.url", db.URL))
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func mustRunDLQ(t *testing.T, db *deadlettertest.DB, args ...string) string {
	t.Helper()
	out, err := runDLQ(t, db, args...)
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

func TestDLQList(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	odd := deadlettertest.Letter("é\x1b[2J\t\n\u202e", 1, 0)
	db.Store(odd)
	db.Seed(1100, 10, 48*time.Hour)

	table := mustRunDLQ(t, db, "list", "--since", "1d")
	if strings.Count(table, "\n") != 2 || !strings.Contains(table, `é\x1b[2J\t\n\u202e`) || !strings.Contains(table, "http_status 500") {
		t.Errorf("got %s", table)
	}
	yesterday := time.Now().Add(-24 * time.Hour).Format(time.RFC3339)
	for flags, want := range map[string]int{
		"":                               100,
		"--limit 0":                      1101,
		"--limit 0 --until " + yesterday: 1100,
		"--resource inv_7 --tenant acme": 11,
		"--event " + odd.Event.ID:        1,
		"--endpoint ep_2":                0,
		"--type invoice.voided":          0,
		"--reason rejected":              0,
	} {
		var got []deadLetterJSON
		out := mustRunDLQ(t, db, strings.Fields("list --json "+flags)...)
		if err := json.Unmarshal([]byte(out), &got); err != nil || len(got) != want {
			t.Errorf("%s: listed %d, %v; want %d", flags, len(got), err, want)
		} else if want > 0 && got[0].ExpiresAt.Sub(got[0].DeadAt) != 90*24*time.Hour {
			t.Errorf("%s: got %+v", flags, got[0])
		}
	}
}

func TestDLQExportAndShowKeepEveryByte(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	var letters []*event.DeadLetter
	for i, body := range [][]byte{[]byte(deadlettertest.Awkward), []byte("\x00\xff\xe2"), []byte("not\x1bjson\u2028"), {}, nil} {
		d := deadlettertest.Letter("inv_1", 1, time.Duration(10-i)*time.Hour)
		if d.Event.Body = body; i > 0 {
			d.Reason, d.Event.Origin = event.Malformed, &event.Origin{Topic: "fanlane.dlq", Offset: 41, Problem: "the value is not JSON"}
		}
		letters = append(letters, d)
	}
	db.Store(letters...)

	lines := strings.SplitAfter(mustRunDLQ(t, db, "export"), "\n")
	if len(lines) != len(letters)+1 {
		t.Fatalf("got %q", lines)
	}
	for i, d := range letters {
		var got deadLetterWithBody
		if err := json.Unmarshal([]byte(lines[i]), &got); err != nil {
			t.Fatal(err)
		}
		body := got.BodyBase64
		if got.Body != nil {
			body = []byte(*got.Body)
		}
		if got.ID != d.DeliveryID || !bytes.Equal(body, d.Event.Body) || (body == nil) != (d.Event.Body == nil) {
			t.Errorf("exported %s for %q", lines[i], d.Event.Body)
		}
		if mustRunDLQ(t, db, "show", d.DeliveryID, "--json") != lines[i] || mustRunDLQ(t, db, "show", d.DeliveryID, "--body") != string(d.Event.Body) {
			t.Errorf("show differs for %q", d.Event.Body)
		}
	}
	if out := mustRunDLQ(t, db, "show", letters[2].DeliveryID); !strings.Contains(out, "offset 41") || !strings.Contains(out, `not\x1bjson`) {
		t.Errorf("got %s", out)
	}
	if _, err := runDLQ(t, db, "show", "dlv_none"); !errors.Is(err, deadletter.ErrNotFound) {
		t.Errorf("an unknown id gave %v", err)
	}
}

func TestDLQReplayAndPurge(t *testing.T) {
	t.Parallel()
	db := deadlettertest.Open(t)
	db.Seed(1500, 10, time.Hour)
	for _, refused := range [][]string{
		{"purge"}, {"purge", "acme"}, {"purge", "--tenant=", "--until=0s"}, {"purge", "--until=90"}, {"replay", "--reason=tired"},
		{"replay", "--since=1h", "--until=2h"},
	} {
		if _, err := runDLQ(t, db, refused...); err == nil {
			t.Errorf("%v was accepted", refused)
		}
	}
	for _, step := range [][2]string{
		{"replay --dry-run", "Would resend 1500 dead letters."},
		{"replay --resource inv_3", "Resent 15 dead letters."},
		{"replay", "Resent 1485 dead letters."},
		{"replay --dry-run --json", `{"dry_run":true,"total":0}`},
		{"purge --dry-run", "Would purge 1500 dead letters."},
		{"purge --event evt_3", "Purged 1 dead letter."},
		{"purge --all --json", `{"dry_run":false,"purged":1499,"total":1499}`},
	} {
		if got := mustRunDLQ(t, db, strings.Fields(step[0])...); got != step[1]+"\n" {
			t.Errorf("%s: got %q, want %q", step[0], got, step[1])
		}
	}
	db.Want(1500, `SELECT count(*) FROM fanlane.outbox`)
	mustRunDLQ(t, db, "purge", "--all")
	db.Want("replay.started 15, replay.started 1485, dead_letters.purged 1, dead_letters.purged 1499",
		`SELECT string_agg(action || ' ' || (changes #>> '{total,new}'), ', ' ORDER BY at) FROM fanlane.audit_log WHERE by_operator AND actor = $1`, principal.Command().Actor)
	db.Want(4, `SELECT count(*) FROM fanlane.audit_log WHERE changes::text NOT LIKE '%inv_3%'`)
}
