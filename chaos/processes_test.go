//go:build chaos

package chaos

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

// takeOverLimit is how soon a dead or frozen dispatcher's partitions must move.
const takeOverLimit = 15 * time.Second

func (s *service) kill() fault {
	return fault{"SIGKILL " + s.name, func(ctx context.Context, d dice) error {
		place := d.IntN(len(s.running))
		s.running[place].kill()
		return errors.Join(sleep(ctx, d.between(0, 2*time.Second)), s.launch(ctx, place))
	}}
}

// freeze lasts for less than a session or a lock's idle timeout, or for more.
func (s *service) freeze() fault {
	return fault{"SIGSTOP " + s.name, func(ctx context.Context, d dice) error {
		return s.whileFrozen(s.running[d.IntN(len(s.running))], func() error {
			return sleep(ctx, d.between(time.Second, 11*time.Second))
		})
	}}
}

func (s *service) whileFrozen(p *process, wait func() error) error {
	if err := p.Signal(syscall.SIGSTOP); err != nil {
		return err
	}
	frozenAt := time.Now()
	err := wait()
	if s == s.world.dispatcher {
		s.world.receivers.thawed(frozenAt)
	}
	return errors.Join(err, p.Signal(syscall.SIGCONT))
}

func (s *service) roll() fault {
	return fault{"rolling restart of " + s.name, func(ctx context.Context, d dice) error {
		for place := range s.running {
			if err := errors.Join(s.restart(ctx, place), sleep(ctx, d.between(0, time.Second))); err != nil {
				return err
			}
		}
		return nil
	}}
}

// scaleDispatchers lets each size take effect, and ends with as many as there were.
func (w *world) scaleDispatchers() fault {
	return fault{"dispatchers from 1 to 4 and back", func(ctx context.Context, _ dice) error {
		for _, count := range []int{1, 2, 4, 3, 1, len(w.dispatcher.running)} {
			if err := w.dispatcher.scale(ctx, count); err != nil {
				return err
			}
			if err := w.awaitOwners(ctx); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (w *world) timedKill() fault {
	return fault{"SIGKILL dispatcher, timed", func(ctx context.Context, d dice) error {
		place := d.IntN(len(w.dispatcher.running))
		victim, since := w.dispatcher.running[place], time.Now()
		victim.kill()
		// A replacement that joins at once must not delay the others.
		if d.IntN(2) == 0 {
			return errors.Join(w.dispatcher.launch(ctx, place), w.timeTakeOver(ctx, victim, since))
		}
		return errors.Join(w.timeTakeOver(ctx, victim, since), w.dispatcher.launch(ctx, place))
	}}
}

// timedFreeze wakes the old owner once its successors are well under way.
func (w *world) timedFreeze() fault {
	return fault{"SIGSTOP dispatcher, timed", func(ctx context.Context, d dice) error {
		victim, since := w.dispatcher.running[d.IntN(len(w.dispatcher.running))], time.Now()
		return w.dispatcher.whileFrozen(victim, func() error {
			return errors.Join(w.timeTakeOver(ctx, victim, since), sleep(ctx, d.between(0, 4*time.Second)))
		})
	}}
}

// timeTakeOver waits until each partition has another owner, who has written a
// checkpoint and may therefore send.
func (w *world) timeTakeOver(ctx context.Context, victim *process, since time.Time) error {
	err := await(ctx, "the partitions of "+victim.String()+" to move", func() bool {
		owners, err := w.owners(ctx)
		return err == nil && owners[victim.PID()] == 0 && owners[nobody] == 0
	})
	if err != nil {
		return err
	}
	took := time.Since(since).Round(100 * time.Millisecond)
	w.note("  the partitions of %s moved in %s", victim, took)
	if w.tally.slowestTakeOver = max(w.tally.slowestTakeOver, took); took > takeOverLimit {
		w.t.Errorf("the partitions of %s took %s to move", victim, took)
	}
	return nil
}

// nobody stands for the owner of a partition that has no recent checkpoint.
const nobody = 0

// owners counts the partitions in use by the process id of their owner.
func (w *world) owners(ctx context.Context) (map[int]int, error) {
	owners := map[int]int{}
	var pid int
	rows, _ := w.rig.DB.Query(ctx, `
		SELECT coalesce(split_part(o.owner, '/', 2)::int, 0)
		FROM fanlane.topics t CROSS JOIN generate_series(0, t.partitions - 1) p
		LEFT JOIN fanlane.owners o ON o.partition = p AND o.checkpoint > 0 AND o.checkpoint_at > now() - interval '3 seconds'`)
	_, err := pgx.ForEachRow(rows, []any{&pid}, func() error {
		owners[pid]++
		return nil
	})
	return owners, err
}

// awaitOwners waits until the running dispatchers, and only they, share the
// partitions and the group.
func (w *world) awaitOwners(ctx context.Context) error {
	running := w.dispatcher.running
	return await(ctx, fmt.Sprint(running, " to share the partitions"), func() bool {
		owners, err := w.owners(ctx)
		for _, p := range running {
			if owners[p.PID()] == 0 {
				return false
			}
		}
		if err != nil || len(owners) != len(running) {
			return false
		}
		groups, err := w.rig.Kafka.DescribeGroups(ctx, w.rig.DispatcherGroup)
		group := groups[w.rig.DispatcherGroup]
		return err == nil && group.State == "Stable" && len(group.Members) == len(running)
	})
}
