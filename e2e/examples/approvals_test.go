package examples

import (
	"bytes"
	"os/exec"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/delivery/deliverylog"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestApprovals(t *testing.T) {
	t.Parallel()
	p := startPipeline(t)
	cmd := exec.CommandContext(t.Context(), build(t, "approvals"))
	cmd.Env = []string{
		"FANLANE_API_URL=" + p.url,
		"FANLANE_API_ADMIN_TOKEN=" + string(p.cfg.API.AdminToken),
		"FANLANE_DATABASE_URL=" + string(p.cfg.Database.URL),
	}
	const want = `Two reviewers approve
  action.context_requested      version 1, pending
  action.approval_recorded      version 1, pending
  action.approval_recorded      version 1, pending
  action.resolved               version 1, resolved
  go ahead: true
The command is edited, then an administrator overrides
  action.approval_recorded      version 1, pending
  action.approvals_invalidated  version 2, pending
  action.approval_overridden    version 2, pending
  action.resolved               version 2, resolved
  go ahead: false
Nobody answers
  action.resolved               version 1, expired
  go ahead: false
`
	if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
		t.Fatalf("%v:\n%s", err, got)
	}

	db, err := pgx.Connect(t.Context(), string(p.cfg.Database.URL))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close(t.Context())
	var (
		tenant string
		ids    []string
	)
	testbed.Eventually(t, "nine logged events", func() bool {
		err := db.QueryRow(t.Context(), `SELECT min(tenant), array_agg(id) FROM fanlane.event_log`).Scan(&tenant, &ids)
		return err == nil && len(ids) == 9
	})
	logged, err := deliverylog.Events(t.Context(), db, tenant, ids...)
	if err != nil || len(logged) != len(ids) {
		t.Fatalf("read %d events: %v", len(logged), err)
	}
	for id, ev := range logged {
		if bytes.Contains(ev.Body, []byte("@")) {
			t.Errorf("%s carries a reviewer's address", id)
		}
	}
}
