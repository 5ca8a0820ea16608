package gpu

import (
	"math"
	"sync"
)

// All of these are primitives.

var atomics sync.Mutex // makes them atomic on the host

func update[T Number](p *T, next func(old T) T) (old T) {
	atomics.Lock()
	defer atomics.Unlock()
	old = *p
	*p = next(old)
	return old
}

// valueOf returns the number that x stands for, and whether it is a 16-bit float.
func valueOf[T Number](x T) (value float32, isHalf bool) {
	switch x := any(x).(type) {
	case F16:
		return x.Float32(), true
	case BF16:
		return x.Float32(), true
	}
	return 0, false
}

func plus[T Number](x, y T, sign int) T {
	switch x := any(x).(type) {
	case F16x2:
		return T(Pack(plus(x.Low(), F16x2(y).Low(), sign), plus(x.High(), F16x2(y).High(), sign)))
	case BF16x2:
		return T(Pack(plus(x.Low(), BF16x2(y).Low(), sign), plus(x.High(), BF16x2(y).High(), sign)))
	}
	a, isHalf := valueOf(x)
	b, _ := valueOf(y)
	if !isHalf {
		return x + T(sign)*y
	}
	if _, ok := any(x).(F16); ok {
		return T(ToF16(a + float32(sign)*b))
	}
	return T(ToBF16(a + float32(sign)*b))
}

// pick returns x if it lies below old, or with sign -1 above. A NaN loses.
func pick[T Number](old, x T, sign int) T {
	better := sign > 0 && x < old || sign < 0 && x > old || old != old
	if a, isHalf := valueOf(old); isHalf {
		b, _ := valueOf(x)
		better = sign > 0 && b < a || sign < 0 && b > a || a != a
	}
	if better {
		return x
	}
	return old
}

// AtomicAdd adds x to *p in one step, and returns the value from before. Like all
// atomics it works on global and shared memory, and without options it covers the device and
// orders no other access. It takes [F16] and [BF16] as the floats that they are, and a
// [Packed] as two of those, with a step for each.
func AtomicAdd[T Number](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return plus(old, x, 1) })
}

// AtomicSub subtracts x from *p, and returns the value from before.
func AtomicSub[T Number](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return plus(old, x, -1) })
}

// AtomicMin lowers *p to at most x, and returns the value from before. A number wins over a NaN.
func AtomicMin[T Number](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return pick(old, x, 1) })
}

// AtomicMax raises *p to at least x, and returns the value from before. A number wins over a NaN.
func AtomicMax[T Number](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return pick(old, x, -1) })
}

// AtomicAnd clears the bits of *p that x lacks, and returns the value from before.
func AtomicAnd[T Integer](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return old & x })
}

// AtomicOr sets the bits of x in *p, and returns the value from before.
func AtomicOr[T Integer](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return old | x })
}

// AtomicXor flips the bits of x in *p, and returns the value from before.
func AtomicXor[T Integer](p *T, x T, options ...AccessOption) T {
	return update(p, func(old T) T { return old ^ x })
}

// AtomicInc counts *p up, from limit or more to 0, and returns the value from before.
// The numbers are taken as unsigned.
func AtomicInc[T Integer](p *T, limit T, options ...AccessOption) T {
	return update(p, func(old T) T {
		if uint64(old) >= uint64(limit) {
			return 0
		}
		return old + 1
	})
}

// AtomicDec counts *p down, from 0 or more than limit to limit, and returns the value from
// before. The numbers are taken as unsigned.
func AtomicDec[T Integer](p *T, limit T, options ...AccessOption) T {
	return update(p, func(old T) T {
		if old == 0 || uint64(old) > uint64(limit) {
			return limit
		}
		return old - 1
	})
}

// AtomicSwap sets *p to x, and returns the value from before.
func AtomicSwap[T Number](p *T, x T, options ...AccessOption) T {
	return update(p, func(T) T { return x })
}

// AtomicLoad returns *p, which other threads may be changing with atomics.
func AtomicLoad[T Number](p *T, options ...AccessOption) T {
	return update(p, func(old T) T { return old })
}

// AtomicStore sets *p to x, while other threads may be using it with atomics.
func AtomicStore[T Number](p *T, x T, options ...AccessOption) {
	AtomicSwap(p, x)
}

// CompareAndSwap sets *p to desired if it has the bits of expected, in one step. It returns
// the value from before, and whether it stored.
func CompareAndSwap[T Number](p *T, expected, desired T, options ...AccessOption) (old T, swapped bool) {
	old = update(p, func(old T) T {
		if swapped = (old == expected || old != old) && math.Float64bits(float64(old)) == math.Float64bits(float64(expected)); swapped {
			return desired
		}
		return old
	})
	return old, swapped
}

// Fence orders this thread's accesses before it against those after it, as the threads
// of the device see them. It is CUDA's __threadfence. Options can name another
// scope, and a weaker ordering than SeqCst.
func Fence(options ...AccessOption) {}

// FenceBlock is a [Fence] for the threads of the block.
func FenceBlock() {}

// FenceSystem is a [Fence] for the host and other GPUs too.
func FenceSystem() {}
