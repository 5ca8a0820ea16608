package kernel

import (
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// Scalar is an [Int], a [Float] or a [Bool].
type Scalar interface {
	Value
	raw() val
	signed() bool
}

// Number is what integers and floats have in common, for generic kernels:
//
//	func Sum[V kernel.Number[V]](k *kernel.Builder, p SumArgs[V])
type Number[V any] interface {
	Scalar
	Add(V) V
	Sub(V) V
	Mul(V) V
	Div(V) V
	Rem(V) V
	Neg() V
	Abs() V
	Min(V) V
	Max(V) V
	Eq(V) Bool
	Ne(V) Bool
	Lt(V) Bool
	Le(V) Bool
	Gt(V) Bool
	Ge(V) Bool
}

// Index is an integer of any width and sign.
type Index interface {
	Value
	index() val
}

//go:noinline
func indexOf(i Index) val {
	if ll.IsNil(i) {
		return val{}
	}
	return i.index()
}

// Bool is a condition on the device. In memory it is a byte, like Go's bool.
type Bool struct {
	_ [0]func(bool) // so that Go can neither convert nor compare it
	val
}

func (Bool) from(x val) Value { return Bool{val: x} }
func (Bool) signed() bool     { return false }
func (Bool) irType() ir.Type  { return ir.I1 }

// And returns x && y. Both have been computed; to skip one, use [Builder.If].
func (x Bool) And(y Bool) Bool { return Bool{val: x.binary((*ir.Builder).And, y.val)} }

// Or returns x || y. Both have been computed.
func (x Bool) Or(y Bool) Bool { return Bool{val: x.binary((*ir.Builder).Or, y.val)} }

// Xor returns x != y.
func (x Bool) Xor(y Bool) Bool { return Bool{val: x.binary((*ir.Builder).Xor, y.val)} }

// Not returns !x.
func (x Bool) Not() Bool { return Bool{val: x.unary((*ir.Builder).Not)} }

// Const returns a constant of any kind of number, for generic kernels. A float
// is rounded to nearest; an integer must be exact.
func Const[V Number[V], N Integer | int | uint | float32 | float64](k *Builder, n N) V {
	var zero V
	t, exact := TypeOf[V](), new(big.Float)
	switch x := reflect.ValueOf(n); {
	case x.CanInt():
		exact.SetInt64(x.Int())
	case x.CanUint():
		exact.SetUint64(x.Uint())
	case t.Kind() == ir.FloatKind:
		return decode[V](k.constant(ir.Float(t, x.Float())))
	case math.IsNaN(x.Float()):
		exact.SetInf(false)
	default:
		exact.SetFloat64(x.Float())
	}
	if t == ir.F32 {
		nearest, _ := exact.Float32()
		return decode[V](k.constant(ir.Float(t, float64(nearest))))
	}
	if t.Kind() != ir.IntKind {
		nearest, _ := exact.Float64()
		return decode[V](k.constant(ir.Float(t, nearest)))
	}
	whole, _ := exact.Int(nil)
	if !exact.IsInt() || !inRange(whole, t.Bits(), zero.signed()) {
		return decode[V](val{k.IR(), fail(k.IR(), fmt.Sprintf("%v is not a value of %v", n, typeName(reflect.TypeFor[V]())), "use a whole number in the type's range")})
	}
	return decode[V](k.constant(ir.BigInt(t, whole)))
}

func inRange(x *big.Int, bits int, signed bool) bool {
	switch {
	case !signed:
		return x.Sign() >= 0 && x.BitLen() <= bits
	case x.Sign() < 0:
		x = new(big.Int).Not(x)
	}
	return x.BitLen() < bits
}

// constant confines c like any other value, so that "x = k.F32(0)" inside an If is caught.
func (k *Builder) constant(c ir.Value) val { return val{k.IR(), confine(k.IR(), c)} }

var confine = friend.Confine.(func(*ir.Builder, ir.Value) ir.Value)

// Bool returns a constant.
func (k *Builder) Bool(x bool) Bool { return Bool{val: k.constant(ir.Bool(x))} }

// I32 returns a constant.
func (k *Builder) I32(x int32) I32 { return I32{val: k.constant(ir.Int(ir.I32, int64(x)))} }

// I64 returns a constant.
func (k *Builder) I64(x int64) I64 { return I64{val: k.constant(ir.Int(ir.I64, x))} }

// U32 returns a constant.
func (k *Builder) U32(x uint32) U32 { return Const[U32](k, x) }

// U64 returns a constant.
func (k *Builder) U64(x uint64) U64 { return Const[U64](k, x) }

// F16 returns the constant nearest to x.
func (k *Builder) F16(x float64) F16 { return Const[F16](k, x) }

// BF16 returns the constant nearest to x.
func (k *Builder) BF16(x float64) BF16 { return Const[BF16](k, x) }

// F32 returns a constant with exactly the bits of x.
func (k *Builder) F32(x float32) F32 {
	return F32{val: k.constant(ir.FloatBits(ir.F32, uint64(math.Float32bits(x))))}
}

// F64 returns a constant with exactly the bits of x.
func (k *Builder) F64(x float64) F64 {
	return F64{val: k.constant(ir.FloatBits(ir.F64, math.Float64bits(x)))}
}
