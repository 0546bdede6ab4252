package lane

import "slices"

// list is a set whose order depends only on the calls made. Each value keeps a
// listEntry, so that taking it out needs no search.
type list[T any] struct {
	values  []T
	entries []*listEntry
}

// listEntry is a value's place, from 1. It is 0 while the value is not in the list.
type listEntry int

func (l *list[T]) add(e *listEntry, value T) {
	l.values, l.entries = append(l.values, value), append(l.entries, e)
	*e = listEntry(len(l.values))
}

func (l *list[T]) remove(e *listEntry) {
	if *e == 0 {
		return
	}
	i, last := *e-1, len(l.values)-1
	l.values[i], l.entries[i] = l.values[last], l.entries[last]
	*l.entries[i], *e = i+1, 0
	l.values, l.entries = slices.Delete(l.values, last, last+1), slices.Delete(l.entries, last, last+1)
}

// each lets visit remove the value that it is given.
func (l *list[T]) each(visit func(T)) {
	for _, value := range slices.Backward(l.values) {
		visit(value)
	}
}
