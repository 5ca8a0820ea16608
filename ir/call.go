package ir

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Call calls a device function and returns its result, if it has one.
func (b *Builder) Call(f *Func, args ...Value) Value {
	b = b.made()
	switch {
	case f == nil || f.module == nil:
		return b.module.fail(b.module.here(), misuse("the function is nil").Fix("make it with NewFunc before the call"))
	case f.annotation != nil:
		return b.module.fail(b.module.here(), ll.Errorf(ll.RuleSignature, "%s is a kernel, which only the host can launch", f.Name()).
			Fix("move its body into a device function that both call"))
	}
	return b.CallPointer(f.Address(), args...)
}

// CallPointer calls the function that p points to.
func (b *Builder) CallPointer(p Value, args ...Value) Value {
	return b.operation(func() llir.Instruction {
		call := &llir.InstCall{Callee: p.v, Args: unwrap(args)}
		if f, direct := p.v.(*llir.Func); direct {
			call.CallingConv = f.CallingConv
		} else {
			call.FuncAttrs = []llir.FuncAttribute{enum.FuncAttrConvergent}
		}
		return call
	}, append(append(make([]Value, 0, 8), p), args...)...)
}

// Intrinsic calls an entry of the catalogue by a name that intrinsics.Lookup
// accepts, such as "sreg.tid.x", "sqrt" or "__nv_erff". The operands choose the
// overload; where they do not decide the result, add it to the name, as in
// "fptosi.sat.i32". Several results come as a struct.
func (b *Builder) Intrinsic(name string, args ...Value) Value {
	b = b.made()
	at, ok := b.begin(args...)
	m := b.module
	entry, diag := m.checker.Lookup(name)
	if diag != nil {
		return m.fail(at, diag)
	}
	if !ok {
		return failed
	}
	operands := unwrap(args)
	overload, diag := m.checker.Resolve(entry, operands, nil)
	if diag != nil && len(entry.Results) > 0 && entry.Results[0].Overloaded() {
		if stated, again := m.checker.Resolve(entry, operands, statedResult(name, entry.Name, len(entry.Results))); again == nil {
			overload, diag = stated, nil
		}
	}
	if diag != nil {
		return m.fail(at, diag)
	}
	callee := m.declare(overload)
	for i, param := range callee.Sig.Params {
		if types.IsPointer(param) {
			operands[i] = b.Bitcast(args[i], typeOf(param)).v
		}
	}
	return b.add(at, &llir.InstCall{Callee: callee, Args: operands})
}

// statedResult reads n result types from the suffixes that name adds to entry's.
func statedResult(name, entry string, n int) types.Type {
	last := entry[strings.LastIndexByte(entry, '.')+1:]
	_, suffixes, _ := strings.Cut("."+name, "."+last+".")
	var results []types.Type
	for suffix := range strings.SplitSeq(suffixes, ".") {
		if t := typecheck.NamedType(suffix); t != nil && len(results) < n {
			results = append(results, t)
		}
	}
	return typecheck.JoinResults(results)
}

func (m *Module) declare(o *typecheck.Overload) *llir.Func {
	if f := m.declared[o]; f != nil {
		return f
	}
	name := o.Symbol(ll.Speller{})
	if m.builtins[name] == nil {
		f := m.ll.NewFunc(name, o.Sig.RetType)
		for _, t := range o.Sig.Params {
			f.Params = append(f.Params, llir.NewParam("", t))
		}
		f.Sig.Params = slices.Clone(o.Sig.Params)
		m.builtins[name] = f
	}
	m.declared[o] = m.builtins[name]
	return m.builtins[name]
}

// Asm is a piece of inline PTX.
type Asm struct {
	_ struct{}

	// Text names its operands $0, $1, ...: the outputs first, then the inputs.
	// Write $$ for a dollar sign.
	Text string
	// Constraints lists the outputs ("=r"), then the inputs ("r"), separated by
	// commas. The letters are b (I1), h (16 bits), r (I32), l (I64 or a pointer),
	// f (F32), d (F64) and n (an integer constant); a number ties an input to that
	// output.
	Constraints string
	// Result may be left out: it is then Void, the usual type of the one output's
	// letter, or a struct of those.
	Result Type
	// Pure promises that the outputs depend on the inputs alone and that nothing
	// else happens, so the code may be moved, merged or removed. Otherwise it is
	// assumed to touch memory and to involve other threads.
	Pure bool
}

// Asm runs inline PTX and returns its outputs. The constraints are checked
// against the operands and the text; the instructions are checked only by ptxas
// or the driver.
func (b *Builder) Asm(a Asm, args ...Value) Value {
	b = b.made()
	at, ok := b.begin(args...)
	constraints, diag := typecheck.ParseConstraints(strings.ReplaceAll(a.Constraints, " ", ""))
	if diag != nil {
		return b.module.fail(at, diag)
	}
	if !ok {
		return failed
	}
	sig := types.NewFunc(a.Result.llir())
	if sig.RetType == nil {
		var outputs []types.Type
		for _, letter := range constraints.Outputs {
			outputs = append(outputs, typecheck.RegisterType(letter))
		}
		sig.RetType = typecheck.JoinResults(outputs)
	}
	for _, arg := range args {
		sig.Params = append(sig.Params, ll.TypeOf(arg.v))
	}
	asm := &llir.InlineAsm{Asm: a.Text, Constraint: strings.ReplaceAll(a.Constraints, " ", ""), Typ: ll.Pointer(sig, addrspace.Generic), SideEffect: !a.Pure}
	attr := enum.FuncAttrReadNone
	if !a.Pure {
		if attr = enum.FuncAttrConvergent; !strings.Contains(asm.Constraint, "~{memory}") {
			asm.Constraint = strings.TrimPrefix(asm.Constraint+",~{memory}", ",")
		}
	}
	return b.add(at, &llir.InstCall{Callee: asm, Args: unwrap(args), FuncAttrs: []llir.FuncAttribute{attr}})
}
