package apachekafka

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/fanlane/fanlane/internal/dev/child"
)

const (
	startTimeout = 3 * time.Minute
	stopTimeout  = time.Minute
)

// Broker is one node. Its address and data outlast its process. Its methods
// are not for concurrent use.
type Broker struct {
	ID        int
	Addr      string
	OAuthAddr string // empty without Options.OAuth

	controller string
	proxied    []proxiedListener
	dir        string
	jars       string
	jvm        []string
	process    *child.Process // nil while it is down
}

type proxiedListener struct{ listener, advertised string }

func (b *Broker) propertiesPath() string { return filepath.Join(b.dir, "server.properties") }

func (b *Broker) format(ctx context.Context, clusterID string, shared map[string]string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "node.id=%d\nlog.dirs=%s\n", b.ID, filepath.ToSlash(filepath.Join(b.dir, "data")))
	listeners := []string{"PLAINTEXT://" + b.Addr, "CONTROLLER://" + b.controller}
	advertised, protocols := slices.Clone(listeners), []string{"PLAINTEXT:PLAINTEXT", "CONTROLLER:PLAINTEXT"}
	for i, f := range b.proxied {
		name := fmt.Sprint("FRONTED", i)
		listeners, advertised = append(listeners, name+"://"+f.listener), append(advertised, name+"://"+f.advertised)
		protocols = append(protocols, name+":PLAINTEXT")
	}
	if b.OAuthAddr != "" {
		listeners, advertised = append(listeners, "OAUTH://"+b.OAuthAddr), append(advertised, "OAUTH://"+b.OAuthAddr)
		protocols = append(protocols, "OAUTH:SASL_PLAINTEXT")
	}
	fmt.Fprintf(&text, "listeners=%s\nadvertised.listeners=%s\nlistener.security.protocol.map=%s\n",
		strings.Join(listeners, ","), strings.Join(advertised, ","), strings.Join(protocols, ","))
	for name, value := range shared {
		fmt.Fprintf(&text, "%s=%s\n", name, value)
	}
	if err := errors.Join(os.MkdirAll(b.dir, 0o700), os.WriteFile(b.propertiesPath(), []byte(text.String()), 0o600)); err != nil {
		return err
	}
	cmd := java(ctx, quickJVM, b.jars, "kafka.tools.StorageTool", "format", "--cluster-id", clusterID, "--config", b.propertiesPath())
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("format broker %d: %w\n%s", b.ID, err, out)
	}
	return nil
}

// Launch starts a broker that is down, without waiting for it.
func (b *Broker) Launch() (err error) {
	if b.process != nil {
		return nil
	}
	cmd := java(context.Background(), b.jvm, b.jars, "kafka.Kafka", b.propertiesPath())
	b.process, err = child.Start(cmd, filepath.Join(b.dir, "kafka.log"), syscall.SIGKILL)
	return err
}

// Start launches the broker and waits until it takes requests. That needs a
// quorum, so when most brokers are down, Launch each of them first.
func (b *Broker) Start(ctx context.Context) error {
	if err := b.Launch(); err != nil {
		return err
	}
	cl, err := kgo.NewClient(kgo.SeedBrokers(b.Addr))
	if err != nil {
		return err
	}
	defer cl.Close()
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for !b.serving(ctx, cl) {
		select {
		case <-b.process.Done():
			defer b.Kill()
			return b.process.Failure()
		case <-ctx.Done():
			return fmt.Errorf("waiting for broker %d: %w", b.ID, ctx.Err())
		case <-time.After(100 * time.Millisecond):
		}
	}
	return nil
}

// serving is true once the broker lists itself, which it does when unfenced.
func (b *Broker) serving(ctx context.Context, cl *kgo.Client) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	resp, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, cl.SeedBrokers()[0])
	return err == nil && slices.ContainsFunc(resp.Brokers, func(listed kmsg.MetadataResponseBroker) bool {
		return int(listed.NodeID) == b.ID
	})
}

// PID is the process id of a broker that is running.
func (b *Broker) PID() int { return b.process.PID() }

// Kill ends the broker as a crash would.
func (b *Broker) Kill() {
	if b.process != nil {
		b.process.Stop(os.Kill, stopTimeout)
		b.process = nil
	}
}

// Signal sends the running broker a signal, such as SIGSTOP or SIGCONT.
func (b *Broker) Signal(sig os.Signal) error {
	if b.process == nil {
		return fmt.Errorf("broker %d is down", b.ID)
	}
	return b.process.Signal(sig)
}
