package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/stack"
)

const (
	ingestClients = 125
	batchSize     = 100
)

var ingestClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: resources}}

func (r *run) ingest(ctx context.Context) ([]Result, error) {
	return r.ingestAt(ctx, 0.2, func(t *traffic, events int) error {
		return t.inParallel(ctx, ingestClients, events, func(ctx context.Context, n int) error { return t.postEvent(ctx, n, time.Now()) })
	})
}

// batch is ingest through POST /v1/events/batch. Each client has 100 resources to itself.
func (r *run) batch(ctx context.Context) ([]Result, error) {
	return r.ingestAt(ctx, 0.4, func(t *traffic, events int) error {
		first, end := t.next, t.next+events
		t.next = end
		group, ctx := errgroup.WithContext(ctx)
		for client := range resources / batchSize {
			group.Go(func() (err error) {
				for n := first + client*batchSize; n < end && err == nil; n += resources {
					err = t.postBatch(ctx, n, min(n+batchSize, end))
				}
				return err
			})
		}
		return group.Wait()
	})
}

// ingestAt has send post events as fast as the API takes them. The target, a share of the
// baseline, sizes the rounds. The rate counts until the last delivery has arrived.
func (r *run) ingestAt(ctx context.Context, target float64, send func(t *traffic, events int) error) ([]Result, error) {
	baseline, err := r.baselineRate(ctx, 1)
	if err != nil {
		return nil, err
	}
	defer ingestClient.CloseIdleConnections()
	result, err := withTraffic(ctx, r, singleEndpoint, func(t *traffic) (Result, error) {
		if err := t.untimed(ctx, func() error { return send(t, r.scaled(resources)) }); err != nil {
			return Result{}, err
		}
		events := r.scaled(target * baseline * roundTime.Seconds())
		var took time.Duration
		result, err := t.timed(ctx, func() error {
			began := time.Now()
			if err := send(t, events); err != nil {
				return err
			}
			took = time.Since(began)
			return t.awaitAll(ctx)
		})
		result.Accepted = float64(events) / took.Seconds()
		return result, err
	})
	return []Result{result.atLeast(target, baseline, "the baseline")}, err
}

// postEvent is a sender. The event's latency counts from the start of the request.
func (t *traffic) postEvent(ctx context.Context, n int, due time.Time) error {
	body := t.appendEvent(nil, n)
	began := time.Now().Add(-lateness(due))
	var reply struct{ ID string }
	if err := t.postToAPI(ctx, "/v1/events", body, &reply); err != nil {
		return err
	}
	t.committed(reply.ID, n, began)
	return nil
}

func (t *traffic) postBatch(ctx context.Context, first, end int) error {
	body := append(make([]byte, 0, 2*batchSize*payloadSize), `{"events":[`...)
	for n := first; n < end; n++ {
		body = append(t.appendEvent(body, n), ',')
	}
	began := time.Now()
	var reply struct{ IDs []string }
	err := t.postToAPI(ctx, "/v1/events/batch", append(body[:len(body)-1], "]}"...), &reply)
	if status, ok := errors.AsType[*stack.StatusError](err); ok && (status.Code == http.StatusNotFound || status.Code == http.StatusMethodNotAllowed) {
		return fmt.Errorf("%w: %w", errUnsupported, err)
	} else if err != nil {
		return err
	}
	if len(reply.IDs) != end-first {
		return fmt.Errorf("a batch of %d events got %d ids", end-first, len(reply.IDs))
	}
	for i, id := range reply.IDs {
		t.committed(id, first+i, began)
	}
	return nil
}

func (t *traffic) appendEvent(body []byte, n int) []byte {
	ev := t.event(n)
	return fmt.Appendf(body, `{"tenant":%q,"type":%q,"resource_id":%q,"data":%s}`, ev.Tenant, ev.Type, ev.ResourceID, ev.Data)
}

func (t *traffic) postToAPI(ctx context.Context, path string, body []byte, out any) error {
	reply, err := post(ctx, ingestClient, t.stack.APIURL()+path, string(t.stack.Config.API.AdminToken), body)
	if err != nil {
		return err
	}
	return json.Unmarshal(reply, out)
}
