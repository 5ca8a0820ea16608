package lower

import (
	"fmt"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Most back ends copy a byval parameter to local memory once its address is used,
// and some crash on the annotation that forbids it. So the lowered code never
// mentions a grid-constant parameter. Inline PTX takes the address of its symbol,
// offsets and loads stay in the param space, and other uses get a generic address.

// paramAddressPTX is the version that has cvta.param.
const paramAddressPTX target.PTX = 77

// inParams reports whether the source's value v points into a grid-constant
// parameter. What it is lowered to is then in the param space.
func (f *function) inParams(v value.Value) bool {
	return f.paramPointers != nil && f.paramPointers[v]
}

// paramPointer returns v, of which inParams holds, as a pointer into the param space.
func (f *function) paramPointer(v value.Value) value.Value {
	p, ok := v.(*llir.Param)
	if !ok {
		return f.values.Get(v)
	}
	symbol := fmt.Sprintf("%s_param_%d", strings.ReplaceAll(f.out.GlobalName, "$", "$$"), slices.Index(f.src.Params, p))
	return f.ptx("mov.u64 $0, "+symbol+";", inParamSpace(p.Typ))
}

// paramOperand returns v, of which inParams holds, in the type that the source gives it.
func (f *function) paramOperand(v value.Value) value.Value {
	p, t := f.paramPointer(v), ll.TypeOf(v)
	if ll.Space(t) == addrspace.Param {
		return p
	}
	f.MinPTX = max(f.MinPTX, paramAddressPTX)
	return f.ptx("cvta.param.u64 $0, $1;", t, p)
}

// readParam lowers src if it offsets, casts or loads through a pointer into a
// grid-constant parameter.
func (f *function) readParam(src llir.Instruction) (value.Value, bool) {
	if f.paramPointers == nil {
		return nil, false
	}
	from := ll.ReadsInPlace(src)
	if from == nil || !f.inParams(from) {
		return nil, false
	}
	p, result := f.paramPointer(from), src.(value.Value)
	switch src := src.(type) {
	case *llir.InstLoad: // nothing can change the memory, so volatile means nothing
		return f.emit(&llir.InstLoad{ElemType: src.ElemType, Src: p, Align: src.Align}), true
	case *llir.InstGetElementPtr:
		gep := &llir.InstGetElementPtr{ElemType: src.ElemType, Src: p, InBounds: src.InBounds}
		for _, index := range src.Indices {
			gep.Indices = append(gep.Indices, f.operand(index))
		}
		p = f.emit(gep)
	default:
		p = f.reinterpret(p, inParamSpace(ll.TypeOf(result)))
	}
	f.markInParams(result)
	return p, true
}

func (f *function) markInParams(v value.Value) {
	if f.paramPointers == nil {
		f.paramPointers = map[value.Value]bool{}
	}
	f.paramPointers[v] = true
}

func inParamSpace(pointer types.Type) types.Type {
	return ll.Pointer(ll.Pointee(pointer), addrspace.Param)
}
