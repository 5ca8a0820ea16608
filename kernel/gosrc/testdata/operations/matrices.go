package operations

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Side is the number of rows and of columns that each matrix has room for.
const Side = 32

// product adds a*b to c. It is not inlined, so only a run tells where its factors lie.
//
//go:noinline
func product[A, B gpu.MatrixElement, C gpu.SumElement](a []A, b []B, c []C, major [3]gpu.Major) {
	layout := func(i int) gpu.Layout { return gpu.Layout{Major: major[i], Stride: Side} }
	gpu.StoreC(c, layout(2), gpu.MMA(gpu.LoadA(a, layout(0)), gpu.LoadB(b, layout(1)), gpu.LoadC(c, layout(2))))
}

func stage[T any](tile, from []T) []T {
	for i := gpu.ThreadX(); i < Side*Side; i += gpu.WarpSize {
		tile[i] = from[i]
	}
	gpu.SyncWarp()
	return tile
}

func multiply[A, B gpu.MatrixElement, C gpu.SumElement](a []A, b []B, c []C, major [3]gpu.Major, shared bool) {
	if shared {
		a, b = stage(gpu.Shared[[Side * Side]A]()[:], a), stage(gpu.Shared[[Side * Side]B]()[:], b)
	}
	product(a, b, c, major)
}

//gonvvm:kernel
var ProductF16 = multiply[gpu.F16, gpu.F16, gpu.F16]

//gonvvm:kernel
var ProductTF32 = multiply[gpu.TF32, gpu.TF32, float32]

//gonvvm:kernel
var ProductBytes = multiply[int8, uint8, int32]

//gonvvm:kernel
var ProductFloat8 = multiply[gpu.E4M3, gpu.E5M2, float32]

// Pipeline copies a and b to shared memory in the background, and stores 1 + a*b. Both are 16 by 32 with
// rows for K; b is the transpose of the factor, and what it lacks is zero.
//
//gonvvm:kernel
//gonvvm:bounds block=32
func Pipeline(a, b []gpu.BF16, c *[16][8]float32) {
	tileA, tileB, done := gpu.Shared[[16 * Side]gpu.BF16](), gpu.Shared[[8 * Side]gpu.BF16](), gpu.Shared[gpu.MBarrier]()
	t := int(gpu.ThreadX())
	if t == 0 {
		done.Init(gpu.WarpSize)
	}
	gpu.Barrier()
	gpu.CopyAsyncPadded(tileB[8*t:], b[min(8*t, len(b)):], 8)
	done.ArriveAfterCopies()
	gpu.CopyAsync(tileA[16*t:], a[16*t:], 8)
	gpu.CopyAsync(tileA[16*t+8:], a[16*t+8:], 4)
	gpu.CommitCopies()
	gpu.CopyAsync(tileA[16*t+12:], a[16*t+12:], 2)
	gpu.CopyAsync(tileA[16*t+14:], a[16*t+14:], 2)
	gpu.CommitCopies()
	gpu.WaitCopies(0)
	done.Wait(0)
	gpu.Barrier()
	sum := gpu.FillC[float32](1)
	for k := 0; k < Side; k += 16 {
		sum = gpu.MMA(gpu.LoadA(tileA[k:], gpu.Layout{Stride: Side}), gpu.LoadB(tileB[k:], gpu.Layout{Major: gpu.ColumnMajor, Stride: Side}), sum)
	}
	for i, x := range sum.Values {
		row, column := gpu.FragmentPlace(i)
		c[row][column] = x
	}
}
