package bench

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// receiver serves /<inbox>/<tenant>/<endpoint> on every origin. It only records: checking comes later.
type receiver struct {
	*origins

	mu      sync.Mutex
	inboxes map[string]*inbox
	over    chan struct{} // ends the requests that hang
}

// neverAnswer is the delay of an inbox whose requests hang.
const neverAnswer time.Duration = -1

// inbox gathers the requests for a group of endpoints.
type inbox struct {
	delay     time.Duration // before each answer, or neverAnswer
	failEvery int           // one request in so many is answered with a 503; 0 for none

	mu       sync.Mutex
	arrivals []arrival
	events   int // in the arrivals that were accepted
	space    []byte
}

type arrival struct {
	at                       time.Time
	path, delivery           string
	id, timestamp, signature string
	body                     []byte
	accepted                 bool
}

func (a *arrival) isArray() bool { return bytes.HasPrefix(a.body, []byte("[")) }

func newReceiver(withTLS bool) (r *receiver, err error) {
	r = &receiver{inboxes: map[string]*inbox{}, over: make(chan struct{})}
	r.origins, err = newOrigins(r, withTLS)
	return r, err
}

func (r *receiver) open(name string, box *inbox) *inbox {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.inboxes[name] = box
	return box
}

func (r *receiver) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	close(r.over)
	r.inboxes, r.over = map[string]*inbox{}, make(chan struct{})
}

func (r *receiver) close() {
	r.reset()
	_ = r.server.Close() // nothing is left to answer
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	name, _, _ := strings.Cut(strings.TrimPrefix(req.URL.Path, "/"), "/")
	r.mu.Lock()
	box, over := r.inboxes[name], r.over
	r.mu.Unlock()
	switch {
	case box == nil || box.delay >= 0 && (req.ContentLength < 0 || req.ContentLength > 1<<20):
		answer(w, http.StatusNotFound, `{"error":"not found"}`)
	case box.delay < 0:
		_, _ = io.Copy(io.Discard, req.Body) // only then is a closed connection noticed
		select {
		case <-over:
		case <-req.Context().Done():
		}
	case box.record(req):
		time.Sleep(box.delay)
		answer(w, http.StatusOK, `{"received":true}`)
	default:
		answer(w, http.StatusServiceUnavailable, `{"error":"service temporarily unavailable"}`)
	}
}

// usualHeaders are those of a web framework behind a proxy. The server adds Date and Content-Length.
var usualHeaders = http.Header{
	"Content-Type": {"application/json; charset=utf-8"}, "Server": {"nginx"}, "Cache-Control": {"no-store"}, "Vary": {"Accept-Encoding"},
	"Strict-Transport-Security": {"max-age=31536000; includeSubDomains"}, "X-Content-Type-Options": {"nosniff"},
}

func answer(w http.ResponseWriter, status int, body string) {
	h := w.Header()
	maps.Copy(h, usualHeaders)
	h["X-Request-Id"] = []string{strconv.FormatUint(rand.Uint64(), 16)}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // a sender that has gone tries again, and the check sees that
}

func (b *inbox) record(req *http.Request) (accepted bool) {
	body := b.allocate(int(req.ContentLength))
	n, _ := io.ReadFull(req.Body, body) // a body that is cut short fails its check
	h := req.Header
	a := arrival{
		path: req.URL.Path, delivery: h.Get("X-Webhook-Delivery-Id"), body: body[:n],
		id: h.Get("Webhook-Id"), timestamp: h.Get("Webhook-Timestamp"), signature: h.Get("Webhook-Signature"),
	}
	events := 1
	if a.isArray() {
		events = bytes.Count(a.body, []byte(`"resource_id":`)) // no payload has that key
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	a.at, a.accepted = time.Now(), b.failEvery == 0 || len(b.arrivals)%b.failEvery != 0
	if b.arrivals = append(b.arrivals, a); a.accepted {
		b.events += events
	}
	return a.accepted
}

// allocate slices bodies from large blocks, to keep the garbage collector's work low.
func (b *inbox) allocate(size int) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.space) < size {
		b.space = make([]byte, 1<<20)
	}
	body := b.space[:size]
	b.space = b.space[size:]
	return body
}

func (b *inbox) count() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.events
}

// take empties the inbox.
func (b *inbox) take() []arrival {
	b.mu.Lock()
	defer b.mu.Unlock()
	arrivals := b.arrivals
	b.arrivals, b.events = nil, 0
	return arrivals
}
