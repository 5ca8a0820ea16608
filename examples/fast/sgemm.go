package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Sgemm computes C = A·B in float32, with fused multiply-adds and no tensor cores. It needs sm_80.
//
// A block computes one tile of C. Slices of A and B, Depth deep, come into a ring in shared
// memory by asynchronous copies. A thread keeps its sums in registers, and reads the next
// factors while it multiplies the present ones.
type Sgemm struct {
	Shape
	Rows, Columns             int // of a block's tile
	ThreadRows, ThreadColumns int // of a thread's sums: multiples of 4
	Depth                     int // 8, 16 or 32
	Stages                    int // slices in the ring
	Band                      int // rows of tiles that are walked together, for the sake of L2
}

// The lanes of a warp stand in 4 rows and 8 columns, and each has squares of 4 by 4 sums.
// So a warp's reads of 16 bytes meet no bank twice.
const laneRows, laneColumns = 4, 8

func (s Sgemm) threads() int { return s.Rows / s.ThreadRows * (s.Columns / s.ThreadColumns) }

// A's slice is stored transposed. Its padding spreads the copies over all banks.
func (s Sgemm) pitch() int { return s.Rows + 4 }

func (s Sgemm) stageSize() int { return s.Depth * (s.pitch() + s.Columns) }

func (s Sgemm) check() error {
	if err := cmp.Or(s.Shape.check(),
		need(within(s.ThreadRows, 4, 16) && within(s.ThreadColumns, 4, 16) && (s.ThreadRows|s.ThreadColumns)%4 == 0, "4, 8, 12 or 16 rows and columns for a thread"),
		need(s.Depth == 8 || s.Depth == 16 || s.Depth == 32, "a depth of 8, 16 or 32"),
		need(within(s.Stages, 2, 8) && within(s.Band, 1, 64), "2 to 8 stages and a band of 1 to 64"),
	); err != nil {
		return err
	}
	if err := cmp.Or(need(s.Rows > 0 && s.Rows%(laneRows*s.ThreadRows) == 0 && s.Columns%(laneColumns*s.ThreadColumns) == 0,
		"a tile of whole warps, of 4 by 8 threads"), needWarps(s.threads())); err != nil {
		return err
	}
	return need(s.Rows*8%s.threads() == 0 && s.threads()%(s.Columns/4) == 0 && s.Depth*s.Columns/4%s.threads() == 0,
		"slices that its threads can share evenly")
}

type sgemmArgs struct {
	A, B kernel.In[f32]     `gonvvm:"noalias,align=16"`
	C    kernel.Global[f32] `gonvvm:"noalias,align=16"`
}

// Define adds the kernel to m.
func (s Sgemm) Define(m *ir.Module) { define(m, s, s.check(), s.body) }

func (s Sgemm) body(k *kernel.Builder, p sgemmArgs) {
	// As many blocks as leave each thread its sums, twice its factors and a few addresses.
	registers := s.ThreadRows*s.ThreadColumns + 2*(s.ThreadRows+s.ThreadColumns) + 24
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.threads()}, MinBlocksPerSM: max(1<<16/(registers*s.threads()), 1)})
	c, slices := constants[i32](k), ceilDiv(s.K, s.Depth)
	down, across := banded(k, k.BlockX(), c(ceilDiv(s.M, s.Rows)), c(ceilDiv(s.N, s.Columns)), s.Band)
	top, left := down.Mul(c(s.Rows)), across.Mul(c(s.Columns))

	// The place of this thread's first square in the tile.
	warp, warpsAcross := k.ThreadX().Shr(c(5)), c(s.Columns/(laneColumns*s.ThreadColumns))
	lane := k.ThreadX().And(c(warpSize - 1))
	laneRow, laneColumn := lane.And(c(1)).Add(lane.Shr(c(4)).Mul(c(2))), lane.Shr(c(1)).And(c(7))
	row := warp.Div(warpsAcross).Mul(c(laneRows * s.ThreadRows)).Add(laneRow.Mul(c(4)))
	column := warp.Rem(warpsAcross).Mul(c(laneColumns * s.ThreadColumns)).Add(laneColumn.Mul(c(4)))

	ring := kernel.DynamicShared[f32](k)
	read := func(stage i32, depth int) (factors []f32) { // those of A, then those of B
		for i := 0; i < s.ThreadRows; i += 4 {
			factors = append(factors, unpack(ring.At(row).At(stage).Load4(c(depth*s.pitch()+i*laneRows)))...)
		}
		for j := 0; j < s.ThreadColumns; j += 4 {
			factors = append(factors, unpack(ring.At(column).At(stage).Load4(c(s.Depth*s.pitch()+depth*s.Columns+j*laneColumns)))...)
		}
		return factors
	}
	for i := range s.Stages - 1 {
		s.fetch(k, p, ring.At(c(i*s.stageSize())), top, left, c(i))
	}
	k.WaitCopies(s.Stages - 2)
	k.Barrier()

	sums, held := make([]*kernel.Var[f32], s.ThreadRows*s.ThreadColumns), []*kernel.Var[f32]{}
	for i := range sums {
		sums[i] = kernel.NewVar(k, k.F32(0))
	}
	for _, x := range read(c(0), 0) {
		held = append(held, kernel.NewVar(k, x))
	}
	stage, free := kernel.NewVar(k, c(0)), kernel.NewVar(k, c((s.Stages-1)*s.stageSize()))
	for slice := range kernel.Range(k, c(0), c(slices)) {
		k.Unroll(1)
		for depth := range s.Depth {
			if depth == s.Depth-1 { // all have read this slice, and the next has come
				k.WaitCopies(s.Stages - 2)
				k.Barrier()
				free.Set(stage.Get())
				stage.Set(kernel.Select(free.Get().Eq(c((s.Stages-1)*s.stageSize())), c(0), free.Get().Add(c(s.stageSize()))))
			}
			next := read(stage.Get(), (depth+1)%s.Depth)
			if depth == 0 {
				s.fetch(k, p, ring.At(free.Get()), top, left, slice.Add(c(s.Stages-1)))
			}
			s.multiply(sums, held[:s.ThreadRows], held[s.ThreadRows:])
			for i, x := range next {
				held[i].Set(x)
			}
		}
	}
	k.WaitCopies(0)
	s.store(k, p.C, top.Add(row), left.Add(column), sums)
}

// multiply adds the outer product of a and b to the sums. It turns round at the end of each
// row, so that every step shares a register with the one before.
func (s Sgemm) multiply(sums, a, b []*kernel.Var[f32]) {
	for i := range a {
		for j := range b {
			if i%2 == 1 {
				j = len(b) - 1 - j
			}
			sum := sums[i*s.ThreadColumns+j]
			sum.Set(a[i].Get().FMA(b[j].Get(), sum.Get()))
		}
	}
}

// fetch starts the copies of one slice, as one group. Past the last slice it repeats that,
// which keeps the loop free of branches.
func (s Sgemm) fetch(k *kernel.Builder, p sgemmArgs, to kernel.Shared[f32], top, left, slice i32) {
	c, t, width := constants[i32](k), k.ThreadX(), widthFor(s.N)
	start := slice.Min(c(ceilDiv(s.K, s.Depth) - 1)).Mul(c(s.Depth))

	row, depth := t.Shr(c(3)), t.And(c(7))
	a := corner{k, p.A, s.M, s.K, top.Add(row), start.Add(depth), s.M%s.Rows == 0 && s.K%s.Depth == 0}
	for i := 0; i < s.Rows; i += s.threads() / 8 {
		for d := 0; d < s.Depth; d += 8 {
			a.copyTo(to.At(depth.Mul(c(s.pitch())).Add(row)).At(c(d*s.pitch()+i)), i, d, 1)
		}
	}

	depth, column := t.Div(c(s.Columns/4)), t.Rem(c(s.Columns/4)).Mul(c(4))
	b := corner{k, p.B, s.K, s.N, start.Add(depth), left.Add(column), s.N%s.Columns == 0 && s.K%s.Depth == 0}
	for d := 0; d < s.Depth; d += s.threads() / (s.Columns / 4) {
		for j := 0; j < 4; j += width {
			b.copyTo(to.At(depth.Mul(c(s.Columns)).Add(column)).At(c(s.Depth*s.pitch()+d*s.Columns+j)), d, j, width)
		}
	}
	k.CommitCopies()
}

// corner is the place in a matrix from which a thread's copies are counted.
type corner struct {
	k             *kernel.Builder
	matrix        kernel.In[f32]
	rows, columns int
	row, column   i32
	whole         bool // no tile reaches past the matrix
}

// copyTo starts to copy n elements from so far down and across, or zeros if those lie outside.
func (from corner) copyTo(to kernel.Shared[f32], down, across, n int) {
	k, c, wide := from.k, constants[i32](from.k), constants[i64](from.k)
	source := from.matrix.At(from.row.I64().Mul(wide(from.columns))).At(from.column).At(wide(down*from.columns + across))
	if from.whole {
		kernel.CopyAsync(k, to, source, n)
		return
	}
	inside := from.row.Lt(c(from.rows - down)).And(from.column.Lt(c(from.columns - across)))
	kernel.CopyAsync(k, to, kernel.Select(inside, source, from.matrix), n, kernel.ZeroFrom(kernel.Select(inside, c(n), c(0))))
}

// store writes a thread's sums, the first of which belongs at row and column.
func (s Sgemm) store(k *kernel.Builder, out kernel.Global[f32], row, column i32, sums []*kernel.Var[f32]) {
	c, width := constants[i32](k), widthFor(s.N)
	out = out.At(row.I64().Mul(c(s.N).I64())).At(column)
	for i := range s.ThreadRows {
		for j := 0; j < s.ThreadColumns; j += width {
			down, across := i/4*4*laneRows+i%4, j/4*4*laneColumns+j%4
			var values []f32
			for _, sum := range sums[i*s.ThreadColumns+j:][:width] {
				values = append(values, sum.Get())
			}
			inside := k.Bool(s.M%s.Rows == 0 && s.N%s.Columns == 0).Or(row.Lt(c(s.M - down)).And(column.Lt(c(s.N - across))))
			k.If(inside, func() { storeRun(k, out.At(k.I64(int64(down*s.N+across))), values) })
		}
	}
}

// Launch queues the kernel. c overlaps neither factor.
func (s Sgemm) Launch(mod *device.Module, c, a, b *device.Buffer[float32]) error {
	if err := s.fits(c.Len(), a.Len(), b.Len()); err != nil {
		return err
	}
	config := func() device.Config {
		config := line(ceilDiv(s.M, s.Rows)*ceilDiv(s.N, s.Columns), s.threads())
		config.Shared = 4 * s.Stages * s.stageSize()
		return config
	}
	return launch(mod, s, config, a, b, c)
}
