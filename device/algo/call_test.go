package algo_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/library"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// chain uses each algorithm once, each on what the one before it wrote.
type chain struct {
	rig
	x, y        *device.Buffer[int16]
	count, bins *device.Buffer[int]
	least       *device.Buffer[int16]
}

func newChain(r rig, n int) chain {
	return chain{r, room[int16](r, n), room[int16](r, n), room[int](r, 1), room[int](r, 2), room[int16](r, 1)}
}

func (c chain) queue(s *device.Stream, limit int16) error {
	return errors.Join(algo.Sort(s, c.x, c.x), algo.Scan(s, c.x, c.x, algo.Add[int16]()),
		algo.Partition(s, c.y, c.count, c.x, below[int16]().With(limit)),
		algo.Reduce(s, c.least, c.y, algo.Min[int16]()), algo.Histogram(s, c.bins, c.y, math.MinInt16, math.MaxInt16))
}

// check gives the chain a new input, and compares what run makes of it with plain Go.
func (c chain) check(limit int16, run func() error) {
	c.Helper()
	x := noise[int16](c.rig, c.x.Len())
	c.must(errors.Join(c.x.CopyFrom(x), run()))
	slices.Sort(x)
	var low, high []int16
	bins, sum := make([]int, 2), int16(0)
	for _, x := range x {
		sum += x
		if bins[(int(sum)+1<<15)>>15]++; sum < limit {
			low = append(low, sum)
		} else {
			high = append(high, sum)
		}
	}
	all := slices.Concat(low, high)
	same(c.rig, "the partition", c.y, all)
	same(c.rig, "the count", c.count, []int{len(low)})
	same(c.rig, "the least", c.least, []int16{slices.Min(all)})
	same(c.rig, "the bins", c.bins, bins)
}

func TestEachBackEnd(t *testing.T) {
	algo.Shrink(t)
	check := func(t *testing.T, g *gputest.GPU, _ bool) {
		c := newChain(newRig(t, g, false), 1500)
		c.check(5, func() error { return c.queue(nil, 5) })
	}
	gputest.ThroughBackends(t, check)
	for toolchain, arch := range map[string]target.Arch{"llc-14": target.SM75, "libnvvm-12.9": target.SM52} {
		t.Run(toolchain, func(t *testing.T) {
			check(t, gputest.NewSimulator(t, sim.Options{Arch: arch}).Through(toolchain), false)
		})
	}
}

func TestAGraphOwnsItsScratchMemory(t *testing.T) {
	algo.KeepWorkspace(t)
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		c, s := newChain(r, 700), must.Get(r.dev.NewStream())
		free := must.Get(r.dev.FreeMemory())
		g, err := r.dev.NewGraph(func(s *device.Stream) error { return c.queue(s, 100) })
		r.must(err)
		c.check(100, func() error { return g.Launch(s) })
		c.check(-7, func() error { return c.queue(s, -7) })
		c.check(100, func() error { return g.Launch(nil) })
		r.must(g.Update(func(s *device.Stream) error { return c.queue(s, -3000) }))
		refusal := errors.New("refused")
		if err := g.Update(func(s *device.Stream) error { return errors.Join(c.queue(s, 0), refusal) }); !errors.Is(err, refusal) {
			r.Errorf("the update gives %v", err)
		}
		c.check(-3000, func() error { return errors.Join(g.Launch(s), g.Close(), s.Close()) })
		if now := must.Get(r.dev.FreeMemory()); now != free && r.dev.Info().Name == "simulator" { // a GPU's pool keeps it
			r.Errorf("%d bytes are not given back", free-now)
		}
	})
}

func TestGoroutinesShareADevice(t *testing.T) {
	algo.Shrink(t)
	everywhere(t, func(r rig) {
		var all sync.WaitGroup
		for i := range 4 {
			x, s := noise[uint8](r, 300), must.Get(r.dev.NewStream())
			if i%2 == 0 {
				s = nil
			}
			b := upload(r, x)
			all.Go(func() {
				err := algo.Sort(s, b, b)
				if got, err2 := b.Download(); errors.Join(err, err2) != nil || !slices.Equal(got, slices.Sorted(slices.Values(x))) {
					r.Errorf("the result is %v (%v, %v)", got, err, err2)
				}
			})
		}
		all.Wait()
	})
}

// Later tiles wait for the one that fails, and must end too.
func TestAFailedCheckInAnOperator(t *testing.T) {
	algo.Shrink(t)
	m := must.Get(gosrc.Text("sum.go", `package p
//gonvvm:export
func Add(a, b int32) int32 {
	if b < 0 {
		panic("negative")
	}
	return a + b
}`, gosrc.Options{}))
	everywhere(t, func(r rig) {
		x := slices.Repeat([]int32{1}, 256*40)
		x[300] = -1
		src, dst := upload(r, x), room[int32](r, len(x))
		var failed *device.CheckError
		if err := errors.Join(algo.Scan(nil, dst, src, algo.OpIn(m, "Add", int32(0))), r.dev.Synchronize()); !errors.As(err, &failed) || failed.Stack[0].Pos.Line != 5 {
			r.Fatalf("the error is %v", err)
		}
		if got, err := algo.Sum(src); err != nil || int(got) != len(x)-2 {
			r.Errorf("afterwards the sum is %d (%v)", got, err)
		}
		checkCompose[uint32](r, len(x))
	})
}

func TestEachKernelIsCompiledOnceAndFewAreKept(t *testing.T) {
	r := simulated(t, sim.Options{NoRaceChecks: true})
	algo.Shrink(t)
	var modules []*device.Module
	library.NewCache(func(ctx context.Context, m *ir.Module, options nvptx.Options) (*device.Module, error) {
		modules = append(modules, must.Get(r.dev.Compile(ctx, m, options)))
		return modules[len(modules)-1], nil
	}, 2).Install(r.dev)
	src, dst, count := upload(r, []int32{0, 1, 2, 3, 4, 5}), room[int32](r, 6), room[int](r, 1)
	under := func(s *device.Stream, limit int32) error {
		return algo.Select(s, dst, count, src, algo.Where[int32](func(k *kernel.Builder, x kernel.I32) kernel.Bool { return x.Lt(k.I32(limit)) }))
	}
	g := must.Get(r.dev.NewGraph(func(s *device.Stream) error { return under(s, 5) }))
	for _, limit := range []int32{1, 1, 2, 1, 3, 1} {
		r.must(under(nil, limit))
		same(r, "the count", count, []int{int(limit)})
	}
	var open []bool
	for _, mod := range modules {
		_, err := mod.Kernel("algo_select")
		open = append(open, err == nil)
	}
	if want := []bool{true, true, false, true}; !slices.Equal(open, want) {
		t.Errorf("the modules that are open are %v, not %v", open, want)
	}
	r.must(g.Launch(nil))
	same(r, "the graph's count", count, []int{5})
}

func TestMistakes(t *testing.T) {
	r, other := simulated(t, sim.Options{}), simulated(t, sim.Options{})
	x, y, count, add := room[int32](r, 8), room[int32](r, 8), room[int](r, 1), algo.Add[int32]()
	freed, closed := must.Get(device.Alloc[int32](r.dev, 8)), must.Get(r.dev.NewStream())
	r.must(errors.Join(freed.Free(), closed.Close()))
	m, wide, floats := must.Get(gosrc.Text("particles.go", particles, gosrc.Options{})), room[[17]int](r, 1), room[float64](r, 1)
	keep, eights := below[int32]().With(1), room[minifloat.E4M3](r, 2)
	_, sumOfNil := algo.Sum[int32](nil)
	_, filterOfFreed := algo.Filter(freed, keep)
	for want, err := range map[string]error{
		"algo.Sum: src: a device, buffer":        sumOfNil,
		"algo.Filter: src: the buffer has been":  filterOfFreed,
		"dst has 7 elements, but needs 8":        algo.Sort(nil, y.Slice(1, 8), x),
		"Slice(0, 9) is out of range":            algo.Sort(nil, y.Slice(0, 9), x),
		"algo.Scan: dst overlaps src":            algo.Scan(nil, x.Slice(1, 8), x.Slice(0, 7), add),
		"algo.Select: dst overlaps src":          algo.Select(nil, x, count, x, keep),
		"dstKeys overlaps dstValues":             algo.SortPairs(nil, x, x, x, x),
		"values has 1 elements":                  algo.SortPairs(nil, x, count, x, count),
		"heads has 3 elements":                   algo.SegmentedScan(nil, y, x, room[bool](r, 3), add),
		"algo.SegmentedScan: heads: a device":    algo.SegmentedScan(nil, y, x, nil, add),
		"src is on another device":               algo.Sort(nil, y, room[int32](other, 8)),
		"the stream belongs to another device":   algo.Sort(must.Get(other.dev.NewStream()), y, x),
		"the stream has been closed":             algo.Sort(closed, y.Slice(0, 0), x.Slice(0, 0)),
		"one order at most":                      algo.Sort(nil, y, x, 2),
		"has 136 bytes, and the most is 128":     algo.SortPairs(nil, count, wide, count, wide),
		"the Op is zero":                         algo.Scan(nil, y, x, algo.Op[int32]{}),
		"the Predicate is zero":                  algo.Select(nil, y, count, x, algo.Predicate[int32]{}),
		"the function is nil":                    algo.Scan(nil, y, x, algo.NewOp[int32, kernel.I32](0, nil)),
		"With has given it 0":                    algo.Select(nil, y, count, x, below[int32]()),
		"with1":                                  algo.Select(nil, y, count, x, keep.With("one")),
		`exports no function "positive"`:         algo.Select(nil, y, count, x, algo.WhereIn[int32](m, "positive")),
		"parameter 1 of Even":                    algo.Select(nil, y, count, x, algo.WhereIn[int32](m, "Even")),
		`no function "Want"`:                     algo.Select(nil, y, count, x, algo.WhereIn[int32](m, "Want")),
		"parameter 1 of Wanted":                  algo.Select(nil, y, count, x, algo.WhereIn[int32](m, "Wanted")),
		"the module of F is nil":                 algo.Scan(nil, y, x, algo.OpIn[int32](nil, "F", 0)),
		"Stronger is no predicate":               algo.Select(nil, room[particle](r, 1), count, room[particle](r, 1), algo.WhereIn[particle](m, "Stronger")),
		"times 1 bins, overflows":                algo.Histogram(nil, count, floats, -1e308, 1e308),
		"no bins from 3 to 2":                    algo.Histogram(nil, count, x, 3, 2),
		"no bins from 0 to +Inf":                 algo.Histogram(nil, count, floats, 0, math.Inf(1)),
		"an element for each bin":                algo.Histogram(nil, count.Slice(0, 0), x, 0, 1),
		"algo.Scan: there is no arithmetic on 8": algo.Scan(nil, eights, eights, algo.Add[minifloat.E4M3]()),
		"no random floats of under 32 bits":      algo.Random(nil, eights, 0, 0),
		"int32, but parameter 1 of the function": algo.Select(nil, y, count, x, algo.Where[int32](func(_ *kernel.Builder, x kernel.U32) kernel.Bool { return x.Eq(x) })),
		"the function is missing or has other":   algo.Select(nil, y, count, x, algo.Where[int32](func(_ *kernel.Builder, x kernel.F32) kernel.Bool { return x.IsNaN() })),
		"call_test.go":                           algo.Select(nil, y, count, x, algo.Where[int32](func(k *kernel.Builder, x kernel.I32) kernel.Bool { return x.Shl(k.I32(-1)).Eq(x) })),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

// The bytes are a pattern with a short period, so each answer is known.
func TestMoreThanFourBillionElements(t *testing.T) {
	r := onGPU(t)
	const n, period = 7 * 614_000_000, 7
	if must.Get(r.dev.FreeMemory()) < 4*n {
		t.Skip("the GPU has too little memory")
	}
	x, y := must.Get(device.Alloc[uint8](r.dev, n)), must.Get(device.Alloc[uint8](r.dev, n))
	pattern := [period]uint8{3, 0, 6, 1, 5, 2, 4}
	r.must(device.View[[period]uint8](x).FillAsync(nil, pattern))
	expect := func(what string, want func(i int) uint8) {
		t.Helper()
		for _, at := range []int{0, 1<<30 - 50_000, 1<<31 - 50_000, 4*n/period - 50_000, 1<<32 - 50_000, n - 100_000} {
			part := make([]uint8, 100_000)
			for i := range part {
				part[i] = want(at + i)
			}
			same(r, fmt.Sprint(what, " from ", at), y.Slice(at, at+len(part)), part)
		}
	}
	sumTo := func(i int) uint8 { return uint8(i/period*21) + [period]uint8{0, 3, 3, 9, 10, 15, 17}[i%period] }
	if got, err := algo.Sum(x.Slice(0, n-1)); err != nil || got != sumTo(n-1) {
		t.Errorf("the sum is %d (%v), not %d", got, err, sumTo(n-1))
	}
	r.must(algo.ExclusiveScan(nil, y, x, algo.Add[uint8]()))
	expect("the scan", sumTo)
	counts := room[int](r, 2)
	r.must(algo.Histogram(nil, counts, x, 0, 13))
	same(r, "the histogram", counts, []int{n, 0})
	r.must(algo.Partition(nil, y, counts.Slice(0, 1), x, below[uint8]().With(4)))
	same(r, "the count", counts, []int{4 * n / period, 0})
	expect("the partition", func(i int) uint8 {
		if i < 4*n/period {
			return []uint8{3, 0, 1, 2}[i%4]
		}
		return []uint8{6, 5, 4}[(i-4*n/period)%3]
	})
	r.must(algo.Sort(nil, y, x))
	expect("the sort", func(i int) uint8 { return uint8(i / (n / period)) })
}
