package randkernel

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// A region is two cells that one thread has to itself, so no access races. All its bytes
// are always defined. The regions in global and shared memory change hands at barriers.
type region struct {
	name    string
	address func() ir.Value // of the first byte
	// atomics is set if the memory is known to allow them.
	atomics bool
}

const regionSize = 2 * cellSize

var regionType = ir.Array(regionSize, ir.I8)

// blockState is what the threads of a block share.
type blockState struct {
	// thread counts within the block, and index within the grid. first is the number of
	// threads in the blocks before this one.
	thread, index, first ir.Value
	// holding is the number, within the block, of the regions that the thread now has.
	holding *ir.Var
	// tallies is the shared memory for atomics, and tallied counts its cells in use.
	tallies ir.Value
	tallied int
	// scratch is the thread's memory for large copies, once it has some.
	scratch map[addrspace.Space]ir.Value
}

func (g *generator) setUpMemory() {
	b, block := g.b, g.block
	block.holding = b.Var(block.thread)
	held := func(first ir.Value) func() ir.Value {
		return func() ir.Value { return g.pointerTo(ir.I8, b.GEP(first, block.holding.Get())) }
	}
	start := g.column("global memory", ir.I128)
	g.column("global memory", ir.I128)
	for i := start; i < len(g.Output); i++ {
		g.Output[i] = g.sample(ir.I128)
	}
	g.regions = []region{{"global", held(b.GEP(g.pointerTo(regionType, b.GEP(b.Param(1), i32(start))), block.first)), true}}
	if g.chance(60) {
		var p ir.Value
		if g.chance(30) {
			p, g.Shared = g.module.DynamicShared(ir.I8), regionSize*g.Block.Count()
		} else {
			p = g.module.NewVariable(ir.Variable{Name: g.Name + "_shared", Type: ir.Array(g.Block.Count(), regionType), Space: addrspace.Shared, Align: cellSize})
		}
		g.addRegion(region{"shared", held(g.pointerTo(regionType, p)), true})
	}
	if g.chance(40) {
		p := g.pointerTo(ir.I8, b.Alloca(regionType, ir.Align(cellSize)))
		g.addRegion(region{"local", func() ir.Value { return p }, false})
	}
	if g.chance(25) {
		g.setUpTallies()
	}
}

var wholeCell = ir.Vector(2, ir.I64)

func (g *generator) addRegion(r region) {
	p := g.pointerTo(wholeCell, r.address())
	for i := range 2 {
		g.b.Store(g.b.GEP(p, i32(i)), g.input(wholeCell))
	}
	g.regions = append(g.regions, r)
}

func (g *generator) observeMemory() {
	for _, r := range g.regions[1:] { // the first is part of the output
		p := g.pointerTo(wholeCell, r.address())
		for i := range 2 {
			g.observe(r.name+" memory", g.b.Load(g.b.GEP(p, i32(i))))
		}
	}
	g.observeTallies()
}

// writable returns a region, or a generic pointer that leads to one of two.
func (g *generator) writable() region {
	r, other := pick(g, g.regions...), pick(g, g.regions...)
	if r.name == other.name || g.chance(60) {
		return r
	}
	generic := func(r region) ir.Value { return g.b.SpaceCast(r.address(), addrspace.Generic) }
	p := g.b.Select(g.condition(), generic(r), generic(other))
	return region{r.name + " or " + other.name, func() ir.Value { return p }, r.atomics && other.atomics}
}

// place returns an address in r with the given alignment, which a cell's worth of bytes follows.
func (g *generator) place(r region, align int) ir.Value {
	mask := max(cellSize-align, align)
	offset := i32(g.IntN(regionSize) & mask)
	if g.chance(60) {
		offset = g.masked(mask)
	}
	b, start := g.b, r.address()
	p := g.maybeGeneric(start)
	switch g.IntN(12) {
	case 0:
		return b.Bitcast(b.Add(b.Bitcast(p, ir.I64), b.UConvert(offset, ir.I64)), p.Type())
	case 1:
		return b.SpaceCast(b.GEP(p, offset), start.Type().Space())
	}
	return b.GEP(p, offset)
}

// access loads or stores at any width and alignment.
func (g *generator) access() bool {
	t := pick(g, g.anyType(), g.anyType(), pick(g, plainInts...))
	if !fillsBytes(t) {
		return false
	}
	r, align := g.writable(), t.Align()
	if g.chance(25) {
		align = 1 << g.IntN(log2(align)+1)
	}
	options := []ir.AccessOption{ir.Align(align)}
	if g.chance(10) {
		options = append(options, ir.Volatile)
	}
	p := g.pointerTo(t, g.place(r, align))
	if g.chance(50) {
		g.b.Store(p, g.settled(g.operand(t)), options...)
		return true
	}
	return g.result(fmt.Sprintf("load from %s, aligned to %d", r.name, align), g.b.Load(p, options...))
}

// copyBytes adds a memset, memmove or memcpy.
func (g *generator) copyBytes() bool {
	to, size := g.place(g.writable(), 1<<g.IntN(5)), i32(g.IntN(cellSize+1))
	if g.chance(30) {
		size = g.masked(cellSize - 1)
	}
	var name string
	var from ir.Value
	switch g.IntN(4) {
	case 0:
		name, from = "memset", g.operand(ir.I8)
	case 1:
		name, from = "memmove", g.place(g.writable(), 1<<g.IntN(5))
	case 2:
		name, from = "memcpy", g.pointerTo(ir.I8, g.inputCell(ir.I128))
	default:
		table := g.module.NewVariable(ir.Variable{Name: g.Name + "_bytes", Space: addrspace.Constant, Init: g.constant(regionType), Immutable: g.chance(50)})
		name, from = "memcpy", g.b.GEP(table, i32(0), g.masked(cellSize-1))
	}
	g.b.Intrinsic(name, to, from, g.b.UConvert(size, pick(g, ir.I32, ir.I64)), ir.Bool(false))
	return true
}

// barrier has the threads of a block or warp wait, and pass their regions on.
func (g *generator) barrier() bool {
	if !g.together {
		return false
	}
	b, holding := g.b, g.block.holding
	switch {
	case g.wholeWarp && g.chance(30):
		b.Intrinsic("bar.warp.sync", g.mask)
		holding.Set(b.Intrinsic("shfl.sync.bfly.i32", g.mask, holding.Get(), i32(1+g.IntN(31)), i32(31)))
		return true
	case g.chance(30):
		g.result(g.intrinsic("barrier0."+pick(g, "popc", "popc", "and", "or"), b.UConvert(g.condition(), ir.I32)))
	default:
		b.Intrinsic("barrier0")
	}
	holding.Set(b.URem(b.Add(holding.Get(), i32(1+g.IntN(g.Block.Count()))), i32(g.Block.Count())))
	return true
}

// atomicRegions returns the regions that allow atomics.
func (g *generator) atomicRegions() []region {
	return slices.DeleteFunc(slices.Clone(g.regions), func(r region) bool { return !r.atomics })
}
