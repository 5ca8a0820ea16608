package operations

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Run is a run of threads, and is combined in a way that does not commute.
type Run struct{ First, Last, Count int32 }

// Join returns the run that has both.
func Join(left, right Run) Run { return Run{left.First, right.Last, left.Count + right.Count} }

func sum(x, y float32) float32 { return x + y }

func threadIndex() int32 { return gpu.ThreadY()*gpu.BlockDimX() + gpu.ThreadX() }

// ScanRuns takes a block of any size, and uses its shared memory again in a loop.
//
//gonvvm:kernel
func ScanRuns(out [][4]Run) {
	t := threadIndex()
	for round := range int32(2) {
		own := Run{t + round, t + round, 1}
		out[t][0], out[t][1] = gpu.BlockScan(own, Join)
		out[t][2], out[t][3] = gpu.BlockExclusiveScan(own, Run{-7, -7, 100}, Join)
	}
}

//gonvvm:kernel
func ScanFloats(x []float32, out [][8]float32) {
	t := threadIndex()
	o := &out[t]
	o[0], o[1] = gpu.BlockScan(x[t], sum)
	o[2], o[3] = gpu.BlockExclusiveScan(x[t], 0.1, sum)
	if o[4] = gpu.BlockReduce(x[t], sum); len(x)%gpu.WarpSize == 0 {
		o[5], o[6], o[7] = gpu.WarpScan(x[t], sum), gpu.WarpExclusiveScan(x[t], 0.1, sum), gpu.WarpReduce(x[t], sum)
	}
}
