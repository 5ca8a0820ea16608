package tile

import (
	"fmt"

	"github.com/gonvvm/gonvvm/kernel"
)

// Reg is a tile in the registers of a warp group. Like a value of package kernel, it never changes.
//
// It has a multiple of 64 rows and of 8 columns, or it is a vector with one row or one column.
type Reg[V kernel.Value] struct {
	g *Group
	extent
	values []V          // those of this thread, row by row
	pairs  []kernel.U32 // neighbours in a row, if a conversion to 16 bits has packed them
}

// extent is the shape of a tile in registers. In each band of 64 rows, warp w has the 16 from 16w on. In those, lane
// 4g+t has rows g and g+8, and of each 8 columns 2t and 2t+1. That is how the tensor cores hold a sum. A vector
// is held by each thread that has a part of its row or column.
type extent struct{ rows, columns int }

const (
	bandRows = 64
	warpRows = 16
)

func (e extent) String() string { return fmt.Sprintf("%d by %d", e.rows, e.columns) }

// Shape returns the number of rows and columns.
func (e extent) Shape() (rows, columns int) { return e.rows, e.columns }

// held returns how many of the rows and columns a thread has.
func (e extent) held() (rows, columns int) { return max(e.rows/32, 1), max(e.columns/4, 1) }

func (g *Group) newExtent(rows, columns int) extent {
	fits := func(n, unit int) bool { return n == 1 || n > 0 && n <= maxExtent && n%unit == 0 }
	if !g.need(fits(rows, bandRows) && fits(columns, 8), "a tile in registers cannot be %d by %d", "use 1, or up to 256: a multiple of 64 rows and of 8 columns", rows, columns) {
		return extent{bandRows, bandRows}
	}
	return extent{rows, columns}
}

// spots returns where the thread's value in its row r and column c lies in the tile.
func (g *Group) spots(e extent, r, c int) (row, column spot) {
	row = spot{g.warp.Mul(g.Int(warpRows)).Add(g.lane().Shr(g.Int(2))), r/2*bandRows + r%2*8}
	column = spot{g.lane().And(g.Int(3)).Mul(g.Int(2)), c/2*8 + c%2}
	if e.rows == 1 {
		row.own = g.Int(0)
	}
	if e.columns == 1 {
		column.own = g.Int(0)
	}
	return row, column
}

// build returns the tile whose values f gives, by the thread's row and column.
func build[V kernel.Value](g *Group, e extent, f func(r, c int) V) Reg[V] {
	x := Reg[V]{g: g, extent: e}
	rows, columns := e.held()
	for i := range rows * columns {
		x.values = append(x.values, f(i/columns, i%columns))
	}
	return x
}

// generate is build, by the place in the tile.
func generate[V kernel.Value](g *Group, rows, columns int, f func(row, column spot) V) Reg[V] {
	e := g.newExtent(rows, columns)
	return build(g, e, func(r, c int) V { return f(g.spots(e, r, c)) })
}

// get returns the thread's value in its row r and column c. A vector has the same all along the other axis.
func (x Reg[V]) get(r, c int) V {
	rows, columns := x.held()
	return x.values[r%rows*columns+c%columns]
}

func (x Reg[V]) each(visit func(row, column spot, v V)) {
	_, columns := x.held()
	for i, v := range x.values {
		row, column := x.g.spots(x.extent, i/columns, i%columns)
		visit(row, column, v)
	}
}

// group returns that of x. If x was never made it is nil, which is reported to b if there is one.
func (x Reg[V]) group(b *Block) *Group {
	if b != nil {
		b.need(x.g != nil, "the tile in registers was never made", "give it a value before this use")
	}
	return x.g
}

func (x Reg[V]) block() *Block {
	if x.g == nil {
		return nil
	}
	return x.g.Block
}

// is reports a tile of another shape.
func (x Reg[V]) is(rows, columns int) bool {
	return x.g.need(x.extent == extent{rows, columns}, "the tile is %v, but must be %v", "make the shapes agree", x.extent, extent{rows, columns})
}

// usable reports a nil function. A tile that was never made gives another, which is reported where it meets the kernel.
func (x Reg[V]) usable(hasFunction bool) bool {
	return x.g != nil && x.g.need(hasFunction, "the function is nil", "pass one, such as kernel.F32.Add")
}

// Fill returns a tile that has v everywhere.
func Fill[V kernel.Value](g *Group, rows, columns int, v V) Reg[V] {
	if g == nil {
		return Reg[V]{}
	}
	return generate(g, rows, columns, func(_, _ spot) V { return v })
}

// Map returns f of each element.
func Map[V, W kernel.Value](x Reg[V], f func(V) W) Reg[W] {
	if !x.usable(f != nil) {
		return Reg[W]{}
	}
	return build(x.g, x.extent, func(r, c int) W { return f(x.get(r, c)) })
}

// MapAt is [Map] for a function that is also told the element's row and column in the tile.
func MapAt[V, W kernel.Value](x Reg[V], f func(v V, row, column kernel.I32) W) Reg[W] {
	if !x.usable(f != nil) {
		return Reg[W]{}
	}
	g := x.g
	_, first := g.spots(x.extent, 0, 0)
	left := pin(g.Block, first.own) // or else all the thread's columns would stay in registers, from before any loop
	return build(g, x.extent, func(r, c int) W {
		row, column := g.spots(x.extent, r, c)
		return f(x.get(r, c), g.sum(row), g.sum(spot{left, column.known}))
	})
}

// Mask returns x with other in the places that keep refuses.
func Mask[V kernel.Value](x Reg[V], other V, keep func(row, column kernel.I32) kernel.Bool) Reg[V] {
	if !x.usable(keep != nil) {
		return Reg[V]{}
	}
	return MapAt(x, func(v V, row, column i32) V { return kernel.Select(keep(row, column), v, other) })
}

// Zip returns f of each element of x and that of y in the same place. A vector is repeated along the other axis.
func Zip[X, Y, W kernel.Value](x Reg[X], y Reg[Y], f func(X, Y) W) Reg[W] {
	if !x.usable(f != nil) || y.group(x.g.Block) == nil {
		return Reg[W]{}
	}
	agree := func(m, n int) bool { return m == n || min(m, n) == 1 }
	x.g.need(agree(x.rows, y.rows) && agree(x.columns, y.columns), "a tile of %v does not go with one of %v",
		"give them the same shape, or make one a vector of the other's length", x.extent, y.extent)
	return build(x.g, extent{max(x.rows, y.rows), max(x.columns, y.columns)}, func(r, c int) W { return f(x.get(r, c), y.get(r, c)) })
}

// Transpose returns that of x, by way of shared memory. x has a multiple of 64 rows and of 64 columns.
func Transpose[V Element](x Reg[V]) Reg[V] {
	if x.g == nil || !x.g.need(x.rows%bandRows == 0 && x.columns%bandRows == 0, "a tile of %v cannot be transposed in registers", "store it through the T of a Global or Shared", x.extent) {
		return x
	}
	l := newLayout[V](x.g.Block, x.rows, x.columns, false)
	held := sharedAt[V](x.g.Block, x.g.scratch(l.bytes()), l)
	held.Store(x)
	defer x.g.sync()
	return held.T().Load(x.g)
}
