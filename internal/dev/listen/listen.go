// Package listen is a receiver for development: it shows what arrives, verifies
// it, and misbehaves on request. It also forwards what was pulled to a local server.
package listen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/fanlane/fanlane/pkg/signature"
)

const maxBodyBytes = 4 << 20

// Options say how a Receiver verifies and answers.
type Options struct {
	Signature  signature.Config // without keys, nothing is verified
	Status     int              // the answer to a request that is neither refused nor failed
	FailFirst  int              // this many requests get a 500
	FailRate   float64          // and this share of the rest
	RetryAfter time.Duration    // sent with any answer but a 2xx
	Stall      time.Duration    // the wait before each answer
	JSON       bool             // print a JSON object a request
}

// Receiver prints each request as it arrives.
type Receiver struct {
	opts     Options
	verifier *signature.Verifier
	accepted atomic.Int64
	printer
}

// New checks the options and returns a Receiver that prints to out.
func New(opts Options, out io.Writer) (*Receiver, error) {
	switch {
	case opts.Status < 200 || opts.Status > 599:
		return nil, errors.New("--status must be from 200 to 599")
	case !(opts.FailRate >= 0 && opts.FailRate <= 1):
		return nil, errors.New("--fail-rate must be from 0 to 1")
	case opts.FailFirst < 0:
		return nil, errors.New("--fail must not be negative")
	}
	r := &Receiver{opts: opts, printer: printer{out: out, json: opts.JSON}}
	if len(opts.Signature.Keys) > 0 {
		var err error
		if r.verifier, err = signature.NewVerifier(opts.Signature); err != nil {
			return nil, fmt.Errorf("--secret: %w", err)
		}
	}
	return r, nil
}

// Serve answers on ln until ctx ends.
func (r *Receiver) Serve(ctx context.Context, ln net.Listener) error {
	server := &http.Server{Handler: r, ReadTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(ln); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, req.Body, maxBodyBytes))
	a := newArrival(req, body, r.opts.Signature.HeaderPrefix)
	if err != nil {
		a.Status, a.Problem, a.Body = http.StatusBadRequest, err.Error(), ""
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			a.Status = http.StatusRequestEntityTooLarge
		}
	} else {
		r.chooseStatus(a, req.Header, body)
	}
	r.print(a)

	select {
	case <-time.After(r.opts.Stall):
	case <-req.Context().Done():
		panic(http.ErrAbortHandler) // returning would answer 200
	}
	if a.Status/100 != 2 && r.opts.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int((r.opts.RetryAfter+time.Second-1)/time.Second)))
	}
	w.WriteHeader(a.Status)
}

func (r *Receiver) chooseStatus(a *arrival, header http.Header, body []byte) {
	if r.verifier != nil {
		if err := r.verifier.Verify(header, body); err != nil {
			a.Status, a.Signature, a.Problem = http.StatusUnauthorized, "invalid", err.Error()
			return
		}
		a.Signature = "verified"
	}
	a.Status = r.opts.Status
	if r.accepted.Add(1) <= int64(r.opts.FailFirst) || rand.Float64() < r.opts.FailRate {
		a.Status = http.StatusInternalServerError
	}
}
