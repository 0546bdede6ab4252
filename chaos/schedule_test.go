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

// fault breaks something, and returns once it is mended. Fanlane may need
// longer, and meets the next faults while it recovers.
type fault struct {
	kind    string
	inflict func(context.Context, dice) error
}

// dice are one fault's own, so that overlapping faults cannot change each other's throws.
type dice struct{ *rand.Rand }

func (d dice) between(least, most time.Duration) time.Duration {
	return least + time.Duration(d.Int64N(int64(most-least)))
}

func (d dice) split() dice { return dice{rand.New(rand.NewPCG(d.Uint64(), d.Uint64()))} }

// round is faults that overlap. No two of them harm the same thing.
type round struct {
	faults []fault
	// calm is set if the round starts from a group at rest, and spares the
	// dispatchers any fault but its own.
	calm   bool
	weight int
}

// deck deals each of its cards once before any comes again.
type deck[T any] struct{ cards, left []T }

func (k *deck[T]) deal(d dice) T {
	if len(k.left) == 0 {
		k.left = slices.Clone(k.cards)
		d.Shuffle(len(k.left), func(i, j int) { k.left[i], k.left[j] = k.left[j], k.left[i] })
	}
	card := k.left[0]
	k.left = k.left[1:]
	return card
}

// cleanRound has only what a deploy does.
func (w *world) cleanRound(dispatchers fault) round {
	return round{faults: []fault{dispatchers, w.relay.roll(), w.dlq.roll(), w.api.roll()}, calm: true}
}

// themes are what a round is about. Those that cost the most time weigh least.
func (w *world) themes() []round {
	return []round{
		{[]fault{w.timedKill()}, true, 2},
		{[]fault{w.timedFreeze()}, true, 2},
		{[]fault{w.addPartitions()}, true, 1},
		{[]fault{w.loseLeader()}, false, 1},
		{[]fault{w.loseBrokers()}, false, 1},
		{[]fault{w.crashPostgres(), delay("Kafka", w.kafka)}, false, 3},
		{[]fault{cut("Postgres", w.postgres), halfOpen("Kafka", w.kafka)}, false, 1},
		{[]fault{halfOpen("Postgres", w.postgres)}, false, 1},
		{[]fault{delay("Postgres", w.postgres), cut("Kafka", w.kafka)}, false, 3},
		{[]fault{cut("Postgres", w.postgres)}, false, 2},
		{[]fault{w.scaleDispatchers()}, true, 1},
	}
}

// schedule deals every theme once, which brings every kind of fault. With more
// set it goes on for ever, by weight.
func (w *world) schedule(d dice, more bool) iter.Seq[round] {
	once, weighted := deck[round]{}, deck[round]{}
	for _, theme := range w.themes() {
		weighted.cards = append(weighted.cards, slices.Repeat([]round{theme}, theme.weight)...)
	}
	// The last two add no kind to the others and the clean rounds.
	once.cards = w.themes()[:len(w.themes())-2]
	harms := map[*service]*deck[fault]{}
	for _, s := range w.services() {
		harms[s] = &deck[fault]{cards: []fault{s.kill(), s.freeze(), s.roll()}}
	}
	return func(yield func(round) bool) {
		for n := 0; more || n < len(once.cards); n++ {
			themes := &weighted
			if n < len(once.cards) {
				themes = &once
			}
			r := themes.deal(d)
			for _, s := range w.services() {
				if s != w.dispatcher || !r.calm {
					r.faults = append(slices.Clip(r.faults), harms[s].deal(d))
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// play waits until requests flow, so that each round has something to break.
func (w *world) play(ctx context.Context, r round, d dice) error {
	if r.calm {
		if err := w.awaitOwners(ctx); err != nil {
			return err
		}
	}
	before := w.receivers.requests.Load()
	if err := await(ctx, "requests to flow", func() bool { return w.receivers.requests.Load() > before+1000 }); err != nil {
		return err
	}

	var kinds []string
	group, ctx := errgroup.WithContext(ctx)
	for _, f := range r.faults {
		kinds, w.tally.faults[f.kind] = append(kinds, f.kind), w.tally.faults[f.kind]+1
		d := d.split()
		group.Go(func() error {
			err := sleep(ctx, d.between(0, time.Second))
			if err == nil {
				err = f.inflict(ctx, d)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", f.kind, err)
			}
			return nil
		})
	}
	w.note("%d of %d deliveries begun: %s", w.receivers.begun.Load(), w.load.owed.Load(), strings.Join(kinds, "; "))
	return group.Wait()
}
