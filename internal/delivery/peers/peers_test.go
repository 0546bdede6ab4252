package peers_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/fanlane/fanlane/internal/delivery/lane"
	"github.com/fanlane/fanlane/internal/delivery/peers"
	"github.com/fanlane/fanlane/internal/testkit/rig"
	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func scalar(t *testing.T, pool *pgxpool.Pool, sql string) (n int) {
	t.Helper()
	rig.Must(t, pool.QueryRow(t.Context(), sql).Scan(&n))
	return n
}

// despiteTimeouts ends a call's first tries at random moments, before or after its commit.
func despiteTimeouts(t *testing.T, random *rand.Rand, call func(context.Context) error) {
	t.Helper()
	for range random.IntN(3) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(random.IntN(4000))*time.Microsecond)
		err := call(ctx)
		if cancel(); err == nil {
			return
		}
	}
	rig.Must(t, call(t.Context()))
}

type portions map[lane.Destination]lane.Portion

func (p portions) apply(a *lane.Announcement) {
	if a.Anew {
		clear(p)
	}
	for _, change := range a.Changes {
		if delete(p, change.Destination); change.Portion != nil {
			p[change.Destination] = *change.Portion
		}
	}
}

func destination(n int) lane.Destination {
	return lane.ToCallback(fmt.Sprint("t", n%7), fmt.Sprint(`https://"`, n))
}

func TestReadersHaveWhatWasAnnouncedThroughTimeoutsAndLostRows(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	random := rand.New(rand.NewPCG(1, 2))
	writer, written := peers.New(pool, "writer", "w"), portions{}
	readers := []*peers.Peer{peers.New(pool, "prompt", "p"), peers.New(pool, "seldom", "s")}
	read := []portions{{}, {}}
	for round := range 150 {
		// The portions grow, churn, and then dwindle.
		a := &lane.Announcement{Share: float64(round/5) / 100}
		for _, n := range random.Perm(4000)[:[]int{0, 3, lane.MostChanges}[random.IntN(3)]] {
			change := lane.PortionChange{Destination: destination(n)}
			if round < 100 && random.IntN(5) > 0 {
				change.Portion = &lane.Portion{Slots: round}
			}
			a.Changes = append(a.Changes, change)
		}
		if round%40 == 39 {
			_, err := pool.Exec(t.Context(), "DELETE FROM fanlane.dispatchers")
			rig.Must(t, err)
		}
		written.apply(a)
		despiteTimeouts(t, random, func(ctx context.Context) error {
			_, err := writer.Exchange(ctx, a)
			return err
		})

		for i, reader := range readers {
			if i > 0 && random.IntN(15) > 0 {
				continue
			}
			var others []*lane.Announcement
			own := new(lane.Announcement)
			despiteTimeouts(t, random, func(ctx context.Context) (err error) {
				others, err = reader.Exchange(ctx, own)
				return err
			})
			heard := others[len(others)-1]
			if read[i].apply(heard); heard.Dispatcher != "writer" || heard.Share != a.Share || !maps.Equal(read[i], written) {
				t.Fatalf("round %d: reader %d has %d portions of %s and a share of %v, want %d and %v",
					round, i, len(read[i]), heard.Dispatcher, heard.Share, len(written), a.Share)
			}
		}
		if most := scalar(t, pool, "SELECT coalesce(max(json_array_length(changes)), 0) FROM fanlane.announcements"); most > 2*lane.MostChanges {
			t.Fatalf("round %d: a row has %d changes", round, most)
		}
	}
	if stored := scalar(t, pool, "SELECT sum(json_array_length(changes)) FROM fanlane.announcements"); stored > 3*len(written)+2*lane.MostChanges {
		t.Errorf("%d changes are stored for %d portions", stored, len(written))
	}
}

func TestOneChangeAmongManyPortionsIsAllThatIsWrittenAndRead(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	writer, reader := peers.New(pool, "writer", "w"), peers.New(pool, "reader", "r")
	for _, count := range []int{lane.MostChanges, 1, 0} {
		a := &lane.Announcement{Share: 0.5}
		for n := range count {
			a.Changes = append(a.Changes, lane.PortionChange{Destination: destination(n), Portion: &lane.Portion{Slots: count}})
		}
		_, err := writer.Exchange(t.Context(), a)
		rig.Must(t, err)
		others, err := reader.Exchange(t.Context(), new(lane.Announcement))
		rig.Must(t, err)
		if len(others[0].Changes) != count {
			t.Errorf("%d changes were read, want %d", len(others[0].Changes), count)
		}
	}
	if rows := scalar(t, pool, "SELECT count(*) FROM fanlane.announcements"); rows != 2 {
		t.Errorf("%d rows for two announcements with changes", rows)
	}
	rig.Must(t, writer.Withdraw(t.Context()))
	if others, err := reader.Exchange(t.Context(), new(lane.Announcement)); err != nil || len(others) > 0 {
		t.Errorf("after the withdrawal: %v, %v", others, err)
	}
}

func TestTheViewCatchesUpWithAnyNumberOfWaits(t *testing.T) {
	t.Parallel()
	_, pool := testbed.Postgres(t)
	random, peer := rand.New(rand.NewPCG(1, 2)), peers.New(pool, "id", "name")
	for round, count := range []int{5000, 4000, 4000, 10, 0} {
		if round == 2 {
			_, err := pool.Exec(t.Context(), "DELETE FROM fanlane.dispatchers")
			rig.Must(t, err)
		}
		_, err := peer.Exchange(t.Context(), new(lane.Announcement))
		rig.Must(t, err)
		want := map[lane.Destination]lane.WaitReason{}
		for _, n := range random.Perm(6000)[:count] {
			want[destination(n)] = lane.WaitReasons[random.IntN(2)]
		}
		calls := 0
		for more := true; more; calls++ {
			despiteTimeouts(t, random, func(ctx context.Context) (err error) {
				more, err = peer.ReportWaiting(ctx, want, "")
				return err
			})
		}
		_, err = peer.Exchange(t.Context(), new(lane.Announcement))
		rig.Must(t, err)

		got := map[lane.Destination]lane.WaitReason{}
		var key lane.Destination
		var reason lane.WaitReason
		rows, _ := pool.Query(t.Context(), "SELECT tenant, destination, reason FROM fanlane.waiting WHERE dispatcher = 'name'")
		_, err = pgx.ForEachRow(rows, []any{&key.Tenant, &key.Name, &reason}, func() error { got[key] = reason; return nil })
		rig.Must(t, err)
		if !maps.Equal(got, want) || count > 2048 && calls < 2 {
			t.Errorf("round %d: %d waits after %d calls, want %d", round, len(got), calls, len(want))
		}
	}
}
