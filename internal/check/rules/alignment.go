package rules

import (
	"cmp"
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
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

var alignment = Rule{
	Name: "alignment",
	Doc: "An access claims no more alignment than its variable has, and its offset into the variable keeps that alignment. " +
		"The same holds for what asynchronous copies, mbarriers, ldmatrix, stmatrix and the swizzled factors of wgmma need. The GPU faults on a misaligned access.",
	run: func(p *pass) {
		demanding := false
		for f, n := range p.AllCode(check.Accesses | check.Calls) {
			if a, ok := ll.AsAccess(n); ok {
				checkAlignment(p, n, p.Origins(f).Of(a.Pointer), min(cmp.Or(a.Align, p.Of(a.Type).Align), widestAccess), "this access claims")
			} else if call, ok := n.(*llir.InstCall); ok && strings.HasPrefix(ll.RawName(call.Callee), "llvm.mem") {
				for _, arg := range call.Args {
					if with, ok := arg.(*llir.Arg); ok {
						checkAlignment(p, n, p.Origins(f).Of(arg), min(max(ll.ParamInfoOf(nil, with.Attrs).Align, 1), widestAccess), "this access claims")
					}
				}
			} else if ok && !demanding {
				_, aligns := alignsOf(call)
				demanding = aligns != nil || isWGMMA(call)
			}
		}
		if demanding {
			checkOperands(p)
		}
	},
}

// alignsOf returns the short name of the intrinsic that is called, and what its operands need.
func alignsOf(call *llir.InstCall) (name string, aligns []int) {
	name, ok := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.")
	if !ok || strings.HasPrefix(name, "read.") {
		return name, nil
	}
	for _, row := range &operandAligns {
		if catalog.Match(row.names, name) {
			return name, row.aligns
		}
	}
	return name, nil
}

func checkOperands(p *pass) {
	for _, f := range p.Funcs {
		if p.SSA(f) == nil {
			continue
		}
		origin.Follow(f, p.Origins, func(call *llir.InstCall, in origin.Frame) {
			name, aligns := alignsOf(call)
			for i, align := range aligns {
				for _, from := range in.Each(call.Args[i]) {
					checkAlignment(p, call, from, align, fmt.Sprintf("operand %d of %s needs", i+1, name))
				}
			}
			if isWGMMA(call) {
				for _, arg := range call.Args {
					checkDescriptor(p, in, arg)
				}
			}
		})
	}
}

// checkAlignment starts its message with claim.
func checkAlignment(p *pass, n ll.Node, from origin.Origin, align int, claim string) {
	need := int64(align)
	has, owned := p.alignOf(from.Object)
	switch known := min(need, int64(has), cmp.Or(from.Stride, need)); {
	case known <= 0:
	case from.Offset%known != 0:
		p.errorf(n, "correct the offset; a load or store can also state the alignment that the address has",
			"%s an alignment of %d, but lies %d bytes past such a boundary of %s", claim, need, from.Offset&(known-1), ll.Describe(from.Object))
	case owned && int64(has) < need:
		p.errorf(n, fmt.Sprintf("align %s to %d", ll.Describe(from.Object), need),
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
