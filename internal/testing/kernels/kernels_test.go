package kernels_test

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

const goldenDir = "../../../testdata/golden"

func goldenFile(name string, d ir.Dialect) string {
	return filepath.Join(goldenDir, name+"."+d.String()+".ll")
}

func TestGolden(t *testing.T) {
	for _, name := range kernels.Names {
		golden.Check(t, kernels.Module(name), golden.Dir(goldenDir), golden.Name(name))
	}
}

// LLVM 14 cannot read ptr, and with typed pointers it checks every pointee.
func TestLLVMAcceptsTheGoldenFiles(t *testing.T) {
	for d, major := range map[ir.Dialect]int{ir.NVVM7: 14, ir.Typed: 14, ir.Opaque: 22} {
		for _, name := range kernels.Names {
			if out, err := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-as", major), "-o", os.DevNull, goldenFile(name, d)).CombinedOutput(); err != nil {
				t.Errorf("%s in %v: %s", name, d, out)
			}
		}
	}
}

func TestEveryBackEndAssembles(t *testing.T) {
	m := kernels.Module(kernels.Names...)
	for _, tc := range testenv.Toolchains(t) {
		for _, arch := range []target.Arch{target.SM75, target.SM90, target.SM120} {
			if !tc.Serves(arch) {
				continue
			}
			t.Run(tc.Name+"_"+arch.String(), func(t *testing.T) {
				t.Parallel()
				options := tc.Options
				options.Arch = arch
				p, err := nvptx.Compile(t.Context(), m, options)
				if err != nil {
					t.Fatal(err)
				}
				testenv.Assemble(t, p)
				for _, want := range []string{"ld.global.nc", "atom.shared", "shfl.sync.up", "fma.rn.f32", "ld.shared"} {
					if !strings.Contains(p.PTX, want) {
						t.Errorf("the PTX has no %s", want)
					}
				}
				if strings.Contains(p.PTX, ".local") {
					t.Error("a variable was left in local memory")
				}
			})
		}
	}
}

var awkward = []int{0, 1, 31, 33, 255, 257, 1000, 100_003}

func fill[T any](n int, next func(*rand.Rand) T) []T {
	r, s := rand.New(rand.NewPCG(uint64(n), 7)), make([]T, n)
	for i := range s {
		s[i] = next(r)
	}
	return s
}

// small values sum exactly in any order.
func small(r *rand.Rand) float32 { return float32(r.IntN(17) - 8) }

func TestValues(t *testing.T) {
	gputest.Run(t, kernels.Module(kernels.Names...), func(t *testing.T, g *gputest.GPU) {
		t.Log("running on", g.Device.Info().Name)
		for _, n := range awkward {
			for name, check := range map[string]func(*gputest.GPU, int) string{"saxpy": saxpy, "reduce": reduce, "scan": scan, "histogram": histogram} {
				if diff := check(g, n); diff != "" {
					t.Errorf("%s of %d (-want +got):\n%.600s", name, n, diff)
				}
			}
		}
		for _, size := range [][3]int{{1, 1, 1}, {16, 16, 16}, {17, 33, 5}, {100, 37, 129}, {3, 2, 0}} {
			if diff := matmul(g, size[0], size[1], size[2]); diff != "" {
				t.Errorf("matmul of %v (-want +got):\n%.600s", size, diff)
			}
		}
	})
}

func saxpy(g *gputest.GPU, n int) string {
	const a = float32(0.1)
	x, want := fill(n, (*rand.Rand).Float32), fill(n+1, (*rand.Rand).Float32) // the last must stay as it is
	y := gputest.Upload(g, want)
	g.Launch("saxpy", gputest.Shape(7, 96), n, a, gputest.Upload(g, x), y)
	for i := range x {
		want[i] += float32(a * x[i])
	}
	return cmp.Diff(want, gputest.Download(g, y))
}

func reduce(g *gputest.GPU, n int) string {
	const blocks = 5
	x, want, sums := fill(n, small), make([]float32, blocks), gputest.Alloc[float32](g, blocks)
	g.Launch("reduce", gputest.Shape(blocks, kernels.Threads), n, gputest.Upload(g, x), sums)
	for i, v := range x {
		want[i/kernels.Threads%blocks] += v
	}
	return cmp.Diff(want, gputest.Download(g, sums))
}

func scan(g *gputest.GPU, n int) string {
	want, out := fill(n, (*rand.Rand).Int32), gputest.Alloc[int32](g, n)
	g.Launch("scan", gputest.Shape(1, kernels.Threads), n, gputest.Upload(g, want), out)
	for i := 1; i < n; i++ {
		want[i] += want[i-1]
	}
	return cmp.Diff(want, gputest.Download(g, out))
}

func histogram(g *gputest.GPU, n int) string {
	data, want, counts := fill(n, func(r *rand.Rand) uint8 { return uint8(r.IntN(1 + r.IntN(256))) }), make([]uint64, 256), gputest.Alloc[uint64](g, 256)
	g.Launch("histogram", gputest.Shape(3, 100), n, gputest.Upload(g, data), counts)
	for _, b := range data {
		want[b]++
	}
	return cmp.Diff(want, gputest.Download(g, counts))
}

func matmul(g *gputest.GPU, m, n, k int) string {
	a, b, c := fill(m*k, small), fill(k*n+1, small), gputest.Alloc[float32](g, m*n)
	tiles := func(n int) int { return (n + kernels.Tile - 1) / kernels.Tile }
	shape := device.Config{Grid: device.Dim{X: tiles(n), Y: tiles(m)}, Block: device.Dim{X: kernels.Tile, Y: kernels.Tile}}
	g.Launch("matmul", shape, m, n, k, gputest.Upload(g, a), gputest.Upload(g, b), c)
	want := make([]float32, m*n)
	for i := range want {
		for j := range k {
			want[i] += a[i/n*k+j] * b[j*n+i%n]
		}
	}
	return cmp.Diff(want, gputest.Download(g, c))
}

func TestBeyondTwoToThe32(t *testing.T) {
	gputest.Run(t, kernels.Module("histogram"), func(t *testing.T, g *gputest.GPU) {
		const n = math.MaxUint32 + 1000
		if g.Device.Info().Memory < 2*n {
			t.Skip(g.Device.Info().Name, "has too little memory")
		}
		data, counts, want := gputest.Alloc[uint8](g, n), gputest.Alloc[uint64](g, 256), make([]uint64, 256)
		for value, i := range []int{1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32, n - 1} {
			g.Must(data.Slice(i, i+1).CopyFrom([]uint8{uint8(value + 1)}))
			want[value+1] = 1
		}
		want[0] = n - 5
		g.Launch("histogram", gputest.Shape(1024, 1024), n, data, counts)
		if diff := cmp.Diff(want, gputest.Download(g, counts)); diff != "" {
			t.Error(diff)
		}
	})
}
