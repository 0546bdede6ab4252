package lane

import (
	"cmp"
	"slices"
)

// priorityQueue gives its values lowest key first, and those of equal keys by turn. It is a
// binary heap whose slots hold the keys, so that sifting reads none of the values.
type priorityQueue[T any] []queueSlot[T]

type queueSlot[T any] struct {
	key   int64
	turn  uint64
	value T
	entry *queueEntry
}

func (s queueSlot[T]) compare(other queueSlot[T]) int {
	return cmp.Or(cmp.Compare(s.key, other.key), cmp.Compare(s.turn, other.turn))
}

// queueEntry is a value's place in a priorityQueue. The value keeps it, so that moving or removing it needs no search.
type queueEntry struct {
	index int // from 1, and 0 while it is not queued
}

func (e *queueEntry) queued() bool { return e.index > 0 }

// put adds an entry or moves it. One that is queued already keeps its turn.
func (q *priorityQueue[T]) put(e *queueEntry, value T, key int64, turn uint64) {
	switch {
	case !e.queued():
		*q = append(*q, queueSlot[T]{key, turn, value, e})
		q.sift(len(*q) - 1)
	case (*q)[e.index-1].key != key:
		(*q)[e.index-1].key = key
		q.sift(e.index - 1)
	}
}

func (q *priorityQueue[T]) remove(e *queueEntry) {
	if !e.queued() {
		return
	}
	i, last := e.index-1, len(*q)-1
	(*q)[i], e.index = (*q)[last], 0
	if *q = slices.Delete(*q, last, last+1); i < last {
		q.sift(i)
	}
}

func (q *priorityQueue[T]) first() T { return (*q)[0].value }

// sift moves a slot up or down to where it belongs.
func (q *priorityQueue[T]) sift(i int) {
	slots, moving := *q, (*q)[i]
	fill := func(from int) {
		slots[i] = slots[from]
		slots[i].entry.index, i = i+1, from
	}
	for i > 0 && moving.compare(slots[(i-1)/2]) < 0 {
		fill((i - 1) / 2)
	}
	for child := 2*i + 1; child < len(slots); child = 2*i + 1 {
		if child+1 < len(slots) && slots[child+1].compare(slots[child]) < 0 {
			child++
		}
		if slots[child].compare(moving) >= 0 {
			break
		}
		fill(child)
	}
	slots[i], moving.entry.index = moving, i+1
}
