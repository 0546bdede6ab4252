package cli

import (
	"strings"
	"testing"
)

func TestTheHelpOfAPIListsThePortalsSettings(t *testing.T) {
	var help strings.Builder
	cmd := API()
	cmd.SetArgs([]string{"--help"})
	cmd.SetOut(&help)
	if code := execute(t.Context(), cmd); code != 0 || !strings.Contains(help.String(), "--portal.frame_ancestors") || strings.Contains(help.String(), "--smtp.host") {
		t.Errorf("it exits with %d, and prints:\n%s", code, &help)
	}
}
