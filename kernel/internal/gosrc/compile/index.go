package compile

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// wide returns an index or a bound in 64 bits. One that is negative is then too large.
func (f *function) wide(e ast.Expr) ir.Value {
	if known := f.pkg.Info.Types[e].Value; known != nil {
		return f.constant(known, f.intType()).v
	}
	return f.convert(f.expr(e), f.intType()).v
}

// indexable returns a slice in registers, or an array in memory.
func (f *function) indexable(x value) value {
	if x.typ.Kind == mono.Pointer {
		return f.deref(x)
	}
	return f.load(x)
}

// length returns that of a slice in registers, of an array, or of the array that x points to.
func (f *function) length(x value) ir.Value {
	switch x.typ.Kind {
	case mono.Slice:
		return x.len
	case mono.Pointer:
		return i64(x.typ.Elem.Len)
	}
	return i64(x.typ.Len)
}

func (f *function) index(e *ast.IndexExpr) value {
	var x value
	if known := f.pkg.Info.Types[e.X].Value; known != nil {
		x = f.text(constant.StringVal(known))
	} else {
		x = f.operand(e.X)
	}
	i := f.wide(e.Index)
	f.at(e.Lbrack)
	x = f.indexable(x)
	f.require(ir.ULt, i, f.length(x), f.outOfRange(e.Index, "index out of range [$1]", " with length $2", "[$1]"))
	return f.element(x, i)
}

// outOfRange returns Go's message about an index. If that is negative, the message has other brackets and no limit.
func (f *function) outOfRange(index ast.Expr, message, limit, negative string) string {
	if index == nil || !f.typeOf(index).Signed {
		return message + limit
	}
	start, _, _ := strings.Cut(message, "[")
	return message + limit + "|" + start + negative
}

func (f *function) reslice(e *ast.SliceExpr) value {
	t := f.typeOf(e)
	f.hoist(e.X, e.Low, e.High, e.Max)
	x := f.operand(e.X)
	bounds := make([]ir.Value, 3)
	for i, bound := range []ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			bounds[i] = f.wide(bound)
		}
	}
	f.at(e.Lbrack)
	const message = "slice bounds out of range "
	limit := " with capacity $2"
	if x = f.indexable(x); x.typ.Kind == mono.Array {
		x, limit = f.sliceOf(x), " with length $2"
	}
	high, low := f.outOfRange(e.High, message+"[:$1]", limit, "[:$1]"), f.outOfRange(e.Low, message+"[$1:$2]", "", "[$1:]")
	if e.Max != nil {
		high, low = f.outOfRange(e.High, message+"[:$1:$2]", "", "[:$1:]"), f.outOfRange(e.Low, message+"[$1:$2:]", "", "[$1::]")
		f.require(ir.ULe, bounds[2], x.cap, f.outOfRange(e.Max, message+"[::$1]", limit, "[::$1]"))
		x.cap = bounds[2]
	}
	if e.High != nil {
		f.require(ir.ULe, bounds[1], x.cap, high)
		x.len = bounds[1]
	}
	if e.Low != nil {
		f.require(ir.ULe, bounds[0], x.len, low)
		low := bounds[0]
		if n := f.statedLength(e); n != nil {
			x.len = f.wide(n)
		} else {
			x.len = f.minus(x.len, low)
		}
		x.v, x.cap = f.b.GEP(x.v, low), f.minus(x.cap, low)
	}
	return f.retype(x, t)
}

// statedLength returns the n of x[i : i+n], or nil. Neither the optimisers nor the verifier
// could tell that the length is the same for every i.
func (f *function) statedLength(e *ast.SliceExpr) ast.Expr {
	sum, ok := ast.Unparen(e.High).(*ast.BinaryExpr)
	if !ok || sum.Op != token.ADD || !isPlain(f.pkg.Info, e.Low) || !isPlain(f.pkg.Info, sum) || types.ExprString(sum.X) != types.ExprString(e.Low) {
		return nil
	}
	if f.pkg.Info.Types[e.Low].Value == nil && !types.Identical(f.pkg.Info.TypeOf(e.Low), f.pkg.Info.TypeOf(sum)) {
		return nil // the 1 of 1<<k takes the type of its context
	}
	return sum.Y
}

// isPlain reports whether e is arithmetic on variables and constants.
func isPlain(info *types.Info, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return isPlain(info, e.X)
	case *ast.BinaryExpr:
		return isPlain(info, e.X) && isPlain(info, e.Y)
	case *ast.CallExpr:
		return info.Types[e.Fun].IsType() && isPlain(info, e.Args[0])
	}
	return false
}

// minus keeps the difference of constant bounds a constant.
func (f *function) minus(x, y ir.Value) ir.Value {
	a, knownX := x.Int()
	if b, knownY := y.Int(); knownX && knownY {
		return i64(a - b)
	}
	return f.b.Sub(x, y)
}
