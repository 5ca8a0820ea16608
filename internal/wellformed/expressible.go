package wellformed

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// checkExpressible refuses the valid IR at module level that lowering has no portable form for.
func (m *Module) checkExpressible() {
	refuse := func(hint, format string, args ...any) {
		m.report(ll.Faultf(ll.RuleUnsupported, format, args...).Fix("%s", hint))
	}
	if m.at = nil; len(m.ModuleAsms) > 0 || len(m.IFuncs) > 0 {
		refuse("use inline PTX inside a function", "module-level assembly and ifuncs are not supported")
	}
	for _, g := range m.Globals {
		switch m.at = g; {
		case ll.KeepsAlive(g):
		case ll.IsIntrinsicName(g.GlobalName), g.Linkage == enum.LinkageAppending:
			refuse("initialise data statically, or in a kernel", "nothing would run or join the entries of %s", ll.Describe(g))
		case g.TLSModel != enum.TLSModelNone:
			refuse("use an alloca", "%s is thread_local, which PTX cannot express", ll.Describe(g))
		case g.Init != nil && !ll.PortableConstant(g.Init):
			refuse("use only an address plus a constant offset", "the initialiser of %s computes in a way that PTX cannot", ll.Describe(g))
		}
	}
	for _, f := range m.Funcs {
		switch m.at = f; {
		case len(f.Blocks) == 0:
		case f.Sig.Variadic && m.Kernel(f) == nil:
			refuse("pass a pointer to the arguments", "%s is variadic, which not every back end supports", ll.Describe(f))
		case slices.ContainsFunc(ll.Parts(f.Sig), func(t types.Type) bool { return holdsWideArray(t, false, map[types.Type]bool{}) }):
			refuse("pass pairs of i64, or a pointer", "%s passes an array of i128 by value, which crashes llc 14 to 19", ll.Describe(f))
		}
	}
	for _, a := range m.Aliases {
		m.at = a
		var kernel *llir.Func
		ll.WalkConstant(a.Aliasee, func(v value.Value) {
			if f, ok := v.(*llir.Func); ok && m.Kernel(f) != nil {
				kernel = f
			}
		})
		if _, isFunc := a.Aliasee.(*llir.Func); kernel != nil {
			m.report(ll.Faultf(ll.RuleSignature, "alias %s names kernel %s, and PTX has no alias of a kernel", ll.Describe(a), ll.Describe(kernel)).
				Fix("give the kernel that name, or add a second kernel that calls the same device function"))
		} else if !isFunc && !ll.IsLocal(a.Linkage) || !ll.PortableConstant(a.Aliasee) {
			refuse("make it internal, or give the name to what it stands for", "PTX has no visible alias of a variable or a cast, like %s", ll.Describe(a))
		}
	}
}

func holdsWideArray(t types.Type, inArray bool, seen map[types.Type]bool) bool {
	if !ll.IsAggregate(t) {
		return inArray && types.IsInt(t) && ll.Bits(t) > 64
	}
	if done, ok := seen[t]; ok && (done || !inArray) {
		return false
	}
	seen[t] = inArray
	return slices.ContainsFunc(ll.Parts(t), func(part types.Type) bool { return holdsWideArray(part, inArray || types.IsArray(t), seen) })
}
