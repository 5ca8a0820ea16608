package gosrc_test

import (
	"flag"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/programs"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var kernelMark = regexp.MustCompile(`//gonvvm:kernel\n(?://.*\n)*((?:func|var) (\w+))`)

// compilePrograms compiles the given kernels, or all.
func compilePrograms(t *testing.T, opts gosrc.Options, kernels ...string) *ir.Module {
	t.Helper()
	names, err := fs.Glob(programs.Source, "*.go")
	if err != nil {
		t.Fatal(err)
	}
	var files []gosrc.Source
	for _, name := range names {
		text, err := programs.Source.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		text = kernelMark.ReplaceAllFunc(text, func(marked []byte) []byte {
			if parts := kernelMark.FindSubmatch(marked); kernels != nil && !slices.Contains(kernels, string(parts[2])) {
				return parts[1]
			}
			return marked
		})
		files = append(files, gosrc.Source{Name: name, Text: string(text)})
	}
	m := ir.NewModule()
	if err := gosrc.Add(m, opts, files...); err != nil {
		t.Fatal(err)
	}
	return m
}

func pairsOf(operands []uint64) (pairs [][2]uint64) {
	for _, a := range operands {
		for _, b := range operands {
			pairs = append(pairs, [2]uint64{a, b})
		}
	}
	return pairs
}

func bitsOf(list ...float64) (bits []uint64) {
	for _, x := range list {
		bits = append(bits, math.Float64bits(x))
	}
	return bits
}

// operands has the edges of each type of integer, the special floats, and random ones.
func operands() [][2]uint64 {
	pairs := pairsOf([]uint64{0, 1, 2, 7, 8, 31, 32, 63, 64, 0x80, 0x100, 0x8000, 1 << 31, 1<<32 - 1, 1 << 32, 1 << 63, 1<<63 - 1, 1<<64 - 1})
	pairs = append(pairs, pairsOf(bitsOf(0, math.Copysign(0, -1), 1, -2.5, 0.5, 1e-310, 1e300, 3e38, math.Inf(1), math.Inf(-1), math.NaN()))...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		pairs = append(pairs, [2]uint64{random.Uint64(), random.Uint64() >> random.IntN(64)}, [2]uint64(bitsOf(random.NormFloat64()*100, random.NormFloat64())))
	}
	return pairs
}

type notes = [programs.Notes]uint64

func compareNotes(t *testing.T, g *gputest.GPU, name string, host func([][2]uint64, []notes), in [][2]uint64, same func(got, want uint64) bool) {
	t.Helper()
	want, out := make([]notes, len(in)), gputest.Alloc[notes](g, len(in))
	host(in, want)
	g.Launch(name, gputest.Shape(3, 64), gputest.Upload(g, in), out)
	reported := map[int]bool{}
	for i, got := range gputest.Download(g, out) {
		for n := range got {
			if !same(got[n], want[i][n]) && !reported[n] && len(reported) < 5 {
				reported[n] = true
				t.Errorf("%s of %#x: note %d is %#x, but Go has %#x", name, in[i], n, got[n], want[i][n])
			}
		}
	}
}

func checkLanguage(t *testing.T, g *gputest.GPU) {
	for _, name := range slices.Sorted(maps.Keys(programs.Exact)) {
		compareNotes(t, g, name, programs.Exact[name], operands(), func(got, want uint64) bool { return got == want })
	}
}

var every = flag.Bool("every", false, "compile each program with every back end, as a recording or a replay does")

// shares gives each back end some of the kernels, since all of them take most of a minute.
var shares = map[string][]string{
	"llc-14": {"Data"}, "llc-16": {"Control", "Bits"}, "llc-19": {"Functions", "Generics"}, "llc-22": {"Maths", "Reduce"},
	"libnvvm-12.9": {"Integers", "Floats"}, "libnvvm-13.0": {"Threads", "Atomics"},
}

func TestProgramsMeanWhatGoMeans(t *testing.T) {
	m, check := compilePrograms(t, gosrc.Options{}), func(t *testing.T, g *gputest.GPU) {
		checkLanguage(t, g)
		checkMaths(t, g)
		checkThreads(t, g)
		checkAtomics(t, g)
	}
	if *every || os.Getenv("GONVVM_RECORD")+os.Getenv("GONVVM_REPLAY") != "" {
		gputest.Run(t, m, check)
		return
	}
	check(t, gputest.Simulate(t, m))
	for toolchain, kernels := range shares {
		t.Run(toolchain, func(t *testing.T) {
			p := gputest.Compile(t, compilePrograms(t, gosrc.Options{}, kernels...), toolchain, target.SM80)
			if len(p.Kernels) != len(kernels) {
				t.Errorf("there are %d kernels, not %v", len(p.Kernels), kernels)
			}
		})
	}
}

func TestUncheckedProgramsMeanTheSame(t *testing.T) {
	checkLanguage(t, gputest.Simulate(t, compilePrograms(t, gosrc.Options{NoChecks: true})))
}

func checkMaths(t *testing.T, g *gputest.GPU) {
	in := pairsOf(bitsOf(0, 0.3, -0.7, 1, 1.75, -1.5, -2.25, 3, math.Inf(1), math.Inf(-1), math.NaN()))
	compareNotes(t, g, "Maths", programs.Maths, in, func(got, want uint64) bool {
		x, y := math.Float64frombits(got), math.Float64frombits(want)
		return got == want || !math.IsInf(y, 0) && math.Abs(x-y) <= 2e-6*max(math.Abs(y), 1)
	})
}

func checkThreads(t *testing.T, g *gputest.GPU) {
	const threads = 64
	var want []programs.Place
	for i := range int32(threads * 2 * 3 * 2) {
		n, block := i%threads, i/threads
		lane, first := n%32, n&^31
		p := programs.Place{
			Thread: [3]int32{n % 16, n / 16 % 2, n / 32}, Block: [3]int32{block % 2, block / 2 % 3, block / 6},
			BlockDim: [3]int32{16, 2, 2}, GridDim: [3]int32{2, 3, 2},
			Lane: lane, Count: 22, Mirror: 63 - n + 100*(1-n&1), Dynamic: 63 - n, Votes: [4]bool{false, true, first == 0, first != 0},
			Next: programs.MixedOf(first + min(lane+1, 31)), Previous: programs.MixedOf(first + max(lane-1, 0)), Across: programs.MixedOf(n ^ 16),
			Total: programs.Span{First: 0, Last: 63, Count: 64},
		}
		for axis := range p.Global {
			p.Global[axis] = p.Block[axis]*p.BlockDim[axis] + p.Thread[axis]
		}
		for other := first; other < first+32; other++ {
			if p.Sum += int64(other); other == n {
				p.Scan = p.Sum
			}
			if other%5 == 0 {
				p.Ballot |= 1 << (other - first)
			}
		}
		if lane < 16 {
			p.Half = 0xffff + uint32(first) + 1
		}
		want = append(want, p)
	}
	places := gputest.Alloc[programs.Place](g, len(want))
	g.Launch("Threads", device.Config{Grid: device.Dim{X: 2, Y: 3, Z: 2}, Block: device.Dim{X: 16, Y: 2, Z: 2}, Shared: 4 * threads}, places)
	for i, got := range gputest.Download(g, places) {
		if got != want[i] {
			t.Fatalf("thread %d (-want +got):\n%s", i, cmp.Diff(want[i], got))
		}
	}
	for _, n := range []int32{1, 7, 32, 45, 1024} {
		spans := gputest.Alloc[programs.Span](g, int(n))
		g.Launch("Reduce", gputest.Shape(1, int(n)), spans)
		if got := slices.Compact(gputest.Download(g, spans)); !slices.Equal(got, []programs.Span{{First: 0, Last: n - 1, Count: n}}) {
			t.Errorf("a block of %d threads is reduced to %v", n, got)
		}
	}
}

func checkAtomics(t *testing.T, g *gputest.GPU) {
	want := programs.Tally{And: 0xff, Peak: -1000}
	tally, steps, half := gputest.Upload(g, []programs.Tally{want}), [4]int64{1, 20, 300, 4000}, gpu.ToF16(0.5)
	programs.Scale = 3
	scale, err := device.Variable[int64](g.Module, "Scale")
	g.Must(err)
	g.Must(scale.CopyFrom([]int64{programs.Scale}))
	programs.Atomics(&want, steps, 100, true, 2i, half)
	g.Launch("Atomics", gputest.Shape(2, 32), tally, steps, int32(100), true, complex64(2i), half)
	if diff := cmp.Diff(want, gputest.Download(g, tally)[0]); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
