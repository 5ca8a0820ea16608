package compile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	llir "github.com/llir/llvm/ir"
	llconst "github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	lltypes "github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/internal/gosrc/source"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// Limits on the variables of a package.
const (
	MaxVariable = 1 << 30 // bytes of one
	MaxTables   = 1 << 22 // elements of all the literals in their initialisers
)

// global is a variable of the package.
type global struct {
	typ     *mono.Type
	address ir.Value // not set after a fault
	initial llconst.Constant
	// folded is set if nothing can change it, not even the host.
	folded bool
}

func (f *function) packageVariable(id *ast.Ident, d *source.Decl) value {
	t := f.typeOf(id)
	if t.Kind == mono.Func {
		f.record(f.prog.Faults(d)...)
		fn := f.staticFunc(d)
		if fn == nil {
			f.refuse(id.Pos(), fmt.Sprintf("%s is a function that is not known when compiling", id.Name), "declare it with func, or initialise it with one and leave it unchanged")
		}
		return value{typ: t, fn: fn}
	}
	g := f.global(f.seenAt(id.Pos()), d)
	x := value{typ: t, place: changing, v: g.address, to: f.flow.Outside()}
	if !d.Package.Changes(d.Object.(*types.Var)) {
		x.place = unchanging
	}
	return x
}

// global returns the variable that is used at pos, and adds it at its first use.
func (c *compiler) global(pos token.Pos, d *source.Decl) *global {
	if c.globals[d] == nil {
		c.globals[d] = new(global)
		c.record(c.prog.Faults(d)...)
		if !d.Package.Library {
			defer c.m.SetPos(c.m.SetPos(c.prog.Pos(d.Object.Pos())))
		}
		c.globals[d] = c.newGlobal(d)
	}
	if c.globals[d].address.Failed() {
		c.giveUp(pos)
	}
	return c.globals[d]
}

func (c *compiler) newGlobal(d *source.Decl) *global {
	v := d.Object.(*types.Var)
	t := c.usable(v.Pos(), c.types.Of(v.Type(), nil))
	g := &global{typ: t, initial: zeroOf(t), folded: d.Value != nil && !v.Exported() && !d.Constant && !d.Package.Changes(v)}
	if d.Value != nil {
		g.initial = initializer{c, d}.of(d.Value, t)
	}
	space := addrspace.Global
	if d.Constant {
		space = addrspace.Constant
	}
	g.address = c.addGlobal(v.Pos(), v.Name(), t, space, g.initial)
	switch made := g.address.LLIR().(*llir.Global); {
	case g.folded || t.HasSlices() || t.Size() == 0:
		hide(made)
		made.Immutable = !d.Package.Changes(v)
	default:
		made.FuncAttrs = append(made.FuncAttrs, c.types.GoType(t))
	}
	return g
}

func (c *compiler) addGlobal(pos token.Pos, name string, t *mono.Type, space addrspace.Space, initial llconst.Constant) ir.Value {
	if t.Size() > MaxVariable {
		c.fail(pos, source.RuleLimit, fmt.Sprintf("%s takes more than %d MiB", name, MaxVariable>>20), "let the host pass a slice")
	}
	address := c.m.NewGlobal(ir.Global{Name: name, Type: t.IR(), Space: space})
	address.LLIR().(*llir.Global).Init = initial // the builder has no constant for an address within a variable
	return address
}

// hide keeps a variable from the host, so that the optimiser can see whether it changes.
func hide(g *llir.Global) { g.Linkage, g.ExternallyInitialized = enum.LinkageInternal, false }

func constantOf(x ir.Value) llconst.Constant { return x.LLIR().(llconst.Constant) }
func zeroOf(t *mono.Type) llconst.Constant   { return constantOf(ir.Zero(t.IR())) }
func formOf(t ir.Type) lltypes.Type          { return constantOf(ir.Zero(t)).Type() }

// initializer works out the first value of a variable.
type initializer struct {
	*compiler
	decl *source.Decl
}

func (in initializer) of(e ast.Expr, t *mono.Type) llconst.Constant {
	e = ast.Unparen(e)
	info := in.decl.Package.Info
	switch tv := info.Types[e]; {
	case tv.IsNil():
		return zeroOf(t)
	case tv.Value != nil && t.Kind == mono.Complex:
		x := in.constant(tv.Value, t)
		return constantOf(ir.Composite(t.IR(), x.v, x.imag))
	case tv.Value != nil:
		return constantOf(in.constant(tv.Value, t).v)
	}
	var made llconst.Constant
	switch e := e.(type) {
	case *ast.CompositeLit:
		made = in.literal(e, t)
	case *ast.CallExpr:
		made = in.call(e, t)
	case *ast.Ident:
		if g := in.variable(e); g != nil && g.typ.IR() == t.IR() {
			made = g.initial
		}
	case *ast.UnaryExpr:
		if lit, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok && e.Op == token.AND {
			made = in.literal(lit, t)
		} else if g := in.variable(e.X); g != nil && e.Op == token.AND {
			made = pointerTo(g.address, t.Elem)
		}
	case *ast.SliceExpr:
		if g := in.variable(e.X); g != nil && g.typ.Kind == mono.Array && e.Low == nil && e.High == nil {
			made = sliceTo(g.address, g.typ.Len, t)
		}
	}
	if made == nil {
		in.fail(e.Pos(), source.RuleSubset, fmt.Sprintf("the initialiser of %s is not constant, and no code runs before a kernel", in.decl.Name()),
			"write it with constants and composite literals, or let the host pass it")
	}
	return made
}

// variable returns the variable that e names, or nil.
func (in initializer) variable(e ast.Expr) *global {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if v, ok := in.decl.Package.Info.Uses[id].(*types.Var); ok {
		return in.global(e.Pos(), in.prog.Decl(v))
	}
	return nil
}

// call knows []byte("text"), conversions that change no bits, and the floats that no constant can be.
func (in initializer) call(e *ast.CallExpr, t *mono.Type) llconst.Constant {
	pkg := in.decl.Package
	var arg constant.Value
	if len(e.Args) == 1 {
		arg = pkg.Info.Types[e.Args[0]].Value
	}
	if pkg.Info.Types[e.Fun].IsType() {
		from := in.types.Of(pkg.Info.TypeOf(e.Args[0]), nil)
		_, isCall := ast.Unparen(e.Args[0]).(*ast.CallExpr)
		switch {
		case arg != nil && t.Kind == mono.Slice && t.Elem.Size() == 1:
			text := []byte(constant.StringVal(arg))
			array := in.types.ArrayOf(int64(len(text)), t.Elem)
			return sliceTo(in.backing(e.Pos(), array, constantOf(ir.Bytes(text))), array.Len, t)
		case from.Kind == t.Kind && (t.IsAggregate() || t.HasPointers() || t.Kind == mono.Float && isCall):
			return in.of(e.Args[0], t)
		}
		return nil
	}
	fn, _ := pkg.Info.Uses[nameOf(pkg, e.Fun)].(*types.Func)
	switch {
	case fn == nil || t.Kind != mono.Float:
	case fn.FullName() == "math.NaN":
		return constantOf(ir.Float(t.IR(), math.NaN()))
	case fn.FullName() == "math.Inf" && arg != nil:
		return constantOf(ir.Float(t.IR(), math.Inf(constant.Sign(arg))))
	}
	return nil
}

func (in initializer) literal(e *ast.CompositeLit, t *mono.Type) llconst.Constant {
	if t.Kind == mono.Pointer {
		return pointerTo(in.backing(e.Pos(), t.Elem, in.literal(e, t.Elem)), t.Elem)
	}
	members, n := membersOf(in.decl.Package, e, t)
	if t.Kind == mono.Slice {
		array := in.usable(e.Pos(), in.types.ArrayOf(n, t.Elem))
		return sliceTo(in.backing(e.Pos(), array, in.literal(e, array)), n, t)
	}
	if len(members) == 0 {
		return zeroOf(t)
	}
	if in.elements += t.Len; in.elements > MaxTables {
		in.exceed(e.Pos(), fmt.Sprintf("the tables have more than %d elements", MaxTables), "let the host pass them as slices")
	}
	var parts []llconst.Constant
	var typeAt func(i int64) *mono.Type
	if t.Kind == mono.Struct {
		for _, field := range t.Fields {
			parts = append(parts, zeroOf(field.Type))
		}
		typeAt = func(i int64) *mono.Type { return t.Fields[i].Type }
	} else {
		parts, typeAt = slices.Repeat([]llconst.Constant{zeroOf(t.Elem)}, int(t.Len)), func(int64) *mono.Type { return t.Elem }
	}
	for _, m := range members {
		parts[m.index] = in.of(m.expr, typeAt(m.index))
	}
	return ll.Aggregate(formOf(t.IR()), parts)
}

// backing adds the memory that a literal slice or pointer leads to.
func (in initializer) backing(pos token.Pos, t *mono.Type, initial llconst.Constant) ir.Value {
	address := in.addGlobal(pos, in.decl.Name()+"_data", t, addrspace.Global, initial)
	hide(address.LLIR().(*llir.Global))
	return address
}

func pointerTo(variable ir.Value, elem *mono.Type) llconst.Constant {
	p := constantOf(variable)
	if t := ir.Pointer(elem.IR(), variable.Type().Space()); t != variable.Type() {
		p = llconst.NewBitCast(p, formOf(t))
	}
	return llconst.NewAddrSpaceCast(p, formOf(elem.Address()))
}

func sliceTo(array ir.Value, n int64, t *mono.Type) llconst.Constant {
	return ll.Aggregate(formOf(t.IR()), []llconst.Constant{pointerTo(array, t.Elem), constantOf(i64(n)), constantOf(i64(n))})
}
