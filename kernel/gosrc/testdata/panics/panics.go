// Package panics holds a kernel that fails in each way that Go has.
package panics

import (
	"math/bits"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

// Ways is the number of cases.
const Ways = 22

type cell struct{ a, b int }

func (c cell) sum() int { return c.a + c.b }

func at(x []int, i int8) int {
	return x[i]
}

func stubborn(yield func() bool) {
	yield()
	yield()
}

// Fail takes four elements, and zero.
//
//gonvvm:kernel
func Fail(way, zero int, x []int) {
	var array [4]int
	var none *cell
	switch way {
	case 0:
		x[zero+4] = 1
	case 1:
		x[0] = at(x, int8(zero-1))
	case 2:
		x[0] = array[uint64(zero)+1<<63]
	case 3:
		x[0] = int("abc"[zero+3])
	case 4:
		x[0] = len(x[:zero+5])
	case 5:
		x[0] = len(x[zero+3 : 2])
	case 6:
		x[0] = len(x[:2][zero+3:])
	case 7:
		x[0] = len(array[: 2 : zero+5])
	case 8:
		x[0] = len(x[: zero+3 : 2])
	case 9:
		array = [4]int(x[1:])
	case 10:
		x[0] = x[1] +
			7/zero
	case 11:
		x[0] = int(uint8(way) % uint8(zero))
	case 12:
		x[0] <<= zero - 1
	case 13:
		none.b = 1
	case 14:
		x[0] = none.sum()
	case 15:
		bits.Div64(2, 0, uint64(zero+1))
	case 16:
		gpu.AtomicAdd(&x[zero-1], 1)
	case 17:
		for range stubborn {
			break
		}
	case 18:
		panic("no way")
	case 19:
		x[zero+4] = x[zero+5]
	case 20:
		x[zero+4] = 1 / zero
	case 21:
		var f func()
		f()
	}
}
