package source

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// The messages and hints for code that mistakes the bits of a small float for its value.
const (
	OnBits     = "this would work on the bits of a small float, not on its value"
	OnBitsHint = "use its methods, such as Add, Lt and Float32, and gpu.ToF16 or one of its kin; for the bits, convert to or from an integer of its size"
	AsBits     = "this constant would be the bits of a small float, not its value"
	AsBitsHint = "make a value with gpu.ToF16, gpu.ToBF16 or one of their kin; write bits in hexadecimal, as in gpu.F16(0x3c00)"
)

// AnyPacked is the format of a gpu.Packed whose element is a type parameter.
const AnyPacked = "x2"

// HalfOf returns the name of a small float of package gpu, such as "F16", "E4M3" or "BF16x2", if t
// is that type or is declared as it, and else "".
func (p *Package) HalfOf(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || sizeOfInteger(named) == 0 {
		return ""
	}
	if obj := named.Obj(); obj.Pkg().Path() == GPUPath {
		switch obj.Name() {
		case "F16", "BF16", "E4M3", "E5M2":
			return obj.Name()
		case "Packed":
			return p.HalfOf(named.TypeArgs().At(0)) + AnyPacked
		}
	}
	return p.HalfOf(p.Info.TypeOf(p.definitions[named.Obj()]))
}

// sizeOfInteger returns the bytes of t if it is an integer that a small float can be, and else 0.
func sizeOfInteger(t types.Type) int {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		return integerSizes[basic.Kind()]
	}
	return 0
}

var integerSizes = map[types.BasicKind]int{types.Int8: 1, types.Uint8: 1, types.Int16: 2, types.Uint16: 2, types.Int32: 4, types.Uint32: 4}

// IsBits reports whether the constant e is surely meant as bits: it is zero, or it is
// written in hexadecimal, octal or binary.
func (p *Package) IsBits(e ast.Expr) bool {
	return constant.Sign(p.Info.Types[e].Value) == 0 || p.spelling(e)&(hasPrefix|hasFloat) == hasPrefix
}

// spelling says what the text of a constant has, with that of the constants that it names.
type spelling uint8

const (
	hasPrefix spelling = 1 << iota
	hasFloat
	hasBitOperator
)

func (p *Package) spelling(e ast.Expr) (s spelling) {
	if s, known := p.spellings[e]; known || e == nil {
		return s
	}
	p.spellings[e] = 0 // for a constant that leads back here
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.Ident:
			s |= p.spelling(p.definitions[p.Info.Uses[n]])
		case *ast.BinaryExpr:
			if isBitOperator(n.Op) {
				s |= hasBitOperator
			}
		case *ast.BasicLit:
			if n.Kind != token.INT {
				s |= hasFloat
			} else if strings.ContainsAny(n.Value, "xXoObB") {
				s |= hasPrefix
			}
		}
	}
	p.spellings[e] = s
	return s
}

func isBitOperator(op token.Token) bool { return token.AND <= op && op <= token.AND_NOT }

// findHalfConstants gives d an error for each constant that mistakes a small float.
// Go's checker has folded these, so the compiler sees none of their operations.
func (p *Program) findHalfConstants(d *Decl) {
	ast.Inspect(d.node, func(n ast.Node) bool {
		e, _ := n.(ast.Expr)
		if p.Main.Info.Types[e].Value != nil {
			p.checkConstant(d, e, false)
		}
		return p.Main.Info.Types[e].Value == nil
	})
}

// checkConstant is told whether e is converted or masked, where a shift too stands for bits.
func (p *Program) checkConstant(d *Decl, e ast.Expr, explicit bool) {
	pkg := p.Main
	half := func(e ast.Expr) string { return pkg.HalfOf(pkg.Info.TypeOf(e)) }
	var operands []ast.Expr
	sound := true   // e can have small floats as operands
	typed := false  // e is made of something whose type says that it is bits
	onBits := false // e is a conversion or a bit operation
	switch e := e.(type) {
	case *ast.ParenExpr:
		p.checkConstant(d, e.X, explicit)
		return
	case *ast.SelectorExpr: // of another package
		p.checkConstant(d, e.Sel, explicit)
		return
	case *ast.Ident:
		typed = pkg.Info.Uses[e] != nil && pkg.HalfOf(pkg.Info.Uses[e].Type()) != ""
	case *ast.UnaryExpr:
		operands = []ast.Expr{e.X}
	case *ast.BinaryExpr:
		operands, onBits = []ast.Expr{e.X, e.Y}, isBitOperator(e.Op)
		sound = onBits || e.Op == token.EQL || e.Op == token.NEQ
	case *ast.CallExpr:
		operands, sound, onBits = e.Args, false, pkg.Info.Types[e.Fun].IsType()
		if onBits {
			to := pkg.Info.TypeOf(e)
			sameSize := sizeOfInteger(to) != 0 && sizeOfInteger(to) == sizeOfInteger(pkg.Info.TypeOf(e.Args[0]))
			sound = half(e) == half(e.Args[0]) || half(e) == "" && (isUnsigned(to) || sameSize)
			typed, explicit = sameSize, true
		}
	}
	switch ofHalves := slices.ContainsFunc(operands, func(e ast.Expr) bool { return half(e) != "" }); {
	case ofHalves && !sound:
		d.diags = append(d.diags, p.diagnostic(e.Pos(), RuleSubset, OnBits, OnBitsHint))
	case !ofHalves && !typed && half(e) != "" && !pkg.IsBits(e) && (!explicit || pkg.spelling(e) != hasBitOperator):
		d.diags = append(d.diags, p.diagnostic(e.Pos(), RuleSubset, AsBits, AsBitsHint))
	default:
		for _, operand := range operands {
			if pkg.Info.Types[operand].Value != nil {
				p.checkConstant(d, operand, onBits)
			}
		}
	}
}

func isUnsigned(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsUnsigned != 0
}
