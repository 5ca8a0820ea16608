package randkernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// A tally is a cell that many threads update, all with one operation whose order does
// not matter. Nobody reads it before they are done.

const sharedTallies = 2

var commutingOps = []ir.AtomicOp{
	ir.AtomicAdd, ir.AtomicSub, ir.AtomicMin, ir.AtomicMax, ir.AtomicUMin, ir.AtomicUMax, ir.AtomicAnd, ir.AtomicOr, ir.AtomicXor,
}

func (g *generator) setUpTallies() {
	b, block := g.b, g.block
	block.tallies = g.module.NewVariable(ir.Variable{Name: g.Name + "_tallies", Type: ir.Array(sharedTallies, wholeCell), Space: addrspace.Shared})
	b.If(b.Compare(ir.ULt, block.thread, i32(sharedTallies)), func() {
		b.Store(b.GEP(block.tallies, i32(0), block.thread), ir.Zero(wholeCell))
	})
	b.Intrinsic("barrier0")
}

func (g *generator) observeTallies() {
	if b, block := g.b, g.block; block.tallied > 0 {
		b.Intrinsic("barrier0")
		g.observe("shared tallies", b.Load(b.GEP(block.tallies, i32(0), b.URem(block.thread, i32(sharedTallies)))))
	}
}

func (g *generator) atomic() bool {
	switch {
	case g.block == nil:
		return false
	case g.chance(35):
		return g.ownAtomic()
	}
	b, t := g.b, pick(g, pick(g, plainInts...), pick(g, plainInts...), pick(g, floats...))
	op, x := g.commuting(t)
	var cell ir.Value
	scope := pick(g, ir.DeviceScope, ir.DeviceScope, ir.SystemScope)
	if block := g.block; !block.tallies.Failed() && block.tallied < sharedTallies {
		cell, scope = b.GEP(block.tallies, i32(0), i32(block.tallied)), pick(g, scope, ir.BlockScope)
		block.tallied++
	} else {
		first := g.column(fmt.Sprint("tally of atomic ", op), t)
		cell, g.Output[first] = b.GEP(b.Param(1), i32(first)), g.sample(ir.I128)
		if isFloat(t) {
			g.Output[first] = Cell{}
		}
	}
	b.Atomic(op, b.GEP(g.pointerTo(t, g.maybeGeneric(cell)), g.masked(cellSize/t.Size()-1)), x, g.ordering(), scope)
	return true
}

// commuting returns an operation and an operand for a tally that holds t.
func (g *generator) commuting(t ir.Type) (ir.AtomicOp, ir.Value) {
	b := g.b
	switch {
	case !isFloat(t) && g.chance(15): // every thread applies the same function
		return pick(g, ir.AtomicInc, ir.AtomicDec), ir.Int(t, g.Int64N(100))
	case !isFloat(t):
		return pick(g, commutingOps...), g.value(t)
	case g.chance(40): // neither a zero nor a NaN
		return pick(g, ir.AtomicMin, ir.AtomicMax), b.Convert(b.Or(g.value(ir.I16), ir.Int(ir.I16, 1)), t)
	case t.Bits() == 16: // likewise the same function
		return pick(g, ir.AtomicAdd, ir.AtomicSub), ir.Float(t, float64(1+g.IntN(99))/16)
	}
	return pick(g, ir.AtomicAdd, ir.AtomicSub), b.Convert(g.value(ir.I8), t) // the sums are exact
}

func (g *generator) ordering() ir.Ordering {
	return pick(g, ir.Relaxed, ir.Relaxed, ir.Relaxed, ir.Acquire, ir.Release, ir.AcquireRelease, ir.SeqCst)
}

// ownAtomic works on the thread's own region, where the result is defined too.
func (g *generator) ownAtomic() bool {
	b, t, r := g.b, pick(g, plainInts...), pick(g, g.atomicRegions()...)
	p := g.pointerTo(t, g.place(r, t.Size()))
	if g.chance(30) {
		old, swapped := b.CompareAndSwap(p, b.Select(g.condition(), b.Load(p), g.operand(t)), g.operand(t), g.ordering())
		g.result("swapped in "+r.name, swapped)
		return g.result("compare and swap in "+r.name, old)
	}
	op := pick(g, pick(g, commutingOps...), pick(g, ir.AtomicSwap, ir.AtomicInc, ir.AtomicDec))
	return g.result(fmt.Sprint("atomic ", op, " in ", r.name), b.Atomic(op, p, g.operand(t), g.ordering()))
}
