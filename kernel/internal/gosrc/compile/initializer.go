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
	lltypes "github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

func constantOf(x ir.Value) llconst.Constant { return friend.Value(x).(llconst.Constant) }
func zeroOf(t *mono.Type) llconst.Constant   { return constantOf(ir.Zero(t.IR())) }
func formOf(t ir.Type) lltypes.Type          { return constantOf(ir.Zero(t)).Type() }

// initializer works out the first value of a variable.
type initializer struct {
	*compiler
	pkg  *source.Package
	name string
}

func (in initializer) of(e ast.Expr, t *mono.Type) llconst.Constant {
	e = ast.Unparen(e)
	info := in.pkg.Info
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
	case *ast.Ident, *ast.SelectorExpr:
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
		in.fail(e.Pos(), source.RuleSubset, fmt.Sprintf("the initialiser of %s is not constant, and no code runs before a kernel", in.name),
			"write it with constants and composite literals, or let the host pass it")
	}
	return made
}

// variable returns the variable that e names, or nil.
func (in initializer) variable(e ast.Expr) *global {
	if v, ok := in.pkg.Info.Uses[nameOf(in.pkg, e)].(*types.Var); ok {
		return in.global(e.Pos(), in.prog.Decl(v))
	}
	return nil
}

// call knows []byte("text"), conversions that change no bits, and the floats that no constant can be.
func (in initializer) call(e *ast.CallExpr, t *mono.Type) llconst.Constant {
	pkg := in.pkg
	var arg constant.Value
	if len(e.Args) == 1 {
		arg = pkg.Info.Types[e.Args[0]].Value
	}
	if pkg.Info.Types[e.Fun].IsType() {
		from := in.types.Of(pkg.Info.TypeOf(e.Args[0]), nil)
		inner, isCall := ast.Unparen(e.Args[0]).(*ast.CallExpr)
		switch {
		case arg != nil && t.Kind == mono.Slice && t.Elem.Size() == 1:
			text := []byte(constant.StringVal(arg))
			array := in.types.ArrayOf(int64(len(text)), t.Elem)
			return sliceTo(in.backing(e.Pos(), array, constantOf(ir.Bytes(text))), array.Len, t)
		case from.Kind == t.Kind && (t.IsAggregate() || t.HasPointers() || isCall && libraryFunc(pkg, inner) != "" && from.Format == t.Format):
			return in.of(e.Args[0], t)
		}
		return nil
	}
	name := libraryFunc(pkg, e)
	switch {
	case name == "NaN":
		return constantOf(ir.Float(t.IR(), math.NaN()))
	case arg == nil:
	case name == "Inf":
		return constantOf(ir.Float(t.IR(), math.Inf(constant.Sign(arg))))
	case name == "Float32frombits" && t.IR() == ir.F32, name == "Float64frombits" && t.IR() == ir.F64:
		return constantOf(ir.FloatBits(t.IR(), lowBits(arg, 64)))
	case name == "ToF16", name == "ToBF16":
		x, _ := constant.Float32Val(arg)
		bits := map[string]uint64{"ToF16": uint64(gpu.ToF16(x)), "ToBF16": uint64(gpu.ToBF16(x))}
		return constantOf(ir.FloatBits(t.IR(), bits[name]))
	case name == "ToFloat8":
		x, _ := constant.Float32Val(arg)
		bits := map[string]uint64{"E4M3": uint64(gpu.ToFloat8[gpu.E4M3](x)), "E5M2": uint64(gpu.ToFloat8[gpu.E5M2](x))}
		return constantOf(ir.Uint(t.IR(), bits[t.Format]))
	}
	return nil
}

// libraryFunc returns the name of the function of package gpu or math that e calls, or "".
func libraryFunc(pkg *source.Package, e *ast.CallExpr) string {
	fn, ok := pkg.Info.Uses[nameOf(pkg, e.Fun)].(*types.Func)
	if !ok || fn.Pkg() == pkg.Types || fn.Pkg().Path() != source.GPUPath && fn.Pkg().Path() != "math" {
		return ""
	}
	return fn.Name()
}

func (in initializer) literal(e *ast.CompositeLit, t *mono.Type) llconst.Constant {
	if t.Kind == mono.Pointer {
		return pointerTo(in.backing(e.Pos(), t.Elem, in.literal(e, t.Elem)), t.Elem)
	}
	members, n := membersOf(in.pkg, e, t)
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
	address := in.addGlobal(pos, symbol(in.name)+"_data", t, addrspace.Global, initial)
	hide(friend.Value(address).(*llir.Global))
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
