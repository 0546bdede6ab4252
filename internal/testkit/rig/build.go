package rig

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

func moduleRoot() (string, error) {
	module, err := exec.CommandContext(context.Background(), "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("find the module: %w", err)
	}
	return strings.TrimSpace(string(module)), nil
}

var build = sync.OnceValue(func() error { return Build(binDir()) })

// Build puts the programs under cmd/ in an empty directory. The Makefile links them once
// for all test binaries, into $BUILT_PROGRAMS, and go build keeps a copy that is up to date.
func Build(dir string) error {
	root, err := moduleRoot()
	if err != nil {
		return err
	}
	if err := statSources(root); err != nil {
		return err
	}
	if built := os.Getenv("BUILT_PROGRAMS"); built != "" {
		if err := os.CopyFS(dir, os.DirFS(built)); err != nil {
			return err
		}
	}
	args := []string{"build", "-buildvcs=false", "-ldflags=-w", "-o", dir + string(filepath.Separator)}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	cmd := exec.CommandContext(context.Background(), "go", append(args, "./cmd/...")...)
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build the programs: %w\n%s", err, out)
	}
	return nil
}

func binDir() string { return filepath.Join(sharedDir, "bin") }

// statSources stats each source file of the programs, so that go test's cache tracks them. A
// test imports few of them, and would otherwise repeat a cached result after they change.
func statSources(root string) error {
	for _, top := range []string{"go.mod", "cmd", "config", "internal", "pkg"} {
		err := filepath.WalkDir(filepath.Join(root, top), func(path string, _ fs.DirEntry, err error) error {
			_, _ = os.Stat(path)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Command prepares one of the programs under cmd/, with none of Fanlane's
// settings in its environment.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	Must(t, build())
	return command(program, args...)
}

func command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), filepath.Join(binDir(), program), args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "FANLANE_") })
	cmd.Env = append(cmd.Env, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// environ turns settings such as "breaker.for=2s" into variables.
func environ(settings []string) []string {
	env := make([]string, len(settings))
	for i, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		env[i] = "FANLANE_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_")) + "=" + value
	}
	return env
}
