package kernel

// The functions here are libdevice's, with the errors that the CUDA programming
// guide lists. On 16-bit floats they are computed in float32 and rounded.

// Pow returns x to the power y.
func (x Float[T]) Pow(y Float[T]) Float[T] { return Float[T]{val: x.call("pow", y.val)} }

// Exp returns e to the power x.
func (x Float[T]) Exp() Float[T] { return Float[T]{val: x.call("exp")} }

// Exp2 returns 2 to the power x.
func (x Float[T]) Exp2() Float[T] { return Float[T]{val: x.call("exp2")} }

// Exp10 returns 10 to the power x.
func (x Float[T]) Exp10() Float[T] { return Float[T]{val: x.call("exp10")} }

// Expm1 returns Exp(x) - 1, precisely even near 0.
func (x Float[T]) Expm1() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "expm1")} }

// Log returns the natural logarithm of x.
func (x Float[T]) Log() Float[T] { return Float[T]{val: x.call("log")} }

// Log2 returns the binary logarithm of x.
func (x Float[T]) Log2() Float[T] { return Float[T]{val: x.call("log2")} }

// Log10 returns the decimal logarithm of x.
func (x Float[T]) Log10() Float[T] { return Float[T]{val: x.call("log10")} }

// Log1p returns Log(1 + x), precisely even near 0.
func (x Float[T]) Log1p() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "log1p")} }

// Rsqrt returns 1 / Sqrt(x).
func (x Float[T]) Rsqrt() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "rsqrt")} }

// Cbrt returns the cube root of x.
func (x Float[T]) Cbrt() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "cbrt")} }

// Hypot returns Sqrt(x*x + y*y), without needless overflow.
func (x Float[T]) Hypot(y Float[T]) Float[T] {
	return Float[T]{val: x.libdevice(x.irType(), "hypot", y.val)}
}

// Sin returns the sine of x radians.
func (x Float[T]) Sin() Float[T] { return Float[T]{val: x.call("sin")} }

// Cos returns the cosine of x radians.
func (x Float[T]) Cos() Float[T] { return Float[T]{val: x.call("cos")} }

// Tan returns the tangent of x radians.
func (x Float[T]) Tan() Float[T] { return Float[T]{val: x.call("tan")} }

// SinPi returns the sine of x times π.
func (x Float[T]) SinPi() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "sinpi")} }

// CosPi returns the cosine of x times π.
func (x Float[T]) CosPi() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "cospi")} }

// Asin returns the angle whose sine is x.
func (x Float[T]) Asin() Float[T] { return Float[T]{val: x.call("asin")} }

// Acos returns the angle whose cosine is x.
func (x Float[T]) Acos() Float[T] { return Float[T]{val: x.call("acos")} }

// Atan returns the angle whose tangent is x.
func (x Float[T]) Atan() Float[T] { return Float[T]{val: x.call("atan")} }

// Atan2 returns Atan(x / y), in the quadrant that the two signs give.
func (x Float[T]) Atan2(y Float[T]) Float[T] {
	return Float[T]{val: x.libdevice(x.irType(), "atan2", y.val)}
}

// Sinh returns the hyperbolic sine of x.
func (x Float[T]) Sinh() Float[T] { return Float[T]{val: x.call("sinh")} }

// Cosh returns the hyperbolic cosine of x.
func (x Float[T]) Cosh() Float[T] { return Float[T]{val: x.call("cosh")} }

// Tanh returns the hyperbolic tangent of x.
func (x Float[T]) Tanh() Float[T] { return Float[T]{val: x.call("tanh")} }

// Asinh returns the inverse of Sinh.
func (x Float[T]) Asinh() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "asinh")} }

// Acosh returns the inverse of Cosh.
func (x Float[T]) Acosh() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "acosh")} }

// Atanh returns the inverse of Tanh.
func (x Float[T]) Atanh() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "atanh")} }

// Erf returns the error function of x.
func (x Float[T]) Erf() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "erf")} }

// Erfc returns 1 - Erf(x), precisely even where that is small.
func (x Float[T]) Erfc() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "erfc")} }

// Erfinv returns the inverse of Erf.
func (x Float[T]) Erfinv() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "erfinv")} }

// Erfcinv returns the inverse of Erfc.
func (x Float[T]) Erfcinv() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "erfcinv")} }

// NormCDF returns the standard normal distribution function of x.
func (x Float[T]) NormCDF() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "normcdf")} }

// Gamma returns the gamma function of x.
func (x Float[T]) Gamma() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "tgamma")} }

// Lgamma returns the natural logarithm of Abs(Gamma(x)).
func (x Float[T]) Lgamma() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "lgamma")} }

// J0 returns the Bessel function of the first kind and order 0.
func (x Float[T]) J0() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "j0")} }

// J1 returns the Bessel function of the first kind and order 1.
func (x Float[T]) J1() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "j1")} }

// Y0 returns the Bessel function of the second kind and order 0.
func (x Float[T]) Y0() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "y0")} }

// Y1 returns the Bessel function of the second kind and order 1.
func (x Float[T]) Y1() Float[T] { return Float[T]{val: x.libdevice(x.irType(), "y1")} }

// Remainder returns IEEE 754's remainder of x / y, whose quotient is rounded to nearest.
func (x Float[T]) Remainder(y Float[T]) Float[T] {
	return Float[T]{val: x.libdevice(x.irType(), "remainder", y.val)}
}

// Ldexp returns x times 2 to the power n.
func (x Float[T]) Ldexp(n I32) Float[T] { return Float[T]{val: x.call("ldexp", n.val)} }

// Frexp splits x into a fraction from 1/2 up to 1 and a power of two.
func (x Float[T]) Frexp() (fraction Float[T], exponent I32) {
	both := x.call("frexp." + suffixOf(x.irType()) + ".i32")
	return Float[T]{val: both.member(0)}, I32{val: both.member(1)}
}

// Modf splits x into a whole number and a fraction, both with its sign.
func (x Float[T]) Modf() (whole, fraction Float[T]) {
	both := x.call("modf")
	return Float[T]{val: both.member(1)}, Float[T]{val: both.member(0)}
}
