package tile

import "github.com/gonvvm/gonvvm/kernel"

// The operator of a reduction must be associative and commute. The order of the steps is fixed, so floats give
// the same bits in every run.

// fold combines n values in pairs, which keeps the chain of dependent steps short.
func fold[V any](from, n int, value func(i int) V, op func(x, y V) V) V {
	if half := n / 2; half > 0 {
		return op(fold(from, half, value, op), fold(from+half, n-half, value, op))
	}
	return value(from)
}

// acrossLanes combines x among the lanes whose numbers differ in the bits from first up to end.
func acrossLanes[V kernel.Value](g *Group, x V, first, end int, op func(x, y V) V) V {
	for bit := first; bit < end; bit *= 2 {
		x = op(x, kernel.ShuffleXor(g.Builder, x, g.Int(bit)))
	}
	return x
}

// ReduceRows combines the elements of each row, and returns a vector of one column.
func ReduceRows[V kernel.Value](x Reg[V], op func(x, y V) V) Reg[V] {
	if !x.usable(op != nil) || x.columns == 1 {
		return x
	}
	_, columns := x.held()
	return build(x.g, extent{x.rows, 1}, func(r, _ int) V {
		return acrossLanes(x.g, fold(0, columns, func(c int) V { return x.get(r, c) }, op), 1, 4, op)
	})
}

// ReduceColumns combines the elements of each column, and returns a vector of one row. It goes through
// shared memory, since a column lies in all four warps.
func ReduceColumns[V kernel.Value](x Reg[V], op func(x, y V) V) Reg[V] {
	if !x.usable(op != nil) || x.rows == 1 {
		return x
	}
	g, e := x.g, extent{1, x.columns}
	rows, _ := x.held()
	parts := kernel.Bitcast[kernel.Shared[V]](g.scratch(groupWarps * x.columns * sizeOf[V]()))
	inWarp := build(g, e, func(_, c int) V {
		return acrossLanes(g, fold(0, rows, func(r int) V { return x.get(r, c) }, op), 4, warpSize, op)
	})
	g.sync()
	g.If(g.lane().Lt(g.Int(min(x.columns, 4))), func() {
		inWarp.each(func(_, column spot, v V) { parts.At(g.warp.Mul(g.Int(x.columns))).Store(g.sum(column), v) })
	})
	g.sync()
	defer g.sync()
	return generate(g, 1, x.columns, func(_, column spot) V {
		return fold(0, groupWarps, func(warp int) V { return parts.At(g.Int(warp * x.columns)).Load(g.sum(column)) }, op)
	})
}
