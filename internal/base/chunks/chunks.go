// Package chunks holds a list for an item per instruction. A slice that grows to
// that size allocates and copies five times what it holds.
package chunks

import "iter"

// List is a sequence whose items never move. The zero value is ready.
type List[T any] struct {
	full [][]T
	last []T
	n    int
}

// Add appends x and returns its place.
func (l *List[T]) Add(x T) *T {
	if len(l.last) == cap(l.last) {
		const smallest, largest = 16, 1024
		if l.last != nil {
			l.full = append(l.full, l.last)
		}
		l.last = make([]T, 0, min(max(l.n, smallest), largest))
	}
	l.last, l.n = append(l.last, x), l.n+1
	return &l.last[len(l.last)-1]
}

// Len returns the number of items.
func (l *List[T]) Len() int { return l.n }

// All returns the items in order.
func (l *List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i <= len(l.full); i++ {
			chunk := l.last
			if i < len(l.full) {
				chunk = l.full[i]
			}
			for _, x := range chunk {
				if !yield(x) {
					return
				}
			}
		}
	}
}
