package lower

import (
	"fmt"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// atomicLanes adds a vector of floats, which is atomic lane by lane. One
// instruction does it where there is one.
func (f *function) atomicLanes(i *llir.InstAtomicRMW) value.Value {
	a, _ := ll.AsAccess(i)
	t, lane := a.Type, ll.Scalar(a.Type)
	atom := func() string { return "atom" + f.qualifiers(a, enum.AtomicOrderingAcquireRelease) + ".add" }
	switch name := smallType(t); {
	case name == "f16x2" && f.Target.Has(target.SM75), name == "bf16x2" && f.Target.Has(target.SM90):
		return f.ptxMemory(atom()+".noftz."+name+" $0, [$1], $2;", t, i.Dst, i.X)
	case ll.Equal(lane, types.Float) && f.Target.Has(target.SM90) && ll.Space(ll.TypeOf(i.Dst)) == addrspace.Global:
		const vectorAtomicsPTX = 81
		f.MinPTX = max(f.MinPTX, vectorAtomicsPTX)
		n, args, result := ll.Lanes(t), []value.Value{i.Dst}, types.NewStruct()
		for k := range n {
			args, result.Fields = append(args, f.member(i.X, k)), append(result.Fields, lane)
		}
		old := f.ptxMemory(fmt.Sprintf("%s.v%d.f32 %s, [$%[2]d], %[4]s;", atom(), n, ptx.List(0, n), ptx.List(n+1, n)), result, args...)
		return f.build(t, func(k int) value.Value { return f.member(old, k) })
	}
	return f.build(t, func(k int) value.Value {
		part := *i
		part.Dst, part.X, part.Typ = f.offset(lane, i.Dst, ll.Const(types.I64, int64(k*ll.Bits(lane)/8))), f.member(i.X, k), nil
		return f.emit(&part)
	})
}

// atom128 exchanges, or compares and swaps, 128 bits. Only new back ends have a
// register that wide, so each value travels as its halves.
func (f *function) atom128(a ll.Access, operation string, operands ...value.Value) value.Value {
	const wideAtomicsPTX = 84
	f.MinPTX = max(f.MinPTX, wideAtomicsPTX)
	args, text, names := []value.Value{a.Pointer}, "{ .reg .b128 wide<3>; ", ""
	for i, x := range operands {
		text += fmt.Sprintf("mov.b128 wide%d, %s; ", i+1, ptx.List(len(args)+2, 2))
		names += fmt.Sprint(", wide", i+1)
		args = append(args, f.convert(x, types.I64, false), f.convert(f.immediate(ll.LShr, x, 64), types.I64, false))
	}
	text += "atom" + f.qualifiers(a, enum.AtomicOrderingAcquireRelease) + operation + ".b128 wide0, [$2]" + names + "; mov.b128 {$0, $1}, wide0; }"
	old := f.ptxMemory(text, types.NewStruct(types.I64, types.I64), args...)
	low, high := f.convert(f.member(old, 0), types.I128, false), f.convert(f.member(old, 1), types.I128, false)
	return f.binary(ll.Or, low, f.immediate(ll.Shl, high, 64))
}
