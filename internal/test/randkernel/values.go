package randkernel

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// A computed NaN has any sign and payload. Such a value may be computed with, but its
// bits are only seen through bits or settled.

// value returns a value of type t that depends on the input, most often a recent result.
func (g *generator) value(t ir.Type) ir.Value {
	for _, v := range slices.Backward(g.values) {
		if v.Type() == t && g.chance(45) {
			if column, ok := g.columns[v]; ok {
				g.operands = append(g.operands, column)
			}
			return v
		}
	}
	v := g.input(t)
	g.values = append(g.values, v)
	return v
}

// operand is value, or now and then a constant.
func (g *generator) operand(t ir.Type) ir.Value {
	if g.chance(25) {
		return g.constant(t)
	}
	return g.value(t)
}

// input loads a value of type t from a new column of the input.
func (g *generator) input(t ir.Type) ir.Value {
	switch {
	case fillsBytes(t):
		return g.b.Load(g.pointerTo(t, g.inputCell(t)))
	case t.Kind() == ir.IntKind:
		return g.b.Convert(g.b.Load(g.pointerTo(ir.IntType(8*t.Size()), g.inputCell(t))), t)
	}
	members := make([]ir.Value, t.Len())
	for i := range members {
		members[i] = g.input(member(t, i))
	}
	return g.b.Compose(t, members...)
}

// inputCell adds a column of samples of t, and returns the thread's cell in it.
func (g *generator) inputCell(t ir.Type) ir.Value {
	p := g.b.GEP(g.in, i32(len(g.Input)))
	for range g.Threads() {
		g.Input = append(g.Input, g.sample(t))
	}
	return p
}

func (g *generator) pointerTo(t ir.Type, p ir.Value) ir.Value {
	return g.b.Bitcast(p, ir.Pointer(t, p.Type().Space()))
}

// maybeGeneric returns p, or now and then the same address as a generic one.
func (g *generator) maybeGeneric(p ir.Value) ir.Value {
	if g.chance(25) {
		return g.b.SpaceCast(p, addrspace.Generic)
	}
	return p
}

// condition returns an I1 that is likely to differ among the threads.
func (g *generator) condition() ir.Value {
	if g.chance(30) {
		return g.value(ir.I1)
	}
	t := g.scalarType()
	return g.b.Compare(pick(g, ir.Lt, ir.Ge, ir.UGt, ir.ULe), g.value(t), g.input(t))
}

// masked returns an I32 with no bits but those of mask.
func (g *generator) masked(mask int) ir.Value {
	return g.b.And(g.b.UConvert(g.value(g.palette[0]), ir.I32), i32(mask))
}

// bits returns a number or vector as integers, with one pattern for all NaNs. That is a
// number's: an optimiser may drop a choice between two NaNs.
func (g *generator) bits(x ir.Value) ir.Value {
	t := x.Type()
	if !isFloat(t) {
		return x
	}
	f := formats[scalar(t)]
	return g.b.Select(g.b.Compare(ir.Unordered, x, x), ir.Uint(asInts(t), f.Inf()-0x2b), g.b.Bitcast(x, asInts(t)))
}

// settled is bits, in the type of x.
func (g *generator) settled(x ir.Value) ir.Value { return g.b.Bitcast(g.bits(x), x.Type()) }

// result offers x to later operations, and most often writes it out. It returns true,
// as a kind of statement does.
func (g *generator) result(operation string, x ir.Value) bool {
	if g.values = append(g.values, x); !g.chance(g.hidden) {
		g.observe(operation, x)
	}
	return true
}

// observe writes x to a new column, or to one for each member if no cell holds it.
func (g *generator) observe(operation string, x ir.Value) {
	t := x.Type()
	if t.Len() > 0 && (!isVector(t) || !fillsBytes(t)) {
		for i := range t.Len() {
			g.observe(fmt.Sprintf("%s [%d]", operation, i), g.b.Extract(x, i))
		}
		return
	}
	if _, again := g.columns[x]; !again {
		g.columns[x.Named(fmt.Sprint("c", len(g.Columns)))] = len(g.Columns)
	}
	if x = g.bits(x); !fillsBytes(t) {
		x = g.b.UConvert(x, ir.IntType(8*t.Size()))
	}
	g.b.Store(g.pointerTo(x.Type(), g.b.GEP(g.out, i32(g.column(operation, t)))), x)
}

// column adds a column of zeros to the output, and returns the index of its first cell.
func (g *generator) column(operation string, t ir.Type) int {
	g.Columns = append(g.Columns, Column{operation, t, slices.Clone(g.operands)})
	g.Output = append(g.Output, make([]Cell, g.Threads())...)
	return len(g.Output) - g.Threads()
}

func (g *generator) declareVariables(n int) {
	for range n {
		g.variables = append(g.variables, g.b.Var(g.operand(g.anyType())))
	}
}

// assign reads a variable, and most often updates it.
func (g *generator) assign() bool {
	v := pick(g, g.variables...)
	x := v.Get()
	if g.chance(80) {
		x = pick(g, g.b.Add, g.b.Sub)(g.value(x.Type()), x)
		v.Set(x)
	}
	return g.result("variable", x)
}

func (g *generator) observeVariables() {
	g.operands = nil
	for _, v := range g.variables {
		g.observe("variable", v.Get())
	}
}
