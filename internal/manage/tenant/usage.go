package tenant

import (
	"context"

	"github.com/fanlane/fanlane/internal/delivery/usage"
)

// Usage returns what a tenant that is not deleted has used on each day.
func (s *Service) Usage(ctx context.Context, id string, days usage.Range) (usage.Usage, error) {
	if _, err := s.Get(ctx, id); err != nil {
		return usage.Usage{}, err
	}
	return usage.ByDay(ctx, s.Pool, id, days)
}
