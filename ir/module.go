// Package ir holds a [Module] of GPU code, which the other packages make, check, compile and run. It also
// builds modules from types and operations that are known only at run time, as the compiler of a DSL needs
// to. To write a kernel by hand, use package kernel/gosrc or package kernel instead.
//
// Start with [NewModule], and add a kernel with [Module.NewKernel]. [Func.Define] then hands you a [Builder],
// whose methods add instructions and return each result as a [Value]. Print the finished module with
// [Module.Text], compile it with package nvptx, or run it with package device.
//
// # Errors
//
// The builder's methods neither panic nor return errors. A wrong operand records a [Diagnostic] at the
// caller's line, or at the position that [Module.SetPos] has set. The call then returns a value that draws
// no further errors. [Module.Err] returns all diagnostics, and so does anything that prints or compiles
// the module. A call on a nil or zero Module, Builder or Func is recorded for the body that its goroutine
// is building, if there is one.
//
// # Goroutines
//
// One goroutine builds a module. Once it is built, any number can print, verify
// and compile it at once.
package ir

import (
	"slices"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/debuginfo"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Module is a set of kernels, device functions and variables that are compiled together.
type Module struct {
	ll        *llir.Module
	checker   typecheck.Checker
	trust     trust
	positions *positions
	errs      Diagnostics
	names     ll.Names
	public    publicNames
	slips     []*ll.Diagnostic
	building  int // bodies
	aligner   origin.Aligner
	debug     debuginfo.Info
	describer debuginfo.Describer
	top       scope // of the module's globals

	functions fastmap.Strings[*Func]
	builtins  map[string]*llir.Func
	declared  map[*typecheck.Overload]*llir.Func // the same, without spelling the name
	dynamic   map[Type]Value
	texts     map[string]Value
}

// NewModule returns an empty module.
func NewModule() *Module { return newModule(llir.NewModule()) }

// FromLLIR adopts a module built with llir/llvm. It supplies a missing triple,
// data layout and IR version, and refreshes the types that llir caches. The
// result can be extended with the builder; it is checked when it is printed or
// compiled. Kernels are the functions with the ptx_kernel convention or a
// "kernel" entry in nvvm.annotations.
func FromLLIR(src *llir.Module) *Module {
	if src != nil && len(src.Funcs)+len(src.Globals) > 0 {
		check.Refresh(src)
	}
	m := adopt(src)
	m.expose()
	return m
}

func adopt(src *llir.Module) *Module {
	m := newModule(src)
	m.trust.adopted = true
	m.adoptSymbols()
	return m
}

func newModule(src *llir.Module) *Module {
	m := &Module{
		ll: src, positions: new(positions), builtins: map[string]*llir.Func{},
		declared: map[*typecheck.Overload]*llir.Func{}, dynamic: map[Type]Value{}, texts: map[string]Value{},
	}
	m.top.module = m
	m.positions.origin = m.here()
	if src == nil {
		m.ll = llir.NewModule()
		m.fail(m.positions.origin, misuse("the llir module is nil").Fix("make one with llir's NewModule"))
	}
	ll.SetHeader(m.ll)
	return m
}

func (m *Module) adoptSymbols() {
	for _, g := range m.ll.Globals {
		if g != nil {
			m.names.Take(g.GlobalName, "_")
			m.claim(m.positions.origin, friend.Variable, g.GlobalName, &g.Linkage)
		}
	}
	for _, f := range m.ll.Funcs {
		if f == nil || f.Sig == nil {
			continue
		}
		if m.names.Take(f.GlobalName, "_"); typecheck.IsBuiltin(f) {
			m.builtins[f.GlobalName] = f
		} else {
			m.functions.Set(f.GlobalName, &Func{module: m, ll: f, site: m.positions.origin, adopted: true})
		}
		if len(f.Blocks) > 0 {
			m.claim(m.positions.origin, friend.Kernel, f.GlobalName, &f.Linkage)
			m.claim(m.positions.origin, friend.Export, f.GlobalName, &f.Linkage)
		}
	}
}

// LLIR returns the llir/llvm module inside m, not a copy. It holds what was
// built, with typed pointers and before lowering. Changes to it change m, which is
// therefore checked in full from now on, each time. Each use of a constant has its own copy.
// Scalar types and named structs are shared with other modules, so [Module.Err] reports one that
// is changed in place; replace it instead.
func (m *Module) LLIR() *llir.Module {
	if m == nil {
		return nil
	}
	m.expose()
	return m.ll
}

// Func returns the kernel or function with the given final name, or nil.
func (m *Module) Func(name string) *Func { return m.made().functions.Get(name) }

// Variable returns the address of the variable with the given final name.
func (m *Module) Variable(name string) (address Value, ok bool) {
	m = m.made()
	for _, g := range m.ll.Globals {
		if g != nil && g.GlobalName == name {
			return Value{g, &m.top}, true
		}
	}
	return Value{}, false
}

// Err returns the errors recorded while building as [Diagnostics], or nil.
func (m *Module) Err() error {
	m = m.made()
	errs := slices.Concat(m.errs, m.repeatedNames())
	if f := m.checker.Tampered(); f != nil {
		errs = append(errs, m.diagnostic(m.positions.origin, f))
	}
	for _, f := range m.ll.Funcs {
		if f == nil {
			continue
		}
		if fn := m.functions.Get(f.GlobalName); fn != nil && fn.awaitsBody() {
			errs = append(errs, m.diagnostic(fn.site, misuse("%s has no body", fn.Name()).Fix("call its Define method")))
		}
	}
	return errs.Err()
}
