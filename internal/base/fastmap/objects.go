// Package fastmap holds the two maps that are asked about every instruction of a module.
// Go's own scatters its entries, so in a large function each look-up misses the
// processor's caches. These keep their entries in the order of insertion, where a pass
// finds the recent ones close together, and cannot delete single ones.
package fastmap

import (
	"math/bits"
	"reflect"
	"slices"
)

// Objects maps pointers to values. The zero value is ready.
//
// It goes by address, since objects that were made one after another lie side by side.
// So a key must point to at least 32 bytes, as those to the parts of an llir module
// do, and something else must keep it alive.
type Objects[V any] struct {
	values []V
	// first holds the keys while they are few. After that, pages leads from an address
	// to a run of cells, and the cell to 1 + the index of the value.
	first    [8]uintptr
	pages    []page
	cells    []int32
	expected int // keys
}

const (
	cellBytes    = 32
	cellsPerPage = 64
)

// A page is an entry of a hash table. It is free if its number is 0.
type page struct {
	number uintptr
	start  int // in cells
}

// granule returns the address of key in cells, or 0 if it is no pointer.
func granule(key any) uintptr {
	if v := reflect.ValueOf(key); v.Kind() == reflect.Pointer {
		return v.Pointer() / cellBytes
	}
	return 0
}

// Grow makes room for n more entries.
func (m *Objects[V]) Grow(n int) {
	m.values, m.expected = slices.Grow(m.values, n), len(m.values)+n
	if n > len(m.first) { // an instruction covers four to six, and each size has pages of its own
		m.cells = slices.Grow(m.cells, 6*n+8*cellsPerPage)
	}
}

// Clear removes all entries, and keeps most of their room.
func (m *Objects[V]) Clear() { *m = Objects[V]{values: m.values[:0], cells: m.cells[:0]} }

// Get returns the value of key, or zero. Any key may be asked for.
func (m *Objects[V]) Get(key any) V {
	v, _ := m.Lookup(key)
	return v
}

// Lookup is Get, and also reports whether key has a value.
func (m *Objects[V]) Lookup(key any) (v V, ok bool) {
	g, i := granule(key), -1
	if m.pages == nil {
		i = slices.Index(m.first[:len(m.values)], g)
	} else if p := findPage(m.pages, g/cellsPerPage); p.number != 0 {
		i = int(m.cells[p.start+int(g%cellsPerPage)]) - 1
	}
	if i < 0 {
		return v, false
	}
	return m.values[i], true
}

// Set gives key, which is not nil, a value. It reports whether the key is new.
func (m *Objects[V]) Set(key any, v V) (isNew bool) {
	g := granule(key)
	if m.pages == nil {
		n := len(m.values)
		if i := slices.Index(m.first[:n], g); i >= 0 {
			m.values[i] = v
			return false
		}
		if n < len(m.first) {
			m.first[n], m.values = g, append(m.values, v)
			return true
		}
		m.pages = make([]page, 1<<bits.Len(uint(max(m.expected/5, 3*len(m.first))))) // about ten keys share a page
		for i, g := range &m.first {
			*m.cell(g) = int32(i + 1)
		}
	}
	cell := m.cell(g)
	if *cell != 0 {
		m.values[*cell-1] = v
		return false
	}
	m.values = append(m.values, v)
	*cell = int32(len(m.values))
	return true
}

// cell returns the cell of a granule, and adds its page if need be.
func (m *Objects[V]) cell(g uintptr) *int32 {
	p := findPage(m.pages, g/cellsPerPage)
	if p.number == 0 {
		if used := len(m.cells) / cellsPerPage; 2*used >= len(m.pages) {
			m.pages = doubled(m.pages)
			p = findPage(m.pages, g/cellsPerPage)
		}
		*p = page{g / cellsPerPage, len(m.cells)}
		m.cells = append(m.cells, make([]int32, cellsPerPage)...)
	}
	return &m.cells[p.start+int(g%cellsPerPage)]
}

// findPage returns the entry with the given number, or the free one where it belongs.
func findPage(pages []page, number uintptr) *page {
	const golden, run = 0x9e3779b97f4a7c15, 8 // the pages of a run stay together
	i, _ := bits.Mul64(uint64(number/run)*golden, uint64(len(pages)))
	for step := uint64(number % run); ; step = run + 1 {
		if i = (i + step) & uint64(len(pages)-1); pages[i].number == number || pages[i].number == 0 {
			return &pages[i]
		}
	}
}

func doubled(pages []page) []page {
	larger := make([]page, 2*len(pages))
	for _, p := range pages {
		if p.number != 0 {
			*findPage(larger, p.number) = p
		}
	}
	return larger
}
