package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// WarpOption changes an operation among the lanes of a warp.
type WarpOption func(*warp)

type warp struct {
	mask  ir.Value
	width int
}

// Lanes names the lanes that take part, one bit each. All of them must reach such
// a call with the same mask. The default is the whole warp.
func Lanes(mask U32) WarpOption { return func(w *warp) { w.mask = mask.v } }

// Width divides the warp into groups of n lanes that shuffle on their own. n is a
// power of two up to 32.
func Width(n int) WarpOption { return func(w *warp) { w.width = n } }

func (k *Builder) warp(options []WarpOption, shuffles bool) warp {
	w := warp{mask: ir.Int(ir.I32, -1), width: target.WarpSize}
	for _, o := range options {
		if o != nil {
			o(&w)
		}
	}
	switch mask, fixed := w.mask.Int(); {
	case fixed && mask == 0:
		w.mask = fail(k.b, "the mask names no lane", "set the bit of each lane that takes part")
	case !shuffles && w.width != target.WarpSize:
		w.mask = fail(k.b, "only a shuffle has a width", "choose the lanes with Lanes")
	case w.width < 1 || w.width > target.WarpSize || w.width&(w.width-1) != 0:
		w.mask, w.width = fail(k.b, fmt.Sprintf("a warp cannot be divided into groups of %d", w.width), "use 1, 2, 4, 8, 16 or 32"), 1
	}
	return w
}

// SyncWarp waits for the lanes of the warp, and makes their writes visible to each other.
func (k *Builder) SyncWarp(options ...WarpOption) {
	k.b.Intrinsic("bar.warp.sync", k.warp(options, false).mask)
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

func (k *Builder) vote(mode string, cond Bool, options []WarpOption) val {
	return val{k.b, k.b.Intrinsic("vote."+mode+".sync", k.warp(options, false).mask, cond.v)}
}

// Shuffle returns the x of the given lane, modulo the width.
func Shuffle[V Value](k *Builder, x V, lane I32, options ...WarpOption) V {
	return shuffle(k, "idx", x, lane, options)
}

// ShuffleUp returns the x of the lane that is delta below this one. A lane with
// none keeps its own.
func ShuffleUp[V Value](k *Builder, x V, delta I32, options ...WarpOption) V {
	return shuffle(k, "up", x, delta, options)
}

// ShuffleDown returns the x of the lane that is delta above this one. A lane with
// none keeps its own.
func ShuffleDown[V Value](k *Builder, x V, delta I32, options ...WarpOption) V {
	return shuffle(k, "down", x, delta, options)
}

// ShuffleXor returns the x of the lane whose number is this one's xor bits.
func ShuffleXor[V Value](k *Builder, x V, bits I32, options ...WarpOption) V {
	return shuffle(k, "bfly", x, bits, options)
}

func shuffle[V Value](k *Builder, mode string, x V, lane I32, options []WarpOption) V {
	w := k.warp(options, true)
	// PTX packs the bits that pick the group above the last lane that can be read.
	control := int64(target.WarpSize-w.width) << 8
	if mode != "up" {
		control |= target.WarpSize - 1
	}
	return decode[V](val{k.b, byWords(k.b, ToIR(k, x), func(word ir.Value) ir.Value {
		return k.b.Intrinsic("shfl.sync."+mode+".i32", w.mask, word, lane.v, ir.Int(ir.I32, control))
	})})
}

// byWords applies move to each 32-bit piece of x.
func byWords(b *ir.Builder, x ir.Value, move func(word ir.Value) ir.Value) ir.Value {
	switch t := x.Type(); {
	case x.Failed():
		return move(x)
	case t.Kind() == ir.StructKind || t.Kind() == ir.ArrayKind || t.Kind() == ir.VectorKind:
		members := make([]ir.Value, t.Len())
		for i := range members {
			members[i] = byWords(b, b.Extract(x, i), move)
		}
		return b.Compose(t, members...)
	case t.Bits() > 32:
		bits, shift := b.Bitcast(x, ir.I64), ir.Int(ir.I64, 32)
		low, high := move(b.UConvert(bits, ir.I32)), move(b.UConvert(b.UShr(bits, shift), ir.I32))
		return b.Bitcast(b.Or(b.UConvert(low, ir.I64), b.Shl(b.UConvert(high, ir.I64), shift)), t)
	default:
		bits := ir.IntType(t.Bits())
		return b.Bitcast(b.UConvert(move(b.UConvert(b.Bitcast(x, bits), ir.I32)), bits), t)
	}
}
