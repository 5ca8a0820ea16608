package attention

import (
	"math"

	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
)

type (
	f32 = kernel.F32
	i32 = kernel.I32
)

// args have the axes batch, head, position and feature.
type args[V Element] struct{ Out, Q, K, V tile.Global[V] }

// variant is the shape of the work of a block.
type variant struct {
	features int // of a head
	groups   int // of 64 queries each
	keys     int // in a step
	stages   int // of the keys, and of the values
}

// forward is one kernel, while it is being built.
type forward[V Element] struct {
	*tile.Block
	Options
	variant
	args[V]
	q, k, v               tile.Slot[V]
	queries, keys, values *tile.Pipeline
}

// job is one block's tile of queries, with the steps of keys that they can see.
type job struct{ batch, head, tile, steps i32 }

// body has each block take job after job. The producer brings a job's queries once, and then keys and values step by step.
func body[V Element](b *tile.Block, p args[V], o Options, v variant) {
	f := &forward[V]{Block: b, Options: o, variant: v, args: p}
	f.q, f.k, f.v = tile.NewSlot(b, p.Q, 64*v.groups, v.features), tile.NewSlot(b, p.K, v.keys, v.features), tile.NewSlot(b, p.V, v.keys, v.features)
	f.queries, f.keys, f.values = b.NewPipeline(1, f.q), b.NewPipeline(v.stages, f.k), b.NewPipeline(v.stages, f.v)
	b.Run(tile.Team{Groups: v.groups}, func() { f.eachJob(f.produce) }, func(g *tile.Group) {
		f.eachJob(func(j job) { f.consume(g, j) })
	})
}

// eachJob shares the jobs among the blocks, head by head, so that a head's keys and values stay in L2.
func (f *forward[V]) eachJob(do func(job)) {
	batches, heads := f.Q.Extents()
	tiles, one := f.CeilDiv(f.Q.Rows(), 64*f.groups), f.Int(1)
	jobs, run := batches.Mul(heads).Mul(tiles), one
	if f.Causal { // late queries take longer, so a block takes a late tile and then an early one
		run = kernel.Select(jobs.Gt(f.GridDimX()), f.Int(2), one)
	}
	for share := range f.Share(jobs.Add(run).Sub(one).Div(run)) {
		for i := range kernel.Range(f.Builder, share.Mul(run), share.Add(one).Mul(run).Min(jobs)) {
			f.Unroll(1)
			head, turn := i.Div(tiles), i.Rem(tiles)
			j := job{batch: head.Div(heads), head: head.Rem(heads)}
			j.tile = kernel.Select(turn.And(one).Eq(one), turn.Shr(one), tiles.Sub(one).Sub(turn.Shr(one)))
			j.steps = f.steps(j.tile, 64*f.groups)
			do(j)
		}
	}
}

// seen returns how many keys a query sees. With a causal mask, the last query sees the last key.
func (f *forward[V]) seen(query i32) i32 {
	if !f.Causal {
		return f.K.Rows()
	}
	return f.K.Rows().Sub(f.Q.Rows().Sub(f.Int(1)).Sub(query).Max(f.Int(0))).Max(f.Int(0))
}

// steps returns how many a tile of so many queries needs, and at least one.
func (f *forward[V]) steps(tile i32, queries int) i32 {
	first := tile.Mul(f.Int(queries))
	keys := kernel.Select(first.Lt(f.Q.Rows()), f.seen(first.Add(f.Int(queries-1))), f.Int(1))
	return f.CeilDiv(keys, f.variant.keys).Max(f.Int(1))
}

// The steps go from the last to the first, so that those which need a mask come first.
func (f *forward[V]) produce(j job) {
	_, heads := f.Q.Extents()
	_, shared := f.K.Extents()
	head, zero := j.head.Div(heads.Div(shared)), f.Int(0)
	f.queries.Put(f.q.From(f.Q.Matrix(j.batch, j.head), j.tile, zero))
	for i := range kernel.Range(f.Builder, zero, j.steps) {
		f.Unroll(1)
		step := j.steps.Sub(f.Int(1)).Sub(i)
		f.keys.Put(f.k.From(f.K.Matrix(j.batch, head), step, zero))
		f.values.Put(f.v.From(f.V.Matrix(j.batch, head), step, zero))
	}
}

// consume has a group work through the keys for its 64 queries. As in FlashAttention-3, it starts two products at
// once: the scores of a step, and the last step's weights times its values. It takes the softmax while the second
// runs, and then the other groups have their turn on the tensor cores.
func (f *forward[V]) consume(g *tile.Group, j job) {
	row := j.tile.Mul(f.Int(f.groups)).Add(g.Index)
	scores, out, s := g.NewSum(64, f.variant.keys), g.NewSum(64, f.features), f.newSoftmax(g, j, row)
	startScores := func() { tile.Multiply(scores, f.q.Tile().Rows(64, g.Index), f.k.Tile().T()) }

	needed := f.steps(row, 64)
	for range kernel.Range(f.Builder, needed, j.steps) { // only later groups see these keys
		f.keys.Wait()
		g.InTurn(f.keys.Release)
		f.values.Wait()
		f.values.Release()
	}
	f.queries.Wait()
	f.keys.Wait()
	g.InTurn(startScores)
	g.Await(0)
	f.keys.Release()
	last := needed.Sub(f.Int(1))
	s.step(scores, last, true)
	weights := tile.NewVar(tile.Convert[V](scores.Get()))

	steps := func(from, to i32, masked bool) {
		for i := range kernel.Range(f.Builder, from, to) {
			f.Unroll(1)
			f.keys.Wait()
			g.InTurn(func() {
				startScores()
				f.values.Wait()
				tile.MultiplyAdd(out, weights.Get(), f.v.Tile())
			})
			g.Await(1)
			f.keys.Release()
			shrink := s.step(scores, last.Sub(i), masked)
			g.Await(0)
			f.values.Release()
			weights.Set(tile.Convert[V](scores.Get()))
			out.Set(tile.Zip(out.Get(), shrink, f32.Mul))
		}
	}
	masked := f.Int(1)
	if f.Causal {
		masked = needed.Sub(f.seen(s.first).Div(f.Int(f.variant.keys))).Max(masked)
		steps(f.Int(1), masked, true)
	}
	steps(masked, needed, false)
	f.queries.Release()

	f.values.Wait()
	tile.MultiplyAdd(out, weights.Get(), f.v.Tile())
	scale := tile.Map(s.total.Get(), func(x f32) f32 { // a query that sees no key gives zeros
		return kernel.Select(x.Eq(f.F32(0)), x, kernel.Approx(f.F32(1)).Div(x))
	})
	g.Await(0)
	f.values.Release()
	f.Out.Matrix(j.batch, j.head).Store(row, f.Int(0), tile.Convert[V](tile.Zip(out.Get(), scale, f32.Mul)))
}

// softmax is that of 64 rows which come in steps. It keeps each row's greatest score so far, and the sum of its weights.
type softmax[V Element] struct {
	*forward[V]
	job
	first           i32 // query
	greatest, total *tile.Var[f32]
}

func (f *forward[V]) newSoftmax(g *tile.Group, j job, row i32) softmax[V] {
	// The greatest starts finite, so that a row of masked scores gives zeros and no NaN.
	return softmax[V]{f, j, row.Mul(f.Int(64)), tile.NewVar(tile.Fill(g, 64, 1, f.F32(-math.MaxFloat32))), tile.NewVar(tile.Fill(g, 64, 1, f.F32(0)))}
}

// step turns the scores into weights, and returns the factor by which each row's earlier weights shrink.
func (s softmax[V]) step(scores *tile.Sum, step i32, masked bool) tile.Reg[f32] {
	// A weight is 2^(x*scale - greatest*scale), which takes two instructions.
	x, key := scores.Get(), step.Mul(s.Int(s.variant.keys))
	scale := s.F32(float32(math.Log2E / math.Sqrt(float64(s.features))))
	if s.Score != nil {
		x = tile.MapAt(x, func(x f32, row, column i32) f32 {
			at := Place{s.batch, s.head, s.first.Add(row), key.Add(column)}
			return s.Score(s.Builder, x.Mul(s.F32(float32(1/math.Sqrt(float64(s.features))))), at).Mul(s.F32(math.Log2E))
		})
		scale = s.F32(1)
	}
	if masked {
		x = tile.Mask(x, s.F32(float32(math.Inf(-1))), func(row, column i32) kernel.Bool { return column.Lt(s.seen(s.first.Add(row)).Sub(key)) })
	}
	exp2 := func(x f32) f32 { return kernel.Intrinsic[f32](s.Builder, "ex2.approx.ftz.f", x) }
	before := s.greatest.Get()
	greatest := tile.Zip(before, tile.Map(tile.ReduceRows(x, f32.Max), scale.Mul), f32.Max)
	shrink := tile.Map(tile.Zip(before, greatest, f32.Sub), exp2)
	x = tile.Zip(x, greatest, func(x, greatest f32) f32 { return exp2(x.FMA(scale, greatest.Neg())) })
	s.greatest.Set(greatest)
	s.total.Set(tile.Zip(tile.Zip(s.total.Get(), shrink, f32.Mul), tile.ReduceRows(x, f32.Add), f32.Add))
	scores.Set(x)
	return shrink
}
