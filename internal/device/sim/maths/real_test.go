package maths

import (
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

// TestTrueValues compares with mpmath. Only a subnormal result, which is rounded twice,
// and a first-order shortcut can be a step off.
func TestTrueValues(t *testing.T) {
	data, err := os.ReadFile("testdata/reference.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		fields := strings.Fields(line)
		var numbers []uint64
		for _, field := range fields[1:] {
			if n, err := strconv.ParseUint(field, 10, 32); err == nil {
				numbers = append(numbers, n)
			} else if x, err := strconv.ParseFloat(field, 64); err == nil {
				numbers = append(numbers, math.Float64bits(x))
			} else {
				t.Fatal(err)
			}
		}
		last := len(numbers) - 1
		if got := run(t, "__nv_"+fields[0], numbers[:last]...)[0]; distance(double, got, numbers[last]) > 1 {
			t.Errorf("%s: got %v", strings.TrimSpace(line), math.Float64frombits(got))
		}
	}
}

// TestQuickPaths checks that Go's functions, which differ among hosts, change no result.
func TestQuickPaths(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, c := range curves() {
		if c.quick == nil {
			continue
		}
		for range 3000 {
			x := single.Value(anyFloat(r, single))
			quick, precise := c.quick(x), c.precise(x)
			if finite(quick) && math.Abs(quick) > 0x1p-200 && !(math.Abs(quick/precise-1) < quickError/4) {
				t.Fatalf("%s(%v) is %v, and %v quickly", name, x, precise, quick)
			}
		}
	}
	for _, f := range []floatbits.Format{half, bfloat, single} {
		m := mode{Format: f}
		if _, ok := m.settled(1 + math.Ldexp(1, -f.Fraction-1) + 0x1p-45); ok {
			t.Errorf("%v: a number next to a tie counts as settled", f)
		}
		for range 3000 {
			x, y := anyFloat(r, f), anyFloat(r, f)
			if got, want := m.pow(x, y), m.apply2(pow)(x, y); got != want {
				t.Fatalf("%v: pow(%#x, %#x) = %#x, want %#x", f, x, y, got, want)
			}
		}
	}
}

// TestSpecialCases takes C's special cases from Go's functions.
func TestSpecialCases(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), 1, -1, -2}
	for name, f := range map[string]func(float64) float64{
		"exp": math.Exp, "expm1": math.Expm1, "log2": math.Log2, "log1p": math.Log1p, "cbrt": math.Cbrt,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"erf": math.Erf, "erfc": math.Erfc, "erfinv": math.Erfinv, "erfcinv": math.Erfcinv, "tgamma": math.Gamma, "y0": math.Y0,
	} {
		for _, x := range special {
			if got := run(t, "__nv_"+name, math.Float64bits(x))[0]; distance(double, got, math.Float64bits(f(x))) > 4 {
				t.Errorf("%s(%v) = %v, want %v", name, x, math.Float64frombits(got), f(x))
			}
		}
	}
}
