package check

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// checkSymbols checks the header and everything at module level but bodies.
func (m *checker) checkSymbols() {
	m.report(ll.CheckTriple(m.TargetTriple))
	var visible ll.Names
	visible.Grow(len(m.Funcs) + len(m.Globals))
	add := func(symbol interface {
		value.Value
		ll.Node
	}, linkage enum.Linkage) {
		m.at = symbol
		m.symbols.Set(symbol, true)
		if name := ll.RawName(symbol); !ll.IsLocal(linkage) && name != "" && visible.Take(name, ".") != name {
			m.report(ll.Errorf(ll.RuleSymbols, "two symbols are named %s", ll.Describe(symbol)).Fix("rename one"))
		}
	}
	for _, g := range m.Globals {
		add(g, g.Linkage)
		if m.retype {
			g.Typ, _ = ll.TypeOf(g).(*types.PointerType)
		}
	}
	for _, f := range m.Funcs {
		add(f, f.Linkage)
		m.report(m.checkSignature(f))
	}
	for _, a := range m.Aliases {
		add(a, a.Linkage)
	}
	for _, g := range m.Globals {
		m.at = g
		m.report(m.checkGlobal(g))
	}
	for _, a := range m.Aliases {
		m.at = a
		m.report(m.checkAlias(a))
	}
}

func (m *checker) checkSignature(f *llir.Func) *ll.Diagnostic {
	params := make([]types.Type, len(f.Params), len(f.Params)+1)
	for i, p := range f.Params {
		params[i] = p.Typ
	}
	sig := &types.FuncType{RetType: f.Sig.RetType, Params: params, Variadic: f.Sig.Variadic}
	if diag := m.Type(sig); diag != nil {
		return diag
	}
	if !ll.Equal(sig, f.Sig) && m.retype {
		f.Sig, f.Typ = sig, ll.Pointer(sig, 0)
	}
	if !ll.Equal(sig, f.Sig) {
		return ll.Errorf(ll.RuleTypes, "the parameters of %s do not match its type", ll.Describe(f)).Fix("update Sig after changing Params")
	}
	if typecheck.IsBuiltin(f) {
		return nil // judged where it is called
	}
	if ll.IsIntrinsicName(f.GlobalName) {
		return ll.Errorf(ll.RuleSymbols, "%s is defined, but names that start with llvm. are LLVM's", ll.Describe(f)).Fix("rename it")
	}
	if !types.IsVoid(sig.RetType) {
		params = append(params, sig.RetType)
	}
	for _, p := range f.Params {
		info := ll.ParamInfoOf(p.Typ, p.Attrs)
		if diag := typecheck.Align(info.Align); diag != nil {
			return diag
		}
		if info.ByVal != nil {
			if params = append(params, info.ByVal); !ll.Equal(info.ByVal, ll.Pointee(p.Typ)) {
				return ll.Errorf(ll.RuleTypes, "byval(%s) is on a parameter of type %s", ll.TypeString(info.ByVal), ll.TypeString(p.Typ)).
					Fix("make the parameter a pointer to that type")
			}
		}
	}
	for _, t := range params {
		if diag := m.Sized(t); diag != nil {
			return diag
		}
	}
	return nil
}

func (m *checker) checkGlobal(g *llir.Global) *ll.Diagnostic {
	if diag := m.Type(ll.TypeOf(g)); diag != nil {
		return diag
	}
	if diag := typecheck.Align(int(g.Align)); diag != nil {
		return diag
	}
	if g.Init == nil {
		if ll.IsLocal(g.Linkage) {
			return ll.Errorf(ll.RuleSymbols, "%s is internal but has no initialiser", ll.Describe(g)).Fix("give it zeroinitializer or undef")
		}
		return m.Sized(g.ContentType)
	}
	if diag := m.checkConstant(g.Init); diag != nil {
		m.broken = true
		return diag
	}
	if t := ll.TypeOf(g.Init); !ll.Equal(t, g.ContentType) {
		return ll.Errorf(ll.RuleTypes, "%s holds %s, but its initialiser is %s", ll.Describe(g), ll.TypeString(g.ContentType), ll.TypeString(t)).
			Fix("give both one type")
	}
	return nil
}

func (m *checker) checkAlias(a *llir.Alias) *ll.Diagnostic {
	if diag := m.checkConstant(a.Aliasee); diag != nil {
		m.broken = true
		return diag
	}
	if !ll.Equal(ll.TypeOf(a), ll.TypeOf(a.Aliasee)) {
		return ll.Errorf(ll.RuleTypes, "alias %s differs in type from what it names", ll.Describe(a)).Fix("give both one type")
	}
	var diag *ll.Diagnostic
	ll.WalkConstant(a.Aliasee, func(v value.Value) {
		if _, ok := v.(*llir.Alias); ok {
			diag = ll.Errorf(ll.RuleSymbols, "alias %s names another alias", ll.Describe(a)).Fix("name the function or variable itself")
		}
	})
	return diag
}
