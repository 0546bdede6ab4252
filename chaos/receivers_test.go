//go:build chaos

package chaos

import (
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"github.com/fanlane/fanlane/internal/dev/checker"
	"github.com/fanlane/fanlane/internal/testkit/rig"
)

// hangUp is the answer of a receiver that drops the connection.
const hangUp = 0

// behaviour chooses a receiver's status, given the event's sequence.
type behaviour func(sequence int64) int

func healthy(int64) int { return http.StatusNoContent }

// slow delays its response, so that every fault hits requests in flight.
func slow(int64) int {
	time.Sleep(rand.N(400 * time.Millisecond))
	return http.StatusOK
}

func flaky(int64) int {
	switch n := rand.IntN(100); {
	case n < 1:
		return hangUp
	case n < 8:
		return http.StatusServiceUnavailable
	default:
		return http.StatusOK
	}
}

// failing always fails every third event, which makes dead letters in the middle of lanes.
func failing(sequence int64) int {
	if sequence%3 == 0 {
		return http.StatusInternalServerError
	}
	return http.StatusOK
}

// receivers holds what the endpoints record in addition to the ledger. Unlike the
// rig's receivers they do not store requests, as there are a million.
type receivers struct {
	requests atomic.Int64
	begun    atomic.Int64 // deliveries that have had a request

	mu      sync.Mutex
	lanes   map[lane][]time.Time   // when each sequence, from 1, first arrived
	late    map[delivery][]arrival // requests that came after a successor's
	freezes []freeze
}

type (
	lane     struct{ endpoint, resource string }
	delivery struct{ endpoint, event string }
	arrival  struct {
		lane     lane
		sequence int
		at       time.Time
	}
	// freeze is the time that a dispatcher spent stopped.
	freeze struct{ from, until time.Time }
)

// register starts a receiver, and returns its endpoint's id.
func (env *testEnv) register(owner *rig.Tenant, behave behaviour, batch rig.Fields, filter string) string {
	server := httptest.NewUnstartedServer(nil)
	address := "http://" + server.Listener.Addr().String()
	endpoint := owner.Post("/v1/webhooks", rig.Fields{"url": address, "ping": false, "batch": batch, "filter": filter}).Get("id").Str
	verify := rig.Standard(owner.Secret)
	server.Config.Handler = http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			panic(http.ErrAbortHandler) // its sender was killed
		}
		request := checker.Request{Destination: endpoint, DeliveryID: r.Header.Get("X-Webhook-Delivery-Id"), Body: body, At: time.Now()}
		if err := verify(r.Header, body); err != nil {
			env.t.Errorf("the signature of %s to %s: %v", request.DeliveryID, endpoint, err)
		}
		elements := []checker.Request{request}
		if batch != nil {
			elements = checker.Split(request)
		}
		// An array is answered as its last event would be, or as one that always fails.
		sequence := int64(0)
		for _, e := range elements {
			if sequence = gjson.GetBytes(e.Body, "sequence").Int(); failing(sequence) != http.StatusOK {
				break
			}
		}
		status := behave(sequence)
		for i := range elements {
			elements[i].Accepted = status/100 == 2
		}
		for _, e := range checker.Arrivals(elements) {
			envelope := gjson.GetManyBytes(e.Body, "id", "resource_id", "sequence")
			env.receivers.recordArrival(envelope[0].Str, arrival{lane{endpoint, envelope[1].Str}, int(envelope[2].Int()), e.At})
			env.rig.Ledger.Received(e)
		}
		if status == hangUp {
			panic(http.ErrAbortHandler)
		}
		out.WriteHeader(status)
	})
	server.Start()
	env.t.Cleanup(server.Close)
	return endpoint
}

func (rc *receivers) recordArrival(event string, a arrival) {
	rc.requests.Add(1)
	rc.mu.Lock()
	defer rc.mu.Unlock()
	if a.sequence < len(rc.lanes[a.lane]) {
		d := delivery{a.lane.endpoint, event}
		rc.late[d] = append(rc.late[d], a)
	}
	if len(rc.lanes[a.lane]) < a.sequence {
		rc.begun.Add(1)
	}
	// A filter leaves gaps.
	for len(rc.lanes[a.lane]) < a.sequence {
		rc.lanes[a.lane] = append(rc.lanes[a.lane], a.at)
	}
}

func (rc *receivers) recordFreeze(frozenAt time.Time) {
	rc.mu.Lock()
	defer rc.mu.Unlock()
	rc.freezes = append(rc.freezes, freeze{frozenAt, time.Now()})
}

// wasInFlight reports whether a dead delivery was sent again only because a
// dispatcher had begun the request when it froze. There must be exactly one such
// request, it must arrive just as the dispatcher resumed, and the delivery must
// have been at the head of its lane when the dispatcher froze.
func (rc *receivers) wasInFlight(d delivery, deadAt time.Time) bool {
	const resumeWindow = 2 * time.Second
	rc.mu.Lock()
	defer rc.mu.Unlock()
	var revivals []arrival
	for _, a := range rc.late[d] {
		if a.at.After(deadAt) {
			revivals = append(revivals, a)
		}
	}
	if len(revivals) != 1 {
		return false
	}
	a := revivals[0]
	reached := rc.lanes[a.lane]
	for _, f := range rc.freezes {
		wasHead := (a.sequence == 1 || reached[a.sequence-2].Before(f.from)) && reached[a.sequence].After(f.from)
		if wasHead && deadAt.After(f.from) && a.at.After(f.until) && a.at.Before(f.until.Add(resumeWindow)) {
			return true
		}
	}
	return false
}
