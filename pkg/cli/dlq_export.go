package cli

import (
	"bufio"
	"cmp"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/internal/deadletter"
	"github.com/fanlane/fanlane/internal/platform/startup"
)

func dlqExportCommand() *cobra.Command {
	var filter deadletter.Filter
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Print dead letters with their bodies as JSON lines, oldest first",
		Long: `Print dead letters as JSON lines, oldest first. "body" is a string that decodes
to the stored bytes. A body that is not UTF-8 is in "body_base64" instead.`,
		Example: "  fanlane dlq export --tenant acme --until 80d > acme.jsonl",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withDLQStore(cmd, func(s *dlqStore) error { return s.export(filter) })
		},
	}
	addDLQFilter(cmd, &filter)
	cmd.Flags().Bool("json", true, "the only format of an export")
	return cmd
}

func (s *dlqStore) export(f deadletter.Filter) error {
	ctx, exported := s.cmd.Context(), int64(0)
	var bar progress
	if startup.IsTerminal(s.cmd.ErrOrStderr()) && !startup.IsTerminal(s.cmd.OutOrStdout()) {
		total, err := deadletter.Count(ctx, s.pool, f)
		if err != nil {
			return err
		}
		bar = newProgress(s.cmd, "Exporting", total)
	}
	defer bar.clear()
	out := bufio.NewWriter(s.cmd.OutOrStdout())
	err := deadletter.Each(ctx, s.pool, f, func(d *deadletter.Entry) error {
		exported++
		bar.set(exported)
		return writeJSONLine(out, s.withBody(d))
	})
	return cmp.Or(err, out.Flush())
}
