package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/fastmap"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// passed returns the type, of the same layout, in which a parameter or result of type t
// travels. libNVVM up to sm_90a stores the fields of a packed struct misaligned, and from
// sm_100 it reads four bytes for a <2 x i8>.
func (l *lowering) passed(t types.Type) types.Type {
	if !ll.IsAggregate(t) && !types.IsVector(t) {
		return t
	}
	if known := l.carriers[t]; known != nil {
		return known
	}
	carrier := t
	switch s, _ := t.(*types.StructType); {
	case types.IsVector(t) && ll.Lanes(t) == 2 && ll.Bits(t) == 16:
		carrier = types.NewStruct(types.I16)
	case s != nil && s.Packed:
		carrier = types.NewArray(uint64(l.checker.Of(t).Size), types.I8)
	case ll.IsAggregate(t):
		carrier = withParts(t, l.passed)
	}
	l.carriers[t] = carrier
	return carrier
}

func (l *lowering) passedSignature(sig *types.FuncType) *types.FuncType {
	if l.passed(sig.RetType) == sig.RetType && !slices.ContainsFunc(sig.Params, func(t types.Type) bool { return l.passed(t) != t }) {
		return sig
	}
	parts := ll.Parts(sig)
	for i, t := range parts {
		parts[i] = l.passed(t)
	}
	return &types.FuncType{RetType: parts[0], Params: parts[1:], Variadic: sig.Variadic}
}

// withParts returns the struct or array t with its member types replaced, or t itself if
// none changes.
func withParts(t types.Type, replace func(types.Type) types.Type) types.Type {
	parts := slices.Clone(ll.Parts(t))
	for i, part := range parts {
		parts[i] = replace(part)
	}
	if slices.Equal(parts, ll.Parts(t)) {
		return t
	}
	if s, ok := t.(*types.StructType); ok {
		return &types.StructType{Packed: s.Packed, Fields: parts}
	}
	return types.NewArray(uint64(ll.Len(t)), parts[0])
}

// recast returns x as a type of the same layout, through memory that the optimisers remove.
func (f *function) recast(x value.Value, t types.Type) value.Value {
	from := ll.TypeOf(x)
	if ll.Equal(from, t) {
		return x
	}
	slot := &llir.InstAlloca{ElemType: from, Align: f.align(from)}
	f.hoisted = append(f.hoisted, slot)
	f.emit(&llir.InstStore{Src: x, Dst: slot})
	return f.emit(&llir.InstLoad{ElemType: t, Src: f.pointerTo(t, slot)})
}

// reentered returns at least one function of each cycle of calls, and those that call
// through a pointer.
func reentered(m *llir.Module) (found fastmap.Objects[bool]) {
	var running fastmap.Objects[bool]
	var visit func(f *llir.Func)
	visit = func(f *llir.Func) {
		if _, seen := running.Lookup(f); seen {
			return
		}
		running.Set(f, true)
		for _, b := range f.Blocks {
			for _, inst := range b.Insts {
				call, ok := inst.(*llir.InstCall)
				if !ok {
					continue
				}
				switch callee := call.Callee.(type) {
				case *llir.InlineAsm:
				case *llir.Func:
					if running.Get(callee) {
						found.Set(f, true)
					}
					visit(callee)
				default:
					found.Set(f, true)
				}
			}
		}
		running.Set(f, false)
	}
	for _, f := range m.Funcs {
		visit(f)
	}
	return found
}

// mayDiverge makes no thread wait, but tells ptxas that a warp can return from the function
// in parts. It does so from a recursion of uneven depth, and ptxas would take it for whole
// and let a later shuffle or barrier run without the missing lanes.
const mayDiverge = "{ .reg .b32 present; activemask.b32 present; bar.warp.sync present; }"

func (f *function) markRecursion() {
	if !f.recursive.Get(f.src) || !f.Arch.Has(target.SM70) || f.kernels.Kernel(f.src) != nil {
		return
	}
	marked := slices.ContainsFunc(f.src.Blocks[0].Insts, func(inst llir.Instruction) bool {
		call, ok := inst.(*llir.InstCall)
		if !ok {
			return false
		}
		text, ok := call.Callee.(*llir.InlineAsm)
		return ok && text.Asm == mayDiverge
	})
	if !marked {
		f.asm(asm{text: mayDiverge, result: types.Void, attrs: []llir.FuncAttribute{enum.FuncAttrConvergent}})
	}
}
