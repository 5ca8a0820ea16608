package verify

import (
	"cmp"
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

func alignment() Rule {
	return Rule{
		Name: "alignment",
		Doc:  "An access claims no more alignment than its variable has, and its offset into the variable keeps that alignment. The GPU faults on a misaligned access.",
		run: func(p *pass) {
			for f, n := range p.allCode() {
				if a, ok := ll.AsAccess(n); ok {
					checkAlignment(p, f, n, a.Pointer, cmp.Or(a.Align, p.Of(a.Type).Align))
				} else if call, ok := n.(*llir.InstCall); ok && strings.HasPrefix(ll.RawName(call.Callee), "llvm.mem") {
					for _, arg := range call.Args {
						if with, ok := arg.(*llir.Arg); ok {
							checkAlignment(p, f, n, arg, max(ll.ParamInfoOf(nil, with.Attrs).Align, 1))
						}
					}
				}
			}
		},
	}
}

func checkAlignment(p *pass, f *llir.Func, n ll.Node, pointer value.Value, claimed int) {
	const widest = 16 // a larger claim changes no instruction
	from, need := p.origins(f).Of(pointer), int64(min(claimed, widest))
	has, owned := p.alignOf(from.Object)
	switch known := min(need, int64(has), cmp.Or(from.Stride, need)); {
	case known <= 0:
	case from.Offset%known != 0:
		p.faultf(n, "correct the offset, or state the alignment that the address has",
			"this access claims an alignment of %d, but lies %d bytes past such a boundary of %s", need, from.Offset&(known-1), ll.Describe(from.Object))
	case owned && int64(has) < need:
		p.faultf(n, fmt.Sprintf("align %s to %d", ll.Describe(from.Object), need),
			"this access claims an alignment of %d, but %s is aligned to only %d", need, ll.Describe(from.Object), has)
	}
}

// alignOf returns the stated alignment of an object, or 0. It is owned if the
// module places it, so that nobody else can make it more aligned.
func (p *pass) alignOf(object value.Value) (align int, owned bool) {
	switch o := object.(type) {
	case *llir.Global:
		if ll.IsDynamicShared(o) {
			return max(int(o.Align), ll.DynamicSharedAlign), false
		}
		return cmp.Or(int(o.Align), p.Of(o.ContentType).Align), o.Init != nil
	case *llir.InstAlloca:
		return cmp.Or(int(o.Align), p.Of(o.ElemType).Align), true
	case *llir.Param:
		info := ll.ParamInfoOf(o.Typ, o.Attrs)
		if info.ByVal != nil {
			return max(info.Align, p.Of(info.ByVal).Align), true
		}
		return info.Align, false
	}
	return 0, false
}
