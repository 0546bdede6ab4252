package tenant

import (
	"context"
	"time"

	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Summary is a tenant with the number of its endpoints.
type Summary struct {
	ID, Name, RetryPolicy, ContactEmail string
	CreatedAt                           time.Time
	Endpoints, Disabled, Paused         int64
	Suspended                           bool
}

// Search lists the tenants whose id or name holds part, in the order of their ids.
func (s *Service) Search(ctx context.Context, part string, page request.Page) (list request.List[Summary], err error) {
	rows, err := queries.New(s.Pool).SearchTenants(ctx, page.Cursor, part, int32(page.Limit)+1)
	for i, row := range rows {
		if i == page.Limit {
			list.NextCursor = &rows[i-1].ID
			break
		}
		list.Data = append(list.Data, Summary(row))
	}
	return list, err
}
