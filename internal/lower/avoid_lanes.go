package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// The back ends index a vector by storing it, and take each lane for whole bytes when they
// store, load or bitcast one. These rewrites leave them neither to do.

// isBitPacked reports whether t is a vector whose lanes are not integers of a usual size.
func isBitPacked(t types.Type) bool { return types.IsVector(t) && ll.HasOddLayout(t) }

// hasOddLanes is isBitPacked for lanes other than conditions. Such a vector is computed
// lane by lane.
func hasOddLanes(t types.Type) bool { return isBitPacked(t) && !ll.IsBool(ll.Scalar(t)) }

func (f *function) splitOddLanes(inst llir.Instruction) (value.Value, bool) {
	var buf [2]*value.Value
	odd := hasOddLanes(ll.TypeOf(*ll.Operands(buf[:0], inst)[0]))
	if c, ok := ll.AsCast(inst); odd || ok && hasOddLanes(*c.To) {
		return f.splitLanes(inst)
	}
	return nil, false
}

func (f *function) repackLanes(inst llir.Instruction) (value.Value, bool) {
	cast := inst.(*llir.InstBitCast)
	if !ll.HasOddLayout(ll.TypeOf(cast.From)) && !ll.HasOddLayout(cast.To) {
		return nil, false
	}
	return f.unpackLanes(f.packLanes(cast.From), cast.To), true
}

func (f *function) selectLane(inst llir.Instruction) (value.Value, bool) {
	if i, ok := inst.(*llir.InstExtractElement); ok && choosesLane(i.X, i.Index) {
		return f.extractAt(i.X, i.Index), true
	}
	if i, ok := inst.(*llir.InstInsertElement); ok && choosesLane(i.X, i.Index) {
		return f.insertAt(i.X, i.Index, i.Elem), true
	}
	return nil, false
}

// packLanes returns the bits of x as one integer, the first lane lowest.
func (f *function) packLanes(x value.Value) value.Value {
	t := ll.TypeOf(x)
	if !types.IsVector(t) {
		return f.bits(x)
	}
	whole, width := ll.Int(ll.Bits(t)), ll.Bits(ll.Scalar(t))
	if !f.llvm7() { // a lane that is poison must not spoil the others
		x = f.emit(&llir.InstFreeze{X: x})
	}
	lane := func(i int) value.Value {
		bits := f.bits(f.member(x, i))
		if hasOddLanes(t) { // or LLVM 22 finds the bitcast again, and folds it wrongly
			bits = f.hide(bits)
		}
		return f.convert(bits, whole, false)
	}
	packed := lane(0)
	for i := 1; i < ll.Lanes(t); i++ {
		packed = f.binary(ll.Or, packed, f.immediate(ll.Shl, lane(i), int64(i*width)))
	}
	return packed
}

// unpackLanes undoes packLanes.
func (f *function) unpackLanes(packed value.Value, t types.Type) value.Value {
	if !types.IsVector(t) {
		return f.reinterpret(packed, t)
	}
	lane := ll.Scalar(t)
	return f.build(t, func(i int) value.Value {
		return f.reinterpret(f.convert(f.immediate(ll.LShr, packed, int64(i*ll.Bits(lane))), ll.Int(ll.Bits(lane)), false), lane)
	})
}

// mostChosen is the number of lanes up to which selects are cheaper than memory.
const mostChosen = 16

// choosesLane reports whether a lane of x is picked by selects.
func choosesLane(x, index value.Value) bool {
	_, constant := ll.IntValue(index)
	return !constant && (ll.Lanes(ll.TypeOf(x)) <= mostChosen || isBitPacked(ll.TypeOf(x)))
}

func (f *function) isLane(index value.Value, i int) value.Value {
	return f.icmp(enum.IPredEQ, f.convert(index, types.I32, false), ll.Const(types.I32, int64(i)))
}

func (f *function) extractAt(x, index value.Value) value.Value {
	v := f.member(x, 0)
	for i := 1; i < ll.Lanes(ll.TypeOf(x)); i++ {
		v = f.choose(f.isLane(index, i), f.member(x, i), v)
	}
	return v
}

func (f *function) insertAt(x, index, lane value.Value) value.Value {
	return f.build(ll.TypeOf(x), func(i int) value.Value { return f.choose(f.isLane(index, i), lane, f.member(x, i)) })
}
