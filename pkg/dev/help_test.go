package dev

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/config"
	"github.com/fanlane/fanlane/pkg/cli"
)

// This is the one package that can see every command.
func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	t.Parallel()
	root := cli.Fanlane(Command(), BenchCommand())
	config.AddFlags(root.PersistentFlags())
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.Name()) {
			t.Errorf("%q needs a summary, and an example that uses it", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			checkExample(t, root, line)
		}
		for _, sub := range cmd.Commands() {
			check(sub)
		}
	}
	check(root)
}

// checkExample wants each long flag of the line's first command to exist.
func checkExample(t *testing.T, root *cobra.Command, line string) {
	t.Helper()
	if end := strings.IndexAny(line, "|#>"); end >= 0 {
		line = line[:end]
	}
	words := strings.Fields(line)
	words = words[slices.Index(words, "fanlane")+1:]
	cmd, _, err := root.Find(words)
	if err != nil {
		t.Errorf("%s: %v", line, err)
		return
	}
	for _, word := range words {
		if name, isFlag := strings.CutPrefix(word, "--"); isFlag {
			if name, _, _ = strings.Cut(name, "="); cmd.Flag(name) == nil {
				t.Errorf("%s: there is no flag --%s", line, name)
			}
		}
	}
}
