package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// mostUnrolled is the number of units up to which a move needs no loop.
const mostUnrolled = 64

func (f *function) expandMemmove(op operation) (value.Value, bool) {
	if op.Name != "llvm.memmove" {
		return nil, false
	}
	return f.moveBytes(op)
}

// expandMemcpy is for a copy that may go through a device function's parameter.
func (f *function) expandMemcpy(op operation) (value.Value, bool) {
	if op.Name != "llvm.memcpy" || f.source.Kernel(f.src) != nil || isVariable(op.args[0]) && isVariable(op.args[1]) {
		return nil, false
	}
	return f.moveBytes(op)
}

func (f *function) moveBytes(op operation) (value.Value, bool) {
	volatile, _ := ll.IntValue(op.args[3])
	f.move(op.args[0], op.args[1], op.args[2], types.I8, volatile != 0)
	return nil, true
}

// move is memmove of count units.
func (f *function) move(to, from, count value.Value, unit types.Type, volatile bool) {
	at := func(p, i value.Value) value.Value {
		return f.emit(&llir.InstGetElementPtr{ElemType: unit, Src: f.pointerTo(unit, p), Indices: []value.Value{i}})
	}
	load := func(i value.Value) value.Value {
		return f.emit(&llir.InstLoad{ElemType: unit, Src: at(from, i), Volatile: volatile})
	}
	store := func(i, x value.Value) { f.emit(&llir.InstStore{Src: x, Dst: at(to, i), Volatile: volatile}) }
	if n, constant := ll.IntValue(count); constant && n >= 0 && n <= mostUnrolled {
		held := make([]value.Value, n)
		for i := range held {
			held[i] = load(ll.Const(types.I64, int64(i)))
		}
		for i, x := range held {
			store(ll.Const(types.I64, int64(i)), x)
		}
		return
	}
	address := func(p value.Value) value.Value {
		if t := ll.TypeOf(p); ll.Space(t) != addrspace.Generic {
			p = f.emit(ll.NewCast(ll.AddrSpaceCast, p, ll.Pointer(ll.Pointee(t), addrspace.Generic)))
		}
		return f.bits(p)
	}
	count = f.convert(count, types.I64, false)
	backward, last := f.icmp(enum.IPredUGT, address(to), address(from)), f.immediate(ll.Sub, count, 1)
	f.when("move", f.icmp(enum.IPredNE, count, like(count, 0)), func() {
		f.loop("move.unit", []value.Value{like(count, 0)}, func(s []value.Value) ([]value.Value, value.Value) {
			i := f.choose(backward, f.binary(ll.Sub, last, s[0]), s[0])
			store(i, load(i))
			return []value.Value{f.immediate(ll.Add, s[0], 1)}, f.icmp(enum.IPredEQ, s[0], last)
		})
	})
}

// isVariable reports whether p plainly points into an alloca or a variable of the module.
func isVariable(p value.Value) bool {
	n := ll.AsInstruction(p)
	if inst, ok := p.(llir.Instruction); ok {
		n = inst
	}
	switch i := n.(type) {
	case *llir.InstAlloca:
		return true
	case *llir.InstGetElementPtr:
		return isVariable(i.Src)
	case *llir.InstBitCast:
		return isVariable(i.From)
	case *llir.InstAddrSpaceCast:
		return isVariable(i.From)
	}
	_, global := p.(*llir.Global)
	return global
}
