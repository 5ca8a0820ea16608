package lower

import (
	"math/bits"

	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A step is the name of a pass or a rewrite, and says when it is taken.
type step struct {
	name string
	bug  *workaround.Workaround // that it avoids, or nil
}

// legalize and expand name the steps that are always taken.
func legalize(name string) step { return step{name: name} }
func expand(name string) step   { return step{name: name} }

func avoid(bug *workaround.Workaround) step { return step{bug.Name, bug} }

func (l *lowering) takes(s step) bool { return s.bug == nil || l.avoids(s.bug) }

// A pass works on the whole module.
type pass struct {
	step
	run func(*lowering)
}

// A rewrite replaces one instruction, of one of the operations in ops. apply emits the replacement and
// returns its result, if it has one. If it does not apply, it emits nothing and reports false.
type rewrite[T any] struct {
	step
	ops   opSet
	apply func(*function, T) (result value.Value, ok bool)
}

// opSet is a set of operations.
type opSet uint64

func ops[O ll.Op | ll.BinaryOp | ll.CastOp](list ...O) (set opSet) {
	for _, op := range list {
		if cast, ok := any(op).(ll.CastOp); ok {
			set |= 1 << cast.Op()
		} else {
			set |= 1 << op
		}
	}
	return set
}

func opsWhere(is func(ll.Op) bool) (set opSet) {
	for op := range ll.NumOps {
		if is(op) {
			set |= 1 << op
		}
	}
	return set
}

// A rewriter holds those rewrites of a list that one lowering takes.
type rewriter[T any] struct {
	list []rewrite[T]
	byOp [ll.NumOps]uint64 // a bit for each index
}

func newRewriter[T any](l *lowering, list []rewrite[T]) rewriter[T] {
	r := rewriter[T]{list: list}
	for i := range list {
		for left := list[i].ops; left != 0 && l.takes(list[i].step); left &= left - 1 {
			r.byOp[bits.TrailingZeros64(uint64(left))] |= 1 << i
		}
	}
	return r
}

// offer applies the first rewrite that applies to x.
func (r *rewriter[T]) offer(f *function, op ll.Op, x T) (value.Value, bool) {
	for left := r.byOp[op]; left != 0; left &= left - 1 {
		if result, ok := r.list[bits.TrailingZeros64(left)].apply(f, x); ok {
			return result, true
		}
	}
	return nil, false
}
