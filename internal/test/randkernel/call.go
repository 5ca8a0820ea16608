package randkernel

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// The parameters of every function. Those of its own follow.
const (
	paramIn = iota
	paramOut
	paramLanes // the mask, or in a recursive function the calls that are left
	paramRegion
	paramOwn
)

// call adds a function and calls it: directly, through a pointer, or recursively.
func (g *generator) call() bool {
	if g.depth >= maxDepth-1 || g.recursive {
		return false
	}
	b, result := g.b, g.passable()
	memory := b.SpaceCast(g.writable().address(), addrspace.Generic)
	args := []ir.Value{paramIn: g.in, paramOut: g.out, paramLanes: i32(0), paramRegion: memory}
	for range 1 + g.IntN(2) {
		args = append(args, g.composed(g.passable()))
	}
	var v ir.Value
	switch g.IntN(4) {
	case 0:
		args[paramLanes] = g.masked(3)
		v = b.Call(g.function(result, args, callee{recursive: true}), args...)
	case 1:
		first, second := g.function(result, args, callee{}), g.function(result, args, callee{})
		v = b.CallPointer(b.Select(g.condition(), first.Address(), second.Address()), args...)
	default:
		masked := g.tracks()
		if masked {
			args[paramLanes] = g.mask
		}
		f := g.function(result, args, callee{masked: masked})
		if g.chance(75) {
			f.SetInline(g.chance(20))
		}
		v = b.Call(f, args...)
	}
	g.operands = nil
	g.observe("call", v)
	g.values = append(g.values, g.part(v))
	return true
}

// passable returns a type for a parameter or result.
func (g *generator) passable() ir.Type {
	for {
		if t := pick(g, g.anyType(), g.anyType(), g.aggregateType()); canPass(t) {
			return t
		}
	}
}

// canPass reports whether verify lets a call pass t. It refuses integers of odd widths,
// vectors of I1 and arrays of I128.
func canPass(t ir.Type) bool {
	for i := range t.Len() {
		if m := member(t, i); !canPass(m) || m == ir.I1 && isVector(t) || m == ir.I128 && t.Kind() == ir.ArrayKind {
			return false
		}
	}
	return t.Len() > 0 || t == ir.I1 || t.Bits() == 8*t.Size()
}

// callee says what a function does with paramLanes.
type callee struct{ masked, recursive bool }

func (g *generator) function(result ir.Type, args []ir.Value, kind callee) *ir.Func {
	params := make([]ir.Param, len(args))
	for i, arg := range args {
		params[i].Type = arg.Type()
	}
	caller, f := g.frame, g.module.NewFunc(g.Name+"_f", result, params...)
	f.Define(func(b *ir.Builder) {
		g.frame = frame{b: b, in: b.Param(paramIn), out: b.Param(paramOut), depth: caller.depth, recursive: kind.recursive}
		g.regions = []region{{"parameter", func() ir.Value { return b.Param(paramRegion) }, false}}
		for i := paramOwn; i < len(params); i++ {
			g.values = append(g.values, g.part(b.Param(i)))
		}
		g.declareVariables(1)
		if kind.masked {
			g.mask = b.Param(paramLanes)
		} else {
			early := g.composed(result)
			g.leave = []func(){func() { b.Return(early) }}
		}
		g.nested(nil)
		if kind.recursive {
			g.recurse(f)
		}
		g.values = append(g.values, g.variables[0].Get())
		b.Return(g.composed(result))
	})
	g.frame = caller
	return f
}

// recurse calls f, which is being built, unless no calls are left.
func (g *generator) recurse(f *ir.Func) {
	b := g.b
	args := []ir.Value{paramIn: g.in, paramOut: g.out, paramLanes: b.Sub(b.Param(paramLanes), i32(1)), paramRegion: b.Param(paramRegion)}
	for _, t := range f.Type().Params()[paramOwn:] {
		args = append(args, g.composed(t))
	}
	b.If(b.Compare(ir.Ge, args[paramLanes], i32(0)), func() {
		inner := b.Call(f, args...)
		if t := inner.Type(); t.Len() == 0 || isVector(t) {
			inner = b.Sub(b.Add(inner, inner), g.input(t))
		}
		g.observe("recursive call", inner)
		b.Return(inner)
	})
}
