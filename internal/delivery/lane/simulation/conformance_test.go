package simulation

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/backlog"
	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/platform/position"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

var conformanceSeeds = flag.Uint64("conformance-seeds", 3, "how many seeds to run on Postgres beside the model")

func TestMain(m *testing.M) {
	// The seeds make much garbage and keep little.
	debug.SetGCPercent(400)
	testbed.Main(m)
}

// The seeds say something about the backlog's SQL only if the model behaves as
// that does. So here each call goes to both, and their answers and tables are compared.
func TestTheModelBehavesAsPostgresDoes(t *testing.T) {
	t.Parallel()
	for seed := *firstSeed; seed < *firstSeed+*conformanceSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			_, pool := testbed.Postgres(t)
			w := newWorld(seed)
			both := &sideBySide{T: t, model: w.store, pool: pool}
			w.backlog = both
			w.run()
			if w.checkEnd(); len(w.problems) > 0 || both.rowsCompared == 0 {
				t.Errorf("%d rows were compared; %v", both.rowsCompared, w.problems)
			}
		})
	}
}

type sideBySide struct {
	*testing.T
	model        *store
	pool         *pgxpool.Pool
	reader       lane.Reader // of the read under way
	rowsCompared int
}

func (b *sideBySide) same(what string, err error, inModel, inPostgres any) {
	b.Helper()
	if err != nil || !reflect.DeepEqual(inModel, inPostgres) {
		b.Fatalf("%s: %v\nthe model has %+v\nPostgres has  %+v", what, err, inModel, inPostgres)
	}
}

func (b *sideBySide) claim(partition int32) (int64, []lane.Destination) {
	epoch, parked := b.model.claim(partition)
	epochs, err := backlog.Claim(b.Context(), b.pool, "a node", []int32{partition})
	b.same("a claim", err, map[int32]int64{partition: epoch}, epochs)
	found, err := (&backlog.Search{Partitions: []int32{partition}}).Run(b.Context(), b.pool)
	slices.SortFunc(found, byName)
	b.same("a search", err, parked, found)
	return epoch, parked
}

func (b *sideBySide) lookup(records []lane.Record) lane.Lookup {
	found, _, err := backlog.Lookup(b.Context(), b.pool, position.Witness{}, records)
	b.same("a lookup", err, b.model.lookup(records), found)
	return found
}

func (b *sideBySide) write(now time.Time, part *lane.Part) lane.PartResult {
	result, err := backlog.Write(b.Context(), b.pool, "a node", part, func(pgx.Tx, lane.PartResult) error { return nil })
	slices.SortFunc(result.Earliest, func(a, b lane.Earliest) int { return byName(a.Destination, b.Destination) })
	describe := func(r lane.PartResult) string {
		return fmt.Sprint(r.Refused, r.Repeated, r.Positions, mapped(r.Earliest, describeEarliest))
	}
	b.same("a checkpoint", err, describe(b.model.write(now, part)), describe(result))
	b.compareTables()
	return result
}

func (b *sideBySide) retry(d lane.Delivery) {
	b.model.retry(d)
	b.same("a retry", backlog.Retry(b.Context(), b.pool, tenant, d.ID), nil, nil)
	b.compareTables()
}

func (b *sideBySide) skip(now time.Time, d lane.Delivery) {
	b.model.skip(now, d)
	b.same("a skip", backlog.Skip(b.Context(), b.pool, tenant, d.ID, "", now), nil, nil)
	b.compareTables()
}

func (b *sideBySide) read(plan *lane.LoadPlan) (fronts []lane.Front) {
	err := backlog.Read(b.Context(), b.pool, position.Witness{}, time.Minute, func(r lane.Reader) (err error) {
		b.reader = r
		fronts, err = plan.Read(b)
		return err
	})
	b.same("a read", err, nil, nil)
	return fronts
}

// Heads allows Postgres any order among lanes with the same time.
func (b *sideBySide) Heads(plan *lane.LoadPlan) (map[lane.Destination][]lane.Head, error) {
	heads, err := b.reader.Heads(plan)
	for _, q := range plan.Queries {
		rest := heads[q.Destination]
		for _, order := range ordersOf(q) {
			all := b.model.candidates(plan, skipped(plan), q, order, math.MaxInt)
			want, key := all[:min(len(all), q.Limit+1)], func(h lane.Head) string { return fmt.Sprint(order(h)) }
			got := rest[:min(len(rest), len(want))]
			b.same("the order of heads", err, mapped(want, key), mapped(got, key))
			for _, h := range got {
				b.same("a head that may be read", nil, slices.Contains(mapped(all, describeHead), describeHead(h)), true)
			}
			rest = rest[len(got):]
		}
		b.same("heads that no order asks for", err, 0, len(rest))
	}
	return heads, err
}

func (b *sideBySide) Rows(fronts []lane.Front) error {
	inModel := slices.Clone(fronts)
	err := errors.Join(b.model.Rows(inModel), b.reader.Rows(fronts))
	describe := func(f lane.Front) string { return fmt.Sprint(f.More, mapped(f.Rows, describeRow)) }
	b.same("the fronts", err, mapped(inModel, describe), mapped(fronts, describe))
	return nil
}

func (b *sideBySide) Bodies(fronts []lane.Front) error {
	err := b.reader.Bodies(fronts)
	for _, f := range fronts {
		for _, row := range f.Rows {
			inModel := b.model.rows[f.Lane]
			i := slices.IndexFunc(inModel, func(d lane.Delivery) bool { return d.ID == row.ID })
			b.same("a body", err, inModel[i].Event.Body, row.Event.Body)
		}
	}
	return err
}

func (b *sideBySide) compareTables() {
	var rows, heads, bodies []string
	var fronts []lane.Front
	for d, ofDestination := range b.model.heads {
		for id, h := range ofDestination {
			heads = append(heads, fmt.Sprintf("%x %s %d %d", id[:], d.Name, h.DueAt.UnixMicro(), h.CreatedAt.UnixMicro()))
			fronts = append(fronts, lane.Front{Lane: id, Depth: len(b.model.rows[id])})
			for _, row := range b.model.rows[id] {
				rows, bodies = append(rows, row.ID), append(bodies, row.Event.ID)
			}
		}
	}
	b.rowsCompared += len(rows)
	b.sameColumn(rows, `DISTINCT id FROM fanlane.backlog`)
	if len(b.model.vacated) == 0 {
		b.sameColumn(bodies, `event_id FROM fanlane.backlog_events`)
	}
	b.sameColumn(slices.Collect(maps.Keys(b.model.tombstones)), `id FROM fanlane.tombstones`)
	b.sameColumn(heads, `concat_ws(' ', replace(id::text, '-', ''), destination,
		(extract(epoch FROM due_at) * 1e6)::bigint, (extract(epoch FROM created_at) * 1e6)::bigint) FROM fanlane.lanes`)
	b.same("reading every row", backlog.Read(b.Context(), b.pool, position.Witness{}, time.Minute, func(r lane.Reader) error {
		b.reader = r
		return b.Rows(fronts)
	}), nil, nil)
}

func (b *sideBySide) sameColumn(inModel []string, query string) {
	rows, _ := b.pool.Query(b.Context(), `SELECT `+query)
	inPostgres, err := pgx.CollectRows(rows, pgx.RowTo[string])
	slices.Sort(inModel)
	slices.Sort(inPostgres)
	b.same(query, err, fmt.Sprint(slices.Compact(inModel)), fmt.Sprint(inPostgres))
}

func describeHead(h lane.Head) string {
	return fmt.Sprint(h.Lane, h.DueAt.UnixMicro(), h.CreatedAt.UnixMicro(), h.Wake)
}

func describeEarliest(e lane.Earliest) string {
	return fmt.Sprint(e.Destination, e.DueAt.UnixMicro(), e.CreatedAt.UnixMicro(), e.Wake)
}

func describeRow(d lane.Delivery) string {
	return fmt.Sprint(d.ID, d.Lane, d.Offset, d.EndpointID, d.ReplayOf, d.Size, d.Attempts, d.LastError, d.StatusCode, d.DeadReason,
		d.Event.Tenant, d.Event.ID, d.Event.ResourceID, d.Event.Sequence, d.Wake, d.Woken, d.Retries, d.RetriesSeen, d.EarlyAttempts, d.Blocked, d.Alone,
		d.CreatedAt.UnixMicro(), d.DueAt.UnixMicro(), d.WindowStart.UnixMicro(), d.DeadAt.UnixMicro())
}

func mapped[T any](values []T, describe func(T) string) (texts []string) {
	for _, value := range values {
		texts = append(texts, describe(value))
	}
	return texts
}
