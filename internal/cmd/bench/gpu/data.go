package gpu

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/base/parallel"
)

// inParts has all cores work on parts of 0 to n-1, and returns the first error.
func inParts(n, parts int, work func(part, lo, hi int) error) error {
	errs := make([]error, parts)
	parallel.For(parts, runtime.GOMAXPROCS(0), func(part int) { errs[part] = work(part, part*n/parts, (part+1)*n/parts) })
	return cmp.Or(errs...)
}

// each calls check for 0 to n-1, on all cores.
func each(n int, check func(i int) error) error {
	return inParts(n, 64, func(_, lo, hi int) (err error) {
		for i := lo; i < hi && err == nil; i++ {
			err = check(i)
		}
		return err
	})
}

// normal returns n numbers from the standard normal distribution.
func normal(n int, seed uint64) []float32 {
	return drawn(n, seed, func(r *rand.Rand) float32 { return float32(r.NormFloat64()) })
}

func drawn[T any](n int, seed uint64, draw func(*rand.Rand) T) []T {
	x := make([]T, n)
	_ = inParts(n, 64, func(part, lo, hi int) error {
		random := rand.New(rand.NewPCG(seed, uint64(part)))
		for i := lo; i < hi; i++ {
			x[i] = draw(random)
		}
		return nil
	})
	return x
}

// sorted returns x in stable order, and where each element was. All cores sort parts that are split by the top byte.
func sorted(x []uint32) (keys, from []uint32) {
	var starts [257]int
	for _, key := range x {
		starts[key>>24+1]++
	}
	for i := range 256 {
		starts[i+1] += starts[i]
	}
	pairs, next := make([]uint64, len(x)), starts
	for i, key := range x {
		pairs[next[key>>24]] = uint64(key)<<32 | uint64(i)
		next[key>>24]++
	}
	keys, from = make([]uint32, len(x)), make([]uint32, len(x))
	parallel.For(256, runtime.GOMAXPROCS(0), func(part int) {
		slices.Sort(pairs[starts[part]:starts[part+1]])
		for i := starts[part]; i < starts[part+1]; i++ {
			keys[i], from[i] = uint32(pairs[i]>>32), uint32(pairs[i])
		}
	})
	return keys, from
}

func near(i int, got float32, want, slack float64) error {
	if math.Abs(float64(got)-want) <= slack {
		return nil
	}
	return errors.Errorf("element %d is %v, not %v", i, got, want)
}

// checkOutput returns a contest's check: it clears out, runs, and passes the result to compare.
func checkOutput[T any](out *device.Buffer[T], compare func(got []T) error) func(run func() error) error {
	got := make([]T, out.Len())
	return func(run func() error) error {
		if err := cmp.Or(out.Clear(), run(), out.CopyTo(got)); err != nil {
			return err
		}
		return compare(got)
	}
}

// arena frees a benchmark's buffers together, and keeps the first error.
type arena struct {
	dev   *device.Device
	frees []func() error
	err   error
}

func alloc[T any](a *arena, n int) *device.Buffer[T] { return keep(a, device.Alloc[T], n) }

func keep[T any](a *arena, allocate func(*device.Device, int) (*device.Buffer[T], error), n int) *device.Buffer[T] {
	b, err := allocate(a.dev, n)
	a.frees, a.err = append(a.frees, b.Free), cmp.Or(a.err, err)
	return b
}

func upload[T any](a *arena, data []T) *device.Buffer[T] {
	b := alloc[T](a, len(data))
	a.err = cmp.Or(a.err, b.CopyFrom(data))
	return b
}

func (a *arena) free() {
	for _, free := range a.frees {
		_ = free() // a fault has been reported by the check
	}
}
