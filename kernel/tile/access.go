package tile

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/kernel"
)

// window is a tile of a matrix, as the threads of a group reach it.
type window[V Element] struct {
	matrix[V]
	transposed bool
	top, left  i32
	// inPairs is where the tile is wholly inside the matrix and neighbours in a row can be moved as one. It is nil if they never can.
	inPairs *kernel.Bool
}

func (x Global[V]) window(e extent, row, column i32) window[V] {
	b := x.b
	w := window[V]{matrix: x.inMemory(), transposed: x.transposed, top: b.first(row, e.rows), left: b.first(column, e.columns)}
	if x.aligned && !x.transposed && e.columns > 1 {
		w.inPairs = new(w.has(w.top, w.left).And(w.has(w.top.Add(b.Int(e.rows-1)), w.left.Add(b.Int(e.columns-1)))))
	}
	return w
}

func (w window[V]) place(row, column spot) (line, place i32) {
	return along(w.transposed, w.top.Add(w.b.sum(row)), w.left.Add(w.b.sum(column)))
}

// pair returns the address of an element in a tile that is moved in pairs.
func (w window[V]) pair(row, column spot) kernel.Global[V] {
	return w.at(w.place(row, spot{own: column.own})).At(w.b.Int(column.known))
}

func (w window[V]) choose(inPairs, singly func()) {
	if w.inPairs == nil {
		singly()
	} else {
		w.b.IfElse(*w.inPairs, inPairs, singly)
	}
}

// Load returns tile (row, column) of those with so many rows and columns, in the group's registers.
func (x Global[V]) Load(g *Group, rows, columns int, row, column kernel.I32) Reg[V] {
	if !g.isSet(x.block()) || !x.isSet(g.Block) {
		return Reg[V]{}
	}
	g.awaitStores()
	result := NewVar(Fill(g, rows, columns, zero[V](g.Block)))
	w := x.window(result.extent, row, column)
	w.choose(func() {
		var pair kernel.Vec2[V]
		result.Set(generate(g, result.rows, result.columns, func(row, column spot) V {
			if column.known%2 == 1 {
				return pair.Y
			}
			pair = w.pair(row, column).Load2(g.Int(0))
			return pair.X
		}))
	}, func() {
		result.Set(generate(g, result.rows, result.columns, func(row, column spot) V { return w.loadOrZero(w.place(row, column)) }))
	})
	return result.Get()
}

// Store sets tile (row, column) of those with the shape of from. The same group can load or store that tile again, in the same shape.
func (x Global[V]) Store(row, column kernel.I32, from Reg[V]) {
	g := from.group(x.block())
	if g == nil || !x.isSet(g.Block) {
		return
	}
	if x.described.Written = true; x.leavesByTMA(from.extent) {
		x.send(row, column, from)
		return
	}
	if min(from.rows, from.columns) == 1 { // one thread stores what several load, before and after
		g.sync()
		defer g.sync()
	}
	w := x.window(from.extent, row, column)
	g.If(g.owns(from.extent), func() {
		w.choose(func() {
			var first V
			from.each(func(row, column spot, v V) {
				if column.known%2 == 1 {
					w.pair(row, spot{column.own, column.known - 1}).Store2(g.Int(0), kernel.Vec2[V]{X: first, Y: v})
				}
				first = v
			})
		}, func() {
			from.each(func(row, column spot, v V) {
				g.If(w.has(w.place(row, column)), func() { w.at(w.place(row, column)).Store(g.Int(0), v) })
			})
		})
	})
}

// owns picks one of the threads that hold each element of a vector.
func (g *Group) owns(e extent) kernel.Bool {
	others := 0
	if e.rows == 1 {
		others |= groupSize - 4
	}
	if e.columns == 1 {
		others |= 3
	}
	return g.ThreadX().And(g.Int(others)).Eq(g.Int(0))
}

// A warp sends its 16 rows out in boxes of 128 bytes across, through two buffers in turn.
const (
	boxSpan    = 128
	boxSize    = warpRows * boxSpan
	boxBuffers = 2
)

// leavesByTMA reports whether a store goes through the copy engine.
func (x Global[V]) leavesByTMA(e extent) bool {
	b, box := x.b, [2]int{boxSpan / sizeOf[V](), warpRows}
	return b.storesByTMA() && x.aligned && !x.transposed && e.rows > 1 && e.columns%box[0] == 0 &&
		(x.described.Box == [2]int{} || x.described.Box == box)
}

// send waits only for a free buffer, so the last boxes leave while the group goes on.
func (x Global[V]) send(row, column i32, from Reg[V]) {
	g := from.g
	l := newLayout[V](g.Block, warpRows, boxSpan/sizeOf[V](), false)
	buffers := g.scratch(0).At(g.warp.Mul(g.Int(boxBuffers * boxSize)))
	boxes, across := x.boxes(l.lines, l.span), from.columns/l.length
	top, left := g.first(row, from.rows).Add(g.warp.Mul(g.Int(warpRows))), g.first(column, from.columns)
	sends := g.lane().Eq(g.Int(0)).And(x.outer[0].Or(x.outer[1]).Ge(g.Int(0)))
	for i := range from.rows / bandRows * across {
		band, first := i/across, i%across*l.length
		if i >= boxBuffers {
			g.WaitBulkRead(boxBuffers - 1)
			g.SyncWarp()
		}
		box := sharedAt[V](g.Block, buffers.At(g.Int(i%boxBuffers*boxSize)), l)
		box.stage(from, band, first)
		g.FenceAsync(addrspace.Shared)
		g.SyncWarp()
		g.If(sends, func() {
			boxes.Store(g.Builder, box.start, x.coordinates(top.Add(g.Int(band*bandRows)), left.Add(g.Int(first))), x.hints...)
			g.CommitBulk()
		})
	}
}

// stage fills a box with the warp's rows in a band of a tile, from column first on.
func (x Shared[V]) stage(from Reg[V], band, first int) {
	g := from.g
	if lane := g.lane(); x.size == 2 {
		for at := 0; at < x.length; at += 16 {
			words := from.matrices(band, first+at)
			to := x.at(spot{own: lane.And(g.Int(warpRows - 1))}, spot{lane.Shr(g.Int(4)).Mul(g.Int(8)), at})
			kernel.StoreMatrices(g.Builder, to, words[:], kernel.RowMajor)
		}
		return
	}
	for i := range x.length / 4 {
		r, c := 2*band+i%2, i/2*2
		_, column := g.spots(from.extent, r, c)
		to := x.at(spot{g.lane().Shr(g.Int(2)), i % 2 * 8}, column)
		to.Store2(g.Int(0), kernel.Vec2[V]{X: from.get(r, first/4+c), Y: from.get(r, first/4+c+1)})
	}
}
