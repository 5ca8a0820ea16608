package uniform

import (
	"math/bits"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// An index is a sum of multiples of tid.x, tid.y and tid.z, and of something uniform.
// The zero index stands for a value that is not known to be one.
type index struct {
	steps [3]int64
	zeros int // so many low bits of the uniform part are zero
}

func (i index) known() bool { return i.steps != [3]int64{} }

func (i index) times(n int64) index {
	for axis := range i.steps {
		i.steps[axis] *= n
	}
	i.zeros = min(i.zeros+bits.TrailingZeros64(uint64(n)), allBits)
	return i
}

// asIndex also takes a uniform value as an index, with no steps.
func (x fact) asIndex() (i index, ok bool) {
	if x.index.known() {
		return x.index, true
	}
	return index{zeros: x.zeros}, x.varying == 0
}

// combine returns the index that op makes of its operands.
func combine(op ll.BinaryOp, x, y fact) index {
	i, iKnown := x.asIndex()
	j, jKnown := y.asIndex()
	switch {
	case !iKnown || !jKnown:
	case op == ll.Mul && x.constant:
		return j.times(x.value)
	case op == ll.Mul && y.constant:
		return i.times(y.value)
	case op == ll.Shl && y.constant && y.value >= 0 && y.value < 32:
		return i.times(1 << y.value)
	case op == ll.Add:
		for axis, step := range j.steps {
			i.steps[axis] += step
		}
		return index{i.steps, min(i.zeros, j.zeros)}
	}
	return index{}
}

// indexed returns x with what follows from its being the index i.
func (a *analysis) indexed(x fact, i index) fact {
	if !i.known() {
		return x
	}
	x.index = i
	varying, linear := allBits, false
	if block := a.bounds.Block; block != (target.Dim{}) {
		varying, linear = a.variation(block.Full(), i.steps)
	} else if a.group != Block && i.steps[0] == 1 && i.steps[1] > 0 { // its step along y tells the block's extent
		varying, linear = bits.Len(uint(a.group.size()-1)), true
	}
	if i.zeros >= varying {
		x.varying = min(x.varying, varying)
	}
	x.byThread = x.byThread || linear && a.group == Warp
	return x
}

// A walk is an index's steps through a block.
type walk struct {
	block target.Dim
	steps [3]int64
}

// A span is what a walk gives within any one group.
type span struct {
	varying int
	linear  bool // it counts the threads, as warps are made of them
}

// variation tries the steps on every thread of the block.
func (a *analysis) variation(block target.Dim, steps [3]int64) (varying int, linear bool) {
	s, ok := a.spans[walk{block, steps}]
	if !ok {
		s.linear = true
		var first int64
		for t := range min(block.Count(), target.MaxBlockThreads) {
			v := steps[0]*int64(t%block.X) + steps[1]*int64(t/block.X%block.Y) + steps[2]*int64(t/block.X/block.Y)
			if t%a.group.size() == 0 {
				first = v
			}
			s = span{max(s.varying, bits.Len64(uint64(v^first))), s.linear && v == int64(t)}
		}
		a.spans[walk{block, steps}] = s
	}
	return s.varying, s.linear
}
