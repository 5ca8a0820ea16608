package fastmap

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
)

// Strings maps strings to values. The zero value is ready.
type Strings[V any] struct {
	entries []entry[V]
	// slots is a hash table that is at most half full, or nil while the entries are few.
	slots []slot
}

type entry[V any] struct {
	key   string
	value V
}

// A slot has enough of the hash to pass over other keys, and to move, without reading them.
type slot struct {
	hash  uint32
	entry uint32 // counted from 1
}

const fewStrings = 8

var seed = maphash.MakeSeed()

// Grow makes room for n more entries.
func (m *Strings[V]) Grow(n int) {
	m.entries = slices.Grow(m.entries, n)
	if n += len(m.entries); n > fewStrings && 2*n > len(m.slots) {
		m.rehash(1 << bits.Len(uint(2*n-1)))
	}
}

// Clear removes all entries, and keeps their room.
func (m *Strings[V]) Clear() { m.entries, m.slots = m.entries[:0], nil }

// Get returns the value of key, or zero.
func (m *Strings[V]) Get(key string) V {
	v, _ := m.Lookup(key)
	return v
}

// Lookup is Get, and also reports whether key has a value.
func (m *Strings[V]) Lookup(key string) (v V, ok bool) {
	if i, _, _ := m.find(key); i >= 0 {
		return m.entries[i].value, true
	}
	return v, false
}

// Set gives key a value.
func (m *Strings[V]) Set(key string, v V) {
	place, _ := m.At(key)
	*place = v
}

// At returns the place of key's value, which is zero if the key is new. The place is
// valid until another key is added.
func (m *Strings[V]) At(key string) (v *V, isNew bool) {
	i, free, hash := m.find(key)
	if i >= 0 {
		return &m.entries[i].value, false
	}
	n := len(m.entries)
	if n == cap(m.entries) {
		m.entries = slices.Grow(m.entries, max(n, fewStrings/2))
	}
	m.entries = append(m.entries, entry[V]{key: key})
	if free != nil {
		*free = slot{hash, uint32(n + 1)}
	}
	if n >= fewStrings && 2*n >= len(m.slots) {
		m.rehash(1 << bits.Len(uint(2*n)))
	}
	return &m.entries[n].value, true
}

// All returns the entries in the order in which they were added.
func (m *Strings[V]) All() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, e := range m.entries {
			if !yield(e.key, e.value) {
				return
			}
		}
	}
}

// find returns the index of key's entry, or else -1 and the slot for it, if there are slots.
func (m *Strings[V]) find(key string) (index int, free *slot, hash uint32) {
	if m.slots == nil {
		for i := range m.entries {
			if m.entries[i].key == key {
				return i, nil, 0
			}
		}
		return -1, nil, 0
	}
	hash = uint32(maphash.String(seed, key))
	for i := hash; ; i++ {
		switch s := &m.slots[i&uint32(len(m.slots)-1)]; {
		case s.entry == 0:
			return -1, s, hash
		case s.hash == hash && m.entries[s.entry-1].key == key:
			return int(s.entry - 1), nil, hash
		}
	}
}

// rehash moves to a table whose size is a larger power of two.
func (m *Strings[V]) rehash(size int) {
	old := m.slots
	m.slots = make([]slot, size)
	if old == nil {
		for i, e := range m.entries {
			m.place(slot{uint32(maphash.String(seed, e.key)), uint32(i + 1)})
		}
	}
	for _, s := range old {
		if s.entry != 0 {
			m.place(s)
		}
	}
}

func (m *Strings[V]) place(s slot) {
	i, mask := s.hash, uint32(len(m.slots)-1)
	for m.slots[i&mask].entry != 0 {
		i++
	}
	m.slots[i&mask] = s
}
