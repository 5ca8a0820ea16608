package compile

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
	"github.com/gonvvm/gonvvm/kernel/internal/grid"
)

// intrinsic calls the entry of the catalogue that a directive names.
func (f *function) intrinsic(d *source.Decl, sig signature, args []value) []value {
	f.record(f.prog.Diagnostics(d)...)
	name, operands := d.Intrinsic[0], make([]ir.Value, len(args))
	for i, x := range args {
		if x.typ.Kind == mono.Func || x.typ.Kind == mono.Slice || x.typ.IsAggregate() {
			f.fail(sig.params[i].Pos(), source.RuleDirective, fmt.Sprintf("no intrinsic takes a %s", x.typ), "pass numbers, bools and pointers")
		}
		if operands[i] = f.operandOf(d, i, x); x.typ.IR() == ir.F64 {
			name = d.Intrinsic[len(d.Intrinsic)-1]
		}
	}
	returned := f.b.Intrinsic(name, operands...)
	if len(sig.results) == 0 {
		return nil
	}
	parts := []ir.Value{returned}
	if n := returned.Type().Len(); returned.Type().Kind() == ir.StructKind {
		parts = membersIn(f.b, returned, n)
	}
	fits := slices.EqualFunc(parts, sig.results, func(x ir.Value, r parameter) bool { return r.typ.Kind != mono.Func && x.Type() == r.typ.IR() })
	if !returned.Failed() && !fits {
		f.fail(d.Object.Pos(), source.RuleDirective, fmt.Sprintf("%s returns %v, which is not what %s does", name, returned.Type(), d.Name()),
			"see gonvvm intrinsics "+name)
	}
	results := make([]value, len(sig.results))
	for i, r := range sig.results {
		results[i] = f.unpack(r.typ, parts[min(i, len(parts)-1)], f.flow.Outside())
	}
	return results
}

// operandOf returns x as operand i of an intrinsic, and so a pointer in the space that it takes.
func (f *function) operandOf(d *source.Decl, i int, x value) ir.Value {
	if entry, ok := intrinsics.Lookup(d.Intrinsic[0]); ok && i < len(entry.Params) && x.typ.Kind == mono.Pointer {
		if t := typecheck.NamedType(entry.Params[i].Type); t != nil && ll.IsPointer(t) {
			return f.inSpace(d.Name(), x.v, ll.Space(t))
		}
	}
	return f.pack(x)
}

// primitiveCall is a call of a function of the library that Go may be unable to express.
type primitiveCall struct {
	name    string
	types   []*mono.Type // the type arguments
	args    []value
	results []parameter
}

// result returns numbers as the results of c.
func (c primitiveCall) result(list ...ir.Value) ([]value, bool) {
	results := make([]value, len(list))
	for i, x := range list {
		results[i] = value{typ: c.results[i].typ, v: x}
	}
	return results, true
}

// listed returns the variadic arguments of c.
func (f *function) listed(c primitiveCall) []value {
	list := c.args[len(c.args)-1]
	if n, constant := list.len.Int(); !constant || n != int64(len(list.listed)) {
		f.refuse(f.pos, "the options must be written out", "name each constant in the call")
	}
	return list.listed
}

// known returns an argument that must be a constant.
func (f *function) known(x value, what string) int64 {
	n, constant := x.v.Int()
	if !constant {
		f.refuse(f.pos, what+" is not a constant", "write one in the call, or branch to one call for each value")
	}
	return n
}

// primitive compiles those functions of the library that Go cannot express.
func (f *function) primitive(callee *closure, sig signature, args []value) (results []value, ok bool) {
	b, c := f.b, primitiveCall{callee.decl.Name(), callee.args, args, sig.results}
	switch c.name {
	case "Float32bits", "Float32frombits", "Float64bits", "Float64frombits":
		return c.result(b.Bitcast(args[0].v, sig.results[0].typ.IR()))
	}
	if !callee.inGPU() {
		return nil, false
	}
	switch c.name {
	case "GridBarrier":
		grid.Barrier(b)
		return nil, true
	case "onDevice":
		return c.result(ir.Bool(true))
	case "checked":
		return c.result(ir.Bool(f.hasChecks()))
	case "advance":
		return c.result(b.Add(args[0].v, args[1].v, ir.NoSignedWrap))
	case "Shared":
		return []value{f.sharedMemory(callee.args[0])}, true
	case "DynamicShared":
		return []value{f.dynamicShared(callee.args[0])}, true
	case "Printf":
		f.refuse(f.pos, "gpu.Printf can only be called by its name", "call it with a constant format")
	}
	for _, family := range []func(primitiveCall) ([]value, bool){f.accessPrimitive, f.viewPrimitive, f.warpPrimitive, f.narrowPrimitive, f.asyncPrimitive} {
		if results, ok := family(c); ok {
			return results, true
		}
	}
	return nil, false
}

// inGPU reports whether c is a function of package gpu.
func (c *closure) inGPU() bool {
	return c != nil && c.decl != nil && c.decl.Package.Library && c.decl.Package.Types.Path() == source.GPUPath
}

// sharedKey tells apart the calls of gpu.Shared: by where they stand in the user's code,
// and by the type arguments there.
type sharedKey struct {
	pos token.Pos
	env string
	typ *mono.Type
}

// widestAccess is the size and alignment of a load of four words.
const widestAccess = 16

func (f *function) sharedMemory(t *mono.Type) value {
	key := sharedKey{pos: f.pos, typ: t}
	if f.env != nil {
		key.env = f.env.Key
	}
	if _, ok := f.shared[key]; !ok {
		name := "shared"
		if f.naming != "" && f.naming != "_" {
			name = f.naming
		}
		spec := ir.Variable{Name: name, Type: t.IR(), Space: addrspace.Shared}
		if t.Size()%widestAccess == 0 {
			spec.Align = widestAccess
		}
		f.shared[key] = f.m.NewVariable(spec)
	}
	return f.address(value{typ: t, v: f.shared[key], to: f.flow.Outside()})
}

func (f *function) dynamicShared(t *mono.Type) value {
	if t.Size() == 0 {
		f.refuse(f.pos, fmt.Sprintf("%s has no size, so shared memory holds no number of them", t), "use another element type")
	}
	b := f.b
	n := b.UDiv(b.UConvert(b.Intrinsic("sreg.dynamic_smem_size"), ir.I64), i64(t.Size()))
	start := b.GEP(f.m.DynamicShared(t.IR()), i64(0), i64(0))
	return value{typ: f.types.SliceOf(t), v: start, len: n, cap: n, to: f.flow.Outside()}
}
