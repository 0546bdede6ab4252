// Package turns has tenants take turns at work that is too costly to begin all at once.
package turns

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Line has work wait in three queues, each first come, first served: behind the same member of a tenant,
// behind the same tenant, and for a free turn. So tenants take turns, as do a tenant's members.
type Line struct {
	turns *semaphore.Weighted

	mu     sync.Mutex
	queues map[queueKey]*queue
}

// NewLine returns a Line that gives so many turns at once.
func NewLine(atOnce int) *Line {
	return &Line{turns: semaphore.NewWeighted(int64(atOnce)), queues: map[queueKey]*queue{}}
}

type queueKey struct {
	tenant string
	member any // nil for the tenant's own queue
}

type queue struct {
	front   *semaphore.Weighted
	waiting int // includes the one at the front
}

// Take waits for a turn, which lasts until done is called. A tenant has one at a time. member must be comparable and not nil.
func (l *Line) Take(ctx context.Context, tenant string, member any) (done func(), err error) {
	stepAside, err := l.wait(ctx, tenant, member)
	if err != nil {
		return nil, err
	}
	return func() {
		l.turns.Release(1)
		stepAside()
	}, nil
}

// Share is like Take, except that a tenant may have every turn that no other asks for.
func (l *Line) Share(ctx context.Context, tenant string, member any) (done func(), err error) {
	stepAside, err := l.wait(ctx, tenant, member)
	if err != nil {
		return nil, err
	}
	stepAside()
	return func() { l.turns.Release(1) }, nil
}

// wait takes a turn, and stays at the front of its two queues until stepAside is called.
func (l *Line) wait(ctx context.Context, tenant string, member any) (stepAside func(), err error) {
	ofMember, ofTenant := queueKey{tenant, member}, queueKey{tenant: tenant}
	fronts, held := []*semaphore.Weighted{l.join(ofMember), l.join(ofTenant)}, 0
	stepAside = func() {
		for ; held > 0; held-- {
			fronts[held-1].Release(1)
		}
		l.leave(ofMember)
		l.leave(ofTenant)
	}
	for err == nil && held < len(fronts) {
		if err = fronts[held].Acquire(ctx, 1); err == nil {
			held++
		}
	}
	if err == nil {
		err = l.turns.Acquire(ctx, 1)
	}
	if err != nil {
		stepAside()
	}
	return stepAside, err
}

// Waiting is how much of a tenant's work is in its queues.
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
		l.queues[key] = &queue{front: semaphore.NewWeighted(1)}
	}
	l.queues[key].waiting++
	return l.queues[key].front
}

func (l *Line) leave(key queueKey) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queues[key].waiting--; l.queues[key].waiting == 0 {
		delete(l.queues, key)
	}
}
