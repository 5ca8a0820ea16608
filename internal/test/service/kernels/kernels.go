// Package kernels is Go source for the tests of its parent, which also call it on the host.
package kernels

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Cases is the number of those in Try.
const Cases = 16

// Try does one of the things that Go checks. x has a length of 4 and a capacity of 6.
func Try(which int32, x []int32, i, j int) int32 {
	var array [5]int32
	switch which {
	case 0:
		return x[i]
	case 1:
		return x[uint64(i)]
	case 2:
		return array[i]
	case 3:
		return int32(len(x[i:]))
	case 4:
		return int32(len(x[:i]))
	case 5:
		return int32(len(x[i:j]))
	case 6:
		return int32(len(array[:i]))
	case 7:
		return int32(len(x[:2:i]))
	case 8:
		return int32(len(x[:i:j]))
	case 9:
		return int32(len(x[i:j:6]))
	case 10:
		return [3]int32(x[:i&3])[0]
	case 11:
		return int32(j / i)
	case 12:
		return 1 << i
	case 13:
		return int32("text"[int8(i)])
	case 14:
		var p *int32
		if i > 0 {
			p = &x[0]
		}
		return *p
	}
	if i < 0 {
		panic("a negative \"$1\" is 100% wrong")
	}
	return 0
}

// Trial calls Try in one thread.
//
//gonvvm:kernel
func Trial(which int32, x []int32, i, j int) {
	if gpu.ThreadX() == 2 && gpu.BlockY() == 1 {
		x[0] = Try(which, x[:4], i, j)
	}
}

//go:noinline
func inner(x []int32, i int32) int32 { return x[i] }

func outer(x []int32, i int32) int32 {
	first := inner(x, 0)
	closure := func() int32 { return inner(x, i) }
	return first + closure()
}

// Nested adds x[i] and x[0] to out[0], by way of three calls.
//
//gonvvm:kernel
func Nested(x, out []int32, i int32) {
	out[0] += outer(x, i)
}

// The ways in which Waiting has threads wait.
const (
	Barrier = iota
	Shuffle
	Flag
	Rounds
	Ways
)

// Waiting has all threads wait for the first of the grid, which first reads x[i].
//
//gonvvm:kernel
func Waiting(way int32, x []int32, i int32) {
	done, value := gpu.Shared[int32](), int32(0)
	if gpu.ThreadX() == 0 {
		*done = 0
	}
	gpu.Barrier()
	first := gpu.GlobalX() == 0
	if first {
		value = x[i]
	}
	switch way {
	case Barrier:
		gpu.Barrier()
	case Shuffle:
		value = gpu.Shuffle(value, 0)
	case Flag:
		if first {
			gpu.AtomicStore(&x[1], 1)
		}
		for gpu.AtomicLoad(&x[1]) == 0 {
		}
	case Rounds:
		for over := false; !over; gpu.Barrier() {
			if gpu.ThreadX() == 0 {
				*done = 1
			}
			gpu.Barrier()
			over = *done != 0
		}
	}
	gpu.AtomicAdd(&x[2], 1+value)
}

// Rotate moves each element of x one place down, so many times. The first thread checks i halfway.
//
//gonvvm:kernel
func Rotate(x []int32, times, i int32) {
	own := gpu.GlobalX()
	for round := range times {
		next := x[(int(own)+1)%len(x)]
		if own == 0 && round == times/2 {
			_ = x[i]
		}
		gpu.GridBarrier()
		x[own] = next
		gpu.GridBarrier()
	}
}

// Add adds n to each element.
//
//gonvvm:kernel
func Add(x []int32, n int32) {
	for i := range gpu.GridStride(len(x)) {
		x[i] += n
	}
}

var kept []int32

// Keep keeps x for AddToKept.
//
//gonvvm:kernel
func Keep(x []int32) { kept = x }

// AddToKept adds n to memory that is not among its arguments.
//
//gonvvm:kernel
func AddToKept(n int32) { kept[0] += n }

// Spin runs until flag[0] is not zero.
//
//gonvvm:kernel
func Spin(flag []int32) {
	for gpu.AtomicLoad(&flag[0]) == 0 {
		gpu.AtomicAdd(&flag[1], 1)
	}
}

//go:noinline
func depth(n int32, x []int32) int32 {
	if n == 0 {
		return 0
	}
	x[1] = depth(n-1, x)
	return x[1] + 1
}

// Recurse goes n calls deep.
//
//gonvvm:kernel
func Recurse(x []int32, n int32) { x[0] = depth(n, x) }
