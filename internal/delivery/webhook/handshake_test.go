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

	"github.com/fanlane/fanlane/internal/delivery/send"
	"github.com/fanlane/fanlane/internal/platform/turns"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// takeEveryTurn returns a function that gives one back.
func (f *fixture) takeEveryTurn() (line *turns.Line, done func()) {
	line = f.open().private.network.dialer.handshakes
	for range handshakesPerProcessor * runtime.GOMAXPROCS(0) {
		done, _ = line.Share(f.Context(), "busy", 1)
	}
	return line, done
}

func TestHandshakesWaitForATurn(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	requests, dials := f.record("h2"), f.countDials()
	line, giveBack := f.takeEveryTurn()
	const waiting = 10
	var sending sync.WaitGroup
	for range waiting {
		sending.Go(func() { f.expect(200, "") })
	}
	testbed.Eventually(t, "the requests to wait", func() bool { return line.Waiting("") == waiting })
	if dials.Load() > 0 {
		t.Error("a connection was opened while another tenant had every turn")
	}
	giveBack()
	if sending.Wait(); len(requests) != waiting {
		t.Errorf("%d requests arrived", len(requests))
	}
}

func TestAnAttemptThatNeverGetsATurnIsNotCounted(t *testing.T) {
	t.Parallel()
	for _, knownAsHTTP2 := range []bool{false, true} {
		f := newFixture(t)
		f.record("h2")
		f.target.Timeout = time.Second
		f.takeEveryTurn()
		if url, _ := f.client.parseURL(f.request.URL); knownAsHTTP2 {
			f.client.transport.foundHTTP2(url.origin)
		}
		f.expectOwnFault(send.CutOff)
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
	_, giveBack := f.takeEveryTurn()
	giveBack()

	ctx, cancel := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	defer sending.Wait()
	defer cancel()
	many := int64(5)
	for range many {
		sending.Go(func() { client.Send(ctx, &silent, &request) })
	}
	testbed.Eventually(t, "every handshake to begin", func() bool { return greeted.Load() == many })
	f.expect(200, "")
}
