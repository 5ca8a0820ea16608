package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// WarpOption changes an operation among the lanes of a warp.
type WarpOption struct{ apply func(*warp) }

type warp struct {
	mask  ir.Value
	width int
}

// Lanes names the lanes that take part, one bit each. All of them must reach such
// a call with the same mask. The default is the whole warp.
func Lanes(mask U32) WarpOption { return WarpOption{func(w *warp) { w.mask = mask.v }} }

// Width divides the warp into groups of n lanes that shuffle on their own. n is a
// power of two up to 32.
func Width(n int) WarpOption { return WarpOption{func(w *warp) { w.width = n }} }

func (k *Builder) warp(options []WarpOption, shuffles bool) warp {
	w := warp{mask: ir.Int(ir.I32, -1), width: target.WarpSize}
	for _, o := range options {
		if o.apply != nil {
			o.apply(&w)
		}
	}
	switch mask, fixed := w.mask.Int(); {
	case fixed && mask == 0:
		w.mask = fail(k.IR(), "the mask names no lane", "set the bit of each lane that takes part")
	case !shuffles && w.width != target.WarpSize:
		w.mask = fail(k.IR(), "only a shuffle has a width", "choose the lanes with Lanes")
	case w.width < 1 || w.width > target.WarpSize || w.width&(w.width-1) != 0:
		w.mask, w.width = fail(k.IR(), fmt.Sprintf("a warp cannot be divided into groups of %d", w.width), "use 1, 2, 4, 8, 16 or 32"), 1
	}
	return w
}

// SyncWarp waits for the lanes of the warp, and makes their writes visible to each other.
func (k *Builder) SyncWarp(options ...WarpOption) {
	k.IR().Intrinsic("bar.warp.sync", k.warp(options, false).mask)
}

// Ballot returns a bit for each lane in which cond is true.
func (k *Builder) Ballot(cond Bool, options ...WarpOption) U32 {
	return U32{val: k.vote("ballot", cond, options)}
}

// All returns whether cond is true in every lane.
func (k *Builder) All(cond Bool, options ...WarpOption) Bool {
	return Bool{val: k.vote("all", cond, options)}
}

// Any returns whether cond is true in some lane.
func (k *Builder) Any(cond Bool, options ...WarpOption) Bool {
	return Bool{val: k.vote("any", cond, options)}
}

// Unanimous returns whether cond is the same in every lane.
func (k *Builder) Unanimous(cond Bool, options ...WarpOption) Bool {
	return Bool{val: k.vote("uni", cond, options)}
}

func (k *Builder) vote(mode string, cond Bool, options []WarpOption) val {
	return k.intrinsic("vote."+mode+".sync", k.warp(options, false).mask, cond.v)
}

// ActiveMask returns a bit for each lane that happens to run with this one. Lanes that
// took the same branch need not be among them; to name those, use [Builder.Ballot] before it.
func (k *Builder) ActiveMask() U32 { return U32{val: k.intrinsic("activemask")} }

// LanesBelow returns a bit for each lane whose number is less than this one's.
func (k *Builder) LanesBelow() U32 { return U32{val: k.register("lanemask.lt").val} }

// Elect returns true in exactly one of the lanes, the same one each time. It needs sm_90.
func (k *Builder) Elect(options ...WarpOption) Bool {
	return Bool{val: k.intrinsic("elect.sync", k.warp(options, false).mask).member(1)}
}

// MatchAny returns a bit for each lane whose x has the same bits as this one's. It needs sm_70.
func MatchAny[V Value](k *Builder, x V, options ...WarpOption) U32 {
	mask := k.warp(options, false).mask
	peers := mask
	byWords(k.IR(), ToIR(k, x), func(word ir.Value) ir.Value {
		peers = k.IR().And(peers, k.IR().Intrinsic("match.any.sync.i32", mask, word))
		return word
	})
	return U32{val: val{k.IR(), peers}}
}

// MatchAll returns whether x has the same bits in every lane. It needs sm_70.
func MatchAll[V Value](k *Builder, x V, options ...WarpOption) Bool {
	mask, same := k.warp(options, false).mask, ir.Bool(true)
	byWords(k.IR(), ToIR(k, x), func(word ir.Value) ir.Value {
		same = k.IR().And(same, k.IR().Extract(k.IR().Intrinsic("match.all.sync.i32p", mask, word), 1))
		return word
	})
	return Bool{val: val{k.IR(), same}}
}

// Reduction is a way to combine numbers that the hardware has.
type Reduction uint8

// The reductions.
const (
	ReduceAdd Reduction = iota + 1
	ReduceMin
	ReduceMax
	ReduceAnd
	ReduceOr
	ReduceXor
)

// name returns the word for r in PTX, or reports that there is none.
func (r Reduction) name(b *ir.Builder) string {
	if r < ReduceAdd || r > ReduceXor {
		fail(b, fmt.Sprintf("there is no reduction %d", r), "use one of the kernel.Reduction constants")
		r = ReduceAdd
	}
	return [...]string{ReduceAdd: "add", ReduceMin: "min", ReduceMax: "max", ReduceAnd: "and", ReduceOr: "or", ReduceXor: "xor"}[r]
}

// Redux combines the x of all lanes in one instruction, and gives each the result. It
// needs sm_80, and takes any mask of [Lanes]. [WarpReduce] serves every target, type and
// operator, but only whole groups of lanes.
func Redux[T int32 | uint32](k *Builder, r Reduction, x Int[T], options ...WarpOption) Int[T] {
	name := r.name(k.IR())
	if !x.signed() && (r == ReduceMin || r == ReduceMax) {
		name = "u" + name
	}
	return Int[T]{val: k.intrinsic("redux.sync."+name, x.v, k.warp(options, false).mask)}
}
