//go:build chaos

package chaos

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// fault breaks something, and returns once it has restored it. Fanlane may need
// longer, so the next faults can hit it while it recovers.
type fault struct {
	kind   string
	inject func(context.Context, rng) error
}

// rng is one fault's random source, so that overlapping faults cannot change each
// other's random choices.
type rng struct{ *rand.Rand }

func (random rng) between(least, most time.Duration) time.Duration {
	return least + time.Duration(random.Int64N(int64(most-least)))
}

func (random rng) split() rng { return rng{rand.New(rand.NewPCG(random.Uint64(), random.Uint64()))} }

// round is a set of faults that overlap. No two of them break the same thing.
type round struct {
	faults []fault
	// stableGroup makes the round wait until the dispatchers have recovered and
	// their consumer group is stable, and keeps additional faults away from them.
	stableGroup bool
	weight      int
}

// shuffler returns its items in random order, each once before any is repeated.
type shuffler[T any] struct{ items, left []T }

func (s *shuffler[T]) next(random rng) T {
	if len(s.left) == 0 {
		s.left = slices.Clone(s.items)
		random.Shuffle(len(s.left), func(i, j int) { s.left[i], s.left[j] = s.left[j], s.left[i] })
	}
	item := s.left[0]
	s.left = s.left[1:]
	return item
}

// cleanRound has only the clean restarts of a deploy.
func (env *testEnv) cleanRound(dispatchers fault) round {
	return round{faults: []fault{dispatchers, env.relay.rollingRestart(), env.dlq.rollingRestart(), env.api.rollingRestart()}, stableGroup: true}
}

// baseRounds lists the main faults of each kind of round. The slowest have the lowest weight.
func (env *testEnv) baseRounds() []round {
	return []round{
		{[]fault{env.timedKill()}, true, 2},
		{[]fault{env.timedFreeze()}, true, 2},
		{[]fault{env.addPartitions()}, true, 1},
		{[]fault{env.loseLeader()}, false, 1},
		{[]fault{env.loseBrokers()}, false, 1},
		{[]fault{env.crashPostgres(), delay("Kafka", env.kafka)}, false, 3},
		{[]fault{env.failOver()}, false, 2},
		{[]fault{cut("Postgres", env.postgres), halfOpen("Kafka", env.kafka)}, false, 1},
		{[]fault{halfOpen("Postgres", env.postgres)}, false, 1},
		{[]fault{delay("Postgres", env.postgres), cut("Kafka", env.kafka)}, false, 3},
		{[]fault{cut("Postgres", env.postgres)}, false, 2},
		{[]fault{env.scaleDispatchers()}, true, 1},
	}
}

// schedule yields every base round once, which covers every kind of fault. If more
// is set, it then yields rounds for ever, chosen by weight.
func (env *testEnv) schedule(random rng, more bool) iter.Seq[round] {
	once, weighted := shuffler[round]{}, shuffler[round]{}
	for _, base := range env.baseRounds() {
		weighted.items = append(weighted.items, slices.Repeat([]round{base}, base.weight)...)
	}
	// The last two are left out, because the others and the clean rounds cover their faults.
	once.items = env.baseRounds()[:len(env.baseRounds())-2]
	serviceFaults := map[*service]*shuffler[fault]{}
	for _, s := range env.services() {
		serviceFaults[s] = &shuffler[fault]{items: []fault{s.kill(), s.freeze(), s.rollingRestart()}}
	}
	return func(yield func(round) bool) {
		for n := 0; more || n < len(once.items); n++ {
			source := &weighted
			if n < len(once.items) {
				source = &once
			}
			r := source.next(random)
			for _, s := range env.services() {
				if s != env.dispatcher || !r.stableGroup {
					r.faults = append(slices.Clip(r.faults), serviceFaults[s].next(random))
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// runRound first waits until requests flow, so that each round has something to break.
func (env *testEnv) runRound(ctx context.Context, r round, random rng) error {
	if r.stableGroup {
		if err := env.awaitCommits(ctx); err != nil {
			return err
		}
		if err := env.awaitOwners(ctx); err != nil {
			return err
		}
	}
	before := env.receivers.requests.Load()
	if err := await(ctx, "requests to flow", func() bool { return env.receivers.requests.Load() > before+1000 }); err != nil {
		return err
	}

	var kinds []string
	group, ctx := errgroup.WithContext(ctx)
	for _, f := range r.faults {
		kinds, env.stats.faults[f.kind] = append(kinds, f.kind), env.stats.faults[f.kind]+1
		random := random.split()
		group.Go(func() error {
			err := sleep(ctx, random.between(0, time.Second))
			if err == nil {
				err = f.inject(ctx, random)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", f.kind, err)
			}
			return nil
		})
	}
	env.logf("%d of %d deliveries begun: %s", env.receivers.begun.Load(), env.load.expected.Load(), strings.Join(kinds, "; "))
	return group.Wait()
}
