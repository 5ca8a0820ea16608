package kernel

import (
	"math"

	"github.com/gonvvm/gonvvm/ir"
)

// Approximate is a number whose functions use the GPU's fast approximations, like
// CUDA's __expf and its kin. They need no libdevice. Each is good to about 21 bits
// unless it says otherwise.
type Approximate struct{ x F32 }

// Approx returns x with the fast approximations, as in kernel.Approx(x).Exp().
func Approx(x F32) Approximate { return Approximate{x} }

func (a Approximate) call(name string) F32 { return F32{val: a.x.call(name)} }

func scaled(x F32, by float64) F32 { return x.Mul(F32{val: val{v: ir.Float(ir.F32, by)}}) }

// Exp2 returns 2 to the power x.
func (a Approximate) Exp2() F32 { return a.call("ex2.approx.f") }

// Exp returns e to the power x. Its error grows with the size of x.
func (a Approximate) Exp() F32 { return Approx(scaled(a.x, math.Log2E)).Exp2() }

// Log2 returns the binary logarithm of x. Near 1, the error is absolute.
func (a Approximate) Log2() F32 { return a.call("lg2.approx.f") }

// Log returns the natural logarithm of x. Near 1, the error is absolute.
func (a Approximate) Log() F32 { return scaled(a.Log2(), math.Ln2) }

// Pow returns x, which is positive, to the power y. Its error grows as that of Exp.
func (a Approximate) Pow(y F32) F32 { return Approx(a.Log2().Mul(y)).Exp2() }

// Sin returns the sine of x radians. The error is absolute, and grows beyond ±π.
func (a Approximate) Sin() F32 { return a.call("sin.approx.f") }

// Cos returns the cosine of x radians. The error is absolute, and grows beyond ±π.
func (a Approximate) Cos() F32 { return a.call("cos.approx.f") }

// Tanh returns the hyperbolic tangent of x, to 11 bits. It needs sm_75.
func (a Approximate) Tanh() F32 { return a.call("__nv_fast_tanhf") }

// Sqrt returns the square root of x.
func (a Approximate) Sqrt() F32 { return a.call("sqrt.approx.f") }

// Rsqrt returns 1 / Sqrt(x).
func (a Approximate) Rsqrt() F32 { return a.call("rsqrt.approx.f") }

// Div returns x / y, or 0 if y is larger than 2^126.
func (a Approximate) Div(y F32) F32 { return F32{val: a.x.call("div.approx.f", y.val)} }
