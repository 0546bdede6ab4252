package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/fanlane/fanlane/internal/dev/child"
	"github.com/fanlane/fanlane/internal/platform/health"
)

// The names of the builds, in reports and at the start of their processes' names.
const thisBuild, otherBuild = "new", "old"

var allServices = []string{"api", "relay", "dispatcher", "dlq"}

// build is a fanlane program.
type build struct{ name, program string }

type service struct {
	*child.Process
	ops string
}

// command prepares a command of the turn's build, with none of the caller's settings. It runs
// through a link, which gives the process a name like "new-relay" in perf and top.
func (p *pipeline) command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	link := filepath.Join(p.servers.dir, p.build.name+"-"+args[0])
	if err := os.Symlink(p.build.program, link); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, link, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "FANLANE_") })
	// Defaults are left out, so each build has its own.
	for key, value := range p.stack.Config.Environ() {
		cmd.Env = append(cmd.Env, key+"="+value)
	}
	return cmd, nil
}

// migrate has the turn's build install its schema in the database at url.
func (p *pipeline) migrate(ctx context.Context, url string, flags ...string) error {
	cmd, err := p.command(ctx, append([]string{"migrate"}, flags...)...)
	if err != nil {
		return err
	}
	cmd.Env = append(cmd.Env, "FANLANE_DATABASE_URL="+url)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s migrate: %w: %s", p.build.program, err, out)
	}
	return nil
}

// start runs services, each as a process of its own, and waits until they are ready.
// A second of a kind is named like "dispatcher 2".
func (p *pipeline) start(ctx context.Context, names ...string) error {
	for _, name := range names {
		if err := p.launch(ctx, name); err != nil {
			return err
		}
	}
	for _, name := range names {
		ready := func() (bool, error) { return p.hasStarted(ctx, name), nil }
		if err := p.await(ctx, name+" to be ready", ready); err != nil {
			return err
		}
	}
	return p.await(ctx, "the dispatchers to divide the partitions", func() (divided bool, err error) {
		err = p.pool.QueryRow(ctx, `
			SELECT $1 = 0 OR count(DISTINCT owner) = $1 AND count(*) = (SELECT sum(partitions) FROM fanlane.topics WHERE name = $2)
			FROM fanlane.owners`, p.dispatcherCount(), p.stack.Config.Kafka.EventsTopic).Scan(&divided)
		return divided, err
	})
}

// hasStarted asks less of dlq than of the others. It reports itself ready only when its
// first poll has waited out three seconds, and no delivery depends on it.
func (p *pipeline) hasStarted(ctx context.Context, name string) bool {
	if name != "dlq" {
		return health.CheckReady(ctx, p.services[name].ops) == nil
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.services[name].ops)
	return err == nil && conn.Close() == nil
}

func (p *pipeline) launch(ctx context.Context, name string) error {
	port, err := child.FreePort(0)
	if err != nil {
		return err
	}
	kind, _, _ := strings.Cut(name, " ")
	s := &service{ops: child.Loopback(port)}
	cmd, err := p.command(context.WithoutCancel(ctx), kind, "--ops.listen", s.ops)
	if err != nil {
		return err
	}
	if p.Profiles != "" {
		cmd.Env = append(cmd.Env, profileSocketVariable+"="+p.profileSocket(s))
	}
	if s.Process, err = child.Start(cmd, filepath.Join(p.stack.Dir, name+".log"), syscall.SIGKILL); err != nil {
		return err
	}
	p.services[name] = s
	return nil
}

func (p *pipeline) stop(names ...string) {
	var stopping sync.WaitGroup
	for _, name := range names {
		s := p.services[name]
		delete(p.services, name)
		stopping.Go(func() { s.Stop(syscall.SIGTERM, cleanUpTimeout/3) })
	}
	stopping.Wait()
}

func (p *pipeline) restart(ctx context.Context, names ...string) error {
	p.stop(names...)
	return p.start(ctx, names...)
}

func (p *pipeline) dispatcherCount() (n int) {
	for name := range p.services {
		if strings.HasPrefix(name, "dispatcher") {
			n++
		}
	}
	return n
}
