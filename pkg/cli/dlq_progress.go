package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// dlqProgress is a progress bar. The zero value shows nothing.
type dlqProgress struct{ bar *progressbar.ProgressBar }

// progress draws on stderr, if that is a terminal.
func (s *dlqStore) progress(what string, total int64) dlqProgress {
	out := s.cmd.ErrOrStderr()
	if total == 0 || !isTerminalWriter(out) {
		return dlqProgress{}
	}
	return dlqProgress{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// A bar that cannot be drawn is no reason to stop the work.
func (p dlqProgress) set(done int64) {
	if p.bar != nil {
		_ = p.bar.Set64(min(done, p.bar.GetMax64()))
	}
}

func (p dlqProgress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func isTerminalWriter(out io.Writer) bool {
	f, ok := out.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
