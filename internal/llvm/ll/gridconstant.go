package ll

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
)

// GridConstantAttr marks a byval parameter of a kernel as the one, read-only copy
// that the whole grid shares. Older IR says so in an annotation.
const GridConstantAttr = llir.AttrString("nvvm.grid_constant")

// IsGridConstant reports whether v is a grid-constant parameter of k, which may be nil.
// The mark means nothing on a parameter that is not byval, since that has no address.
func (k *Kernel) IsGridConstant(v value.Value) bool {
	p, ok := v.(*llir.Param)
	return ok && k != nil && IsByVal(p) &&
		(slices.Contains(k.annotated, p) || slices.Contains(p.Attrs, llir.ParamAttribute(GridConstantAttr)))
}

// readGridConstants reads the value of the annotation: a list of parameters, counted from 1.
func (r *annotationReader) readGridConstants(at Node, symbol value.Value, field metadata.Field) {
	const form = `write it like !{ptr @k, !"grid_constant", !{i32 1}}, which names the first parameter`
	f, _ := symbol.(*llir.Func)
	list, _ := field.(*metadata.Tuple)
	k := r.stated(f)
	if k == nil || list == nil {
		r.report(at, form, "grid_constant takes a kernel and a list of its parameters")
		return
	}
	for _, item := range list.Fields {
		number, _ := item.(value.Value)
		n, ok := IntValue(number)
		if !ok || n < 1 || n > int64(len(f.Params)) {
			r.report(at, form, "grid_constant names a parameter that %s does not have", Describe(f))
			return
		}
		k.annotated = append(k.annotated, f.Params[n-1])
	}
}

// ReadsInPlace returns the pointer operand of n if n only offsets it, casts it or
// loads through it, and else nil. Any other use of a pointer into a grid-constant
// parameter needs its generic address.
func ReadsInPlace(n any) value.Value {
	switch i := n.(type) {
	case *llir.InstLoad:
		if !i.Atomic {
			return i.Src
		}
	case *llir.InstGetElementPtr:
		if types.IsPointer(TypeOf(i)) {
			return i.Src
		}
	case *llir.InstBitCast:
		if types.IsPointer(i.To) {
			return i.From
		}
	case *llir.InstAddrSpaceCast:
		if Space(i.To) == addrspace.Param || Space(i.To) == addrspace.Generic {
			return i.From
		}
	}
	return nil
}

// The size and the least alignment of a tensor map.
const (
	TensorMapSize  = 128
	TensorMapAlign = 64
)

// BoxAlign is the alignment of a box in shared memory that suits every swizzle.
const BoxAlign = 1024

// IsTensorMapName reports whether a type, as [TypeString] spells it, is package
// kernel's struct for a tensor map. Its one field is an array of the tensor's element.
func IsTensorMapName(name string) bool {
	return strings.HasPrefix(name, "%gonvvm.TensorMap") || strings.HasPrefix(name, `%"gonvvm.TensorMap`)
}

// One of these follows in the name of a tensor map of integers, since IR has no signs.
const (
	SignedMap   = ".signed"
	UnsignedMap = ".unsigned"
)
