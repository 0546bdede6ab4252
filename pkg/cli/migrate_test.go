package cli

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestMigratePrintsWithoutSettings(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	cmd := migrateCommand()
	cmd.SetOut(&out)
	cmd.SetArgs([]string{"--outbox-only", "--print", "--emit-role", `my "app", too`, "--relay-role", "Relay"})
	if err := cmd.Execute(); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"FUNCTION fanlane.emit(", `TO "my ""app"", too";`, `ON fanlane.outbox TO "Relay";`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the script lacks %s", want)
		}
	}
}

func TestMigrateRefusesBadUsage(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{{"--print"}, {"--outbox-only", "--print", "--emit-role="}} {
		cmd := migrateCommand()
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		cmd.SetArgs(args)
		if err := cmd.Execute(); !errors.As(err, new(usageError)) {
			t.Errorf("%v gave %v, want a usage error", args, err)
		}
	}
}
