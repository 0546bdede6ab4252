package rig

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/checker"
)

// Request is a webhook as it arrived. DeliveryID, ReplayOf and Attempt are read
// under the default header prefix.
type Request struct {
	EventID, Type, ResourceID string
	Sequence                  int64
	DeliveryID, ReplayOf      string
	Attempt                   int

	URI    string
	Header http.Header
	Body   []byte
	At     time.Time
	Status int // 0 until it is answered
}

// NewRequest reads a webhook that has just arrived.
func NewRequest(header http.Header, body []byte) Request {
	envelope := gjson.GetManyBytes(body, "id", "type", "resource_id", "sequence")
	req := Request{
		EventID: envelope[0].Str, Type: envelope[1].Str, ResourceID: envelope[2].Str, Sequence: envelope[3].Int(),
		DeliveryID: header.Get("X-Webhook-Delivery-Id"), ReplayOf: header.Get("X-Webhook-Replay-Of"),
		Header: header, Body: body, At: time.Now(),
	}
	req.Attempt, _ = strconv.Atoi(header.Get("X-Webhook-Attempt"))
	return req
}

// Answer chooses the status for a request. ctx ends if the sender hangs up.
type Answer func(ctx context.Context, req Request) int

// Verifier checks a request's signature.
type Verifier func(header http.Header, body []byte) error

// Always answers every request alike.
func Always(status int) Answer { return func(context.Context, Request) int { return status } }

// Standard verifies with the official Standard Webhooks library.
func Standard(secret string) Verifier {
	webhook, err := standardwebhooks.NewWebhook(secret)
	return func(header http.Header, body []byte) error {
		if err != nil {
			return err
		}
		return webhook.Verify(body, header)
	}
}

// Receiver is a server on loopback. It enters each request in the ledger, and
// fails the test if one has a bad signature.
type Receiver struct {
	URL string // also its name in the ledger

	tenant *Tenant
	server *httptest.Server

	mu       sync.Mutex
	answer   Answer
	verify   Verifier
	requests []Request
}

// Receiver starts a receiver without registering it, as for a callback.
func (tn *Tenant) Receiver(answer Answer) *Receiver {
	rc := &Receiver{tenant: tn, answer: answer, verify: Standard(tn.Secret)}
	rc.server = httptest.NewUnstartedServer(http.HandlerFunc(rc.serve))
	rc.server.Config.BaseContext = func(net.Listener) context.Context { return tn.rig.t.Context() }
	rc.URL = "http://" + rc.server.Listener.Addr().String() + "/hooks"
	rc.server.Start()
	tn.rig.receivers = append(tn.rig.receivers, rc)
	return rc
}

// Answer changes how later requests are answered.
func (rc *Receiver) Answer(answer Answer) {
	rc.mu.Lock()
	defer rc.mu.Unlock()
	rc.answer = answer
}

// Verify changes how later requests are verified.
func (rc *Receiver) Verify(verify Verifier) {
	rc.mu.Lock()
	defer rc.mu.Unlock()
	rc.verify = verify
}

// Requests returns what has arrived, oldest first.
func (rc *Receiver) Requests() []Request {
	rc.mu.Lock()
	defer rc.mu.Unlock()
	return slices.Clone(rc.requests)
}

// Count is the number of requests that have arrived.
func (rc *Receiver) Count() int {
	rc.mu.Lock()
	defer rc.mu.Unlock()
	return len(rc.requests)
}

// Await returns the requests once there are at least n.
func (rc *Receiver) Await(n int) []Request {
	rc.tenant.rig.t.Helper()
	rc.tenant.rig.Await(fmt.Sprintf("%d requests to %s", n, rc.URL), func() bool { return rc.Count() >= n })
	return rc.Requests()
}

func (rc *Receiver) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler) // its sender was killed
	}
	req := NewRequest(r.Header, body)
	req.URI = r.RequestURI
	rc.mu.Lock()
	answer, verify, place := rc.answer, rc.verify, len(rc.requests)
	rc.requests = append(rc.requests, req)
	rc.mu.Unlock()

	rig := rc.tenant.rig
	if err := verify(r.Header, body); err != nil {
		rig.t.Errorf("the signature of %s to %s: %v", req.EventID, rc.URL, err)
	}
	status := answer(r.Context(), req)
	arrivals := []checker.Request{{
		Destination: rc.URL, DeliveryID: req.DeliveryID, Resend: req.ReplayOf != "", Body: body, At: req.At, Accepted: status/100 == 2,
	}}
	if gjson.ParseBytes(body).IsArray() {
		arrivals = checker.Arrivals(checker.Split(arrivals[0]))
	}
	for _, arrival := range arrivals {
		if rc.tenant.ID != operator && gjson.GetBytes(arrival.Body, "type").Str != "webhook.ping" {
			rig.Ledger.Received(arrival)
		}
	}
	rc.mu.Lock()
	rc.requests[place].Status = status
	rc.mu.Unlock()
	w.WriteHeader(status)
	fmt.Fprint(w, http.StatusText(status))
}
