package rig

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/fanlane/fanlane/internal/dev/apachekafka"
	"github.com/fanlane/fanlane/internal/dev/child"
)

// Servers is where a rig keeps its database and topics. A test that harms a
// server starts its own, and fills this in.
type Servers struct {
	PostgresURL string // of a role that may create databases
	Brokers     []string
	Cluster     *apachekafka.Cluster // nil for the embedded broker
}

// What the tests of one binary share. Each part starts when a test first needs it.
var (
	sharedDir string
	infra     *child.Process
	cluster   *apachekafka.Cluster

	startInfra = sync.OnceValues(func() (Servers, error) {
		if err := build(); err != nil {
			return Servers{}, err
		}
		dir := filepath.Join(sharedDir, "dev")
		var err error
		if infra, err = child.Start(command("fanlane", "dev", "--infra-only", "--dir", dir), infraLog(), syscall.SIGTERM); err != nil {
			return Servers{}, err
		}
		env, err := awaitEnv(infra, filepath.Join(dir, "env"))
		if err != nil {
			return Servers{}, err
		}
		s := Servers{PostgresURL: env["FANLANE_DATABASE_URL"], Brokers: strings.Split(env["FANLANE_KAFKA_BROKERS"], ",")}
		return s, s.execAsAdmin("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()")
	})

	startCluster = sync.OnceValue(func() (err error) {
		cluster, err = apachekafka.Start(context.Background(), apachekafka.Options{Dir: filepath.Join(sharedDir, "kafka")})
		return err
	})
)

// Main runs the tests, and then stops the servers that they shared.
func Main(m *testing.M) {
	// The tests mostly wait, and each holds dozens of connections, so the
	// number of cores is a poor default either way.
	_ = flag.Set("test.parallel", "4")
	var err error
	if sharedDir, err = os.MkdirTemp("", "fanlane-rig-"); err != nil {
		fmt.Fprintln(os.Stderr, "rig:", err)
		os.Exit(1)
	}
	code := m.Run()
	if cluster != nil {
		cluster.Close()
	}
	if infra != nil {
		infra.Stop(syscall.SIGTERM, WaitTimeout)
		if log, _ := os.ReadFile(infraLog()); strings.Contains(string(log), raceMark) {
			fmt.Fprintf(os.Stderr, "rig: fanlane dev has a data race:\n%s", log)
			code = 1
		}
	}
	_ = os.RemoveAll(sharedDir)
	os.Exit(code)
}

// Embedded is the Postgres and the broker of a shared "fanlane dev --infra-only".
func Embedded(t testing.TB) Servers {
	t.Helper()
	s, err := startInfra()
	Must(t, err)
	return s
}

// Apache is the same Postgres and a shared Apache Kafka, which needs Java and Maven.
func Apache(t testing.TB) Servers {
	t.Helper()
	s := Embedded(t)
	Must(t, startCluster())
	s.Brokers, s.Cluster = cluster.Addrs(), cluster
	return s
}

func infraLog() string { return filepath.Join(sharedDir, "dev.log") }

// awaitEnv reads the file that "fanlane dev" writes when it is ready. The test
// run's own timeout bounds the wait, which may include downloading Postgres.
func awaitEnv(dev *child.Process, path string) (map[string]string, error) {
	for {
		if content, err := os.ReadFile(path); err == nil {
			env := map[string]string{}
			for line := range strings.Lines(string(content)) {
				name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
				env[name] = value
			}
			return env, nil
		}
		select {
		case <-dev.Done():
			return nil, dev.Failure()
		case <-time.After(pollEvery):
		}
	}
}

func (s Servers) execAsAdmin(statements ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), WaitTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.PostgresURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
