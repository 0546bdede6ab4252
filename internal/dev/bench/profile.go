package bench

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strings"

	"golang.org/x/sync/errgroup"
)

// profileSocketVariable tells a service that the benchmark started where to offer profiles.
const profileSocketVariable = "BENCH_PROFILE_SOCKET"

// OfferProfiles does nothing, except in a service of a benchmark that takes profiles. There,
// whoever connects gets a CPU profile of the time until they close their side.
func OfferProfiles() error {
	path := os.Getenv(profileSocketVariable)
	if path == "" {
		return nil
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return err
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if pprof.StartCPUProfile(conn) == nil {
				_, _ = io.Copy(io.Discard, conn)
				pprof.StopCPUProfile()
			}
			_ = conn.Close()
		}
	}()
	return nil
}

func (p *pipeline) profileSocket(s *service) string {
	_, port, _ := strings.Cut(s.ops, ":")
	return filepath.Join(p.servers.dir, port+".sock")
}

// startProfiles profiles every service until save is called. The files are named
// like 03-latency-new-relay.pprof, by the number of the measurement.
func (p *pipeline) startProfiles() (save func() error, err error) {
	conns := map[string]*net.UnixConn{}
	if p.Profiles == "" {
		return func() error { return nil }, nil
	}
	if err := os.MkdirAll(p.Profiles, 0o755); err != nil {
		return nil, err
	}
	for name, s := range p.services {
		conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: p.profileSocket(s)})
		if errors.Is(err, fs.ErrNotExist) && p.build.name == otherBuild {
			continue // it offers none
		} else if err != nil {
			return nil, fmt.Errorf("profile %s: %w", name, err)
		}
		conns[name] = conn
	}
	p.profiled++
	prefix := filepath.Join(p.Profiles, fmt.Sprintf("%02d-%s-%s-", p.profiled, p.scenario, p.build.name))
	return func() error {
		var group errgroup.Group
		for name, conn := range conns {
			group.Go(func() error { return saveProfile(conn, prefix+strings.ReplaceAll(name, " ", "")+".pprof") })
		}
		return group.Wait()
	}, nil
}

func saveProfile(conn *net.UnixConn, path string) error {
	defer conn.Close()
	if err := conn.CloseWrite(); err != nil {
		return err
	}
	profile, err := io.ReadAll(conn)
	if err != nil {
		return err
	}
	return os.WriteFile(path, profile, 0o644)
}
