package compat

import (
	"path/filepath"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/bitcode"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestBuildFromPTX(t *testing.T) {
	testenv.Named(t, "libnvvm-13.0")
	ctx, m, dev, path := t.Context(), saxpyModule(), simulator(t), filepath.Join(t.TempDir(), "kernels.gonvvm")
	both := nvptx.PTX | nvptx.Cubin
	artifact, err := nvptx.Build(ctx, m, // in parallel, each with its own options
		nvptx.Options{Arch: target.SM80, Format: both},
		nvptx.Options{Arch: target.SM90a, Format: both},
		nvptx.Options{Arch: target.SM120, Format: both, FastMath: true})
	succeed(t, err)
	succeed(t, artifact.Write(path))

	artifact = must(nvptx.ReadArtifact(path))
	newest := must(artifact.For(target.SM120))
	contains(t, newest.PTX, "fma.rn.ftz.f32")
	contains(t, string(newest.Cubin), "\x7fELF")
	runsSaxpy(t, dev, must(dev.Load(artifact.Programs...)))
}

type WeighArgs struct{ X kernel.F32 }

func weighing() (m, library *ir.Module) {
	m, library = ir.NewModule(), ir.NewModule()
	kernel.NewFunc[WeighArgs, kernel.F32](library, "weigh").Export().Define(func(_ *kernel.Builder, p WeighArgs) kernel.F32 { return p.X.Mul(p.X) })
	weigh := kernel.Extern[WeighArgs, kernel.F32](m, "weigh")
	kernel.Define(m, "k", func(k *kernel.Builder, p struct{ X kernel.Global[kernel.F32] }) {
		p.X.Store(k.I32(0), weigh.Call(k, WeighArgs{p.X.Load(k.I32(0))}))
	})
	return m, library
}

// The simulator cannot run an object of nvcc's, so this links a module.
func TestLinking(t *testing.T) {
	m, library := weighing()
	dev := simulator(t)
	mod, x := must(dev.Compile(t.Context(), m, nvptx.Options{Link: []nvptx.Library{{Name: "weigh", Module: library}}})), upload[float32](dev, 3)
	launch(t, mod, "k", 1, x)
	holds(t, x, 9)
}

// This is from backends.md and dialects.md.
func TestLineInfoAndBitcode(t *testing.T) {
	ctx, m, dev := t.Context(), saxpyModule(), simulator(t)
	runsSaxpy(t, dev, must(dev.Compile(ctx, m, nvptx.Options{LineInfo: true})))
	code := must(bitcode.Encode(m, bitcode.Options{Arch: target.SM90, LineInfo: true}))
	testenv.Named(t, "llc-22")
	contains(t, must(nvptx.Compile(ctx, m, nvptx.Options{Arch: target.SM90})).PTX, ".target sm_90", ".entry saxpy(")
	contains(t, must(nvptx.CompileBitcode(ctx, "saxpy.bc", code, nvptx.Options{Arch: target.SM90})).PTX, ".entry saxpy(", "readme_test.go")
}
