package maths

import (
	"math"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/catalog"
)

// A tolerance says how far the GPU may be from the true value of some entries.
type tolerance struct {
	class, names string
	// ulps bounds the distance in steps of the format.
	ulps uint64
	// absolute, if set, is an error that is allowed for those operands, whatever the steps.
	absolute func(f floatbits.Format, x []float64, want float64) float64
}

// tolerances are modelled on the error bounds of CUDA and PTX. The first that matches
// counts, and an entry that matches none must agree bit for bit.
var tolerances = []tolerance{
	{"upper word", "*.approx.ftz.d rcp64h", 1 << 32, nil},
	{"approximate sine", "sin.approx* cos.approx* fast_sin* fast_cosf", 2, func(_ floatbits.Format, x []float64, _ float64) float64 {
		return 0x1p-20 + math.Abs(x[0])*0x1p-22
	}},
	{"approximate tangent", "fast_tanf", 2, func(_ floatbits.Format, x []float64, want float64) float64 {
		phase := 0x1p-20 + math.Abs(x[0])*0x1p-22
		if phase*math.Abs(want) > 0.25 || phase > 0.25 { // a pole is within reach
			return math.Inf(1)
		}
		return 2 * phase * (1 + want*want)
	}},
	{"approximate logarithm", "lg2.* fast_log*", 3, func(floatbits.Format, []float64, float64) float64 { return 0x1p-22 }},
	{"fast exponential", "fast_exp*", 2, func(_ floatbits.Format, _ []float64, want float64) float64 {
		return want * (2 + math.Abs(math.Log2(want))) * 0x1p-23
	}},
	{"fast power", "fast_powf", 2, func(_ floatbits.Format, x []float64, want float64) float64 {
		want = max(min(want, math.MaxFloat32), math.SmallestNonzeroFloat32)
		return want * math.Expm1((2+math.Abs(x[1])+math.Abs(math.Log2(want)))*0x1p-22)
	}},
	{"fast tanh", "fast_tanhf tanh.approx", 2, func(_ floatbits.Format, _ []float64, want float64) float64 { return math.Abs(want) * 0x1p-11 }},
	{"approximate", "*.approx* div.full* fast_fdividef", 2, nil},
	{"Bessel", "[jy][01] [jy][01]f", 9, nearBesselZero},
	{"Bessel by recurrence", "[jy]n [jy]nf", 32, nearBesselZero},
	{"log gamma", "lgamma*", 6, func(f floatbits.Format, x []float64, _ float64) float64 {
		if x[0] > -11 && x[0] < -2 { // it has zeros there
			return math.Ldexp(16, -f.Fraction)
		}
		return 0
	}},
	{"special", "erf* normcdf* tgamma* cyl_*", 10, nil},
	{"elementary", "exp* log logf log1* log2* pow powf sin* cos* tan* asin* acos* atan* *cbrt* rsqrt* *hypot* *norm*", 4, nil},
}

func nearBesselZero(f floatbits.Format, _ []float64, want float64) float64 {
	if math.Abs(want) > 1 {
		return 0
	}
	if f == double {
		return 5e-12
	}
	return 2.2e-6
}

func toleranceOf(name string) tolerance {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "__nv_"), "llvm.nvvm.")
	if i := slices.IndexFunc(tolerances, func(t tolerance) bool { return catalog.Match(t.names, name) }); i >= 0 {
		return tolerances[i]
	}
	return tolerance{class: "exact"}
}

// ErrorOf returns how far the GPU's result of an intrinsic, or of an instruction such as ex2.approx, may
// be from the simulator's. It is nil if they are equal.
func ErrorOf(name string, f floatbits.Format) func(in []uint64, result float64) float64 {
	t := toleranceOf(name)
	if t.ulps == 0 {
		return nil
	}
	return func(in []uint64, result float64) float64 {
		bound := float64(t.ulps) * Step(f, result)
		if t.absolute != nil {
			bound += t.absolute(f, []float64{f.Value(in[0]), f.Value(in[len(in)-1])}, result)
		}
		return bound
	}
}

// Step returns the distance between the floats of a format that are near x.
func Step(f floatbits.Format, x float64) float64 {
	return math.Ldexp(1, max(math.Ilogb(x), 1-f.Bias())-f.Fraction)
}
