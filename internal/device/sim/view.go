package sim

import (
	"slices"
	"sync/atomic"
)

// A view is the accesses of other threads that are known to come before a point: for each
// thread, those before some time of its block. It is a vector clock, kept as a tree whose times
// never change, so that millions of threads can share theirs and join them quickly.
//
// The path to a thread is the digits of its block, then its warp, then its lane. A node's
// time holds for all threads below it. The nil view knows nothing.
type view struct {
	time   uint32
	digits mask    // those that have a node
	below  []*view // in their order
	// within is the id of a view that holds this one, since after a barrier of the grid every block joins
	// the same two. A pointer would keep each later view alive.
	id, within atomic.Uint64
}

var lastViewID atomic.Uint64

func (v *view) isWithin(other *view) bool {
	id := v.within.Load()
	return id != 0 && id == other.id.Load()
}

func (v *view) setWithin(other *view) {
	if other.id.Load() == 0 {
		other.id.CompareAndSwap(0, lastViewID.Add(1))
	}
	v.within.Store(other.id.Load())
}

const (
	digitBits  = 5
	fanOut     = 1 << digitBits
	threadBits = 2 * digitBits
)

// at returns the node under a digit, or nil.
func (v *view) at(digit int) *view {
	if !v.digits.has(digit) {
		return nil
	}
	return v.below[(v.digits & (1<<digit - 1)).count()]
}

// has reports whether the access s is in a view of so many levels.
func (v *view) has(s stamp, levels int) bool {
	key := uint64(s.block)<<threadBits | uint64(s.thread())
	for ; v != nil; v = v.at(int(key >> (digitBits * levels) % fanOut)) {
		if s.time < v.time {
			return true
		}
		if levels--; v.digits == 0 {
			break
		}
	}
	return false
}

// join returns the view with all of a and b. It is one of the two wherever it can be.
func join(a, b *view) *view {
	if a == b || b == nil {
		return a
	}
	if a == nil || a.isWithin(b) {
		return b
	}
	if b.isWithin(a) {
		return a
	}
	var room [fanOut]*view
	time, digits, below := max(a.time, b.time), a.digits|b.digits, room[:0]
	restA, restB := a.below, b.below
	for digit := range digits.lanes() {
		var x, y *view
		if a.digits.has(digit) {
			x, restA = restA[0], restA[1:]
		}
		if b.digits.has(digit) {
			y, restB = restB[0], restB[1:]
		}
		if y != nil && x != y {
			x = join(x, y)
		}
		below = append(below, x)
	}
	for _, pair := range [...][2]*view{{b, a}, {a, b}} {
		if v := pair[0]; v.time == time && v.digits == digits && slices.Equal(v.below, below) {
			pair[1].setWithin(v)
			return v
		}
	}
	return &view{time: time, digits: digits, below: append([]*view(nil), below...)}
}

// above returns a node with v under one digit.
func (v *view) above(digit, time uint32) *view {
	return &view{time: time, digits: 1 << (digit % fanOut), below: []*view{v}}
}
