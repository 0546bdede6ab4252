package webhook

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"github.com/fanlane/fanlane/internal/delivery/egress"
	"github.com/fanlane/fanlane/internal/event"
)

// classify returns the failure that the tenant sees for a request that got no
// status line. interrupted is why the attempt had to end, or nil.
func classify(err, interrupted error) event.Failure {
	op, _ := errors.AsType[*net.OpError](err)
	netErr, _ := errors.AsType[net.Error](err)
	switch {
	case is[*egress.Refusal](err):
		return event.BlockedDestination
	case errors.Is(interrupted, context.DeadlineExceeded):
		return event.Timeout
	case is[*net.DNSError](err):
		return event.DNSError
	case errors.Is(err, context.DeadlineExceeded), netErr != nil && netErr.Timeout():
		return event.Timeout
	case is[*handshakeError](err), is[*tls.CertificateVerificationError](err), is[tls.RecordHeaderError](err),
		op != nil && (op.Op == "remote error" || op.Op == "local error"), // an alert, received or sent
		strings.Contains(err.Error(), "tls: "):
		return event.TLSError
	default:
		return event.ConnectionFailed
	}
}

// tlsCause returns the TLS failure behind err, where net/http reports only that
// the connection broke. Without one it returns err.
func (a *attempt) tlsCause(err error) error {
	if cause := a.tunnelErr.Load(); cause != nil && errors.Is(err, *cause) {
		return &handshakeError{err}
	}
	secured, ok := a.conn.(*tls.Conn)
	switch {
	case !ok || a.interrupted() != nil:
	case !secured.ConnectionState().HandshakeComplete:
		return &handshakeError{err} // a renegotiation
	case errors.Is(err, net.ErrClosed), err.Error() == "http2: client conn is closed", err.Error() == "http2: client conn could not be established":
		// Under TLS 1.3 a server refuses a client after the handshake, and net/http may close the
		// connection before the request is on it. The connection repeats the alert to every read.
		if _, cause := secured.Read(make([]byte, 1)); cause != nil && classify(cause, nil) == event.TLSError {
			return cause
		}
	}
	return err
}

func (a *attempt) handshakeDone(_ tls.ConnectionState, err error) {
	if err != nil {
		a.tunnelErr.Store(&err)
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// withoutQuotes drops the bytes that net/http quotes from a malformed response.
// They can be an echo of the request, with its path and its secret headers.
func withoutQuotes(err error) error {
	if text, _, quotes := strings.Cut(err.Error(), `"`); quotes && !is[*handshakeError](err) {
		return errors.New(strings.TrimRight(text, ": "))
	}
	return err
}
