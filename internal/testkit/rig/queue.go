package rig

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/checker"
)

// Queue is a pull endpoint. The ledger knows it by its id.
type Queue struct {
	ID   string
	Path string // of its routes in the API

	tenant *Tenant
}

// Queue creates a pull endpoint.
func (tn *Tenant) Queue(settings Fields) *Queue {
	tn.rig.t.Helper()
	fields := Fields{"kind": "pull"}
	maps.Copy(fields, settings)
	id := tn.Post("/v1/webhooks", fields).Get("id").Str
	e := &Endpoint{Receiver: &Receiver{URL: id}, ID: id}
	e.types, _ = settings["event_types"].([]string)
	tn.endpoints, tn.rig.destinations[id] = append(tn.endpoints, e), id
	return &Queue{ID: id, Path: "/v1/webhooks/" + id, tenant: tn}
}

// Pull asks for deliveries.
type Pull struct {
	Max         int
	Wait, Lease time.Duration
	Ack         string
}

// Reply is the answer to a Pull.
type Reply struct {
	Status     int
	Reason     string // of an error
	Receipt    string
	Deliveries []Request

	queue *Queue
	lease checker.Lease
}

// Pull pulls through the API at a URL, and fails the test on a bad signature. Any goroutine may call it.
func (q *Queue) Pull(ctx context.Context, apiURL string, p Pull) (*Reply, error) {
	body, _ := json.Marshal(Fields{"max": p.Max, "wait": p.Wait.String(), "lease": p.Lease.String(), "ack": p.Ack}) // they always encode
	asked := time.Now()
	status, text, err := Fetch(ctx, http.MethodPost, apiURL+q.Path+"/pull", http.Header{"Authorization": {"Bearer " + q.tenant.Token}}, string(body))
	parsed := gjson.Parse(text)
	reply := &Reply{
		Status: status, Reason: parsed.Get("details.reason").Str, Receipt: parsed.Get("receipt").Str,
		queue: q, lease: checker.Lease{Destination: q.ID, From: time.Now(), Until: asked.Add(p.Lease)},
	}
	if err != nil {
		return nil, err
	}
	for _, d := range parsed.Get("data").Array() {
		header := http.Header{}
		for name, value := range d.Get("headers").Map() {
			header.Set(name, value.Str)
		}
		req := NewRequest(header, []byte(d.Get("body").Str))
		if err := Standard(q.tenant.Secret)(header, req.Body); err != nil {
			q.tenant.rig.t.Errorf("the signature of %s at %s: %v", req.EventID, q.ID, err)
		}
		if req.DeliveryID != d.Get("delivery_id").Str || int64(req.Attempt) != d.Get("attempt").Int() {
			q.tenant.rig.t.Errorf("a pulled delivery disagrees with its headers: %s", d.Raw)
		}
		reply.Deliveries = append(reply.Deliveries, req)
		reply.lease.Deliveries = append(reply.lease.Deliveries, checker.Request{DeliveryID: req.DeliveryID, Resend: req.ReplayOf != "", Body: req.Body})
	}
	return reply, nil
}

// Handle enters the deliveries in the ledger as accepted, and returns the receipt to acknowledge them with.
func (r *Reply) Handle() string {
	if r.lease.Handled = true; time.Now().Before(r.lease.Until) {
		r.lease.Until = time.Now()
	}
	r.queue.tenant.rig.Ledger.Pulled(r.lease)
	return r.Receipt
}

// Drop enters the deliveries in the ledger as those of a client that crashed.
func (r *Reply) Drop() { r.queue.tenant.rig.Ledger.Pulled(r.lease) }
