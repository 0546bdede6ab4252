// Package turns shares some processors between tenants, for work that is too costly to begin all at once.
package turns

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Line has work wait in three queues, each first come, first served: behind the same member of a tenant,
// behind the same tenant, and for a processor. So tenants take turns, as do a tenant's members.
type Line struct {
	each       int64
	processors *semaphore.Weighted

	mu     sync.Mutex
	queues map[queueKey]*queue
}

// NewLine returns a Line for so many processors, of which a tenant may have each at a time.
func NewLine(processors, each int) *Line {
	return &Line{each: int64(each), processors: semaphore.NewWeighted(int64(processors)), queues: map[queueKey]*queue{}}
}

type queueKey struct {
	tenant string
	member any // nil for the tenant's own queue
}

type queue struct {
	turns   *semaphore.Weighted
	waiting int // includes those that have a turn
}

// Take waits for a turn, which lasts until done is called. member must be comparable and not nil.
func (l *Line) Take(ctx context.Context, tenant string, member any) (done func(), err error) {
	ofMember, ofTenant := queueKey{tenant, member}, queueKey{tenant: tenant}
	queues, held := []*semaphore.Weighted{l.join(ofMember), l.join(ofTenant), l.processors}, 0
	done = func() {
		for ; held > 0; held-- {
			queues[held-1].Release(1)
		}
		l.leave(ofMember)
		l.leave(ofTenant)
	}
	for ; held < len(queues); held++ {
		if err := queues[held].Acquire(ctx, 1); err != nil {
			done()
			return nil, err
		}
	}
	return done, nil
}

// Waiting is how much of a tenant's work has a turn or waits for one.
func (l *Line) Waiting(tenant string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if q := l.queues[queueKey{tenant: tenant}]; q != nil {
		return q.waiting
	}
	return 0
}

func (l *Line) join(key queueKey) *semaphore.Weighted {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues[key] == nil {
		l.queues[key] = &queue{turns: semaphore.NewWeighted(l.each)}
	}
	l.queues[key].waiting++
	return l.queues[key].turns
}

func (l *Line) leave(key queueKey) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues[key].waiting--; l.queues[key].waiting == 0 {
		delete(l.queues, key)
	}
}
