package tile

import (
	"strconv"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Shared is a tile in shared memory, from which the tensor cores can read.
type Shared[V Element] struct {
	b     *Block
	start kernel.Shared[V]
	layout
	inStage bool // of a pipeline
	part    part
}

// part tells which views of tiles from [NewShared] certainly overlap: the whole of a tile, and any other of it.
type part struct {
	tile *layout
	cut  *int // stands for a call of Rows; nil for the whole
}

func (p part) overlaps(x any) bool {
	q, ok := x.(part)
	return ok && p.tile != nil && p.tile == q.tile && (p.cut == nil || q.cut == nil || p.cut == q.cut)
}

// layout is that of a tile in shared memory. Its rows, or if it is transposed its columns, are lines. They are cut
// into spans of 32 to 128 bytes, and the same span of all lines forms a panel, which is swizzled as TMA and wgmma have it.
type layout struct {
	lines, length int
	transposed    bool
	size          int // of an element
	span, panel   int // in bytes
}

const (
	pieceSize = 16 // what a swizzle moves as one, and a thread copies at once
	maxExtent = 256
)

func newLayout[V Element](b *Block, rows, columns int, transposed bool) layout {
	l := layout{transposed: transposed, size: sizeOf[V]()}
	l.lines, l.length = along(transposed, rows, columns)
	if !b.need(min(rows, columns) > 0 && max(rows, columns) <= maxExtent && l.lines%8 == 0 && l.length*l.size%32 == 0, "a tile in shared memory cannot be %d by %d",
		"use up to 256 each way: a multiple of 32 bytes along its memory, and of 8 across it", rows, columns) {
		l.lines, l.length = 64, 64
	}
	l.span = min(l.length*l.size&-(l.length*l.size), 128)
	l.panel = l.lines * l.span
	return l
}

func (l layout) bytes() int   { return padded(l.lines * l.length * l.size) }
func (l layout) perSpan() int { return l.span / l.size }

// Shape returns the number of rows and columns.
func (l layout) Shape() (rows, columns int) { return along(l.transposed, l.lines, l.length) }

func sharedAt[V Element](b *Block, p kernel.Shared[kernel.U8], l layout) Shared[V] {
	return Shared[V]{b: b, start: kernel.Bitcast[kernel.Shared[V]](p), layout: l}
}

// NewShared returns a tile for the group alone, with no defined value. Each call in the text has its own memory.
func NewShared[V Element](g *Group, rows, columns int) Shared[V] {
	if g == nil {
		return Shared[V]{}
	}
	l := newLayout[V](g.Block, rows, columns, false)
	x := sharedAt[V](g.Block, g.allocateEach(l.bytes()), l)
	x.part.tile = &l
	return x
}

func (x Shared[V]) isSet(b *Block) bool {
	return b.need(x.b == b, "the tile in shared memory was never made", "take it from Slot.Tile or NewShared")
}

// T returns the transpose, which costs nothing.
func (x Shared[V]) T() Shared[V] {
	x.transposed = !x.transposed
	return x
}

// Rows returns part i of x, if that is cut into parts of n rows. An i that is neither a constant nor the group's Index is checked as the kernel runs.
func (x Shared[V]) Rows(n int, i kernel.I32) Shared[V] {
	if x.b == nil {
		return x
	}
	extent, unit, step := &x.lines, 8, x.span
	if x.transposed {
		extent, unit, step = &x.length, x.perSpan(), x.panel/x.perSpan()
	}
	index := kernel.ToIR(x.b.Builder, i)
	last, known := index.Int()
	if x.b.group != nil && index == *x.b.group {
		last, known = int64(x.b.groups-1), true
	}
	if x.b.need(n > 0 && n%unit == 0 && *extent%n == 0, "%d rows or columns cannot be cut into parts of %d", "use a size that divides them, and is a multiple of "+strconv.Itoa(unit), *extent, n) &&
		x.b.need(!known || last >= 0 && int(last) < *extent/n, "there is no part %d of %d", "count from 0, and give the tile a part for each group", last, *extent/n) {
		if !known {
			x.b.Assert(i.U32().Lt(x.b.Int(*extent/n).U32()), "the tile has no such part")
		}
		if n < *extent {
			x.part.cut = new(int)
		}
		x.start, *extent = x.start.At(i.Mul(x.b.Int(n*step/x.size))), n
	}
	return x
}

// Columns is [Shared.Rows] for columns.
func (x Shared[V]) Columns(n int, j kernel.I32) Shared[V] { return x.T().Rows(n, j).T() }

// spot is a place along one axis: what the thread adds, and what is known while building. Kept apart, the
// known parts become the offsets of instructions.
type spot struct {
	own   i32
	known int
}

func (b *Block) sum(s spot) i32 { return s.own.Add(b.Int(s.known)) }

// at returns the address of an element. It is good for the rest of its piece.
func (x Shared[V]) at(line, place spot) kernel.Shared[V] {
	b, per := x.b, x.perSpan()
	c := func(n int) kernel.U32 { return b.Int(n).U32() }
	top, i := line.own.U32().Add(c(line.known%8)).Mul(c(x.span)), place.own.U32().Add(c(place.known%per))
	flip := top.Shr(b.Int(3)).And(c(x.span - pieceSize))
	offset := top.Add(i.Div(c(per)).Mul(c(x.panel))).Add(i.Rem(c(per)).Mul(c(x.size)).Xor(flip))
	known := line.known/8*8*x.span + place.known/per*x.panel
	return kernel.Bitcast[kernel.Shared[V]](kernel.Bitcast[kernel.Shared[kernel.U8]](x.start).At(offset).At(b.Int(known)))
}

func (x Shared[V]) element(row, column spot) kernel.Shared[V] {
	return x.at(along(x.transposed, row, column))
}

// Load returns the tile in the group's registers.
func (x Shared[V]) Load(g *Group) Reg[V] {
	if !g.isSet(x.b) || !x.isSet(g.Block) {
		return Reg[V]{}
	}
	rows, columns := x.Shape()
	loaded := generate(g, rows, columns, func(row, column spot) V { return x.element(row, column).Load(g.Int(0)) })
	if x.inStage && !g.threaded {
		g.FenceAsync(addrspace.Shared) // or else TMA could fill the stage again before the loads are done
	}
	return loaded
}

// Store sets a tile from [NewShared], for all threads of the group and for its products.
func (x Shared[V]) Store(from Reg[V]) {
	g := from.group(x.b)
	if rows, columns := x.Shape(); g == nil || !x.isOwn(g) || !from.is(rows, columns) {
		return
	}
	x.overwrite(g, func() { from.each(func(row, column spot, v V) { x.element(row, column).Store(g.Int(0), v) }) })
}

// Copy sets a tile from [NewShared] to tile (row, column) of a matrix, and waits for it. A [Pipeline] does that in the background.
func (x Shared[V]) Copy(g *Group, from Global[V], row, column kernel.I32) {
	if g.isSet(x.b) && x.isOwn(g) && from.isSet(g.Block) {
		from.described.Staged = true
		g.awaitStores()
		x.overwrite(g, func() {
			x.copy(from, row, column)
			g.CommitCopies()
			g.WaitCopies(0)
		})
	}
}

// isOwn reports a tile that the group cannot write.
func (x Shared[V]) isOwn(g *Group) bool {
	return x.isSet(g.Block) && g.need(!x.inStage, "only the producer writes the tiles of a pipeline", "use a tile from NewShared")
}

// overwrite orders the writes of body after the group's earlier reads, and before its later ones.
func (x Shared[V]) overwrite(g *Group, body func()) {
	g.planUse(x.part.overlaps, "the tile is written while a product may still be reading it")
	g.sync()
	if body(); g.hopper() {
		g.FenceAsync(addrspace.Shared)
	}
	g.sync()
}

// isWhole reports whether pieces of a view can be copied as they are.
func (l layout) isWhole(aligned, transposed bool) bool { return aligned && l.transposed == transposed }

// copy has the 128 threads of a group start to fill x with a tile of a matrix.
func (x Shared[V]) copy(from Global[V], row, column i32) {
	b, m, per := x.b, from.inMemory(), pieceSize/x.size
	rows, columns := x.Shape()
	top, left := along(x.transposed, b.first(row, rows), b.first(column, columns))
	turned, across := x.transposed != from.transposed, x.length/per
	for i := range kernel.RangeStep(b.Builder, b.thread().U32(), b.Int(x.lines*across).U32(), b.Int(groupSize).U32()) {
		b.Unroll(4)
		// Neighbouring threads read neighbours in global memory.
		line, piece := i.Div(b.Int(across).U32()), i.Rem(b.Int(across).U32())
		if turned {
			line, piece = i.Rem(b.Int(x.lines).U32()), i.Div(b.Int(x.lines).U32())
		}
		place := piece.I32().Mul(b.Int(per))
		to := x.at(spot{own: line.I32()}, spot{own: place})
		if line, place := top.Add(line.I32()), left.Add(place); x.isWhole(from.aligned, from.transposed) {
			has := m.has(line, place)
			n := kernel.Select(has, b.Int(per), b.Int(0))
			kernel.CopyAsync(b.Builder, to, kernel.Select(has, m.at(line, place), from.data).ReadOnly(), per, kernel.ZeroFrom(n))
		} else {
			kernel.Bitcast[kernel.Shared[kernel.U32]](to).Store4(b.Int(0), gather(b, per, func(j int) V {
				return m.loadOrZero(along(turned, line, place.Add(b.Int(j))))
			}))
		}
	}
}

// gather packs n elements into a piece.
func gather[V Element](b *Block, n int, element func(j int) V) kernel.Vec4[kernel.U32] {
	values := make([]ir.Value, n)
	for j := range values {
		values[j] = kernel.ToIR(b.Builder, element(j))
	}
	piece := b.IR().Compose(ir.Vector(n, kernel.TypeOf[V]()), values...)
	return kernel.FromIR[kernel.Vec4[kernel.U32]](b.Builder, b.IR().Bitcast(piece, kernel.TypeOf[kernel.Vec4[kernel.U32]]()))
}

func (l layout) swizzle() target.Swizzle { return target.Swizzle(l.span) }
