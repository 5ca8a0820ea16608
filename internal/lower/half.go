package lower

import (
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// libNVVM up to sm_90a leaves a half out of the arguments and results of a call, so
// there a half is carried as an i16, like a bfloat.

// toHalf rounds a number for a reader that has no half. An integer goes through float,
// which holds every one that does not become infinite.
func (f *function) toHalf(x value.Value, signed bool) value.Value {
	if types.IsInt(ll.TypeOf(x)) {
		x = f.convert(x, types.Float, signed)
	}
	return f.ptx("cvt.rn.f16.f"+width(ll.TypeOf(x))+" $0, $1;", types.Half, x)
}

// needsPacking reports whether a bitcast between the two types goes through PTX that
// packs or unpacks halves: llc 14 has no instruction for one between them and floats.
func (f *function) needsPacking(halves, other types.Type) bool {
	return isHalfPairs(halves) && f.Config.Dialect == Typed && ll.Equal(ll.Scalar(other), types.Float)
}

func isHalfPairs(t types.Type) bool {
	return types.IsVector(t) && ll.Lanes(t)%2 == 0 && ll.Equal(ll.Scalar(t), types.Half)
}

// wordsOf returns the type with one i32 for each pair of halves in t.
func wordsOf(t types.Type) types.Type {
	if n := ll.Lanes(t) / 2; n > 1 {
		return types.NewVector(uint64(n), types.I32)
	}
	return types.I32
}

// bitcastHalves returns the bits of x as t, where one of the two holds halves.
func (f *function) bitcastHalves(x value.Value, t types.Type) value.Value {
	from := ll.TypeOf(x)
	if ll.Equal(from, t) {
		return x
	}
	if isHalfPairs(from) {
		pack := func(i int) value.Value {
			return f.ptx("mov.b32 $0, {$1, $2};", types.I32, f.member(x, 2*i), f.member(x, 2*i+1))
		}
		if words := wordsOf(from); types.IsVector(words) {
			return f.reinterpret(f.build(words, pack), t)
		}
		return f.reinterpret(pack(0), t)
	}
	words := f.reinterpret(x, wordsOf(t))
	var pair value.Value
	return f.build(t, func(i int) value.Value {
		if word := words; i%2 == 0 {
			if types.IsVector(ll.TypeOf(words)) {
				word = f.member(words, i/2)
			}
			pair = f.ptx("mov.b32 {$0, $1}, $2;", types.NewStruct(types.I16, types.I16), word)
		}
		return f.reinterpret(f.member(pair, i%2), types.Half)
	})
}
