package maths

import (
	"math"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

// faulty reports the operands for which the GPU's result is known to be wrong.
func (c call) faulty(x []float64) bool {
	// libdevice's recurrences overflow: jn(2, 0) is NaN.
	return (strings.HasPrefix(c.entry.Name, "__nv_jn") || c.entry.Name == "__nv_yn") && x[0] > 1 && math.Abs(x[1]) < 0x1p-40
}

func (c call) tolerance() tolerance { return toleranceOf(c.entry.Name) }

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
