package ir

import (
	"cmp"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Variable describes a variable of the module.
type Variable struct {
	_ struct{}

	// Name is made legal and unique; the Name method of the address tells the result.
	Name string
	// Type may be left out if Init is set.
	Type Type
	// Space is Global, Constant or Shared. Generic gives global memory behind a
	// generic address.
	Space addrspace.Space
	// Init is a constant. If it is not set the variable starts as zero, except in
	// shared memory, which cannot be initialised.
	Init Value
	// Align is in bytes; 0 is the type's own alignment.
	Align int
	// Immutable promises that nobody writes the variable, not even the host. It is
	// then hidden from the host, and reads of it can be folded.
	Immutable bool
}

// NewVariable adds a variable and returns its address. Unless it is shared or
// immutable, the host can read and write it by name.
func (m *Module) NewVariable(spec Variable) Value {
	m = m.made()
	at := m.here()
	initialized := spec.Init != Value{}
	if initialized && !m.usable(at, nil, spec.Init) {
		return failed
	}
	t := spec.Type.llir()
	if t == nil && initialized {
		t = ll.TypeOf(spec.Init.v)
	}
	if f := cmp.Or(m.checker.Sized(t), typecheck.Align(spec.Align), typecheck.Variable(spec.Space, initialized)); f != nil {
		return m.fail(at, f)
	}
	g := &llir.Global{ContentType: t, Immutable: spec.Immutable, Align: llir.Align(spec.Align), Init: ll.Zero(t)}
	switch {
	case initialized:
		g.Init, _ = ownCopy(spec.Init.v).(constant.Constant)
		if got := ll.TypeOf(g.Init); !ll.Equal(got, t) {
			return m.fail(at, ll.Errorf(ll.RuleTypes, "the variable holds %s, but its initialiser is %s", ll.TypeString(t), ll.TypeString(got)).
				Fix("give both one type"))
		}
	case spec.Space == addrspace.Shared:
		g.Init = constant.NewUndef(t)
	}
	if spec.Immutable || spec.Space == addrspace.Shared {
		g.Linkage = enum.LinkageInternal
	} else {
		g.ExternallyInitialized = true // or the optimiser folds what the host means to change
	}
	m.claim(at, friend.Variable, spec.Name, &g.Linkage)
	return m.addGlobal(at, cmp.Or(spec.Name, "global"), spec.Space, g)
}

func (m *Module) addGlobal(at site, name string, space addrspace.Space, g *llir.Global) Value {
	g.GlobalName, g.AddrSpace, g.Typ = m.takeName(name), types.AddrSpace(space), ll.Pointer(g.ContentType, space)
	m.ll.Globals = append(m.ll.Globals, g)
	m.locate(g, at)
	return Value{g, &m.top}
}

// takeName returns a free, legal symbol that libdevice cannot also define.
func (m *Module) takeName(name string) string {
	if name = ll.Symbol(name); ll.IsLibdeviceName(name) {
		name = "own" + name
	}
	return m.names.TakeSymbol(name)
}

// DynamicShared returns the address of the shared memory whose size is given at
// launch, as an array of elem with no stated length. Every element type views
// the same bytes, from the start, which is aligned to 16 or to the most that any
// call asks for.
func (m *Module) DynamicShared(elem Type, align ...Align) Value {
	m = m.made()
	at, t, most := m.here(), Array(0, elem).llir(), llir.Align(ll.DynamicSharedAlign)
	diag := m.checker.Sized(t)
	for _, a := range align {
		diag, most = cmp.Or(diag, typecheck.Align(int(a))), max(most, llir.Align(a))
	}
	if diag != nil {
		return m.fail(at, diag)
	}
	if _, ok := m.dynamic[elem]; !ok {
		g := &llir.Global{ContentType: t, Linkage: enum.LinkageExternal, Align: llir.Align(m.checker.Of(t).Align)}
		m.dynamic[elem] = m.addGlobal(at, "dynamic_shared", addrspace.Shared, g)
	}
	for _, v := range m.dynamic {
		most = max(most, v.v.(*llir.Global).Align)
	}
	for _, v := range m.dynamic {
		v.v.(*llir.Global).Align = most
	}
	return m.dynamic[elem]
}
