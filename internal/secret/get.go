package secret

import (
	"context"
	"fmt"
	"slices"
	"time"
)

const (
	// maxLoads keeps a cold start from flooding the backend.
	maxLoads = 8
	// failureCacheTTL is how long a failed read is cached.
	failureCacheTTL = time.Second
)

type cached struct {
	value   []byte
	err     error
	retryAt time.Time
}

// Get returns a value, which the caller must not change. Only the first call for
// an id reaches the backend, so cached keys keep signing while it is down.
func (s *Store) Get(ctx context.Context, id string) ([]byte, error) {
	if c, ok := s.fromCache(id); ok {
		return c.value, c.err
	}
	flight := s.flights.DoChan(id, func() (any, error) {
		c, ok := s.fromCache(id)
		if !ok {
			// Others wait on this read, so it must outlive the caller that began it.
			value, err := s.load(context.WithoutCancel(ctx), id)
			c = &cached{value: value, err: err, retryAt: time.Now().Add(failureCacheTTL)}
			s.cache.Set(id, c)
		}
		return c.value, c.err
	})
	select {
	case result := <-flight:
		value, _ := result.Val.([]byte)
		return value, result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// ForgetRemoved drops the cached values that any process has removed since. It returns
// their ids, and those of held that are removed, for a caller that keeps what it made of them.
func (s *Store) ForgetRemoved(ctx context.Context, held []string) (map[string]bool, error) {
	ctx, cancel := context.WithTimeout(ctx, maintenanceTimeout)
	defer cancel()
	ids, err := s.db.RemovedSecrets(ctx, slices.AppendSeq(slices.Clip(held), s.cache.Keys))
	if err != nil {
		return nil, fmt.Errorf("look for removed secrets: %w", err)
	}
	removed := make(map[string]bool, len(ids))
	for _, id := range ids {
		removed[id] = true
		s.cache.Delete(id)
	}
	return removed, nil
}

func (s *Store) fromCache(id string) (*cached, bool) {
	c, ok := s.cache.Get(id)
	return c, ok && (c.err == nil || time.Now().Before(c.retryAt))
}

func (s *Store) load(ctx context.Context, id string) (value []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	defer func() {
		if err != nil {
			s.readFailures.Inc()
		}
	}()
	if err := s.loads.Acquire(ctx, 1); err != nil {
		return nil, fmt.Errorf("wait to read secret %s: %w", id, err)
	}
	defer s.loads.Release(1)
	_, value, err = s.read(ctx, s.db, id)
	return value, err
}
