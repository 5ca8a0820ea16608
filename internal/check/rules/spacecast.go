package rules

import (
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var spaceCasts = Rule{
	Name: "space-cast",
	Doc:  "A pointer does not reach a disjoint address space by way of a generic pointer, nor another space by way of an integer.",
	run: func(p *pass) {
		for _, g := range p.Globals {
			if g.Init != nil {
				ll.WalkConstant(g.Init, func(c value.Value) { checkCast(p, origin.Constants(&p.Layouts), ll.AsInstruction(c), g) })
			}
		}
		for f, n := range p.AllCode(check.PointerCasts | check.CompoundUsers) {
			checkCast(p, p.Origins(f), n, n)
			ll.WalkConstantsOf(n, func(c value.Value) {
				if _, ok := c.(constant.Expression); ok {
					checkCast(p, p.Origins(f), ll.AsInstruction(c), n)
				}
			})
		}
	},
}

func checkCast(p *pass, origins *origin.Analysis, n, at ll.Node) {
	cast, ok := ll.AsCast(n)
	if !ok || cast.Op != ll.AddrSpaceCast && cast.Op != ll.IntToPtr {
		return
	}
	from, to := origins.Of(*cast.From), ll.Space(*cast.To)
	switch {
	case cast.Op == ll.IntToPtr && from.Address && !sameNumbers(from.Form, to):
		p.errorf(at, "make a "+from.Form.String()+" pointer of the integer, and then use addrspacecast",
			"an integer that holds a %v address becomes a %v pointer, but the two number memory differently", from.Form, to)
	case from.Space.CanCast(to), cast.Op == ll.IntToPtr && !from.Address:
	case from.Space == addrspace.Local && to == addrspace.Param: // how LLVM itself reads parameters
	default:
		p.errorf(at, "keep the pointer generic, or copy the data", "this pointer leads into %v memory, but is cast to %v memory", from.Space, to)
	}
}

// sameNumbers reports whether an address has the same bits in both spaces.
func sameNumbers(a, b addrspace.Space) bool {
	flat := func(s addrspace.Space) bool { return s == addrspace.Generic || s == addrspace.Global }
	return a == b || flat(a) && flat(b)
}
