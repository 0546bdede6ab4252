package dashboard

import (
	"sync"
	"time"
)

// cache lets any number of open dashboards cost the database as much as one.
type cache[T any] struct {
	mu      sync.Mutex
	results map[string]result[T]
}

type result[T any] struct {
	value T
	err   error
	until time.Time
}

// get keeps a result for cacheFactor times as long as it took to read, and at least for minCacheTime.
func (s *cache[T]) get(key string, cacheFactor int, read func() (T, error)) (T, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.results[key]
	if began := time.Now(); began.After(r.until) {
		r.value, r.err = read()
		r.until = time.Now().Add(max(minCacheTime, time.Duration(cacheFactor)*time.Since(began)))
		if s.results == nil {
			s.results = map[string]result[T]{}
		}
		s.results[key] = r
	}
	return r.value, r.err
}
