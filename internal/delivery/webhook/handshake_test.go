package webhook

import (
	"context"
	"net"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestAHandshakeWaitsForItsTurn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests := f.record("https")
	f.target.Tenant = "quiet"
	line := f.open().private.network.dialer.handshakes
	var turns []func()
	for range runtime.GOMAXPROCS(0) {
		done, _ := line.Take(t.Context(), "busy", 1)
		turns = append(turns, done)
	}
	var sending sync.WaitGroup
	sending.Go(func() { f.expect(200, "") })
	testbed.Eventually(t, "the handshake to wait", func() bool { return line.Waiting("quiet") == 1 })
	if len(requests) > 0 {
		t.Error("the request was made while another tenant had every turn")
	}
	turns[0]()
	if sending.Wait(); line.Waiting("quiet") > 0 {
		t.Error("the handshake has kept its turn")
	}
}

func TestReceiversThatFallSilentInAHandshakeHoldNoTurn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var greeted atomic.Int64
	f.serveRaw(func(c net.Conn) {
		_, _ = c.Read(make([]byte, 1))
		_, _ = c.Write([]byte{22, 3}) // the start of a record
		greeted.Add(1)
		drain(c)
	})
	silent, request := f.target, f.request
	silent.Timeout, request.URL = time.Hour, strings.Replace(request.URL, "http:", "https:", 1)
	f.record("https")
	client := f.open()

	ctx, cancel := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	defer sending.Wait()
	defer cancel()
	many := int64(runtime.GOMAXPROCS(0) + 3)
	for range many {
		sending.Go(func() { client.Send(ctx, &silent, &request) })
	}
	testbed.Eventually(t, "every handshake to begin", func() bool { return greeted.Load() == many })
	f.expect(200, "")
}
