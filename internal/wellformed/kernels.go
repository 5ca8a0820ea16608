package wellformed

import (
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ll"
)

// checkKernels checks that the host can call each kernel.
func (m *Module) checkKernels() {
	for _, k := range m.Kernels {
		f := k.Func
		m.at = f
		if !types.IsVoid(f.Sig.RetType) {
			m.report(ll.Faultf(ll.RuleSignature, "kernel %s returns %s, but a kernel cannot return a value", ll.Describe(f), ll.TypeString(f.Sig.RetType)).
				Fix("return void, and store the result through a pointer parameter"))
		}
		if f.Sig.Variadic {
			m.report(ll.Faultf(ll.RuleSignature, "kernel %s is variadic", ll.Describe(f)).Fix("list its parameters"))
		}
		for i, p := range f.Params {
			t := p.Typ
			if byVal := ll.ParamInfoOf(t, p.Attrs).ByVal; byVal != nil {
				t = byVal
			}
			if m.Sized(t) != nil {
				continue // reported with the signature
			}
			if problem, hint := m.unpassable(t); problem != "" {
				m.report(ll.Faultf(ll.RuleSignature, "parameter %d of kernel %s %s", i+1, ll.Describe(f), problem).Fix("%s", hint).At(p))
			}
		}
	}
}

// unpassable says why the host cannot pass a value of type t, or returns "".
func (m *Module) unpassable(t types.Type) (problem, hint string) {
	if m.Of(t).Size == 0 {
		return "is empty", "remove it"
	}
	seen := map[types.Type]bool{}
	for pending := []types.Type{t}; len(pending) > 0; {
		t, pending = pending[0], pending[1:]
		switch bits := ll.Bits(t); {
		case ll.IsAggregate(t) && seen[t]:
		case types.IsPointer(t):
			if space := ll.Space(t); !space.Allows(addrspace.Pass) {
				return "points into " + space.String() + " memory, whose addresses the host does not know",
					"pass a global pointer, and define " + space.String() + " memory as a variable of the module"
			}
		case types.IsInt(t) && (bits > 128 || bits&(bits-1) != 0 || bits == 2 || bits == 4):
			return "holds an " + ll.TypeString(t) + ", which PTX cannot pass", "widen it to i8, i16, i32, i64 or i128"
		case types.IsVector(t) && ll.IsBool(ll.Scalar(t)):
			return "holds a vector of i1, whose layout the back ends disagree on", "pass the bits in an integer"
		default:
			if pending = append(pending, ll.Parts(t)...); ll.IsAggregate(t) {
				seen[t] = true
			}
		}
	}
	return "", ""
}
