package dashboard

import (
	"context"
	"strconv"
	"time"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/web/site"
)

// usageRows is how many tenants the page lists. Its totals and its file have them all.
const usageRows = 200

// usagePage is the usage of all tenants, or one tenant's days.
type usagePage struct {
	Range   usage.Range
	Tenants []usage.Tenant
	Days    []usage.DailyUsage
	Total   lane.UsageCounts
}

type month struct {
	Name string
	usage.Range
}

// Months are the ranges that the page has a link to. The first is its default.
func (usagePage) Months() []month {
	now := time.Now().UTC()
	start := func(offset time.Month) string {
		return time.Date(now.Year(), now.Month()+offset, 1, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return []month{{"This month", usage.Range{Since: start(0), Until: start(1)}}, {"Last month", usage.Range{Since: start(-1), Until: start(0)}}}
}

// Listed are the tenants that fit on the page.
func (p usagePage) Listed() []usage.Tenant { return p.Tenants[:min(len(p.Tenants), usageRows)] }

func (d *Dashboard) readUsage(ctx context.Context, v *site.Visit) (p usagePage, err error) {
	if p.Range = (usage.Range{Since: v.Value("since"), Until: v.Value("until")}); p.Range == (usage.Range{}) {
		p.Range = p.Months()[0].Range
	}
	if v.Tenant == "" {
		p.Tenants, p.Total, err = usage.ByTenant(ctx, d.History.Pool, p.Range)
		return p, err
	}
	u, err := d.Endpoints.Tenants.Usage(ctx, v.Tenant, p.Range)
	p.Days, p.Total = u.Data, u.Total
	return p, err
}

func (d *Dashboard) usage(ctx context.Context, v *site.Visit) error {
	p, err := d.readUsage(ctx, v)
	if err != nil {
		return err
	}
	return v.Render(pages["usage"], p)
}

func (d *Dashboard) usageFile(ctx context.Context, v *site.Visit) error {
	p, err := d.readUsage(ctx, v)
	if err != nil {
		return err
	}
	name, rows := "usage.csv", [][]string{{"tenant", "name", "events", "deliveries", "delivered", "attempts"}}
	if v.Tenant != "" {
		name, rows[0][1] = "usage-"+v.Tenant+".csv", "day"
	}
	add := func(c lane.UsageCounts, row ...string) {
		for _, n := range []int64{c.Events, c.Deliveries, c.Delivered, c.Attempts} {
			row = append(row, strconv.FormatInt(n, 10))
		}
		rows = append(rows, row)
	}
	for _, t := range p.Tenants {
		add(t.UsageCounts, t.ID, t.Name)
	}
	for _, day := range p.Days {
		add(day.UsageCounts, v.Tenant, day.Day)
	}
	return v.SendCSV(name, rows)
}
