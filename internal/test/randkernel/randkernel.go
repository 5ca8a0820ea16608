// Package randkernel makes random kernels whose results are defined to the bit, so
// that any two ways of running one can be compared.
//
// A kernel depends on its seed alone. It takes two buffers of [Cell]s, and writes
// most of what it computes to the second: one column for each value, with one cell
// for each thread. It needs sm_80.
package randkernel

import (
	"fmt"
	"math/rand/v2"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A Cell holds one value in its first bytes.
type Cell [2]uint64

const cellSize = 16

var cellType = ir.Array(2, ir.I64)

// Kernel is what a launch needs, and what it takes to read the result.
type Kernel struct {
	Seed        uint64
	Name        string
	Grid, Block target.Dim
	// Shared is the size of dynamic shared memory in bytes.
	Shared int
	// Input and Output are the two buffers before the launch.
	Input, Output []Cell
	// Columns describes Output, in the order of the code.
	Columns []Column
}

// Column says where a value of the output comes from. In the printed IR, the value
// of column 7 is named c7.
type Column struct {
	Operation string
	Type      ir.Type
	// Operands lists the columns of those operands that have one.
	Operands []int
}

// Threads returns the number of threads in the grid, which is the length of a column.
func (k *Kernel) Threads() int { return k.Grid.Count() * k.Block.Count() }

// statements is the length of a kernel, with the bodies of its branches and functions.
const statements = 36

// generator is the state of making one kernel.
type generator struct {
	*rand.Rand
	*Kernel
	frame
	module *ir.Module
	// palette holds the few types that this kernel computes in, so that results meet again.
	palette []ir.Type
	// hidden is the percentage of results that are not written out, which lets an
	// optimiser merge their operations with others.
	hidden   int
	left     int // statements
	operands []int
	columns  map[ir.Value]int
}

// frame is the state of one function at the point that is being built.
type frame struct {
	b         *ir.Builder
	in, out   ir.Value // the thread's cells in the first columns
	values    []ir.Value
	variables []*ir.Var
	regions   []region
	// mask names the lanes of the warp that get here. It is not set where that is unknown.
	mask ir.Value
	// together is set where the whole block gets here, and wholeWarp where all 32 lanes do.
	together, wholeWarp bool
	depth               int
	// leave lists the jumps that are allowed: break, continue or return.
	leave []func()
	// recursive is set in a function that calls itself, whose stack frame must stay small.
	recursive bool
	// block is only set in the kernel itself.
	block *blockState
}

// Add adds the kernel of a seed to m.
func Add(m *ir.Module, seed uint64) *Kernel {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), Kernel: &Kernel{Seed: seed}, module: m, left: statements, columns: map[ir.Value]int{}}
	g.chooseShape()
	g.choosePalette()
	g.hidden = pick(g, 0, 30, 60)
	cells := ir.Pointer(cellType, addrspace.Global)
	promise := g.chance(50)
	f := m.NewKernel(fmt.Sprint("random", seed),
		ir.Param{Name: "in", Type: cells, NoAlias: promise, ReadOnly: promise}, ir.Param{Name: "out", Type: cells})
	g.Name = f.Name()
	f.Define(g.kernelBody)
	return g.Kernel
}

func (g *generator) chooseShape() {
	g.Block = pick(g, []target.Dim{
		{X: 32}, {X: 64}, {X: 8, Y: 4}, {X: 4, Y: 4, Z: 4}, {X: 2, Y: 3, Z: 16},
		{X: 33 + g.IntN(31)}, {X: 5 + g.IntN(27)}, {X: 1 + g.IntN(5), Y: 2 + g.IntN(3), Z: 2 + g.IntN(3)},
	}...)
	g.Grid = pick(g, []target.Dim{{X: 1}, {X: 2}, {Y: 2}, {Z: 2}}...)
	if g.Block.Count() <= 16 {
		g.Grid = target.Dim{X: 1 + g.IntN(3), Y: 2, Z: 2}
	}
}

func (g *generator) kernelBody(b *ir.Builder) {
	g.frame = frame{b: b, together: true, wholeWarp: g.Block.Count()%32 == 0}
	thread, block := g.linear("tid", "ntid"), g.linear("ctaid", "nctaid")
	first := b.Mul(block, i32(g.Block.Count()))
	index := b.Add(first, thread)
	g.in, g.out = b.GEP(b.Param(0), index), b.GEP(b.Param(1), index)
	if g.mask = i32(-1); !g.wholeWarp {
		inLastWarp := b.Compare(ir.UGe, thread, i32(g.Block.Count()&^31))
		g.mask = b.Select(inLastWarp, i32(1<<(g.Block.Count()%32)-1), g.mask)
	}
	g.block = &blockState{thread: thread, index: block, first: first, scratch: map[addrspace.Space]ir.Value{}}
	g.setUpMemory()
	g.declareVariables(3)
	for g.left > 0 {
		g.statement()
	}
	g.observeVariables()
	g.observeMemory()
	if g.chance(20) {
		b.If(g.condition(), func() { b.Return() })
		g.compute()
	}
}

// linear returns the number of a thread in its block, or of a block in the grid.
func (g *generator) linear(place, extent string) ir.Value {
	b, n := g.b, g.b.Intrinsic("sreg."+place+".z")
	for _, axis := range []string{".y", ".x"} {
		n = b.Add(b.Mul(n, b.Intrinsic("sreg."+extent+axis)), b.Intrinsic("sreg."+place+axis))
	}
	return n
}

// AllKinds is the first seed that draws the statements of layout.go and edges.go. Lower seeds have
// recorded results, which another kind of statement would change.
const AllKinds = 6_000_000

// A kind of statement returns false if it does not suit the place.
type kind struct {
	weight int
	add    func() bool
}

// statement adds one piece of code of any kind.
func (g *generator) statement() {
	g.left--
	kinds := []kind{
		{50, g.compute}, {5, g.assign}, {4, g.aggregate},
		{4, g.branch}, {2, g.choice}, {4, g.loop}, {8, g.jump}, {2, g.call},
		{10, g.access}, {3, g.copyBytes}, {2, g.table}, {4, g.atomic},
		{3, g.barrier}, {8, g.warp},
	}
	if g.Seed >= AllKinds {
		kinds = append(kinds, []kind{
			{2, g.overlap}, {2, g.addressTable}, {2, g.byValue}, {3, g.chosenSpace}, {3, g.smallVariable},
			{3, g.boolean}, {6, g.flagged}, {3, g.guardedShift},
		}...)
	}
	total := 0
	for _, kind := range kinds {
		total += kind.weight
	}
	for {
		n := g.IntN(total)
		for _, kind := range kinds {
			if n -= kind.weight; n < 0 {
				if g.operands = nil; kind.add() {
					return
				}
				break
			}
		}
	}
}

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func i32(n int) ir.Value { return ir.Int(ir.I32, int64(n)) }
