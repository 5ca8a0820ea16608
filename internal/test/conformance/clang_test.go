package conformance

import (
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/readback"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func clang(t *testing.T, file string, flags ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "clang", 22), append(flags, "-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
		"--cuda-gpu-arch=sm_90", "--cuda-feature=+ptx80", "-std=c++17", "-S", "-o", "-", filepath.Join("..", "..", "..", "testdata", "cuda", file+".cu"))...)
	var log strings.Builder
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err, log.String())
	}
	return string(out)
}

func fromClang(t *testing.T, file, flags string) *ir.Module {
	t.Helper()
	m, err := parse.Text(file+".ll", clang(t, file, append(strings.Fields(flags), "-emit-llvm")...))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// What clang writes for CUDA draws no diagnostic, and gives the same values through
// us as through clang's own back end.
func TestClang(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"arithmetic", "objects", "cooperation"} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			own := gputest.Recorded(t, func() *nvptx.Program {
				layout, err := nvptx.Describe(fromClang(t, file, "-O2"))
				if err != nil {
					t.Fatal(err)
				}
				return &nvptx.Program{PTX: clang(t, file, "-O2"), Arch: target.SM90, PTXVersion: 80, Interface: nvptx.Interface{Kernels: layout.Kernels}}
			})
			for _, flags := range []string{"-O0", "-O2", "-O0 -g", "-O2 -g"} {
				for _, toolchain := range []string{"libnvvm-13.0", "llc-14", "llc-22"} {
					if strings.Contains(flags, "-g") && toolchain != "libnvvm-13.0" {
						continue
					}
					t.Run(flags+" "+toolchain, func(t *testing.T) {
						arch := map[bool]target.Arch{true: target.SM80, false: target.SM90}[toolchain == "llc-14"]
						ours := gputest.Recorded(t, func() *nvptx.Program {
							m := fromClang(t, file, flags)
							checkFixedPoint(t, m, arch)
							if toolchain == "llc-22" {
								readback.Disassemble(t, readback.Lower(t, m, lower.Universal, arch), 14, 22)
							}
							return gputest.Compile(t, m, toolchain, arch)
						})
						t.Run("gpu", func(t *testing.T) { compareKernels(t, own.Kernels, gputest.Load(t, own), gputest.Load(t, ours)) })
					})
				}
			}
		})
	}
}

func compareKernels(t *testing.T, kernels []nvptx.Kernel, theirs, mine *gputest.GPU) {
	const n = 4096
	in, r := make([]int32, n), rand.New(rand.NewPCG(1, 2))
	for i := range in {
		in[i] = r.Int32N(101) - 50
	}
	run := func(g *gputest.GPU, name string) []int32 {
		out, shape := gputest.Alloc[int32](g, n), gputest.Shape(4, 128)
		shape.Shared = 1024
		g.Launch(name, shape, gputest.Upload(g, in), out, n)
		return gputest.Download(g, out)
	}
	for _, k := range kernels {
		want := run(theirs, k.Name)
		if !slices.ContainsFunc(want, func(x int32) bool { return x != 0 }) {
			t.Errorf("%s writes nothing", k.Name)
		}
		if diff := cmp.Diff(want, run(mine, k.Name)); diff != "" {
			t.Errorf("%s (-clang +ours):\n%.800s", k.Name, diff)
		}
	}
}

// The two levels give very different IR, which must agree and raise no alarm.
func TestClangOnTheSimulator(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"arithmetic", "objects", "cooperation"} {
		t.Run(file, func(t *testing.T) {
			plain := gputest.Simulate(t, fromClang(t, file, "-O0"))
			compareKernels(t, plain.Module.Program().Kernels, plain, gputest.Simulate(t, fromClang(t, file, "-O2")))
		})
	}
}
