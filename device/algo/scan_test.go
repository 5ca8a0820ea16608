package algo_test

import (
	"math"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/minifloat"
)

// checkFolds compares Reduce and the four scans with loops in Go.
func checkFolds[T any](r rig, op algo.Op[T], start T, f func(left, right T) T, x []T) {
	r.Helper()
	src, dst, heads := upload(r, x), room[T](r, len(x)), make([]bool, len(x))
	loop := func() (before, after []T, total T) {
		total = start
		for i := range x {
			if heads[i] {
				total = start
			}
			before, total = append(before, total), f(total, x[i])
			after = append(after, total)
		}
		return before, after, total
	}
	before, after, total := loop()
	one := room[T](r, 1)
	r.must(algo.Reduce(nil, one, src, op))
	same(r, "Reduce", one, []T{total})
	r.must(algo.Scan(nil, dst, src, op))
	same(r, "Scan", dst, after)
	r.must(device.Copy(dst, src))
	r.must(algo.ExclusiveScan(nil, dst, dst, op))
	same(r, "ExclusiveScan", dst, before)

	for i := 0; i < len(x); i += 1 + r.random.IntN(1<<r.random.IntN(15)) {
		heads[i] = r.random.IntN(4) > 0
	}
	before, after, _ = loop()
	flags := upload(r, heads)
	r.must(algo.SegmentedScan(nil, dst, src, flags, op))
	same(r, "SegmentedScan", dst, after)
	r.must(algo.SegmentedExclusiveScan(nil, dst, src, flags, op))
	same(r, "SegmentedExclusiveScan", dst, before)
}

func checkAdd[T algo.Number](r rig, lengths ...int) {
	for _, n := range r.lengths(lengths...) {
		checkFolds(r, algo.Add[T]().From(3), 3, func(x, y T) T { return x + y }, noise[T](r, n))
	}
}

func TestIntegerSums(t *testing.T) {
	everywhere(t, func(r rig) {
		checkAdd[int32](r, 0, 1, 11264+46)
		checkAdd[uint8](r, 1000, 1001)
		checkAdd[int](r, 5633)
	})
}

// affine is the map x -> A*x + B. Composing two does not commute.
type affine[T any] struct{ A, B T }

func compose[T uint8 | uint32](f, g affine[T]) affine[T] { return affine[T]{f.A * g.A, f.B*g.A + g.B} }

type deviceAffine[T uint8 | uint32] struct {
	kernel.Struct
	A, B kernel.Int[T]
}

func composeOp[T uint8 | uint32](start affine[T]) algo.Op[affine[T]] {
	return algo.NewOp(start, func(_ *kernel.Builder, f, g deviceAffine[T]) deviceAffine[T] {
		return deviceAffine[T]{A: f.A.Mul(g.A), B: f.B.Mul(g.A).Add(g.B)}
	})
}

func checkCompose[T uint8 | uint32](r rig, lengths ...int) {
	start := affine[T]{5, 7}
	for _, n := range r.lengths(lengths...) {
		x := noise[affine[T]](r, n)
		for i := range x {
			x[i].A |= 1 // so that nothing is forgotten
		}
		checkFolds(r, composeOp(start), start, compose, x)
	}
}

func TestAnOperatorNeedNotCommute(t *testing.T) {
	everywhere(t, func(r rig) {
		checkCompose[uint32](r, 2, 5632+300)
		checkCompose[uint8](r, 777)
	})
}

// Short inputs share two boards, which a launch of any size must clear for the next. The longest has a board of its own.
func TestLongAndShortInputsInTurn(t *testing.T) {
	algo.KeepWorkspace(t)
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		for _, tiles := range []int{40, 1, 40, 3, 481, 35, 2} {
			x := noise[uint32](r, 256*tiles)
			b := upload(r, x)
			sum := must.Get(algo.Sum(b))
			r.must(algo.Scan(nil, b, b, algo.Add[uint32]()))
			for i := range x[1:] {
				x[i+1] += x[i]
			}
			if same(r, "the sums", b, x); sum != x[len(x)-1] {
				r.Errorf("the sum is %d, not %d", sum, x[len(x)-1])
			}
		}
	})
}

func TestManyGroupsOfTiles(t *testing.T) {
	algo.Shrink(t)
	everywhere(t, func(r rig) { checkCompose[uint32](r, 256*70+5) })
}

// Elements of odd sizes straddle words, and the largest leaves a thread only one.
func TestElementsOfAnySize(t *testing.T) {
	everywhere(t, func(r rig) {
		type three struct {
			kernel.Struct
			X [3]kernel.U8
		}
		type large struct {
			kernel.Struct
			X [16]kernel.I64
		}
		rotate := algo.NewOp([3]uint8{1, 2, 3}, func(_ *kernel.Builder, a, b three) three {
			return three{X: [3]kernel.U8{a.X[0].Add(b.X[0]), a.X[1].Xor(b.X[1]), b.X[2]}}
		})
		checkFolds(r, rotate, [3]uint8{1, 2, 3}, func(a, b [3]uint8) [3]uint8 { return [3]uint8{a[0] + b[0], a[1] ^ b[1], b[2]} }, noise[[3]uint8](r, 700))
		add := algo.NewOp([16]int64{15: 1}, func(_ *kernel.Builder, a, b large) (sum large) {
			for i := range sum.X {
				sum.X[i] = a.X[i].Add(b.X[i])
			}
			return sum
		})
		checkFolds(r, add, [16]int64{15: 1}, func(a, b [16]int64) [16]int64 {
			for i := range a {
				a[i] += b[i]
			}
			return a
		}, noise[[16]int64](r, 300))
	})
}

// checkExtremes scans each pair of the values, so that every one meets every other.
func checkExtremes[T algo.Number](r rig, number func(T) float64, values ...T) {
	r.Helper()
	var x []T
	var heads []bool
	for _, a := range values {
		for _, b := range values {
			x, heads = append(x, a, b), append(heads, true, false)
		}
	}
	src, flags, dst := upload(r, x), upload(r, heads), room[T](r, len(x))
	for _, c := range []struct {
		op algo.Op[T]
		f  func(a, b float64) float64
	}{{algo.Min[T](), func(a, b float64) float64 { return min(a, b) }}, {algo.Max[T](), func(a, b float64) float64 { return max(a, b) }}} {
		r.must(algo.SegmentedScan(nil, dst, src, flags, c.op))
		for i, got := range download(r, dst) {
			got, want := number(got), c.f(number(x[i&^1]), number(x[i]))
			if math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
				r.Fatalf("%T: got %v from %v and %v, not %v", x[i], got, x[i&^1], x[i], want)
			}
		}
	}
}

func toFloat[T algo.Number](x T) float64                       { return float64(x) }
func smallFloat[T interface{ Float32() float32 }](x T) float64 { return float64(x.Float32()) }

func TestMinAndMaxAreGos(t *testing.T) {
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		inf, nan := math.Inf(1), math.NaN()
		checkExtremes(r, toFloat, 0, math.Copysign(0, -1), 1, -1, 5e-324, inf, -inf, nan, -nan)
		checkExtremes[float32](r, toFloat, 0, float32(math.Copysign(0, -1)), 2, -3, float32(inf), float32(-inf), float32(nan))
		checkExtremes[gpu.F16](r, smallFloat, 0, 0x8000, 0x3c00, 0xbc01, 0x7c00, 0xfc00, 0x7c01, 0xfe00)
		checkExtremes[minifloat.E4M3](r, smallFloat, 0, 0x80, 0x38, 0xb9, 0x7e, 0xfe, 0x7f)
		checkExtremes[int16](r, toFloat, 0, 1, -1, math.MinInt16, math.MaxInt16)
		checkExtremes[uint64](r, toFloat, 0, 1, 1<<63, math.MaxUint64)
	})
}

func TestFloatSums(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range r.lengths(0, 12000) {
			x, want := make([]float32, n), 0.0
			for i := range x {
				x[i] = r.random.Float32()
				want += float64(x[i])
			}
			got, err := algo.Sum(upload(r, x))
			if r.must(err); math.Abs(float64(got)-want) > 1e-6*want {
				r.Errorf("the sum of %d is %v, not %v", n, got, want)
			}
		}
		// In 16 bits, the sum of ones would stop growing at 256.
		half := minifloat.From[minifloat.BFloat16]
		ones, want := slices.Repeat([]minifloat.BFloat16{half(1)}, 3000), make([]minifloat.BFloat16, 3000)
		for i := range want {
			want[i] = half(float64(i + 1))
		}
		x := upload(r, ones)
		if got, err := algo.Sum(x); err != nil || got != half(3000) {
			r.Errorf("the sum is %v (%v), not %v", got, err, half(3000))
		}
		r.must(algo.Scan(nil, x, x, algo.Add[minifloat.BFloat16]()))
		same(r, "Scan", x, want)
	})
}

// The seed changes the order of the blocks, and so which posts a block finds.
func TestFloatsGiveTheSameBitsInEveryRun(t *testing.T) {
	var first []float32
	check := func(r rig, n int) {
		x := room[float32](r, n+1)
		r.must(algo.Random(nil, x, 1, 2))
		r.must(algo.Reduce(nil, x.Slice(n, n+1), x.Slice(0, n), algo.Add[float32]()))
		r.must(algo.Scan(nil, x.Slice(0, n), x.Slice(0, n), algo.Add[float32]()))
		if first == nil {
			first = slices.Clone(download(r, x))
		}
		same(r, "another run", x, first)
	}
	t.Run("sim", func(t *testing.T) {
		algo.Shrink(t)
		for seed := range uint64(3) {
			check(simulated(t, sim.Options{Seed: seed, NoRaceChecks: true}), 256*32*5)
		}
	})
	t.Run("gpu", func(t *testing.T) {
		r := onGPU(t)
		first = nil
		for range 10 {
			check(r, 1<<24)
		}
	})
}
