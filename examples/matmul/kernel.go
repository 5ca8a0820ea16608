package matmul

import (
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
)

type f32 = kernel.F32

// Result is a tile of the product, on its way through an epilogue.
type Result struct {
	*tile.Group
	Sum tile.Reg[kernel.F32]
	// Row and Column say which tile it is, among those of its shape.
	Row, Column kernel.I32
	// Extra has the further tensors that the launch was given, such as a bias.
	Extra []tile.Global[kernel.F32]
}

// finish passes a result through the epilogue, if there is one, and stores it.
func finish[Out tile.Float](c tile.Global[Out], r Result, epilogue func(Result) tile.Reg[f32]) {
	if epilogue != nil {
		r.Sum = epilogue(r)
	}
	c.Store(r.Row, r.Column, tile.Convert[Out](r.Sum))
}

type productArgs[In tile.Factor, Out tile.Float] struct {
	C     tile.Global[Out] // with a matrix for each part of K
	A, B  tile.Global[In]
	Extra []tile.Global[f32]
}

// product has each block take tile after tile of C. Its producer brings slices of A and B along K,
// and each of its groups multiplies 64 rows of the tile. The blocks of a cluster share B's slices.
func product[In tile.Factor, Out tile.Float](b *tile.Block, p productArgs[In, Out], o Options, v Variant) {
	left, right := p.A, p.B.T() // both have K as their columns
	if o.TransposeA {
		left = left.T()
	}
	if o.TransposeB {
		right = right.T()
	}
	if v.Swapped {
		left, right, p.C = right, left, p.C.T()
	}
	if v.Columns == 256 && v.Parts == 1 { // a large result would push the factors out of L2
		p.C = p.C.Streaming()
	}
	size := kernel.TypeOf[In]().Size()
	depth := v.sliceBytes(size) / size
	as, bs := tile.NewSlot(b, left, 64*v.Groups, depth), tile.NewSlot(b, right, v.Columns, depth).Multicast()
	slices := b.NewPipeline(8, as, bs).AtLeast(2)

	// The producer and the consumers go through the same tiles, each with its range of slices.
	eachTile := func(body func(t tile.Place, first, end kernel.I32)) {
		_, parts := p.C.Extents()
		all := b.CeilDiv(left.Columns(), depth).Max(parts) // so that no part is empty
		for t := range b.Tiles(parts, b.CeilDiv(left.Rows(), 64*v.Groups), b.CeilDiv(right.Rows(), v.Columns)) {
			body(t, t.Layer.Mul(all).Div(parts), t.Layer.Add(b.Int(1)).Mul(all).Div(parts))
		}
	}
	produce := func(t tile.Place, first, end kernel.I32) {
		for i := range kernel.Range(b.Builder, first, end) {
			b.Unroll(1)
			slices.Put(as.From(left, t.Row, i), bs.From(right, t.Column, i))
		}
	}
	b.Run(tile.Team{Groups: v.Groups, Cluster: v.Cluster}, func() { eachTile(produce) }, func(g *tile.Group) {
		eachTile(func(t tile.Place, first, end kernel.I32) {
			sum := g.NewSum(64, v.Columns)
			for i := range kernel.Range(b.Builder, first, end) {
				b.Unroll(1)
				slices.Wait()
				mine := as.Tile().Rows(64, g.Index)
				if size > 1 {
					tile.MultiplyAdd(sum, mine, bs.Tile().T())
					g.Await(1) // the tensor cores always have the next slice to go on with
				} else { // they add products of 8-bit floats with few bits, so give them short sums
					part := g.NewSum(64, v.Columns)
					tile.Multiply(part, mine, bs.Tile().T())
					g.Await(0)
					sum.Set(tile.Zip(sum.Get(), part.Get(), f32.Add))
				}
				b.If(i.Gt(first), slices.Release)
			}
			g.Await(0)
			slices.Release()
			row := t.Row.Mul(b.Int(v.Groups)).Add(g.Index)
			finish(p.C.Matrix(b.Int(0), t.Layer), Result{g, sum.Get(), row, t.Column, p.Extra}, o.Epilogue)
		})
	})
}

type joinArgs[Out tile.Float] struct {
	C     tile.Global[Out]
	Parts tile.Global[f32]
	Extra []tile.Global[f32]
}

// join adds up the results for the parts of K, always in the same order. Each block takes one small tile.
func join[Out tile.Float](b *tile.Block, p joinArgs[Out], o Options, parts int) {
	b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
		across := b.CeilDiv(p.C.Columns(), joinColumns(parts))
		r := Result{Group: g, Row: b.BlockX().Div(across), Column: b.BlockX().Rem(across), Extra: p.Extra}
		loaded := make([]tile.Reg[f32], parts) // all loads are under way before the first addition
		for i := range loaded {
			loaded[i] = p.Parts.Matrix(b.Int(0), b.Int(i)).Load(g, 64, joinColumns(parts), r.Row, r.Column)
		}
		r.Sum = loaded[0]
		for _, x := range loaded[1:] {
			r.Sum = tile.Zip(r.Sum, x, f32.Add)
		}
		finish(p.C, r, o.Epilogue)
	})
}
