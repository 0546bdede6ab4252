package bench

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/fanlane/fanlane/pkg/outbox"
	"github.com/fanlane/fanlane/pkg/signature"
)

const resources = 1000

// tenantGroup is a group of tenants and their endpoints, each of which has an origin of its own.
type tenantGroup struct {
	name               string
	tenants, endpoints int           // endpoints is per tenant
	separate           bool          // each event is for one endpoint, not for all of its tenant's
	delay              time.Duration // as in inbox
	failEvery          int           // likewise
	size               int           // of a payload, if not payloadSize
	rateLimit          float64
	array              int            // the endpoints' batch.max_events, or 0
	settings           map[string]any // further fields of each endpoint
	oneResource        bool
	eventsPerResource  int  // after which new resources take their place; 0 for never
	refuses            bool // each delivery becomes a dead letter at once
}

// traffic emits the events of a tenantGroup, and checks their deliveries. Event n
// belongs to resource n mod 1,000, or to its successor.
type traffic struct {
	tenantGroup
	*pipeline
	inbox       *inbox
	verifier    *signature.Verifier
	endpointIDs []string

	next   int // the number of the next event
	failed int // requests, as of the last check
	mu     sync.Mutex
	sent   map[string]sent // by event id, since the last check
}

type sent struct {
	number int
	at     time.Time // from which its latency counts
}

func (t *traffic) tenant(n int) string { return t.tenantGroup.name + strconv.Itoa(n%t.tenants) }
func eventType(endpoint int) string    { return "order.kind" + strconv.Itoa(endpoint) }

func (t *traffic) path(tenant, endpoint int) string {
	return fmt.Sprintf("/%s/%d/%d", t.tenantGroup.name, tenant%t.tenants, endpoint)
}

// fanOut is the number of deliveries that an event makes.
func (t *traffic) fanOut() int {
	if t.separate {
		return 1
	}
	return t.endpoints
}

func (t *traffic) event(n int) outbox.Event {
	resource := n % resources
	if t.oneResource {
		resource = 0
	} else if t.eventsPerResource > 0 {
		resource += n / (resources * t.eventsPerResource) * resources
	}
	return outbox.Event{
		Tenant: t.tenant(n), Type: eventType(n / resources % t.endpoints),
		ResourceID: t.tenantGroup.name + "_order_" + strconv.Itoa(resource), Data: payload(n, cmp.Or(t.size, payloadSize)),
	}
}

func (t *traffic) committed(id string, n int, at time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sent[id] = sent{n, at}
}

// postToEndpoints pauses or resumes every endpoint.
func (t *traffic) postToEndpoints(ctx context.Context, action string) error {
	for i, id := range t.endpointIDs {
		if err := t.stack.Call(ctx, t.tenant(i/t.endpoints), http.MethodPost, "/v1/webhooks/"+id+"/"+action, nil, nil); err != nil {
			return err
		}
	}
	return nil
}
