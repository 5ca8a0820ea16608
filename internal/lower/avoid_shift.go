package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// dropNSW is for a shift that may reach the top bit.
func (f *function) dropNSW(inst llir.Instruction) (value.Value, bool) {
	b, _ := ll.AsBinary(inst)
	if n, constant := ll.IntValue(*b.Y); b.Flags&ll.NSW == 0 || constant && n != int64(ll.Bits(ll.TypeOf(*b.X))-1) {
		return nil, false
	}
	return f.emit(ll.NewBinary(b.Op, *b.X, *b.Y, b.Flags&^ll.NSW)), true
}

// hideShiftCounts hides counts from instruction selection, unless the optimiser finds them to be
// constant. It reads the lowered code, since rewrites emit both shifts and comparisons.
func (l *lowering) hideShiftCounts() {
	if l.emitted&ops(ll.Shl, ll.LShr, ll.AShr) == 0 || !slices.ContainsFunc(l.Funcs, comparesWide) {
		return
	}
	for _, out := range l.Funcs {
		for _, b := range out.Blocks {
			if !slices.ContainsFunc(b.Insts, mayHaveCutCount) {
				continue
			}
			f, insts := l.editor(out, b), b.Insts
			b.Insts = nil
			for _, inst := range insts {
				if shift, _ := ll.AsBinary(inst); mayHaveCutCount(inst) {
					f.at = l.sources[inst]
					*shift.Y = f.hideCount(*shift.Y)
				}
				b.Insts = append(b.Insts, inst)
			}
		}
	}
}

func (f *function) hideCount(n value.Value) value.Value {
	if t := ll.TypeOf(n); types.IsVector(t) {
		return f.build(t, func(i int) value.Value { return f.hideCount(f.member(n, i)) })
	}
	hidden := f.hide(n)
	if f.llvm7() {
		return hidden
	}
	return f.choose(f.builtin("is.constant", n), n, hidden)
}

func comparesWide(f *llir.Func) bool {
	for n := range ll.Body(f) {
		var x value.Value
		switch n := n.(type) {
		case *llir.InstICmp:
			x = n.X
		case *llir.TermSwitch:
			x = n.X
		}
		if x != nil && ll.IsInt(ll.TypeOf(x)) && ll.Bits(ll.Scalar(ll.TypeOf(x))) > 32 {
			return true
		}
	}
	return false
}

// mayHaveCutCount reports whether inst is a shift whose count may have been cut from a wider one.
func mayHaveCutCount(inst llir.Instruction) bool {
	b, _ := ll.AsBinary(inst)
	if b.Op != ll.Shl && b.Op != ll.LShr && b.Op != ll.AShr || isSafeCount(*b.Y) {
		return false
	}
	bits := ll.Bits(ll.Scalar(ll.TypeOf(*b.X)))
	return bits == 32 || bits == 64
}

func isSafeCount(n value.Value) bool {
	switch n := n.(type) {
	case constant.Constant:
		return true
	case *llir.InstZExt:
		return ll.Bits(ll.Scalar(ll.TypeOf(n.From))) < 32
	case *llir.InstSelect:
		return isHidden(n.ValueFalse)
	case *llir.InstInsertElement:
		return isSafeCount(n.Elem) && isSafeCount(n.X)
	}
	return isHidden(n)
}
