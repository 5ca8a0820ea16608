package randkernel

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// lanes adds an operation that moves or combines the lanes of x.
func (g *generator) lanes(x ir.Value) (string, ir.Value) {
	b, t := g.b, x.Type()
	switch g.IntN(7) {
	case 0:
		return "extract", b.Extract(x, g.IntN(t.Len()))
	case 1:
		return "extract at", b.ExtractAt(x, g.below(t.Len()))
	case 2:
		return "insert", b.Insert(x, g.IntN(t.Len()), g.operand(t.Elem()))
	case 3:
		return "insert at", b.InsertAt(x, g.below(t.Len()), g.operand(t.Elem()))
	case 4:
		if !isFloat(t) {
			return g.intrinsic("vector.reduce."+pick(g, "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"), x)
		}
		if g.chance(50) {
			return g.intrinsic("vector.reduce."+pick(g, "fadd", "fmul"), g.operand(t.Elem()), x)
		}
		name, v := g.intrinsic("vector.reduce."+pick(g, "fmin", "fmax"), x)
		return name, g.unsignedZero(v)
	}
	order := make([]int, pick(g, t.Len(), t.Len(), 2, 4))
	for i := range order {
		order[i] = g.IntN(2 * t.Len())
	}
	return "permute", b.Permute(x, g.operand(t), order...)
}

// below returns an I32 from 0 to n-1.
func (g *generator) below(n int) ir.Value { return g.b.URem(g.masked(127), i32(n)) }

// aggregateType returns a small struct or array, which may hold another.
func (g *generator) aggregateType() ir.Type {
	switch g.IntN(5) {
	case 0:
		return ir.Array(2+g.IntN(2), g.scalarType())
	case 1:
		return ir.PackedStruct(ir.I8, g.scalarType(), g.scalarType())
	case 2:
		return ir.Struct(g.scalarType(), ir.Array(2, g.scalarType()))
	}
	return ir.Struct(g.scalarType(), g.anyType())
}

// composed returns a value of any type, with its numbers from operand.
func (g *generator) composed(t ir.Type) ir.Value {
	if t.Len() == 0 || isVector(t) {
		return g.operand(t)
	}
	members := make([]ir.Value, t.Len())
	for i := range members {
		members[i] = g.composed(member(t, i))
	}
	return g.b.Compose(t, members...)
}

// part returns one of the numbers or vectors in x.
func (g *generator) part(x ir.Value) ir.Value {
	for x.Type().Len() > 0 && !isVector(x.Type()) {
		x = g.b.Extract(x, g.IntN(x.Type().Len()))
	}
	return x
}

// aggregate passes a struct or array through a select, or through a local array that
// is indexed at run time.
func (g *generator) aggregate() bool {
	b, t := g.b, g.aggregateType()
	x, y := g.composed(t), g.constant(t)
	if g.recursive || g.chance(40) {
		i := g.IntN(t.Len())
		return g.result("select of "+t.String(), g.part(b.Select(g.condition(), x, b.Insert(y, i, g.composed(member(t, i))))))
	}
	array := b.Alloca(ir.Array(2, t))
	b.Store(array, ir.Composite(ir.Array(2, t), y, g.constant(t)))
	b.Store(b.GEP(array, i32(0), g.masked(1)), x)
	return g.result("local array of "+t.String(), g.loadPart(b.GEP(array, i32(0), g.masked(1))))
}

// table reads from a variable of the module, which tests the layout of its initial value.
func (g *generator) table() bool {
	t := pick(g, g.anyType(), g.aggregateType())
	space := pick(g, addrspace.Constant, addrspace.Constant, addrspace.Global)
	p := g.module.NewVariable(ir.Variable{Name: g.Name + "_table", Space: space, Init: g.constant(ir.Array(4, t)), Immutable: g.chance(50)})
	return g.result(space.String()+" table of "+t.String(), g.loadPart(g.b.GEP(g.maybeGeneric(p), i32(0), g.masked(3))))
}

// loadPart is part for a value in memory: it loads the whole, or one member.
func (g *generator) loadPart(p ir.Value) ir.Value {
	t := p.Type().Elem()
	if t.Len() == 0 || isVector(t) || g.chance(40) {
		return g.part(g.b.Load(p))
	}
	i := g.IntN(t.Len())
	return g.part(g.b.Load(g.b.GEP(p, i32(0), i32(i)), ir.Align(min(t.Align(), member(t, i).Align()))))
}
