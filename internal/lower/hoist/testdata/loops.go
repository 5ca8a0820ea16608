// Package loops has the usual forms of loops. Each check of theirs in a loop can be hoisted, but on the lines that say that it stays.
package loops

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func GridStride(n int32, a float32, x, y []float32) {
	for i := range gpu.GridStride(n) {
		y[i] += a * x[i]
	}
}

//gonvvm:kernel
func StrideByHand(n int32, x, y []float32) {
	for i := gpu.GlobalX(); i < n; i += gpu.GridDimX() * gpu.BlockDimX() {
		y[i] = x[i]
	}
}

//gonvvm:kernel
func Unsigned(n, offset uint32, x, y []float32) {
	for i := uint32(gpu.ThreadX()); i < n; i += uint32(gpu.BlockDimX()) {
		y[i] = x[i+offset] + x[i/2] + x[i%n] + x[i&255]
	}
}

//gonvvm:kernel
func Product(n int, a, b, c []float32) {
	row, column := int(gpu.GlobalY()), int(gpu.GlobalX())
	if row >= n || column >= n {
		return
	}
	var sum float32
	for k := range n {
		sum += a[row*n+k] * b[k*n+column]
	}
	c[row*n+column] = sum
}

//gonvvm:kernel
func RunningIndices(n int32, a, b, c []float32) {
	var sum float32
	i, j := gpu.GlobalY()*n, gpu.GlobalX()
	for range n {
		sum += a[i] * b[j]
		i++
		j += n
	}
	c[gpu.GlobalY()*n+gpu.GlobalX()] = sum
}

//gonvvm:kernel
func Backwards(n int32, x, y []float32) {
	for i := n - 1 - gpu.ThreadX(); i >= 0; i -= gpu.BlockDimX() {
		y[n-1-i] = x[i]
	}
}

//gonvvm:kernel
func Fours(n int, x, y []float32) {
	var sum float32
	for i := 0; i < n; i += 4 {
		sum += x[i] + x[i+3]
	}
	for i := 0; i+4 <= n; i += 4 {
		sum += x[i] * x[i+3]
	}
	y[gpu.GlobalX()] = sum
}

//gonvvm:kernel
func Neighbours(x, y []float32) {
	for i := range gpu.GridStride(len(x)) {
		sum := x[i]
		if i > 0 {
			sum += x[i-1]
		}
		if i+1 < len(x) {
			sum += x[i+1]
		}
		y[i] = sum + x[max(i-2, 0)] + x[min(i+2, len(x)-1)]
	}
}

//gonvvm:kernel
func Blur(w, h, r int32, in, weights, out []float32) {
	x, y := gpu.GlobalX(), gpu.GlobalY()
	if x >= w || y >= h {
		return
	}
	var sum float32
	for dy := -r; dy <= r; dy++ {
		for dx := -r; dx <= r; dx++ {
			if u, v := x+dx, y+dy; u >= 0 && u < w && v >= 0 && v < h {
				sum += in[v*w+u] * weights[(dy+r)*(2*r+1)+dx+r]
			}
		}
	}
	out[y*w+x] = sum
}

//gonvvm:kernel
func Sparse(starts, columns []int32, values, x, y []float32) {
	for row := range gpu.GridStride(len(y)) {
		var sum float32
		from, to := starts[row], starts[row+1]
		for j := from; j < to; j++ {
			column, v := columns[j], values[j]
			sum += v * x[column] // stays
		}
		y[row] = sum
	}
}

type shape struct{ Rows, Columns, Pitch int32 }

//gonvvm:kernel
func Rows(s shape, x, y []float32) {
	y = y[:s.Rows]
	for r := range gpu.GridStride(s.Rows) {
		var sum float32
		for _, v := range x[r*s.Pitch : r*s.Pitch+s.Columns] { // stays
			sum += v
		}
		y[r] = sum + x[r*s.Pitch]
	}
}

//gonvvm:kernel
func Histogram(x []uint8, divisor int32, bins []int32) {
	for i := range gpu.GridStride(len(x)) {
		bin := int32(x[i]) / divisor
		gpu.AtomicAdd(&bins[bin], 1) // stays
	}
}

//gonvvm:kernel
func RaggedTiles(s shape, a, b, c []float32) {
	const tile = 16
	left, right := gpu.Shared[[tile][tile]float32](), gpu.Shared[[tile][tile]float32]()
	x, y := gpu.ThreadX(), gpu.ThreadY()
	row, column := gpu.BlockY()*tile+y, gpu.BlockX()*tile+x
	var sum float32
	for k := int32(0); k < s.Pitch; k += tile {
		left[y][x], right[y][x] = 0, 0
		if row < s.Rows && k+x < s.Pitch {
			left[y][x] = a[row*s.Pitch+(k+x)]
		}
		if k+y < s.Pitch && column < s.Columns {
			right[y][x] = b[(k+y)*s.Columns+column]
		}
		gpu.Barrier()
		for j := range tile {
			sum = gpu.FMA(left[y][j], right[j][x], sum)
		}
		gpu.Barrier()
	}
	if row < s.Rows && column < s.Columns {
		c[row*s.Columns+column] = sum
	}
}

//gonvvm:kernel
func Tree(x, sums []float32) {
	part, t := gpu.DynamicShared[float32](), gpu.ThreadX()
	part[t] = x[gpu.GlobalX()]
	for s := gpu.BlockDimX() / 2; s > 0; s >>= 1 {
		gpu.Barrier()
		if t < s {
			part[t] += part[t+s]
		}
	}
	if t == 0 {
		sums[gpu.BlockX()] = part[0]
	}
}

//gonvvm:kernel
func Bodies(n int32, p []struct{ X, Y, Z, W float32 }, out []float32) {
	tile := gpu.Shared[[256]struct{ X, Y, Z, W float32 }]()
	me := p[gpu.GlobalX()]
	var sum float32
	for base := int32(0); base < n; base += 256 {
		tile[gpu.ThreadX()] = p[base+gpu.ThreadX()]
		gpu.Barrier()
		for j := range gpu.BlockDimX() {
			dx, dy, dz := tile[j].X-me.X, tile[j].Y-me.Y, tile[j].Z-me.Z
			sum += tile[j].W * (dx*dx + dy*dy + dz*dz)
		}
		gpu.Barrier()
	}
	out[gpu.GlobalX()] = sum
}

//gonvvm:kernel
func Laplace(w, h int32, in, out []float32) {
	x, y := gpu.GlobalX()+1, gpu.GlobalY()+1
	if x >= w-1 || y >= h-1 {
		return
	}
	i := y*w + x
	out[i] = in[i-w] + in[i-1] + in[i+1] + in[i+w] - 4*in[i]
}
