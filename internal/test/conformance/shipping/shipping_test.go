// Package shipping_test runs on a GPU what users ship, with the CUDA toolkit of that machine.
package shipping_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/bitcode"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func hopper(t *testing.T) *device.Device {
	t.Helper()
	dev, err := cuda.Open(0)
	testenv.SkipNoGPU(t, err)
	t.Cleanup(func() { must.Succeed(t, dev.Close()) })
	if dev.Info().Arch != target.SM90 {
		t.Skip("the GPU is not sm_90")
	}
	return dev
}

func run(t *testing.T, dir, tool string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip(tool, "is not in PATH")
	}
	cmd := exec.CommandContext(t.Context(), tool, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, out)
	}
	return string(out)
}

func checkSaxpy(t *testing.T, dev *device.Device, mod *device.Module) {
	t.Helper()
	x, y := must.Get(device.Upload(dev, []float32{1, 2, 3})), must.Get(device.Upload(dev, []float32{10, 20, 30}))
	must.Succeed(t, must.Get(mod.Kernel("saxpy")).Launch(gputest.Shape(1, 32), int64(3), float32(2), x, y))
	if got := must.Get(y.Download()); !slices.Equal(got, []float32{12, 24, 36}) {
		t.Errorf("got %v", got)
	}
}

func threeTargets(t *testing.T, format nvptx.Format) *nvptx.Artifact {
	t.Helper()
	return must.Get(nvptx.Build(t.Context(), kernels.Module("saxpy", "reduce", "matmul"),
		nvptx.Options{Arch: target.SM80, Format: format}, nvptx.Options{Arch: target.SM90a, Format: format}, nvptx.Options{Arch: target.SM120, Format: format}))
}

func TestArtifact(t *testing.T) {
	dev, path := hopper(t), filepath.Join(t.TempDir(), "k.gonvvm")
	must.Succeed(t, threeTargets(t, nvptx.PTX|nvptx.Cubin).Write(path))
	a := must.Get(nvptx.ReadArtifact(path))
	mod := must.Get(dev.Load(a.Programs...))
	if checkSaxpy(t, dev, mod); mod.Program().Arch != target.SM90a {
		t.Errorf("it chose %v", mod.Program().Arch)
	}
	for _, u := range mod.Program().Resources {
		if r := must.Get(mod.Kernel(u.Kernel)).Resources(); r.Registers != u.Registers || r.StaticShared != u.StaticShared || r.Local != u.Local {
			t.Errorf("ptxas says %+v, and the driver %+v", u, r)
		}
	}
	checkSaxpy(t, dev, must.Get(dev.Load(must.Get(a.For(target.SM80)))))
	if _, err := dev.Load(a.Programs[2]); !errors.Is(err, device.ErrArch) {
		t.Errorf("sm_120 alone gave %v", err)
	}

	p := a.Programs[1]
	p.Kernels[0].Params = p.Kernels[0].Params[:2]
	if _, err := must.Get(dev.Load(p)).Kernel("saxpy"); !errors.Is(err, device.ErrProgram) {
		t.Errorf("a description with too few parameters gave %v", err)
	}
	p.Cubin = p.Cubin[:len(p.Cubin)/2]
	if _, err := dev.Load(p); !errors.Is(err, device.ErrProgram) {
		t.Errorf("half a cubin gave %v", err)
	}
}

func TestFatbin(t *testing.T) {
	dev, dir := hopper(t), t.TempDir()
	a := threeTargets(t, nvptx.PTX|nvptx.Cubin)
	fatbin := must.Get(a.Fatbin(t.Context()))
	checkSaxpy(t, dev, must.Get(dev.Load(&nvptx.Program{Cubin: fatbin, Arch: target.SM90, Interface: a.Programs[0].Interface})))
	must.Succeed(t, os.WriteFile(filepath.Join(dir, "k.fatbin"), fatbin, 0o600))
	listed := run(t, dir, "cuobjdump", "--list-elf", "--list-ptx", "k.fatbin")
	for _, name := range []string{"sm_80.cubin", "sm_90a.cubin", "sm_120.cubin", "sm_80.ptx", "sm_90a.ptx", "sm_120.ptx"} {
		if !strings.Contains(listed, name) {
			t.Errorf("%s is missing from:\n%s", name, listed)
		}
	}
}

func TestToolkitNewerThanDriver(t *testing.T) {
	dev := hopper(t)
	newer := must.Get(nvptx.Compile(t.Context(), kernels.Module("saxpy"), nvptx.Options{Arch: target.SM90, Backend: nvptx.LibNVVM}))
	if newer.PTXVersion <= dev.Info().MaxPTX {
		t.Skip("the toolkit is no newer than the driver; name a newer one in GONVVM_LIBNVVM and GONVVM_PTXAS")
	}
	if _, err := dev.Load(newer); !errors.Is(err, device.ErrPTXVersion) {
		t.Errorf("its PTX gave %v", err)
	}
	mod := must.Get(dev.Compile(t.Context(), kernels.Module("saxpy"), nvptx.Options{Backend: nvptx.LibNVVM}))
	if checkSaxpy(t, dev, mod); mod.Program().Format() != nvptx.Cubin || mod.Program().Compiler != newer.Compiler {
		t.Errorf("it ran %v from %s", mod.Program().Format(), mod.Program().Compiler)
	}
}

type weighArgs struct {
	X     kernel.Generic[kernel.F32]
	I     kernel.I32
	Scale kernel.F64
}

// weighing calls weigh, which is as in testdata/helpers.cu.
func weighing() *ir.Module {
	m := ir.NewModule()
	weigh := kernel.Extern[weighArgs, kernel.F32](m, "weigh")
	kernel.Define(m, "k", func(k *kernel.Builder, p struct{ X kernel.Global[kernel.F32] }) {
		i := k.ThreadX()
		p.X.Store(i, weigh.Call(k, weighArgs{p.X.Generic(), i, k.F64(10)}))
	})
	return m
}

func weighInGo() *ir.Module {
	m := ir.NewModule()
	kernel.NewFunc[weighArgs, kernel.F32](m, "weigh").Export().Define(func(_ *kernel.Builder, p weighArgs) kernel.F32 {
		return p.X.Load(p.I).Mul(p.Scale.F32()).Add(p.I.F32())
	})
	return m
}

func checkWeighing(t *testing.T, dev *device.Device, mod *device.Module) {
	t.Helper()
	x := must.Get(device.Upload(dev, []float32{1, 2, 3}))
	must.Succeed(t, must.Get(mod.Kernel("k")).Launch(gputest.Shape(1, 3), x))
	if got := must.Get(x.Download()); !slices.Equal(got, []float32{10, 21, 32}) {
		t.Errorf("got %v", got)
	}
}

func TestLinkedWithCUDAC(t *testing.T) {
	dev, dir := hopper(t), t.TempDir()
	for file, flag := range map[string]string{"w.o": "-c", "w.ptx": "-ptx", "w.cubin": "-cubin", "w.fatbin": "-fatbin", "w.a": "-lib"} {
		run(t, ".", "nvcc", "-arch=sm_90", "-rdc=true", flag, "-o", filepath.Join(dir, file), "testdata/helpers.cu")
		link := []nvptx.Library{{Name: file, Data: must.Get(os.ReadFile(filepath.Join(dir, file)))}}
		for _, format := range []nvptx.Format{nvptx.PTX, nvptx.Cubin} {
			t.Run(file+"_"+format.String(), func(t *testing.T) {
				for _, arch := range []target.Arch{target.SM90, target.SM90a} {
					mod, err := dev.Compile(t.Context(), weighing(), nvptx.Options{Arch: arch, Format: format, Link: link})
					must.Succeed(t, err)
					checkWeighing(t, dev, mod)
				}
			})
		}
	}
	_, err := dev.Compile(t.Context(), weighing(), nvptx.Options{})
	if d := (ir.Diagnostic{}); !errors.As(err, &d) || !strings.HasSuffix(d.Pos.File, "shipping_test.go") {
		t.Errorf("with nothing linked, got %v", err)
	}
}

func TestLinkedOnEveryBackEnd(t *testing.T) {
	library := must.Get(bitcode.Encode(weighInGo(), bitcode.Options{}))
	for _, name := range testenv.Names() {
		for _, lib := range []nvptx.Library{{Name: "module", Module: weighInGo()}, {Name: "bitcode", Data: library}, {Name: "ptx"}} {
			t.Run(name+"_"+lib.Name, func(t *testing.T) {
				p := gputest.Recorded(t, func() *nvptx.Program {
					options := testenv.Named(t, name).Options
					if options.Arch = target.SM80; lib.Name == "ptx" {
						lib.Data = []byte(must.Get(nvptx.Compile(t.Context(), weighInGo(), options)).PTX)
					}
					options.Link = []nvptx.Library{lib}
					return must.Get(nvptx.Compile(t.Context(), weighing(), options))
				})
				t.Run("gpu", func(t *testing.T) {
					g := gputest.Load(t, p)
					checkWeighing(t, g.Device, g.Module)
				})
			})
		}
	}
}

func TestOtherClients(t *testing.T) {
	hopper(t)
	if exec.CommandContext(t.Context(), "python3", "-c", "import cupy, cuda.core").Run() != nil {
		t.Skip("python3 lacks CuPy or cuda-python")
	}
	m, dir := kernels.Module("saxpy"), t.TempDir()
	a := must.Get(nvptx.Build(t.Context(), m, nvptx.Options{Arch: target.SM90, Format: nvptx.PTX | nvptx.Cubin | nvptx.LTOIR}))
	files := map[string][]byte{
		"k.ptx": []byte(a.Programs[0].PTX), "k.cubin": a.Programs[0].Cubin, "k.ltoir": a.Programs[0].LTOIR,
		"k.fatbin": must.Get(threeTargets(t, nvptx.PTX|nvptx.Cubin).Fatbin(t.Context())),
		"k.ll":     []byte(must.Get(m.Text(ir.NVVM7, target.SM90))), "k.bc": must.Get(bitcode.Encode(m, bitcode.Options{Arch: target.SM90})),
	}
	for name, data := range files {
		must.Succeed(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	out := run(t, dir, "python3", must.Get(filepath.Abs("testdata/clients.py")))
	for name := range files {
		if !strings.Contains(out, name+" ok") {
			t.Errorf("%s did not run:\n%s", name, out)
		}
	}
}

func TestLinkedOnTheSimulator(t *testing.T) {
	testenv.Tool(t, "llvm-dis", 14)
	dev := must.Get(sim.Open(t.Context(), sim.Options{}))
	for _, lib := range []nvptx.Library{{Data: must.Get(bitcode.Encode(weighInGo(), bitcode.Options{}))}, {Module: weighInGo()}} {
		checkWeighing(t, dev, must.Get(dev.Compile(t.Context(), weighing(), nvptx.Options{Link: []nvptx.Library{lib}})))
	}
	mod := must.Get(dev.Compile(t.Context(), weighing(), nvptx.Options{Link: []nvptx.Library{{Module: weighInGo()}}}))
	err := cmp.Or(must.Get(mod.Kernel("k")).Launch(gputest.Shape(1, 4), must.Get(device.Alloc[float32](dev, 3))), dev.Synchronize())
	d, lines := ir.Diagnostic{}, strings.Split(string(must.Get(os.ReadFile("shipping_test.go"))), "\n")
	if !errors.As(err, &d) || !strings.Contains(lines[max(d.Pos.Line, 1)-1], "return p.X.Load(p.I)") {
		t.Errorf("a read out of bounds in the linked module gave %v", err)
	}
}
