package kernel

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// tileAlign returns where the pattern of a swizzle starts again: after eight spans.
func tileAlign(s target.Swizzle) int { return 8 * int(s) }

// aligned returns the shared pointer p, and aligns each array that it is seen to lead
// into to at least so many bytes. It cannot see through a parameter or through memory.
func (k *Builder) aligned(p ir.Value, bytes int) ir.Value {
	seen := map[value.Value]bool{}
	for work := []value.Value{p.LLIR()}; len(work) > 0; work = work[1:] {
		v := work[0]
		if g, ok := v.(*llir.Global); ok && g.Align < llir.Align(bytes) {
			k.raise(g, llir.Align(bytes))
		} else if v != nil && !seen[v] {
			seen[v], work = true, append(work, k.sources(v)...)
		}
	}
	return p
}

func (k *Builder) raise(array *llir.Global, align llir.Align) {
	if array.Align = align; !ll.IsDynamicShared(array) {
		return
	}
	for _, g := range k.b.Module().LLIR().Globals { // they all start at one address
		if ll.IsDynamicShared(g) {
			g.Align = max(g.Align, align)
		}
	}
}

// sources returns the pointers that v is made from.
func (k *Builder) sources(v value.Value) (from []value.Value) {
	var n any = v
	if expression, ok := v.(constant.Expression); ok {
		n = ll.AsInstruction(expression)
	}
	switch n := n.(type) {
	case *llir.InstGetElementPtr:
		return []value.Value{n.Src}
	case *llir.InstBitCast:
		return []value.Value{n.From}
	case *llir.InstSelect:
		return []value.Value{n.ValueTrue, n.ValueFalse}
	case *llir.InstLoad:
		if _, isVariable := n.Src.(*llir.InstAlloca); !isVariable {
			return nil
		}
		for _, block := range k.b.Func().LLIR().Blocks {
			for _, inst := range block.Insts {
				if store, ok := inst.(*llir.InstStore); ok && store.Dst == n.Src {
					from = append(from, store.Src)
				}
			}
		}
	}
	return from
}
