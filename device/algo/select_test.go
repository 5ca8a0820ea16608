package algo_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/minifloat"
)

func checkSelect[T any](r rig, keep algo.Predicate[T], f func(T) bool, x []T) {
	r.Helper()
	kept := slices.DeleteFunc(slices.Clone(x), func(x T) bool { return !f(x) })
	old := noise[T](r, len(x))
	src, dst, count := upload(r, x), upload(r, old), room[int](r, 1)
	r.must(algo.Select(nil, dst, count, src, keep))
	same(r, "the count of Select", count, []int{len(kept)})
	same(r, "Select", dst, slices.Concat(kept, old[len(kept):]))

	r.must(count.FillAsync(nil, -1))
	r.must(algo.Partition(nil, dst, count, src, keep))
	same(r, "the count of Partition", count, []int{len(kept)})
	same(r, "Partition", dst, slices.Concat(kept, slices.DeleteFunc(slices.Clone(x), f)))

	filtered, err := algo.Filter(src, keep)
	r.must(err)
	same(r, "Filter", filtered, kept)
}

func below[T kernel.Integer]() algo.Predicate[T] {
	return algo.WhereWith[T](func(_ *kernel.Builder, x, limit kernel.Int[T]) kernel.Bool { return x.Lt(limit) })
}

func TestSelect(t *testing.T) {
	everywhere(t, func(r rig) {
		for _, n := range r.lengths(0, 1, 11264+102) {
			checkSelect(r, below[int32]().With(0), func(x int32) bool { return x < 0 }, noise[int32](r, n))
		}
		for _, limit := range []uint8{0, 3, 255} {
			checkSelect(r, below[uint8]().With(limit), func(x uint8) bool { return x < limit }, noise[uint8](r, 1501))
		}
	})
}

func TestSelectAmongManyTiles(t *testing.T) {
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		for _, n := range r.lengths(256*35 + 1) {
			checkSelect(r, below[uint64]().With(uint64(1<<62)), func(x uint64) bool { return x < 1<<62 }, noise[uint64](r, n))
		}
	})
}

type particle struct {
	Position [2]float32
	Kind     uint8
	Alive    bool
	Charge   int16
}

const particles = `package particles

type Particle struct {
	Position [2]float32
	Kind     uint8
	Alive    bool
	Charge   int16
}

//gonvvm:export
func Wanted(p Particle, kinds []bool, least int16) bool { return p.Alive && kinds[p.Kind-1] && p.Charge >= least }

//gonvvm:export
func Even(x uint32) bool { return x%2 == 0 && positive(int32(x)) }

func positive(x int32) bool { return x > 0 }

//gonvvm:export
func Stronger(a, b Particle) Particle {
	if b.Charge > a.Charge {
		return b
	}
	return a
}
`

func someParticles(r rig, n int) []particle {
	x := make([]particle, n)
	for i := range x {
		x[i] = particle{[2]float32{r.random.Float32(), float32(i)}, 1 + uint8(r.random.IntN(3)), r.random.IntN(4) > 0, int16(r.random.IntN(i+1) - 100)}
	}
	return x
}

// No kind is 0, so a predicate that met padding would fail its check.
func TestFunctionsInGoSource(t *testing.T) {
	m, kinds := must.Get(gosrc.Text("particles.go", particles, gosrc.Options{})), []bool{true, false, true}
	everywhere(t, func(r rig) {
		x := someParticles(r, 1000)
		wanted := algo.WhereIn[particle](m, "Wanted").With(upload(r, kinds), len(kinds), -20)
		checkSelect(r, wanted, func(p particle) bool { return p.Alive && kinds[p.Kind-1] && p.Charge >= -20 }, x)
		checkFolds(r, algo.OpIn(m, "Stronger", particle{}), particle{}, func(a, b particle) particle {
			if b.Charge > a.Charge {
				return b
			}
			return a
		}, x)
	})
}

type padded struct {
	A uint8
	_ [3]byte
	B uint32
}

func TestGoTypesOfParameters(t *testing.T) {
	m := must.Get(gosrc.Text("padded.go", `package p
type Padded struct { A uint8; _ [3]byte; B uint32 }
//gonvvm:export
func Below(x Padded, limit uint32) bool { return x.B < limit }
//gonvvm:export
func Both(x, y Padded) Padded { return Padded{A: x.A + y.A, B: x.B ^ y.B} }`, gosrc.Options{}))
	everywhere(t, func(r rig) {
		x, below := []padded{{A: 1, B: 4e9}, {A: 2, B: 7}, {A: 3, B: 2.5e9}}, algo.WhereIn[padded](m, "Below")
		checkSelect(r, below.With(3_000_000_000), func(x padded) bool { return x.B < 3e9 }, x)
		checkFolds(r, algo.OpIn(m, "Both", padded{}), padded{}, func(x, y padded) padded { return padded{A: x.A + y.A, B: x.B ^ y.B} }, x)
		if _, err := algo.Filter(upload(r, x), below.With(-1)); !errors.Is(err, device.ErrArgument) {
			t.Errorf("-1 as a uint32 gives %v", err)
		}
	})
}

// The two predicates have the same IR.
func TestTheSignOfAnArgumentIsPartOfAPredicate(t *testing.T) {
	r := simulated(t, sim.Options{})
	signed := algo.WhereWith[int32](func(k *kernel.Builder, _, arg kernel.I32) kernel.Bool { return arg.Eq(k.I32(1)) })
	unsigned := algo.WhereWith[int32](func(k *kernel.Builder, _ kernel.I32, arg kernel.U32) kernel.Bool { return arg.Eq(k.U32(1)) })
	x := upload(r, []int32{1})
	if fits, not := must.ErrOf(algo.Filter(x, signed.With(-1))), must.ErrOf(algo.Filter(x, unsigned.With(-1))); fits != nil || !errors.Is(not, device.ErrArgument) {
		t.Errorf("-1 gives %v as an int32, and %v as a uint32", fits, not)
	}
}

func TestSmallFloatsInGoSource(t *testing.T) {
	testenv.NeedGo(t)
	m := must.Get(gosrc.Text("signs.go", `package p
import "github.com/gonvvm/gonvvm/minifloat"
//gonvvm:export
func Positive(x minifloat.BFloat16) bool { return x.Float32() > 0 }`, gosrc.Options{}))
	r := simulated(t, sim.Options{})
	checkSelect(r, algo.WhereIn[minifloat.BFloat16](m, "Positive"), func(x minifloat.BFloat16) bool { return x.Float32() > 0 }, noise[minifloat.BFloat16](r, 100))
}
