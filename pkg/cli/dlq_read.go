package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/pkg/internal/deadletter"
)

const dlqPage = 500

func dlqListCommand() *cobra.Command {
	var (
		filter deadletter.Filter
		limit  uint
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List dead letters, newest first",
		Example: "  fanlane dlq list --tenant acme --since 24h",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withDLQStore(cmd, func(s *dlqStore) error {
				if asJSON {
					return s.listJSON(filter, limit)
				}
				return s.listTable(filter, limit)
			})
		},
	}
	addDLQFilter(cmd, &filter)
	cmd.Flags().UintVar(&limit, "limit", 100, "the most to list; 0 lists all")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

// list visits up to limit dead letters, and says so if there are more.
func (s *dlqStore) list(f deadletter.Filter, limit uint, visit func(*deadletter.Entry) error) (more bool, err error) {
	var last deadletter.Entry
	for listed := uint(0); ; {
		page, err := deadletter.List(s.cmd.Context(), s.pool, f, last.DeadAt, last.DeliveryID, dlqPage)
		if err != nil {
			return false, err
		}
		for _, last = range page {
			if listed++; limit > 0 && listed > limit {
				return true, nil
			}
			if err := visit(&last); err != nil {
				return false, err
			}
		}
		if len(page) < dlqPage {
			return false, nil
		}
	}
}

func (s *dlqStore) listTable(f deadletter.Filter, limit uint) error {
	table := tabwriter.NewWriter(s.cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	rows := 0
	more, err := s.list(f, limit, func(d *deadletter.Entry) error {
		if rows%dlqPage == 0 { // a table is held in memory until it is flushed
			if err := table.Flush(); err != nil {
				return err
			}
			writeCells(table, "ID", "DEAD AT", "TENANT", "ENDPOINT", "TYPE", "RESOURCE", "SEQ", "REASON", "ATTEMPTS", "LAST ERROR", "RESENT")
		}
		rows++
		e := &d.Event
		writeCells(table, d.DeliveryID, &d.DeadAt, e.Tenant, d.EndpointID, e.Type, e.ResourceID, e.Sequence,
			d.Reason, d.Attempts, lastFailure(d), d.ResentAt)
		return nil
	})
	if err := errors.Join(err, table.Flush()); err != nil {
		return err
	}
	if rows == 0 {
		s.cmd.PrintErrln("No dead letters match.")
	}
	s.hintAtMore(more)
	return nil
}

func (s *dlqStore) listJSON(f deadletter.Filter, limit uint) error {
	out := bufio.NewWriter(s.cmd.OutOrStdout())
	fmt.Fprintln(out, "[")
	separator := ""
	more, err := s.list(f, limit, func(d *deadletter.Entry) error {
		fmt.Fprint(out, separator)
		separator = ","
		return writeJSONLine(out, s.summarize(d))
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "]")
	defer s.hintAtMore(more)
	return out.Flush()
}

func (s *dlqStore) hintAtMore(more bool) {
	if more {
		s.cmd.PrintErrln("There are more. Raise --limit, or set it to 0 for all.")
	}
}

func dlqShowCommand() *cobra.Command {
	var asJSON, bodyOnly bool
	cmd := &cobra.Command{
		Use:     "show ID",
		Short:   "Show one dead letter, with its body",
		Example: "  fanlane dlq show dlv_5f0c2a9e41d7b36880aa17c4e9d2f013 --body | jq .",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usageError{errors.New("show takes the id of one dead letter")}
			}
			if asJSON && bodyOnly {
				return usageError{errors.New("use --json or --body, not both")}
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return withDLQStore(cmd, func(s *dlqStore) error {
				d, err := deadletter.Get(cmd.Context(), s.pool, "", strings.TrimSpace(args[0]))
				switch out := cmd.OutOrStdout(); {
				case err != nil:
					return fmt.Errorf("%s: %w", printableText(args[0]), err)
				case asJSON:
					return writeJSONLine(out, s.withBody(&d))
				case bodyOnly:
					_, err = out.Write(d.Event.Body)
					return err
				default:
					return s.describe(out, &d)
				}
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object, as export does")
	cmd.Flags().BoolVar(&bodyOnly, "body", false, "print nothing but the body, byte for byte")
	return cmd
}

func (s *dlqStore) describe(out io.Writer, d *deadletter.Entry) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	e := &d.Event
	for _, row := range [][]any{
		{"ID", d.DeliveryID}, {"Tenant", e.Tenant}, {"Destination", cmp.Or(d.EndpointID, e.CallbackURL)},
		{"Event", e.ID}, {"Type", e.Type}, {"Resource", e.ResourceID}, {"Sequence", e.Sequence},
		{"Reason", d.Reason}, {"Attempts", d.Attempts}, {"Last error", lastFailure(d)},
		{"Dead at", &d.DeadAt}, {"Expires at", new(d.DeadAt.Add(s.retention))},
		{"Replay of", d.ReplayOf}, {"Resent at", d.ResentAt}, {"Resent as", d.ResentAs},
	} {
		writeCells(table, row...)
	}
	if o := e.Origin; o != nil {
		writeCells(table, "Problem", o.Problem)
		writeCells(table, "Origin", fmt.Sprintf("topic %s, partition %d, offset %d", o.Topic, o.Partition, o.Offset))
		writeCells(table, "Key", string(o.Key))
		for _, h := range o.Headers {
			writeCells(table, "Header", h.Key+": "+string(h.Value))
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	lines := strings.Split(string(e.Body), "\n")
	for i, line := range lines {
		lines[i] = printableText(line)
	}
	_, err := fmt.Fprintf(out, "\n%s\n", cmp.Or(strings.Join(lines, "\n"), "(no body)"))
	return err
}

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
	var bar dlqProgress
	if isTerminalWriter(s.cmd.ErrOrStderr()) && !isTerminalWriter(s.cmd.OutOrStdout()) {
		total, err := deadletter.Count(ctx, s.pool, f)
		if err != nil {
			return err
		}
		bar = s.progress("Exporting", total)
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
