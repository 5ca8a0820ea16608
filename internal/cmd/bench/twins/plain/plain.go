// Package plain holds the kernels of package twins that are written in Go.
package plain

import "github.com/gonvvm/gonvvm/kernel/gpu"

// The shapes of the blocks.
const (
	Threads = 256 // of Saxpy and Sum
	Tile    = 16  // the side of Matmul's
)

// Saxpy adds a*x to y.
//
//gonvvm:kernel
func Saxpy(n int32, a float32, x, y []float32) {
	if i := gpu.GlobalX(); i < n {
		y[i] = a*x[i] + y[i]
	}
}

// Sum gives each block's share of the sum of x.
//
//gonvvm:kernel
//gonvvm:bounds block=256
//gonvvm:noalias x
//gonvvm:readonly x
func Sum(n int64, x, sums []float32) {
	var sum float32
	for i := range gpu.GridStride(n) {
		sum += x[i]
	}
	tile, t := gpu.Shared[[Threads]float32](), gpu.ThreadX()
	tile[t] = sum
	for s := int32(Threads / 2); s > 0; s /= 2 {
		gpu.Barrier()
		if t < s {
			tile[t] += tile[t+s]
		}
	}
	if t == 0 {
		sums[gpu.BlockX()] = tile[0]
	}
}

// Matmul sets c to the product of a and b. All are n by n, and n is a multiple of Tile.
//
//gonvvm:kernel
//gonvvm:bounds block=16,16
func Matmul(n int32, a, b, c []float32) {
	left, right := gpu.Shared[[Tile][Tile]float32](), gpu.Shared[[Tile][Tile]float32]()
	x, y := gpu.ThreadX(), gpu.ThreadY()
	row, column := gpu.BlockY()*Tile+y, gpu.BlockX()*Tile+x
	var sum float32
	for step := range n / Tile {
		left[y][x] = a[row*n+step*Tile+x]
		right[y][x] = b[(step*Tile+y)*n+column]
		gpu.Barrier()
		//gonvvm:unroll
		for k := range Tile {
			sum = gpu.FMA(left[y][k], right[k][x], sum)
		}
		gpu.Barrier()
	}
	c[row*n+column] = sum
}
