package kernel

import "github.com/gonvvm/gonvvm/ir"

// OnesCount returns the number of bits that are set in x.
func (x Int[T]) OnesCount() Int[T] { return Int[T]{val: x.call("ctpop")} }

// LeadingZeros returns the number of clear bits above the highest set one; for 0, the width.
func (x Int[T]) LeadingZeros() Int[T] { return Int[T]{val: x.call("ctlz", val{v: ir.Bool(false)})} }

// TrailingZeros returns the number of clear bits below the lowest set one; for 0, the width.
func (x Int[T]) TrailingZeros() Int[T] { return Int[T]{val: x.call("cttz", val{v: ir.Bool(false)})} }

// Reverse returns x with its bits in the opposite order.
func (x Int[T]) Reverse() Int[T] { return Int[T]{val: x.call("bitreverse")} }

// ReverseBytes returns x with its bytes in the opposite order.
func (x Int[T]) ReverseBytes() Int[T] {
	if x.bits() == 8 {
		return x
	}
	return Int[T]{val: x.call("bswap")}
}

// RotateLeft returns x rotated by n bits, modulo the width. A negative n rotates right.
func (x Int[T]) RotateLeft(n Index) Int[T] { return x.FunnelLeft(x, n) }

// FunnelLeft returns x shifted left by n modulo the width, with the top bits of low
// shifted in.
func (x Int[T]) FunnelLeft(low Int[T], n Index) Int[T] {
	return Int[T]{val: x.call("fshl", low.val, indexOf(n).converted(x.irType(), true))}
}

// MulHigh returns the upper half of the full product of x and y.
func (x Int[T]) MulHigh(y Int[T]) Int[T] {
	if name, ok := map[int]string{32: "i", 64: "ll"}[x.bits()]; ok {
		return Int[T]{val: x.call(bySign(x, "mulhi.", "mulhi.u")+name, y.val)}
	}
	product := x.I32().Mul(y.I32())
	return Int[T]{val: product.arith((*ir.Builder).Shr, val{v: i32(x.bits())}).converted(x.irType(), true)}
}

// PermuteBytes returns four of the eight bytes of low and high. Hexadecimal digit i of
// selector picks byte i of the result: 0 to 3 from low and 4 to 7 from high. With 8
// added, that byte's sign fills it.
func PermuteBytes(low, high, selector U32) U32 {
	return U32{val: low.call("prmt", high.val, selector.val)}
}

// Dot4 returns sum plus the products of the lanes of x and y, in one instruction. It needs sm_61.
func Dot4[X, Y int8 | uint8](x Vec4[Int[X]], y Vec4[Int[Y]], sum I32) I32 {
	name := "idp4a" + bySign(x.X, ".s", ".u") + bySign(y.X, ".s", ".u")
	return I32{val: Bitcast[U32](x).call(name, Bitcast[U32](y).val, sum.val)}
}
