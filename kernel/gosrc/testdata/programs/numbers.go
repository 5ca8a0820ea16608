package programs

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

type weekday uint8

const (
	sunday weekday = iota * 2
	monday
	_
	wednesday
	huge     = 1 << 100
	fraction = 1.0 / 3
)

func integer[T gpu.Integer](l *log, x, y T, count uint64) {
	l.bits(uint64(x+y) ^ uint64(x-y)<<1 ^ uint64(x*y)<<2)
	l.bits(uint64(x&y) + 3*uint64(x|y) + 5*uint64(x^y) + 7*uint64(x&^y) + 11*uint64(-x) + 13*uint64(^x))
	if y != 0 {
		l.bits(uint64(x / y))
		l.bits(uint64(x % y))
	}
	l.bits(uint64(x/7) + uint64(x%7))
	l.bits(uint64(x<<count) + 3*uint64(x>>count))
	l.bits(uint64(x<<(count%70)) + 3*uint64(x>>int8(count%70)) + 5*uint64(x>>3) + 7*uint64(T(1)<<uint8(count)))
	l.bool(x < y)
	l.bool(x >= y != (x == y))
	l.bits(uint64(min(x, y, 100)) + 3*uint64(max(x, y)))
	l.float(float64(x) + float64(float32(y)))
}

//gonvvm:kernel
func Integers(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		integer(l, int8(a), int8(b), b)
		integer(l, byte(a), byte(b), b)
		integer(l, int16(a), int16(b), b)
		integer(l, uint16(a), uint16(b), b)
		integer(l, rune(a), rune(b), b)
		integer(l, uint32(a), uint32(b), b)
		integer(l, int(a), int(b), b)
		integer(l, uintptr(a), uintptr(b), b)
		x := int32(a)
		l.int(int(x/-1) + int(x%-1) + int(x>>40) + int(x<<32))
		x += 5
		x *= -3
		x <<= b & 3
		x &^= 0xf0
		x %= 1000
		x--
		l.int(int(x))
		l.int(int(weekday(a)+wednesday-monday) + huge>>98)
		var wide int64 = 1 << (b & 63)
		l.int(int(wide>>2.0) + cmp.Compare(a, b) + int(cmp.Or(a&1, b&2, 7)))
		l.int(int("0123456789abcdef"[a&15]) + len("four"))
	})
}

func float[T gpu.Float](l *log, x, y T) {
	l.float(float64(x + y))
	l.float(float64(T(x*y) - x))
	l.float(float64(-x / y))
	l.float(float64(x * fraction))
	l.float(float64(min(x, y)))
	l.float(float64(max(x, y, -1)))
	l.float(float64(gpu.FMA(x, y, x)))
	l.float(float64(gpu.Sqrt(gpu.Abs(x)) + gpu.Floor(y)))
	l.bool(x < y)
	l.bool(!(x >= y))
	l.bool(x != y)
	if gpu.Abs(x) < 1<<30 {
		l.int(int(x) + int(int32(x)) + int(uint32(gpu.Abs(x))))
	}
}

//gonvvm:kernel
func Floats(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		x, y := math.Float64frombits(a), math.Float64frombits(b)
		float(l, x, y)
		float(l, float32(x), float32(y))

		z, w := complex(x, y), complex(y, 2)
		l.complex(z*w + 1i)
		l.complex(-z / w)
		l.complex(w / z)
		small := complex64(z)
		small *= complex64(w) - 3
		small++
		l.complex(complex128(small))
		l.bool(z == w || small != 0)

		l.float(math.Max(x, y))
		l.float(math.Min(x, y))
		l.float(math.Dim(x, y))
		l.float(math.Round(x) + math.RoundToEven(y))
		l.float(math.Ceil(x) - math.Trunc(y))
		l.float(math.Nextafter(x, y))
		l.float(float64(math.Nextafter32(float32(x), float32(y))))
		l.float(math.Ldexp(x, int(int16(b))>>4))
		l.float(math.Pow10(int(int16(b)) >> 6))
		l.float(math.Logb(x))
		whole, part := math.Modf(x)
		l.float(whole)
		l.float(part)
		part, exponent := math.Frexp(x)
		l.float(part)
		l.int(exponent + math.Ilogb(y))
		l.bool(math.IsInf(x, -1) || math.IsNaN(y) || math.Signbit(x))

		h, g := gpu.ToF16(float32(x)), gpu.ToF16(float32(y))
		l.float(float64(h.Add(g).Mul(g).Sub(h.Neg()).Div(g).Float32()))
		l.float(float64(h.FMA(g, gpu.F16(0x3c00)).Float32()))
		p, q := gpu.ToBF16(float32(x)), gpu.ToBF16(float32(y))
		l.float(float64(p.Add(q).Mul(q).Float32()))
		l.bool(h.Lt(g) != p.Lt(q))
		l.bool(gpu.F16(uint16(a)&0x3fff) == gpu.F16(uint16(b)&0x3fff))
	})
}

//gonvvm:kernel
func Bits(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		l.int(bits.OnesCount(uint(a)) + bits.OnesCount8(uint8(a))<<8 + bits.OnesCount32(uint32(b))<<16)
		l.int(bits.LeadingZeros64(a) + bits.LeadingZeros16(uint16(a))<<8 + bits.Len32(uint32(b))<<16 + bits.Len8(uint8(b))<<24)
		l.int(bits.TrailingZeros64(a) + bits.TrailingZeros8(uint8(a))<<8 + bits.TrailingZeros32(uint32(b))<<16)
		l.bits(bits.RotateLeft64(a, int(b)) ^ uint64(bits.RotateLeft32(uint32(a), int(b))) ^ uint64(bits.RotateLeft8(uint8(a), int(b))))
		l.bits(bits.Reverse64(a) ^ uint64(bits.Reverse16(uint16(b))) ^ uint64(bits.Reverse8(uint8(a))))
		l.bits(bits.ReverseBytes64(a) ^ uint64(bits.ReverseBytes16(uint16(b))) ^ uint64(bits.ReverseBytes32(uint32(b))))
		both := func(x, y uint64) { l.bits(x*3 + y) }
		narrow := func(x, y uint32) { both(uint64(x), uint64(y)) }
		both(bits.Add64(a, b, a&1))
		both(bits.Sub64(a, b, b&1))
		both(bits.Mul64(a, b))
		narrow(bits.Add32(uint32(a), uint32(b), 1))
		narrow(bits.Sub32(uint32(a), uint32(b), 1))
		narrow(bits.Mul32(uint32(a), uint32(b)))
		if b != 0 {
			both(bits.Div64(a%b, a*77, b))
			both(bits.Div64(b-1, ^a, b))
			l.bits(bits.Rem64(a, ^a, b))
		}
		if y := uint32(b); y != 0 {
			narrow(bits.Div32(uint32(a)%y, uint32(a>>9), y))
		}
	})
}

// Maths notes the functions that can differ in their last bits, for one x each.
//
//gonvvm:kernel
func Maths(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		x, y := math.Float64frombits(a), math.Float64frombits(b)
		sin, cos := math.Sincos(x)
		logarithm, sign := math.Lgamma(x)
		for _, z := range [...]float64{
			sin, cos, logarithm, float64(sign), math.Tan(x), math.Asin(x), math.Acos(x), math.Atan(x), math.Atan2(x, y),
			math.Sinh(x), math.Cosh(x), math.Tanh(x), math.Asinh(x), math.Acosh(x), math.Atanh(x),
			math.Exp(x), math.Exp2(x), math.Expm1(x), math.Log(x), math.Log2(x), math.Log10(x), math.Log1p(x), math.Pow(x, y),
			math.Cbrt(x), math.Hypot(x, y), math.Mod(x, y), math.Remainder(x, y), math.Erf(x), math.Erfc(x), math.Erfinv(x), math.Erfcinv(x),
			math.Gamma(x), math.J0(x), math.J1(x), math.Y0(x), math.Y1(x), math.Jn(-3, x), math.Yn(-3, x), math.Jn(2, x), math.Yn(2, x),
		} {
			l.float(z)
		}
		u, v := float32(x), float32(y)
		for _, z := range [...]float32{
			gpu.Rsqrt(u), gpu.Cbrt(u), gpu.Ceil(u), gpu.Trunc(u), gpu.Round(u), gpu.RoundToEven(u), gpu.Copysign(u, v), gpu.Rem(u, v), gpu.Hypot(u, v),
			gpu.Pow(u, v), gpu.Exp(u), gpu.Exp2(u), gpu.Expm1(u), gpu.Log(u), gpu.Log2(u), gpu.Log10(u), gpu.Log1p(u), gpu.Sin(u), gpu.Cos(u), gpu.Tan(u),
			gpu.Asin(u), gpu.Acos(u), gpu.Atan(u), gpu.Atan2(u, v), gpu.Sinh(u), gpu.Cosh(u), gpu.Tanh(u), gpu.Erf(u), gpu.Erfc(u),
			gpu.ApproxExp(u), gpu.ApproxLog(u), gpu.ApproxSin(u), gpu.ApproxCos(u), gpu.ApproxDiv(u, v),
		} {
			l.float(float64(z))
		}
	})
}
