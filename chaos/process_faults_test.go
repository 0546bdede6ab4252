//go:build chaos

package chaos

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kadm"
)

// takeOverLimit is how soon a dead or frozen dispatcher's partitions must move.
const takeOverLimit = 15 * time.Second

func (s *service) kill() fault {
	return fault{"SIGKILL " + s.name, func(ctx context.Context, random rng) error {
		index := random.IntN(len(s.running))
		s.running[index].kill()
		return errors.Join(sleep(ctx, random.between(0, 2*time.Second)), s.launch(ctx, index))
	}}
}

// freeze stops a process for a random time, which may be shorter or longer than
// Kafka's session timeout and the idle timeout of a lock.
func (s *service) freeze() fault {
	return fault{"SIGSTOP " + s.name, func(ctx context.Context, random rng) error {
		return s.whileFrozen(s.running[random.IntN(len(s.running))], func() error {
			return sleep(ctx, random.between(time.Second, 11*time.Second))
		})
	}}
}

func (s *service) whileFrozen(p *process, wait func() error) error {
	if err := p.Signal(syscall.SIGSTOP); err != nil {
		return err
	}
	frozenAt := time.Now()
	err := wait()
	if s == s.env.dispatcher {
		s.env.receivers.recordFreeze(frozenAt)
	}
	return errors.Join(err, p.Signal(syscall.SIGCONT))
}

func (s *service) rollingRestart() fault {
	return fault{"rolling restart of " + s.name, func(ctx context.Context, random rng) error {
		for index := range s.running {
			if err := errors.Join(s.restart(ctx, index), sleep(ctx, random.between(0, time.Second))); err != nil {
				return err
			}
		}
		return nil
	}}
}

// scaleDispatchers lets each size take effect, and ends with as many as there were.
func (env *testEnv) scaleDispatchers() fault {
	return fault{"dispatchers from 1 to 4 and back", func(ctx context.Context, _ rng) error {
		for _, count := range []int{1, 2, 4, 3, 1, len(env.dispatcher.running)} {
			if err := env.dispatcher.scale(ctx, count); err != nil {
				return err
			}
			if err := env.awaitOwners(ctx); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (env *testEnv) timedKill() fault {
	return fault{"SIGKILL dispatcher, timed", func(ctx context.Context, random rng) error {
		index := random.IntN(len(env.dispatcher.running))
		victim, since := env.dispatcher.running[index], time.Now()
		victim.kill()
		// A replacement that joins at once must not delay the others.
		if random.IntN(2) == 0 {
			return errors.Join(env.dispatcher.launch(ctx, index), env.timeTakeOver(ctx, victim, since))
		}
		return errors.Join(env.timeTakeOver(ctx, victim, since), env.dispatcher.launch(ctx, index))
	}}
}

// timedFreeze resumes the frozen dispatcher only after others have taken over its partitions.
func (env *testEnv) timedFreeze() fault {
	return fault{"SIGSTOP dispatcher, timed", func(ctx context.Context, random rng) error {
		victim, since := env.dispatcher.running[random.IntN(len(env.dispatcher.running))], time.Now()
		return env.dispatcher.whileFrozen(victim, func() error {
			return errors.Join(env.timeTakeOver(ctx, victim, since), sleep(ctx, random.between(0, 4*time.Second)))
		})
	}}
}

// timeTakeOver waits until each partition has another owner, who has written a
// checkpoint and may therefore send.
func (env *testEnv) timeTakeOver(ctx context.Context, victim *process, since time.Time) error {
	err := await(ctx, "the partitions of "+victim.String()+" to move", func() bool {
		owners, err := env.owners(ctx)
		return err == nil && len(owners[victim.PID()])+len(owners[noOwner]) == 0
	})
	if err != nil {
		return err
	}
	took := time.Since(since).Round(100 * time.Millisecond)
	env.logf("  the partitions of %s moved in %s", victim, took)
	if env.stats.slowestTakeOver = max(env.stats.slowestTakeOver, took); took > takeOverLimit {
		env.t.Errorf("the partitions of %s took %s to move", victim, took)
	}
	return nil
}

// noOwner stands for the owner of a partition that has no recent checkpoint.
const noOwner = 0

// owners lists the partitions in use by the process id of their owner. One has
// written a checkpoint if it has written a change, or has renewed what was first seen of its claim.
func (env *testEnv) owners(ctx context.Context) (map[int][]int32, error) {
	owners := map[int][]int32{}
	var (
		pid            int
		partition      int32
		epoch, changes int64
		renewedAt      time.Time
	)
	rows, _ := env.rig.DB.Query(ctx, `
		SELECT coalesce(split_part(o.owner, '/', 2)::int, 0), p, coalesce(o.epoch, 0), coalesce(o.checkpoint, 0), coalesce(o.checkpoint_at, 'epoch')
		FROM fanlane.topics t CROSS JOIN generate_series(0, t.partitions - 1) p
		LEFT JOIN fanlane.owners o ON o.partition = p AND o.checkpoint_at > now() - interval '3 seconds'`)
	_, err := pgx.ForEachRow(rows, []any{&pid, &partition, &epoch, &changes, &renewedAt}, func() error {
		if first, _ := env.claimsSeen.LoadOrStore([2]int64{int64(partition), epoch}, renewedAt.UnixMicro()); changes == 0 && first == renewedAt.UnixMicro() {
			pid = noOwner
		}
		owners[pid] = append(owners[pid], partition)
		return nil
	})
	return owners, err
}

// awaitOwners waits until the running dispatchers, and only they, share the
// partitions and the group.
func (env *testEnv) awaitOwners(ctx context.Context) error {
	running := env.dispatcher.running
	return await(ctx, fmt.Sprint(running, " to share the partitions"), func() bool {
		owners, err := env.owners(ctx)
		for _, p := range running {
			if len(owners[p.PID()]) == 0 {
				return false
			}
		}
		if err != nil || len(owners) != len(running) {
			return false
		}
		groups, err := env.rig.Kafka.DescribeGroups(ctx, env.rig.DispatcherGroup)
		group := groups[env.rig.DispatcherGroup]
		return err == nil && group.State == "Stable" && len(group.Members) == len(running)
	})
}

// awaitCommits waits until every running dispatcher has committed an offset since the
// call. For a session timeout after one has lost Kafka, the group still looks stable.
func (env *testEnv) awaitCommits(ctx context.Context) error {
	var before kadm.OffsetResponses
	return await(ctx, fmt.Sprint(env.dispatcher.running, " to commit offsets"), func() bool {
		offsets, kafkaErr := env.rig.Kafka.FetchOffsets(ctx, env.rig.DispatcherGroup)
		owners, err := env.owners(ctx)
		if errors.Join(kafkaErr, offsets.Error(), err) != nil {
			return false
		}
		if before == nil {
			before = offsets
		}
		moved := func(partition int32) bool {
			return offsets[env.rig.EventsTopic][partition].At > before[env.rig.EventsTopic][partition].At
		}
		return !slices.ContainsFunc(env.dispatcher.running, func(p *process) bool { return !slices.ContainsFunc(owners[p.PID()], moved) })
	})
}
