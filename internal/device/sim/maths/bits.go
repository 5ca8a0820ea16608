package maths

import (
	"math"
	"math/bits"
)

// none is what a search for a bit gives if it finds nothing.
const none = math.MaxUint32

// bitOp returns the intrinsic that moves or finds bits. long picks the i64 overload.
func bitOp(name string, long bool) Func {
	switch name {
	case "bitcast.d2ll", "bitcast.ll2d", "bitcast.f2i", "bitcast.i2f", "move.double", "move.float", "move.i16", "move.i32", "move.i64":
		return unary(1, func(x uint64) uint64 { return x })
	case "d2i.hi":
		return unary(1, func(x uint64) uint64 { return x >> 32 })
	case "d2i.lo":
		return unary(1, u32.wrap)
	case "lohi.i2d":
		return binary(1, join)
	case "swap.lo.hi.b64":
		return unary(1, func(x uint64) uint64 { return bits.RotateLeft64(x, 32) })
	case "brev32":
		return integerOp("brev", u32)
	case "brev64":
		return integerOp("brev", u64)
	case "rotate.b32":
		return binary(1, func(x, n uint64) uint64 { return uint64(bits.RotateLeft32(uint32(x), int(n%32))) })
	case "rotate.b64":
		return binary(1, func(x, n uint64) uint64 { return bits.RotateLeft64(x, int(n%64)) })
	case "rotate.right.b64":
		return binary(1, func(x, n uint64) uint64 { return bits.RotateLeft64(x, -int(n%64)) })
	case "fshl.clamp":
		return ternary(1, func(high, low, n uint64) uint64 { return join(low, high) << min(n, 32) >> 32 })
	case "fshr.clamp":
		return ternary(1, func(high, low, n uint64) uint64 { return u32.wrap(join(low, high) >> min(n, 32)) })
	case "bmsk.clamp":
		return binary(1, mask)
	case "bmsk.wrap":
		return binary(1, func(start, n uint64) uint64 { return mask(start%32, n%32) })
	case "sext.clamp", "zext.clamp":
		return binary(1, func(x, n uint64) uint64 { return u32.wrap(integer{int(min(n, 32)), name[0] == 's'}.extend(x)) })
	case "sext.wrap", "zext.wrap":
		return binary(1, func(x, n uint64) uint64 { return u32.wrap(integer{int(n % 32), name[0] == 's'}.extend(x)) })
	case "flo.s", "flo.u":
		return binary(1, integer{32 << bit(long), name == "flo.s"}.leading)
	case "fns":
		return ternary(1, nthSet)
	case "prmt":
		return ternary(1, permute)
	case "prmt.f4e", "prmt.b4e":
		return ternary(1, permuteBy(permutations[name[5:]]))
	case "prmt.rc8", "prmt.ecl", "prmt.ecr", "prmt.rc16":
		return replicate(permutations[name[5:]])
	}
	return nil
}

// permutations has the four selectors of each mode of prmt.
var permutations = map[string][4]uint64{
	"f4e": {0x3210, 0x4321, 0x5432, 0x6543}, "b4e": {0x5670, 0x6701, 0x7012, 0x0123}, "rc8": {0x0000, 0x1111, 0x2222, 0x3333},
	"ecl": {0x3210, 0x3211, 0x3222, 0x3333}, "ecr": {0x0000, 0x1110, 0x2210, 0x3210}, "rc16": {0x1010, 0x3232, 0x1010, 0x3232},
}

func join(low, high uint64) uint64 { return high<<32 | low }

func mask(start, n uint64) uint64 { return u32.wrap((1<<n - 1) << start) }

// leading returns the place of the first bit that is not a sign bit, from the top if fromTop is 1.
func (t integer) leading(x, fromTop uint64) uint64 {
	if negative, _ := t.split(x); negative {
		x = t.wrap(^x)
	}
	switch {
	case x == 0:
		return none
	case fromTop == 1:
		return uint64(t.bits - bits.Len64(x))
	}
	return uint64(bits.Len64(x) - 1)
}

// nthSet returns the place of the nth set bit from base, counting down if n is negative.
// PTX leaves a base above 31 undefined.
func nthSet(x, base, n uint64) uint64 {
	switch n {
	case 0:
		x, n = x&(1<<base), 1
	case 1 << 31: // as on Hopper, though by PTX it finds nothing
		return 0
	}
	backward, left := s32.split(n)
	for i := base; i < 32; i += 1 - 2*bit(backward) {
		if left -= x >> i & 1; left == 0 {
			return i
		}
	}
	return none
}

// permute picks a byte of y:x by each digit of selector, or its sign if the digit is above 7.
func permute(x, y, selector uint64) uint64 {
	var r uint64
	for i := range 4 {
		digit := selector >> (4 * i)
		b := join(x, y) >> (digit & 7 * 8) & 0xff
		if digit&8 != 0 {
			b = b >> 7 * 0xff
		}
		r |= b << (8 * i)
	}
	return r
}

func permuteBy(selectors [4]uint64) func(x, y, which uint64) uint64 {
	return func(x, y, which uint64) uint64 { return permute(x, y, selectors[which%4]) }
}

func replicate(selectors [4]uint64) Func {
	return binary(1, func(x, which uint64) uint64 { return permute(x, 0, selectors[which%4]) })
}
