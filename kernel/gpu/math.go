package gpu

import "math"

// These are the functions of package math in the precision of their operand, so that a
// float32 is not computed in float64. Those that IEEE 754 does not define are libdevice's,
// and can differ from the host's in the last bits.

// FMA returns x*y + z, rounded once. Nothing else is fused.
//
//gonvvm:intrinsic fma
func FMA[T Float](x, y, z T) T {
	if probe := 1 + 0x1p-30; T(probe) == 1 {
		return T(oddFMA(float32(x), float32(y), float32(z)))
	}
	return T(math.FMA(float64(x), float64(y), float64(z)))
}

// oddFMA rounds x*y + z to odd, so that it can be rounded again to a narrower type.
func oddFMA(x, y, z float32) float64 {
	product, addend := float64(float64(x)*float64(y)), float64(z)
	sum := product + addend
	part := sum - product
	lost := (product - (sum - part)) + (addend - part)
	if lost == 0 || math.IsNaN(lost) || math.Float64bits(sum)&1 != 0 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

// Rsqrt returns 1 / Sqrt(x).
//
//gonvvm:intrinsic __nv_rsqrtf __nv_rsqrt
func Rsqrt[T Float](x T) T { return T(1 / math.Sqrt(float64(x))) }

// Abs returns x without its sign.
//
//gonvvm:intrinsic fabs
func Abs[T Float](x T) T { return T(math.Abs(float64(x))) }

// Copysign returns x with the sign of y.
//
//gonvvm:intrinsic copysign
func Copysign[T Float](x, y T) T { return T(math.Copysign(float64(x), float64(y))) }

// Sqrt returns the square root of x.
//
//gonvvm:intrinsic sqrt
func Sqrt[T Float](x T) T { return T(math.Sqrt(float64(x))) }

// Cbrt returns the cube root of x.
//
//gonvvm:intrinsic __nv_cbrtf __nv_cbrt
func Cbrt[T Float](x T) T { return T(math.Cbrt(float64(x))) }

// Floor returns x rounded down.
//
//gonvvm:intrinsic floor
func Floor[T Float](x T) T { return T(math.Floor(float64(x))) }

// Ceil returns x rounded up.
//
//gonvvm:intrinsic ceil
func Ceil[T Float](x T) T { return T(math.Ceil(float64(x))) }

// Trunc returns x rounded toward zero.
//
//gonvvm:intrinsic trunc
func Trunc[T Float](x T) T { return T(math.Trunc(float64(x))) }

// Round returns the nearest whole number, ties away from zero.
//
//gonvvm:intrinsic round
func Round[T Float](x T) T { return T(math.Round(float64(x))) }

// RoundToEven returns the nearest whole number, ties to even.
//
//gonvvm:intrinsic rint
func RoundToEven[T Float](x T) T { return T(math.RoundToEven(float64(x))) }

// Rem returns the exact remainder of x / y, with the sign of x.
//
//gonvvm:intrinsic __nv_fmodf __nv_fmod
func Rem[T Float](x, y T) T { return T(math.Mod(float64(x), float64(y))) }

// Hypot returns Sqrt(x*x + y*y), without needless overflow.
//
//gonvvm:intrinsic __nv_hypotf __nv_hypot
func Hypot[T Float](x, y T) T { return T(math.Hypot(float64(x), float64(y))) }

// Pow returns x to the power y.
//
//gonvvm:intrinsic pow
func Pow[T Float](x, y T) T { return T(math.Pow(float64(x), float64(y))) }

// Exp returns e to the power x.
//
//gonvvm:intrinsic exp
func Exp[T Float](x T) T { return T(math.Exp(float64(x))) }

// Exp2 returns 2 to the power x.
//
//gonvvm:intrinsic exp2
func Exp2[T Float](x T) T { return T(math.Exp2(float64(x))) }

// Exp10 returns 10 to the power x.
//
//gonvvm:intrinsic exp10
func Exp10[T Float](x T) T { return T(math.Pow(10, float64(x))) }

// Expm1 returns Exp(x) - 1, precisely even near 0.
//
//gonvvm:intrinsic __nv_expm1f __nv_expm1
func Expm1[T Float](x T) T { return T(math.Expm1(float64(x))) }

// Log returns the natural logarithm of x.
//
//gonvvm:intrinsic log
func Log[T Float](x T) T { return T(math.Log(float64(x))) }

// Log2 returns the binary logarithm of x.
//
//gonvvm:intrinsic log2
func Log2[T Float](x T) T { return T(math.Log2(float64(x))) }

// Log10 returns the decimal logarithm of x.
//
//gonvvm:intrinsic log10
func Log10[T Float](x T) T { return T(math.Log10(float64(x))) }

// Log1p returns Log(1 + x), precisely even near 0.
//
//gonvvm:intrinsic __nv_log1pf __nv_log1p
func Log1p[T Float](x T) T { return T(math.Log1p(float64(x))) }

// Sin returns the sine of x radians.
//
//gonvvm:intrinsic sin
func Sin[T Float](x T) T { return T(math.Sin(float64(x))) }

// Cos returns the cosine of x radians.
//
//gonvvm:intrinsic cos
func Cos[T Float](x T) T { return T(math.Cos(float64(x))) }

// Tan returns the tangent of x radians.
//
//gonvvm:intrinsic tan
func Tan[T Float](x T) T { return T(math.Tan(float64(x))) }

// SinPi returns Sin(π*x), without rounding that product.
//
//gonvvm:intrinsic __nv_sinpif __nv_sinpi
func SinPi[T Float](x T) T {
	turn := math.Remainder(float64(x), 2)
	return T(math.Sin(math.Pi * math.Copysign(min(math.Abs(turn), 1-math.Abs(turn)), turn)))
}

// CosPi returns Cos(π*x), without rounding that product.
//
//gonvvm:intrinsic __nv_cospif __nv_cospi
func CosPi[T Float](x T) T { return T(SinPi(0.5 - math.Abs(math.Remainder(float64(x), 2)))) }

// Asin returns the angle whose sine is x.
//
//gonvvm:intrinsic asin
func Asin[T Float](x T) T { return T(math.Asin(float64(x))) }

// Acos returns the angle whose cosine is x.
//
//gonvvm:intrinsic acos
func Acos[T Float](x T) T { return T(math.Acos(float64(x))) }

// Atan returns the angle whose tangent is x.
//
//gonvvm:intrinsic atan
func Atan[T Float](x T) T { return T(math.Atan(float64(x))) }

// Atan2 returns Atan(x / y), in the quadrant that the two signs give.
//
//gonvvm:intrinsic __nv_atan2f __nv_atan2
func Atan2[T Float](x, y T) T { return T(math.Atan2(float64(x), float64(y))) }

// Sinh returns the hyperbolic sine of x.
//
//gonvvm:intrinsic sinh
func Sinh[T Float](x T) T { return T(math.Sinh(float64(x))) }

// Cosh returns the hyperbolic cosine of x.
//
//gonvvm:intrinsic cosh
func Cosh[T Float](x T) T { return T(math.Cosh(float64(x))) }

// Tanh returns the hyperbolic tangent of x.
//
//gonvvm:intrinsic tanh
func Tanh[T Float](x T) T { return T(math.Tanh(float64(x))) }

// Erf returns the error function of x.
//
//gonvvm:intrinsic __nv_erff __nv_erf
func Erf[T Float](x T) T { return T(math.Erf(float64(x))) }

// Erfc returns 1 - Erf(x), precisely even where that is small.
//
//gonvvm:intrinsic __nv_erfcf __nv_erfc
func Erfc[T Float](x T) T { return T(math.Erfc(float64(x))) }

// NormCDF returns the standard normal distribution function of x.
//
//gonvvm:intrinsic __nv_normcdff __nv_normcdf
func NormCDF[T Float](x T) T { return T(math.Erfc(-float64(x)/math.Sqrt2) / 2) }

// ApproxExp2 is the GPU's approximation of [Exp2]. Like its kin it is good to about 21 bits.
//
//gonvvm:intrinsic ex2.approx.f
func ApproxExp2(x float32) float32 { return Exp2(x) }

// ApproxExp approximates [Exp]. Its error grows with the size of x.
func ApproxExp(x float32) float32 { return ApproxExp2(x * math.Log2E) }

// ApproxLog2 approximates [Log2]. Near 1, the error is absolute.
//
//gonvvm:intrinsic lg2.approx.f
func ApproxLog2(x float32) float32 { return Log2(x) }

// ApproxLog approximates [Log]. Near 1, the error is absolute.
func ApproxLog(x float32) float32 { return ApproxLog2(x) * math.Ln2 }

// ApproxSin approximates [Sin]. The error is absolute, and grows beyond ±π.
//
//gonvvm:intrinsic sin.approx.f
func ApproxSin(x float32) float32 { return Sin(x) }

// ApproxCos approximates [Cos]. The error is absolute, and grows beyond ±π.
//
//gonvvm:intrinsic cos.approx.f
func ApproxCos(x float32) float32 { return Cos(x) }

// ApproxPow approximates [Pow] of a positive x. Its error grows as that of [ApproxExp].
func ApproxPow(x, y float32) float32 { return ApproxExp2(ApproxLog2(x) * y) }

// ApproxTanh approximates [Tanh], to 11 bits. It needs sm_75.
//
//gonvvm:intrinsic __nv_fast_tanhf
func ApproxTanh(x float32) float32 { return Tanh(x) }

// ApproxSqrt approximates [Sqrt].
//
//gonvvm:intrinsic sqrt.approx.f
func ApproxSqrt(x float32) float32 { return Sqrt(x) }

// ApproxRsqrt approximates [Rsqrt].
//
//gonvvm:intrinsic rsqrt.approx.f
func ApproxRsqrt(x float32) float32 { return Rsqrt(x) }

// ApproxDiv approximates x / y. It is 0 on the device if y is larger than 2^126.
//
//gonvvm:intrinsic div.approx.f
func ApproxDiv(x, y float32) float32 { return x / y }
