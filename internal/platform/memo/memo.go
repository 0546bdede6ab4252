// Package memo caches values that can be computed again, for code that is too hot
// to take a lock.
package memo

import (
	"sync"
	"sync/atomic"
)

// capacity is above the number of endpoints that a process keeps busy, so only
// a stream of one-off keys, such as callback URLs, ever reaches it.
const capacity = 1 << 15

// Map is a concurrent map that forgets everything when it is full. The zero
// value is ready to use.
type Map[K comparable, V any] struct {
	entries sync.Map
	size    atomic.Int64
}

// Get returns the value remembered for key.
func (m *Map[K, V]) Get(key K) (V, bool) {
	entry, _ := m.entries.Load(key)
	value, ok := entry.(V)
	return value, ok
}

// Set remembers a value.
func (m *Map[K, V]) Set(key K, value V) {
	if _, replaced := m.entries.Swap(key, value); !replaced {
		m.grow()
	}
}

// Keep remembers a value unless key has one, and returns the one that it has.
func (m *Map[K, V]) Keep(key K, value V) V {
	kept, found := m.entries.LoadOrStore(key, value)
	if !found {
		m.grow()
	}
	return kept.(V)
}

func (m *Map[K, V]) grow() {
	if m.size.Add(1) > capacity {
		m.size.Store(0)
		m.entries.Clear()
	}
}

// Keys yields the keys that have a value. The map may be changed meanwhile.
func (m *Map[K, V]) Keys(yield func(K) bool) {
	m.entries.Range(func(key, _ any) bool { return yield(key.(K)) })
}

// Delete forgets key.
func (m *Map[K, V]) Delete(key K) {
	if _, deleted := m.entries.LoadAndDelete(key); deleted {
		m.size.Add(-1)
	}
}
