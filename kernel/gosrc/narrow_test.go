package gosrc_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/operations"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// canonical returns the bits of x, which are the same for every NaN.
func canonical(x float32) uint32 {
	if x != x {
		return math.MaxUint32
	}
	return math.Float32bits(x)
}

// pairsAsValues lists the halves of each pair.
func pairsAsValues[T gpu.Floating16](rows [][11]gpu.Packed[T]) (values []uint32) {
	for _, row := range rows {
		for _, p := range row {
			values = append(values, canonical(T(p).Float32()), canonical(T(p>>16).Float32()))
		}
	}
	return values
}

// wantedPairs computes in float64, where the operands are close enough in size to leave a fused sum exact.
func wantedPairs[T minifloat.Float](in [][3][2]float32) (values []uint32) {
	round := func(x float64) float64 { return float64(minifloat.From[T](x).Float32()) }
	for _, operands := range in {
		var lanes [2][11]float64
		for l := range lanes {
			x, y, z := round(float64(operands[0][l])), round(float64(operands[1][l])), round(float64(operands[2][l]))
			lanes[l] = [11]float64{x, x + y, x - y, x * y, x / y, x*y + z, min(x, y), max(x, y), -x, math.Abs(x), float64(operands[1-l][1-l])}
			if x != x {
				lanes[l][6], lanes[l][7] = y, y
			}
		}
		for i := range 11 {
			values = append(values, canonical(float32(round(lanes[0][i]))), canonical(float32(round(lanes[1][i]))))
		}
	}
	return values
}

func checkPairs(t *testing.T, g *gputest.GPU) {
	random := rand.New(rand.NewPCG(9, 10))
	pair := func() [2]float32 { return [2]float32{float32(random.NormFloat64() * 9), float32(random.NormFloat64())} }
	in := tabulate(64, func(int) [3][2]float32 { return [3][2]float32{pair(), pair(), pair()} })
	in[0][0], in[1][1] = [2]float32{float32(math.NaN()), 1e6}, [2]float32{0, float32(math.Inf(-1))}
	halves, brains := gputest.Alloc[[11]gpu.F16x2](g, len(in)), gputest.Alloc[[11]gpu.BF16x2](g, len(in))
	g.Launch("Pairs", gputest.Shape(1, 64), gputest.Upload(g, in), halves, brains)
	expect(t, "F16x2", pairsAsValues(gputest.Download(g, halves)), wantedPairs[minifloat.Float16](in))
	expect(t, "BF16x2", pairsAsValues(gputest.Download(g, brains)), wantedPairs[minifloat.BFloat16](in))
	hostHalves, hostBrains := make([][11]gpu.F16x2, len(in)), make([][11]gpu.BF16x2, len(in))
	operations.Pairs(in, hostHalves, hostBrains)
	expect(t, "F16x2 on the host", pairsAsValues(hostHalves), wantedPairs[minifloat.Float16](in))
	expect(t, "BF16x2 on the host", pairsAsValues(hostBrains), wantedPairs[minifloat.BFloat16](in))
}

func checkFloat8(t *testing.T, g *gputest.GPU) {
	in := []float32{0, 1.5, -1.53, 1.0625, 1 + 0x1p-11, -1 - 0x1p-11, 0.001, -0.3, 447, 500, -3e5, 1e30}
	want := tabulate(len(in), func(i int) operations.Rounded {
		x := float64(in[i])
		fraction, exponent := math.Frexp(x)
		return operations.Rounded{
			One: gpu.E4M3(minifloat.From[minifloat.E4M3](x)), Is: x == 1.5,
			Two:  [2]gpu.E5M2{gpu.E5M2(minifloat.From[minifloat.E5M2](x)), gpu.E5M2(minifloat.From[minifloat.E5M2](x / 4))},
			TF32: math.Float32bits(float32(math.Ldexp(math.Round(fraction*2048)/2048, exponent))),
		}
	})
	host, out := make([]operations.Rounded, len(in)), gputest.Alloc[operations.Rounded](g, len(in))
	operations.Round(in, host)
	g.Launch("Round", gputest.Shape(1, 32), gputest.Upload(g, in), out)
	expect(t, "the device and the host", [][]operations.Rounded{gputest.Download(g, out), host}, [][]operations.Rounded{want, want})

	all := tabulate(256, func(i int) minifloat.E4M3 { return minifloat.E4M3(i) })
	hostValues, values := make([][3]float32, len(all)), gputest.Alloc[[3]float32](g, len(all))
	operations.Widen(gpu.View[gpu.E4M3](all), hostValues)
	g.Launch("Widen", gputest.Shape(1, 64), gputest.Upload(g, all), values)
	for i, got := range gputest.Download(g, values) {
		for j, want := range []float32{all[i].Float32(), minifloat.E5M2(i).Float32(), all[i].Float32()} {
			if canonical(got[j]) != canonical(want) || canonical(hostValues[i][j]) != canonical(want) {
				t.Errorf("value %d of %#x is %v, and %v on the host; want %v", j, i, got[j], hostValues[i][j], want)
			}
		}
	}
}

func TestOperationsOnSmallFloats(t *testing.T) {
	runOperations(t, operationsIn("narrow.go", gosrc.Options{}), "llc-22", target.SM89, 81, func(t *testing.T, g *gputest.GPU) {
		checkPairs(t, g)
		checkFloat8(t, g)
	})
}
