package usage_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/usage"
	"github.com/fanlane/fanlane/internal/history/retention"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPartThatIsRepeatedOrRefusedAddsNothing(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	epochs, err := backlog.Claim(t.Context(), pool, "first", []int32{0})
	check(t, err)
	var tally lane.Tally
	midnight := time.Date(2026, 12, 25, 1, 0, 0, 0, time.FixedZone("", 3600))
	tally.Add("acme", midnight.Add(-time.Nanosecond), lane.UsageCounts{Events: 1})
	tally.Add("acme", midnight, lane.UsageCounts{Attempts: 2})
	write := func(from int64) {
		part := &lane.Part{Partitions: []lane.PartitionPart{{Epoch: epochs[0], From: from, To: from + 1, Changes: lane.Changes{Usage: []lane.Tally{tally}}}}}
		_, err := backlog.Write(t.Context(), pool, "first", part, func(pgx.Tx, lane.PartResult) error { return nil })
		check(t, err)
	}
	write(0)
	write(0)
	_, err = backlog.Claim(t.Context(), pool, "second", []int32{0})
	check(t, err)
	write(1)

	got, err := usage.ByDay(t.Context(), pool, "acme", usage.Range{})
	check(t, err)
	want := []usage.DailyUsage{{Day: "2026-12-24", UsageCounts: lane.UsageCounts{Events: 1}}, {Day: "2026-12-25", UsageCounts: lane.UsageCounts{Attempts: 2}}}
	if !slices.Equal(got.Data, want) {
		t.Errorf("got %v, want %v", got.Data, want)
	}
}

func TestRollingUpBesideWritersChangesNoSum(t *testing.T) {
	t.Parallel()
	const tenants, writers, rounds = 200, 3, 10
	_, pool := testbed.Postgres(t)
	_, err := pool.Exec(t.Context(), `INSERT INTO fanlane.tenants (id, deleted_at)
		SELECT n::text, CASE n WHEN 0 THEN now() END FROM generate_series(0, $1) n`, tenants)
	check(t, err)
	// The first tenant is deleted, and the last was never created.
	var tally lane.Tally
	for n := range tenants + 2 {
		tally.Add(fmt.Sprint(n), time.Now(), lane.UsageCounts{Events: 1, Deliveries: 2, Delivered: 3, Attempts: 4})
	}
	var group errgroup.Group
	for range writers {
		group.Go(func() (err error) {
			for i := 0; i < rounds && err == nil; i++ {
				if err = pgx.BeginFunc(t.Context(), pool, func(tx pgx.Tx) error { return usage.Add(t.Context(), tx, tally) }); err == nil {
					err = usage.RollUp(t.Context(), pool)
				}
			}
			return err
		})
	}
	check(t, group.Wait())

	const n = tenants * writers * rounds
	_, total, err := usage.ByTenant(t.Context(), pool, usage.Range{})
	check(t, err)
	var kept, increments int
	check(t, pool.QueryRow(t.Context(), `SELECT count(DISTINCT tenant), (SELECT count(*) FROM fanlane.usage_increments) FROM fanlane.usage`).Scan(&kept, &increments))
	if total != (lane.UsageCounts{Events: n, Deliveries: 2 * n, Delivered: 3 * n, Attempts: 4 * n}) || kept != tenants || increments != 0 {
		t.Errorf("%+v for %d tenants, and %d increments are left", total, kept, increments)
	}
}

func TestADayIsKeptFor400Days(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	const today = `(now() AT TIME ZONE 'UTC')::date`
	_, err := pool.Exec(t.Context(), `INSERT INTO fanlane.usage SELECT 'acme', `+today+` - age, 1, 1, 1, 1 FROM generate_series(0, 420) age`)
	check(t, err)
	testbed.Eventually(t, "400 days before today are left", func() bool {
		check(t, retention.Log(t.Context(), pool, time.Hour))
		var oldest int
		check(t, pool.QueryRow(t.Context(), `SELECT `+today+` - min(day) FROM fanlane.usage`).Scan(&oldest))
		return oldest == 400
	})
}
