package verify

import (
	"cmp"
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/table"
)

// widestAccess bounds a claim: a larger one changes no instruction.
const widestAccess = 16

// operandAligns holds what the first operands of intrinsics need. The first that matches counts.
var operandAligns = [...]struct {
	names  string
	aligns []int
}{
	{"cp.async.c?.shared.global.4*", []int{4, 4}},
	{"cp.async.c?.shared.global.8*", []int{8, 8}},
	{"cp.async.c?.shared.global.16* cp.async.bulk.shared.cta.to.global*", []int{16, 16}},
	{"cp.async.bulk.*.to.*", []int{16, 8, 16}},
	{"cp.async.bulk.tensor.g2s.*", []int{128, 8}},
	{"cp.async.bulk.tensor.s2g.* cp.async.bulk.tensor.reduce.*", []int{128}},
	{"cp.async.bulk.prefetch.* ldmatrix.* stmatrix.*", []int{16}},
	{"mbarrier.* cp.async.mbarrier.*", []int{8}},
}

func alignment() Rule {
	return Rule{
		Name: "alignment",
		Doc: "An access claims no more alignment than its variable has, and its offset into the variable keeps that alignment. " +
			"The same holds for what asynchronous copies, mbarriers, ldmatrix and stmatrix need. The GPU faults on a misaligned access.",
		run: func(p *pass) {
			for f, n := range p.allCode(accesses | calls) {
				if a, ok := ll.AsAccess(n); ok {
					checkAlignment(p, f, n, a.Pointer, min(cmp.Or(a.Align, p.Of(a.Type).Align), widestAccess), "this access claims")
				} else if call, ok := n.(*llir.InstCall); ok && strings.HasPrefix(ll.RawName(call.Callee), "llvm.mem") {
					for _, arg := range call.Args {
						if with, ok := arg.(*llir.Arg); ok {
							checkAlignment(p, f, n, arg, min(max(ll.ParamInfoOf(nil, with.Attrs).Align, 1), widestAccess), "this access claims")
						}
					}
				} else if ok {
					checkOperands(p, f, call)
				}
			}
		},
	}
}

func checkOperands(p *pass, f *llir.Func, call *llir.InstCall) {
	name, ok := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.")
	if !ok || strings.HasPrefix(name, "read.") {
		return
	}
	for _, row := range &operandAligns {
		if !table.Match(row.names, name) {
			continue
		}
		for i, align := range row.aligns {
			checkAlignment(p, f, call, ownShared(p.ssa(f).Resolve(call.Args[i])), align, fmt.Sprintf("operand %d of %s needs", i+1, name))
		}
		return
	}
}

// ownShared undoes a cast into the cluster's shared memory, through which nothing is traced.
func ownShared(pointer value.Value) value.Value {
	var n any = pointer
	if expression, ok := pointer.(constant.Expression); ok {
		n = ll.AsInstruction(expression)
	}
	if cast, ok := n.(*llir.InstAddrSpaceCast); ok && ll.Space(cast.To) == addrspace.ClusterShared {
		return cast.From
	}
	if cast, ok := n.(*llir.InstBitCast); ok {
		return ownShared(cast.From)
	}
	return pointer
}

// checkAlignment starts its message with claim.
func checkAlignment(p *pass, f *llir.Func, n ll.Node, pointer value.Value, align int, claim string) {
	from, need := p.origins(f).Of(pointer), int64(align)
	has, owned := p.alignOf(from.Object)
	switch known := min(need, int64(has), cmp.Or(from.Stride, need)); {
	case known <= 0:
	case from.Offset%known != 0:
		p.faultf(n, "correct the offset; a load or store can also state the alignment that the address has",
			"%s an alignment of %d, but lies %d bytes past such a boundary of %s", claim, need, from.Offset&(known-1), ll.Describe(from.Object))
	case owned && int64(has) < need:
		p.faultf(n, fmt.Sprintf("align %s to %d", ll.Describe(from.Object), need),
			"%s an alignment of %d, but %s is aligned to only %d", claim, need, ll.Describe(from.Object), has)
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
