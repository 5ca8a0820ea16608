package sim

// A view is the accesses of other threads that are known to come before a point: for each
// thread, those before some time of its block. It is a vector clock, kept as a tree that is
// never changed, so that millions of threads can share theirs and join them quickly.
//
// The path to a thread is the digits of its block, then its warp, then its lane. A node's
// time holds for all threads below it. The nil view knows nothing.
type view struct {
	time  uint32
	below *[fanOut]*view
}

const (
	digitBits  = 5
	fanOut     = 1 << digitBits
	threadBits = 2 * digitBits
)

// has reports whether the access s is in a view of so many levels.
func (v *view) has(s stamp, levels int) bool {
	key := uint64(s.block)<<threadBits | uint64(s.thread())
	for ; v != nil; v = v.below[key>>(digitBits*levels)%fanOut] {
		if s.time < v.time {
			return true
		}
		if levels--; v.below == nil {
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
	if a == nil {
		return b
	}
	time, below := max(a.time, b.time), a.below
	if a.below == nil {
		below = b.below
	} else if b.below != nil && a.below != b.below {
		var joined [fanOut]*view
		for i := range joined {
			if joined[i] = a.below[i]; joined[i] != b.below[i] {
				joined[i] = join(a.below[i], b.below[i])
			}
		}
		if joined == *b.below {
			below = b.below
		} else if joined != *a.below {
			below = new(joined)
		}
	}
	switch (view{time, below}) {
	case *b:
		return b
	case *a:
		return a
	}
	return &view{time, below}
}

// above returns a node with v under one digit.
func (v *view) above(digit, time uint32) *view {
	below := new([fanOut]*view)
	below[digit%fanOut] = v
	return &view{time, below}
}
