package cli

import (
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/fanlane/fanlane/internal/platform/startup"
)

// progress is a progress bar. The zero value shows nothing.
type progress struct{ bar *progressbar.ProgressBar }

// newProgress draws on stderr, if that is a terminal.
func newProgress(cmd *cobra.Command, what string, total int64) progress {
	out := cmd.ErrOrStderr()
	if total == 0 || !startup.IsTerminal(out) {
		return progress{}
	}
	return progress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// A bar that cannot be drawn is no reason to stop the work.
func (p progress) set(done int64) {
	if p.bar != nil {
		_ = p.bar.Set64(min(done, p.bar.GetMax64()))
	}
}

func (p progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
