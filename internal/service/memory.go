package service

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// ballast is never touched, so it takes no memory itself. It lets that much more
// garbage gather between collections, which a small heap would make constant.
var ballast = sync.OnceValue(func() []byte { return make([]byte, ballastSize) })

const (
	ballastSize = 32 << 20
	// leastGarbage may always gather between two collections, however small the budget.
	leastGarbage = 32 << 20
)

// stayWithin has garbage collected early enough to keep the process within a budget, until ctx
// ends. Go would otherwise let the heap double. It leaves that to GOMEMLIMIT if it is set.
func stayWithin(ctx context.Context, budget int64) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(math.MaxInt64)
	for ctx.Err() == nil {
		debug.SetMemoryLimit(softLimit(budget, memoryInUse()))
		select {
		case <-nextCollection():
		case <-ctx.Done():
		}
	}
}

// softLimit leaves an eighth of the budget spare. The runtime counts the ballast and not the program's
// code, which are about the same size. The limit rises with what is in use, or a tenant whose
// requests fill the budget would have everybody wait for constant collections.
func softLimit(budget, inUse int64) int64 {
	return max(budget-budget/8, inUse+max((inUse-ballastSize)/4, leastGarbage))
}

// memoryInUse is what the runtime counts against its limit, less garbage and free pages.
func memoryInUse() int64 {
	read := func(name string) int64 {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	const classes = "/memory/classes/"
	return read(classes+"total:bytes") - read(classes+"heap/released:bytes") - read(classes+"heap/free:bytes") -
		read(classes+"heap/objects:bytes") + read("/gc/heap/live:bytes")
}

func nextCollection() <-chan struct{} {
	done := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(done chan struct{}) { close(done) }, done)
	return done
}
