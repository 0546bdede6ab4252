package dashboard

import (
	"context"
	"strconv"
	"time"

	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/web/chart"
	"github.com/fanlane/fanlane/internal/web/site"
)

const (
	worstShown   = 10
	minCacheTime = time.Second
	// A chart of many endpoints is costly, so it is cached for this many times as long as it took to read.
	chartCacheFactor = 30
)

func (d *Dashboard) overview(ctx context.Context, v *site.Visit) error {
	// Other requests wait for these results, so a disconnect by this client must not cancel the reads.
	ctx = context.WithoutCancel(ctx)
	span := chart.Pick(v.Value("range"))
	charted := make(chan *chart.Chart, 1)
	go func() {
		c, err := d.charts.get(span.Key, chartCacheFactor, func() (*chart.Chart, error) { return chart.Read(ctx, d.History, "", "", span) })
		if err != nil {
			v.Warn("reading the chart failed", err)
		}
		charted <- c
	}()
	report, err := d.report(ctx)
	c := <-charted
	if err != nil {
		return err
	}
	return v.Render(pages["overview"], map[string]any{"Report": report, "Chart": c, "Worst": report.Worst[:min(len(report.Worst), worstShown)]})
}

func (d *Dashboard) report(ctx context.Context) (*status.Report, error) {
	return d.reports.get("", 0, func() (*status.Report, error) { return d.Monitor.Read(context.WithoutCancel(ctx)) })
}

// worst pages through the ranking by position, since that changes as it is read.
func (d *Dashboard) worst(ctx context.Context, v *site.Visit) error {
	report, err := d.report(ctx)
	if err != nil {
		return err
	}
	first, _ := strconv.Atoi(v.Value("cursor")) // absent on the first page
	first = min(max(first, 0), len(report.Worst))
	end := min(first+pageRows, len(report.Worst))
	var next *string
	if end < len(report.Worst) {
		next = new(strconv.Itoa(end))
	}
	return v.Render(pages["worst"], map[string]any{"Worst": report.Worst[first:end], "Total": len(report.Worst), "Next": next})
}
