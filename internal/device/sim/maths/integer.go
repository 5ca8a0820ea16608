package maths

import (
	"math"
	"math/bits"
)

// integer is a type of whole numbers.
type integer struct {
	bits   int
	signed bool
}

var (
	s32, u32 = integer{32, true}, integer{32, false}
	u64      = integer{64, false}
)

// integerNamed reads the letters that stand for a type in the name of an intrinsic.
func integerNamed(name string) (integer, bool) {
	switch name {
	case "s", "us":
		return integer{16, name == "s"}, true
	case "i", "ui":
		return integer{32, name == "i"}, true
	case "ll", "ull":
		return integer{64, name == "ll"}, true
	}
	return integer{}, false
}

func (t integer) wrap(x uint64) uint64 { return x & (1<<t.bits - 1) }

// extend returns the low bits of x as a number of 64.
func (t integer) extend(x uint64) uint64 {
	if t.signed {
		return uint64(int64(x<<(64-t.bits)) >> (64 - t.bits))
	}
	return t.wrap(x)
}

func (t integer) split(x uint64) (negative bool, size uint64) {
	if x = t.extend(x); t.signed && int64(x) < 0 {
		return true, -x
	}
	return false, x
}

// clamp returns the number of the type that is nearest to the whole number x.
func (t integer) clamp(x float64) uint64 {
	size := t.bits - int(bit(t.signed))
	limit := math.Ldexp(1, size)
	switch {
	case x >= limit:
		return 1<<size - 1
	case x >= 0:
		return uint64(x)
	case t.signed:
		return t.wrap(uint64(int64(max(x, -limit))))
	}
	return 0
}

func (t integer) less(x, y uint64) bool {
	sign := bit(t.signed) << (t.bits - 1)
	return x^sign < y^sign
}

func (t integer) min(x, y uint64) uint64 {
	if t.less(x, y) {
		return x
	}
	return y
}

func (t integer) max(x, y uint64) uint64 { return x ^ y ^ t.min(x, y) }

func (t integer) abs(x uint64) uint64 {
	_, size := t.split(x)
	return size
}

func (t integer) sad(x, y, z uint64) uint64 { return t.wrap(t.max(x, y) - t.min(x, y) + z) }

func (t integer) mulhi(x, y uint64) uint64 {
	if t.bits < 64 {
		return t.wrap(t.extend(x) * t.extend(y) >> t.bits)
	}
	high, _ := bits.Mul64(x, y)
	if t.signed {
		high -= x>>63*y + y>>63*x
	}
	return high
}

func (t integer) mul24(x, y uint64) uint64 {
	narrow := integer{24, t.signed}
	return t.wrap(narrow.extend(x) * narrow.extend(y))
}

// mean returns (x+y+carry)/2 without overflow, rounded down.
func (t integer) mean(carry uint64) Func {
	return binary(1, func(x, y uint64) uint64 { return t.wrap((t.extend(x) + t.extend(y) + carry) >> 1) })
}

// integerOp returns the operation that intrinsics and libdevice both call name.
func integerOp(name string, t integer) Func {
	switch name {
	case "abs":
		return unary(1, t.abs)
	case "min":
		return binary(1, t.min)
	case "max":
		return binary(1, t.max)
	case "sad":
		return ternary(1, t.sad)
	case "mulhi":
		return binary(1, t.mulhi)
	case "mul24":
		return binary(1, t.mul24)
	case "hadd":
		return t.mean(0)
	case "rhadd":
		return t.mean(1)
	case "clz":
		return unary(1, func(x uint64) uint64 { return uint64(t.bits - bits.Len64(x)) })
	case "popc":
		return unary(1, func(x uint64) uint64 { return uint64(bits.OnesCount64(x)) })
	case "ffs":
		return unary(1, func(x uint64) uint64 { return uint64(bits.Len64(x & -x)) })
	case "brev":
		return unary(1, func(x uint64) uint64 { return bits.Reverse64(x) >> (64 - t.bits) })
	}
	return nil
}

// dot returns dp2a or dp4a: the sum of the products of the n parts of x and n bytes of y.
func dot(n int, signedX, signedY bool) Func {
	a, b := integer{32 / n, signedX}, integer{8, signedY}
	return func(out, in []uint64) {
		x, y, sum := in[0], in[1], in[2]
		if n == 2 {
			y, sum = y>>(16*in[2]), in[3]
		}
		for i := range n {
			sum += a.extend(x>>(i*a.bits)) * b.extend(y>>(i*b.bits))
		}
		out[0] = u32.wrap(sum)
	}
}
