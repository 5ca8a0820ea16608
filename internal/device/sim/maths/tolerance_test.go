package maths

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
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
	{"fast tanh", "fast_tanhf", 2, func(_ floatbits.Format, _ []float64, want float64) float64 { return math.Abs(want) * 0x1p-11 }},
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

// faulty reports the operands for which the GPU's result is known to be wrong.
func (c call) faulty(x []float64) bool {
	// libdevice's recurrences overflow: jn(2, 0) is NaN.
	return (strings.HasPrefix(c.entry.Name, "__nv_jn") || c.entry.Name == "__nv_yn") && x[0] > 1 && math.Abs(x[1]) < 0x1p-40
}

func (c call) tolerance() tolerance {
	if i := slices.IndexFunc(tolerances, func(t tolerance) bool { return c.is(t.names) }); i >= 0 {
		return tolerances[i]
	}
	return tolerance{class: "exact"}
}

// distance counts the steps between two numbers. It is the largest if only one is NaN,
// or they are zeros or NaNs that differ, but for the NaNs of f64.
func distance(f floatbits.Format, x, y uint64) uint64 {
	m := mode{Format: f}
	switch {
	case x == y, f == double && m.isNaN(x) && m.isNaN(y):
		return 0
	case f.Fraction == 0, m.isNaN(x), m.isNaN(y), (x|y)&^f.Sign() == 0:
		return math.MaxUint64
	}
	return uint64(max(m.rank(x), m.rank(y)) - min(m.rank(x), m.rank(y)))
}

// compare checks the GPU's results, and returns the largest distance that no absolute bound excuses.
func (c call) compare(t *testing.T, operands, results []uint64) (worst uint64) {
	t.Helper()
	inTypes, outTypes := c.slots()
	bound, all, failures := c.tolerance(), make([]uint64, len(outTypes)), 0
	for i := 0; i < len(operands); i += stride {
		in := operands[i:][:len(inTypes)]
		x := values(inTypes, in)
		if c.faulty(x) {
			continue
		}
		c.f(all, in)
		for j, want := range all {
			f, got := formatNamed(outTypes[j]), results[i+j]
			steps := distance(f, got, want)
			if steps > bound.ulps && bound.absolute != nil &&
				math.Abs(f.Value(got)-f.Value(want)) <= bound.absolute(f, x, f.Value(want)) {
				continue
			}
			if worst = max(worst, steps); steps <= bound.ulps {
				continue
			}
			if failures++; failures <= 3 {
				t.Errorf("%v of %#x %v: result %d is %#x %v on the GPU, and %#x %v here",
					c, in, x, j, got, values(outTypes[j:], []uint64{got}), want, values(outTypes[j:], []uint64{want}))
			}
		}
	}
	if failures > 3 {
		t.Errorf("%v: %d results differ", c, failures)
	}
	return worst
}

func values(types []string, bits []uint64) []float64 {
	all := make([]float64, len(bits))
	for i, x := range bits {
		if all[i] = float64(int32(x)); types[i][0] != 'i' {
			all[i] = formatNamed(types[i]).Value(x)
		}
	}
	return all
}
