package bench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/dev/stack"
)

const mostConcurrency = 128

// Baseline is a bare net/http client posting to the receivers.
type Baseline struct {
	Rate        float64 `json:"rate_per_second"`
	Concurrency int     `json:"concurrency"`
}

type bareClient struct {
	client *http.Client
	inbox  *inbox
	urls   []string
	bodies [][]byte
}

// baselineRate is for the origins that a tenant with so many endpoints has. It is
// measured once, at the best of several concurrencies.
func (s *session) baselineRate(ctx context.Context, endpoints int) (float64, error) {
	if known := s.baselines[endpoints]; known != nil {
		return known.Rate, nil
	}
	s.Progress(fmt.Sprintf("baseline to %d of the origins", endpoints))
	bare, err := s.newBareClient(endpoints)
	if err != nil {
		return 0, err
	}
	defer bare.client.CloseIdleConnections()
	if _, err := bare.round(ctx, mostConcurrency, s.scaledTime(roundTime/8)); err != nil { // opens the connections
		return 0, err
	}
	var best Baseline
	for _, concurrency := range []int{4, 8, 16, 32, 64, mostConcurrency} {
		trial, err := bare.round(ctx, concurrency, s.scaledTime(roundTime/8))
		if err != nil {
			return 0, err
		}
		if trial > best.Rate {
			best = Baseline{trial, concurrency}
		}
	}
	rates := make([]float64, s.Rounds)
	for i := range rates {
		if rates[i], err = bare.round(ctx, best.Concurrency, s.scaledTime(roundTime)); err != nil {
			return 0, err
		}
	}
	best.Rate, s.baselines[endpoints] = median(rates), &best
	return best.Rate, nil
}

// newBareClient keeps its connections from one round to the next.
func (s *session) newBareClient(endpoints int) (*bareClient, error) {
	transport := s.receiver.transport()
	transport.MaxIdleConnsPerHost = mostConcurrency
	bare := &bareClient{client: &http.Client{Transport: transport}, inbox: s.receiver.open("baseline", new(inbox))}
	for n := range endpoints {
		origin, err := s.receiver.origin(n)
		if err != nil {
			return nil, err
		}
		bare.urls = append(bare.urls, fmt.Sprint(origin, "/baseline/0/", n))
	}
	for n := range resources {
		id := fmt.Sprintf("evt_%048d", n)
		bare.bodies = append(bare.bodies, fmt.Appendf(nil, `{"id":%q,"type":"order.kind0","created_at":"2030-01-01T00:00:00.000000Z","api_version":"v1",`+
			`"idempotency_key":%q,"resource_id":"shop_order_%d","sequence":1,"data":%s}`, id, id, n, payload(n, payloadSize)))
	}
	return bare, nil
}

// round returns the requests a second. Each worker goes round all the endpoints.
func (b *bareClient) round(ctx context.Context, concurrency int, span time.Duration) (float64, error) {
	began := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for worker := range concurrency {
		group.Go(func() error {
			for i := 0; i == 0 || time.Since(began) < span; i++ {
				if _, err := post(ctx, b.client, b.urls[(worker+i)%len(b.urls)], "", b.bodies[(worker+i*concurrency)%resources]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return float64(len(b.inbox.take())) / time.Since(began).Seconds(), err
}

func post(ctx context.Context, client *http.Client, url, token string, body []byte) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(resp.Body, 64<<10))
	if err == nil && resp.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("POST %s: %w", url, &stack.StatusError{Code: resp.StatusCode, Body: string(reply)})
	}
	return reply, err
}
