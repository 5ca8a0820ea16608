package gpu

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/kernel"
)

// An algorithm is a function of package algo against CUB's. Each is timed at these lengths.
var lengths = []int{streamLength, 1 << 22, 1 << 16}

// operands are the buffers of an algorithm. It reads x and v, and writes the others.
type operands struct {
	x, v, y, w *device.Buffer[uint32]
	counts     *device.Buffer[int]
}

func newOperands(a *arena, n int) operands {
	return operands{alloc[uint32](a, n), alloc[uint32](a, n), alloc[uint32](a, n), alloc[uint32](a, n), alloc[int](a, 256)}
}

func floats(b *device.Buffer[uint32]) *device.Buffer[float32] { return device.View[float32](b) }

const half = 1 << 31

var algorithms = []struct {
	name string
	ours func(o operands) queue
	// contest fills the inputs, and gives the baseline and the check.
	contest func(s *Suite, b *baselines, o operands) (contest, error)
}{
	{"sum", func(o operands) queue {
		total, x := floats(o.y.Slice(0, 1)), floats(o.x)
		return func(s *device.Stream) error { return algo.Reduce(s, total, x, algo.Add[float32]()) }
	}, (*Suite).sum},
	{"scan", func(o operands) queue {
		y, x := floats(o.y), floats(o.x)
		return func(s *device.Stream) error { return algo.Scan(s, y, x, algo.Add[float32]()) }
	}, (*Suite).scan},
	{"sort", func(o operands) queue {
		return func(s *device.Stream) error { return algo.Sort(s, o.y, o.x) }
	}, (*Suite).sort},
	{"sort-pairs", func(o operands) queue {
		return func(s *device.Stream) error { return algo.SortPairs(s, o.y, o.w, o.x, o.v) }
	}, (*Suite).sortPairs},
	{"select", func(o operands) queue {
		count := o.counts.Slice(0, 1)
		below := algo.WhereWith[uint32](func(_ *kernel.Builder, x, limit kernel.U32) kernel.Bool { return x.Lt(limit) })
		return func(s *device.Stream) error { return algo.Select(s, o.y, count, o.x, below.With(uint32(half))) }
	}, (*Suite).selectHalf},
	{"histogram", func(o operands) queue {
		x := device.View[uint8](o.x).Slice(0, o.x.Len())
		return func(s *device.Stream) error { return algo.Histogram(s, o.counts, x, 0, 255) }
	}, (*Suite).histogram},
}

func (s *Suite) algorithms() (list []measure.Benchmark) {
	for _, a := range algorithms {
		for _, n := range lengths {
			name := a.name
			if n != streamLength {
				name += fmt.Sprint("-2^", bits.Len(uint(n))-1)
			}
			list = append(list, measure.Benchmark{Name: name, Run: s.withBaselines(func(ctx context.Context, b *baselines) ([]measure.Row, error) {
				memory := &arena{dev: s.dev}
				defer memory.free()
				o := newOperands(memory, n)
				c, err := a.contest(s, b, o)
				if err := cmp.Or(memory.err, err); err != nil {
					return nil, err
				}
				c.name, c.batch, c.work = name, 10*min(streamLength/n, 10), c.work*float64(n)/1e9
				return s.race(ctx, c, s.throughEach(name, a.ours(o)))
			})})
		}
	}
	return list
}

// sumSlack covers the rounding of any sensible order of addition. A typical element is 1.
const sumSlack = 0.25

func (s *Suite) sum(b *baselines, o operands) (contest, error) {
	x, total, want := s.numbers()[:o.x.Len()], floats(o.y.Slice(0, 1)), 0.0
	for _, x := range x {
		want += float64(x)
	}
	return contest{
		work: 4, rate: "GB/s",
		baseline: func() error { return failure(b.sum(o.y.Address(), o.x.Address(), int32(len(x)))) },
		check:    checkOutput(total, func(got []float32) error { return near(0, got[0], want, sumSlack) }),
	}, floats(o.x).CopyFrom(x)
}

func (s *Suite) scan(b *baselines, o operands) (contest, error) {
	x := s.numbers()[:o.x.Len()]
	return contest{
		work: 8, rate: "GB/s",
		baseline: func() error { return failure(b.scan(o.y.Address(), o.x.Address(), int32(len(x)))) },
		check: checkOutput(floats(o.y), func(got []float32) (err error) {
			var want float64
			for i := 0; i < len(got) && err == nil; i++ {
				want += float64(x[i])
				err = near(i, got[i], want, 2*sumSlack)
			}
			return err
		}),
	}, floats(o.x).CopyFrom(x)
}

func equal[T comparable](want []T) func(got []T) error {
	return func(got []T) error {
		return each(len(want), func(i int) error {
			if got[i] != want[i] {
				return fmt.Errorf("element %d is %v, not %v", i, got[i], want[i])
			}
			return nil
		})
	}
}

// both joins two checks.
func both(first, second func(run func() error) error) func(run func() error) error {
	return func(run func() error) error { return first(func() error { return second(run) }) }
}

func (s *Suite) sort(b *baselines, o operands) (contest, error) {
	x := s.words()[:o.x.Len()]
	keys, _ := sorted(x)
	return contest{
		work: 1, rate: "G keys/s", check: checkOutput(o.y, equal(keys)),
		baseline: func() error { return failure(b.sortKeys(o.y.Address(), o.x.Address(), int32(len(x)))) },
	}, o.x.CopyFrom(x)
}

func (s *Suite) sortPairs(b *baselines, o operands) (contest, error) {
	x, places := s.words()[:o.x.Len()], make([]uint32, o.x.Len())
	for i := range places {
		places[i] = uint32(i)
	}
	keys, from := sorted(x)
	return contest{
		work: 1, rate: "G pairs/s", check: both(checkOutput(o.y, equal(keys)), checkOutput(o.w, equal(from))),
		baseline: func() error {
			return failure(b.sortPairs(o.y.Address(), o.w.Address(), o.x.Address(), o.v.Address(), int32(len(x))))
		},
	}, cmp.Or(o.x.CopyFrom(x), o.v.CopyFrom(places))
}

func (s *Suite) selectHalf(b *baselines, o operands) (contest, error) {
	x := s.words()[:o.x.Len()]
	kept := make([]uint32, 0, len(x))
	for _, x := range x {
		if x < half {
			kept = append(kept, x)
		}
	}
	return contest{
		work: 4 + 4*float64(len(kept))/float64(len(x)), rate: "GB/s",
		check: both(checkOutput(o.y, equal(kept)), checkOutput(o.counts, equal([]int{len(kept)}))),
		baseline: func() error {
			return failure(b.selectBelow(o.y.Address(), o.counts.Address(), o.x.Address(), int32(len(x)), half))
		},
	}, o.x.CopyFrom(x)
}

// CUB counts in 32 bits, as is usual with it and quicker. So its counts go to y, and the check adds the two outputs.
func (s *Suite) histogram(b *baselines, o operands) (contest, error) {
	x, want, narrow := s.words()[:o.x.Len()], make([]int, 256), o.y.Slice(0, 256)
	for i := range x { // as many bytes as x has words
		want[x[i/4]>>(i%4*8)&math.MaxUint8]++
	}
	theirs := make([]uint32, 256)
	return contest{
		work: 1, rate: "GB/s",
		baseline: func() error { return failure(b.histogram(o.y.Address(), o.x.Address(), int32(len(x)))) },
		check: both(checkOutput(o.counts, func(got []int) error {
			for i, count := range theirs {
				got[i] += int(count)
			}
			return equal(want)(got)
		}), checkOutput(narrow, func(got []uint32) error {
			copy(theirs, got)
			return nil
		})),
	}, o.x.CopyFrom(x)
}
