package usage

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/queries"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// Range selects each UTC day that has a moment from Since until before Until.
type Range struct {
	Since string `query:"since" doc:"A date, a time with its offset, or a duration ago. Its whole UTC day is included. Default: the oldest day that is kept."`
	Until string `query:"until" doc:"The end of the range, written like since. A date is midnight, so that day is left out. Default: no end."`
}

func (r Range) days() (first, last pgtype.Date, err error) {
	since, sinceErr := request.ParseTime("since", r.Since)
	until, untilErr := request.ParseTime("until", r.Until)
	first, last = dayOf(since), dayOf(until.Add(-time.Nanosecond))
	switch err = cmp.Or(sinceErr, untilErr); {
	case err != nil:
	case until.IsZero():
		last.InfinityModifier = pgtype.Infinity
	case !since.Before(until):
		err = request.Invalid("invalid_time", "since must be before until. A date is midnight UTC, so to get one day, give the next as until")
	}
	return first, last, err
}

// Usage is one tenant's, in a range.
type Usage struct {
	Data  []DailyUsage     `json:"data" nullable:"false" doc:"Oldest first. A day without any usage is left out."`
	Total lane.UsageCounts `json:"total"`
}

// DailyUsage is one day of it.
type DailyUsage struct {
	Day string `json:"day" format:"date" doc:"In UTC."`
	lane.UsageCounts
}

// ByDay returns a tenant's usage.
func ByDay(ctx context.Context, db queries.DBTX, tenant string, r Range) (Usage, error) {
	u := Usage{Data: []DailyUsage{}}
	first, last, err := r.days()
	if err != nil {
		return u, err
	}
	rows, err := queries.New(db).UsageByDay(ctx, tenant, first, last)
	for _, row := range rows {
		counts := lane.UsageCounts{Events: row.Events, Deliveries: row.Deliveries, Delivered: row.Delivered, Attempts: row.Attempts}
		u.Data, u.Total = append(u.Data, DailyUsage{row.Day.Time.Format(time.DateOnly), counts}), u.Total.Plus(counts)
	}
	return u, err
}

// Tenant is the sum of a tenant's days.
type Tenant struct {
	ID, Name string
	lane.UsageCounts
}

// ByTenant returns each tenant that has any usage, the one with the most attempts first.
func ByTenant(ctx context.Context, db queries.DBTX, r Range) (tenants []Tenant, total lane.UsageCounts, err error) {
	first, last, err := r.days()
	if err != nil {
		return nil, total, err
	}
	rows, err := queries.New(db).UsageByTenant(ctx, first, last)
	for _, row := range rows {
		counts := lane.UsageCounts{Events: row.Events, Deliveries: row.Deliveries, Delivered: row.Delivered, Attempts: row.Attempts}
		tenants, total = append(tenants, Tenant{row.ID, row.Name, counts}), total.Plus(counts)
	}
	return tenants, total, err
}
