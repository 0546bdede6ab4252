package packaging

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

const root = "../.."

var (
	bin   string
	build = sync.OnceValue(func() error { return rig.Build(bin) })
)

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "fanlane-bin-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	testbed.Main(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// environ is this process's environment with env as its only Fanlane settings.
func environ(env []string) []string {
	return append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "FANLANE_") }), env...)
}

func command(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	must(t, build())
	cmd := exec.Command(filepath.Join(bin, args[0]), args[1:]...)
	cmd.Env = environ(env)
	return cmd
}

func run(t *testing.T, env []string, args ...string) (exitCode int, output string) {
	t.Helper()
	cmd := command(t, env, args...)
	out, _ := cmd.CombinedOutput()
	return cmd.ProcessState.ExitCode(), string(out)
}

type process struct {
	*child.Process

	t   *testing.T
	cmd *exec.Cmd
	log string
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t, cmd: cmd, log: filepath.Join(t.TempDir(), "log")}
	var err error
	p.Process, err = child.Start(cmd, p.log, syscall.SIGKILL)
	must(t, err)
	t.Cleanup(func() {
		p.Stop(syscall.SIGTERM, time.Minute)
		if t.Failed() {
			t.Logf("%v wrote:\n%s", cmd.Args, p.output())
		}
	})
	return p
}

func (p *process) output() string {
	out, _ := os.ReadFile(p.log)
	return string(out)
}

// await returns the first match of pattern in the output, with its groups.
func (p *process) await(pattern string) (match []string) {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	testbed.Eventually(p.t, pattern, func() bool {
		select {
		case <-p.Done():
			p.t.Fatal(p.Failure())
		default:
		}
		match = re.FindStringSubmatch(p.output())
		return match != nil
	})
	return match
}

func (p *process) terminate() {
	p.t.Helper()
	if p.Stop(syscall.SIGTERM, time.Minute); !p.cmd.ProcessState.Success() {
		p.t.Errorf("after SIGTERM, %v: %s", p.cmd.Args, p.cmd.ProcessState)
	}
}

// awaitReady waits for a service's own health check to pass.
func (p *process) awaitReady(check ...string) {
	p.t.Helper()
	env := []string{"FANLANE_OPS_LISTEN=" + p.await(`"ops listening","address":"([^"]+)"`)[1]}
	testbed.Eventually(p.t, strings.Join(check, " "), func() bool {
		code, _ := run(p.t, env, check...)
		return code == 0
	})
}
