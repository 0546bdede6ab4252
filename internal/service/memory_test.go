package service

import (
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"testing"

	"github.com/fanlane/fanlane/internal/testkit/testbed"
)

// keepWithin returns a function that ends it. The limit is the whole process's, so these tests take turns.
func keepWithin(t *testing.T, budget int64) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { stayWithin(ctx, budget) })
	return func() {
		cancel()
		running.Wait()
	}
}

// awaitHeapGoal collects garbage until the size at which the next collection is due lies between two bounds.
func awaitHeapGoal(t *testing.T, what string, least, most uint64) {
	t.Helper()
	testbed.Eventually(t, what, func() bool {
		runtime.GC()
		goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
		metrics.Read(goal)
		return least < goal[0].Value.Uint64() && goal[0].Value.Uint64() < most
	})
}

func TestGarbageStaysWithinTheBudgetUntilWhatIsInUseFillsIt(t *testing.T) {
	const mib = 1 << 20
	stop := keepWithin(t, 256*mib)
	held := [][]byte{make([]byte, 150*mib)}
	awaitHeapGoal(t, "the heap to stop short of doubling", 190*mib, 224*mib)

	held = append(held, make([]byte, 250*mib))
	awaitHeapGoal(t, "room for garbage beyond the budget", 460*mib, 520*mib)

	held[1] = nil
	awaitHeapGoal(t, "the budget to apply again", 190*mib, 224*mib)

	stop()
	awaitHeapGoal(t, "Go's own pace", 300*mib, 330*mib)
	runtime.KeepAlive(held)
}

func TestTheOperatorsMemoryLimitIsLeftAlone(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "off")
	stayWithin(t.Context(), 256<<20)
	if got := debug.SetMemoryLimit(-1); got != math.MaxInt64 {
		t.Errorf("the limit is %d", got)
	}
}
