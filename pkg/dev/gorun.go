package dev

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

// untilGoRunEnds also ends when a "go run" above this process does, since that
// dies of SIGTERM without passing it on. Any other parent may leave: a shell
// that put dev in the background means it to stay.
func untilGoRunEnds(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if parent := os.Getppid(); isGoRun(parent) {
		go func() {
			defer cancel()
			for ctx.Err() == nil && os.Getppid() == parent {
				time.Sleep(200 * time.Millisecond)
			}
		}()
	}
	return ctx, cancel
}

// isGoRun goes by the parent's name where /proc tells it, and otherwise by
// where this program was built.
func isGoRun(parent int) bool {
	if name, err := os.ReadFile(fmt.Sprintf("/proc/%d/comm", parent)); err == nil {
		return string(name) == "go\n"
	}
	program, _ := os.Executable()
	return strings.Contains(program, "go-build")
}
