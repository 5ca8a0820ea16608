package device_test

import (
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func library() *ir.Module {
	m := ir.NewModule()
	m.NewKernel("saxpy", ir.Param{Name: "n", Type: ir.I32}, ir.Param{Name: "x", Type: pointer(ir.F32)}).Define(func(*ir.Builder) {})
	m.NewKernel("my.sum").Define(func(*ir.Builder) {})
	m.NewVariable(ir.Variable{Name: "coef", Type: ir.Array(3, ir.F32), Space: addrspace.Constant})
	m.NewVariable(ir.Variable{Name: "large", Type: ir.Array(100, ir.F32), Space: addrspace.Global})
	return m
}

func libraryProgram() *nvptx.Program {
	return &nvptx.Program{Interface: *must.Get(nvptx.Describe(library()))}
}

func TestCompileDefaultsToTheDevice(t *testing.T) {
	dev, f := newFake(t)
	must.Get(dev.Compile(t.Context(), library(), nvptx.Options{}))
	if o, info := f.options, dev.Info(); o.Arch != info.Arch || o.MaxPTX != info.MaxPTX {
		t.Errorf("compiled with %+v for %+v", o, info)
	}
	must.Get(dev.Compile(t.Context(), library(), nvptx.Options{Arch: target.SM90a, MaxPTX: 80}))
	if o := f.options; o.Arch != target.SM90a || o.MaxPTX != 80 {
		t.Errorf("compiled with %+v", o)
	}
	wantError(t, must.ErrOf(dev.Compile(t.Context(), library(), nvptx.Options{Arch: target.SM100})), device.ErrArch, "sm_100")
	wantError(t, must.ErrOf(dev.Compile(t.Context(), nil, nvptx.Options{})), device.ErrArgument, "nil")

	broken := library()
	broken.Fail("broken", "")
	if _, err := dev.Compile(t.Context(), broken, nvptx.Options{}); !errors.As(err, new(ir.Diagnostics)) {
		t.Errorf("got %v, want diagnostics", err)
	}
}

func TestLoadChecksTargetAndVersion(t *testing.T) {
	dev, _ := newFake(t)
	must.Get(dev.Load(&nvptx.Program{Arch: target.SM75, PTXVersion: 84}))
	wantError(t, must.ErrOf(dev.Load(&nvptx.Program{Arch: target.SM120})), device.ErrArch,
		"code for sm_120 does not run on Fake, which is sm_90; compile for sm_90")
	wantError(t, must.ErrOf(dev.Load(&nvptx.Program{PTXVersion: 88})), device.ErrPTXVersion,
		"the program is PTX 8.8, but the NVIDIA driver reads at most PTX 8.4; "+
			"update the driver to one for CUDA 12.9 or later, or add nvptx.Cubin to Options.Format, or compile with Options.MaxPTX set to 8.4")
	wantError(t, must.ErrOf(dev.Load(&nvptx.Program{PTXVersion: 200})), device.ErrPTXVersion, "to a newer one")
	wantError(t, must.ErrOf(dev.Load(nil)), device.ErrProgram, "nil")
}

func TestLoadRefusesSenselessDescriptions(t *testing.T) {
	dev, _ := newFake(t)
	i32 := nvptx.Type{Kind: ir.IntKind, Size: 4}
	for want, spoil := range map[string]func(k *nvptx.Kernel, n *nvptx.Type){
		"take -1 bytes":          func(k *nvptx.Kernel, _ *nvptx.Type) { k.ParamBytes = -1 },
		"allows 0 to 32764":      func(k *nvptx.Kernel, _ *nvptx.Type) { k.ParamBytes = 1 << 50 },
		"and ParamBytes, 12":     func(k *nvptx.Kernel, _ *nvptx.Type) { k.ParamBytes = 12 },
		"at offset -8":           func(k *nvptx.Kernel, _ *nvptx.Type) { k.Params[0].Offset = -8 },
		"between offset 4":       func(k *nvptx.Kernel, _ *nvptx.Type) { k.Params[1].Offset = 0 },
		"a cluster has":          func(k *nvptx.Kernel, _ *nvptx.Type) { k.Bounds.Cluster.X = -2 },
		"i32 cannot have a Size": func(_ *nvptx.Kernel, n *nvptx.Type) { n.Size = 2 },
		"not of a Kind":          func(_ *nvptx.Kernel, n *nvptx.Type) { *n = nvptx.Type{} },
		"has no Elem":            func(_ *nvptx.Kernel, n *nvptx.Type) { n.Kind = ir.ArrayKind },
		"contains itself":        func(_ *nvptx.Kernel, n *nvptx.Type) { n.Kind, n.Elem = ir.ArrayKind, n },
		"2 elements do not fit":  func(_ *nvptx.Kernel, n *nvptx.Type) { n.Kind, n.Elem, n.Len = ir.ArrayKind, &i32, 2 },
		"field 0 lies outside": func(_ *nvptx.Kernel, n *nvptx.Type) {
			n.Kind, n.Fields = ir.StructKind, []nvptx.Field{{Type: i32, Offset: 1}}
		},
	} {
		p := libraryProgram()
		spoil(&p.Kernels[0], &p.Kernels[0].Params[0].Type)
		wantError(t, must.ErrOf(dev.Load(p)), device.ErrProgram, want)
	}
	p := libraryProgram()
	p.Variables[0].Type.Size = -1
	wantError(t, must.ErrOf(dev.Load(p)), device.ErrProgram, "variable coef")
}

func TestModuleKeepsItsOwnDescription(t *testing.T) {
	dev, f := newFake(t)
	p := libraryProgram()
	mod := must.Get(dev.Load(p))
	p.Kernels[0].Params[0].Offset, p.Kernels[0].Name = 1000, "other"
	must.Succeed(t, must.Get(mod.Kernel("saxpy")).Launch(one, 7, nil))
	wantBlock(t, f, "07000000 00000000 0000000000000000")
	if mod.Program() != p {
		t.Error("Program() is not what was loaded")
	}
}

func TestKernelNames(t *testing.T) {
	dev, _ := newFake(t)
	mod := must.Get(dev.Load(libraryProgram()))
	if must.Get(mod.Kernel("my.sum")) != must.Get(mod.Kernel("my_sum")) {
		t.Error("two names of a kernel give two kernels")
	}
	wantError(t, must.ErrOf(mod.Kernel("saxpi")), device.ErrNotFound, `no kernel "saxpi"; did you mean saxpy?`)
	wantError(t, must.ErrOf(mod.Kernel("transpose")), device.ErrNotFound, "it has my_sum, saxpy")
	wantError(t, must.ErrOf(must.Get(dev.Load(&nvptx.Program{})).Kernel("k")), device.ErrNotFound, "it has none")
}

func TestVariables(t *testing.T) {
	dev, _ := newFake(t)
	mod := must.Get(dev.Load(libraryProgram()))
	coef := must.Get(device.Variable[float32](mod, "coef"))
	must.Succeed(t, coef.CopyFrom([]float32{1, 2, 3}))
	wantContents(t, coef.Slice(1, 3), 2, 3)
	if n := must.Get(device.Variable[[3]float32](mod, "coef")).Len(); n != 1 {
		t.Errorf("the whole variable has %d elements, want 1", n)
	}
	wantError(t, must.ErrOf(device.Variable[int32](mod, "coef")), device.ErrArgument, "variable coef is [3 x float], which cannot be viewed as int32")
	wantError(t, must.ErrOf(device.Variable[float32](mod, "coeff")), device.ErrNotFound, "did you mean coef?")
	wantError(t, must.ErrOf(device.Variable[float32](mod, "large")), device.ErrProgram, "has 64 bytes")
	wantError(t, coef.Free(), device.ErrArgument, "a view")
	must.Succeed(t, mod.Close())
	wantError(t, coef.Clear(), device.ErrClosed, "the module has been closed")
}

func TestCompileTakesTheVariantThatTheModuleNeeds(t *testing.T) {
	dev, f := newFake(t)
	f.verifies = true
	m := ir.NewModule()
	m.NewKernel("k").Define(func(b *ir.Builder) { b.Asm(ir.Asm{Text: "wgmma.fence.sync.aligned;"}) })
	must.Get(dev.Compile(t.Context(), m, nvptx.Options{}))
	if f.options.Arch != target.SM90a {
		t.Errorf("the target is %v", f.options.Arch)
	}
	if _, err := dev.Compile(t.Context(), m, nvptx.Options{Arch: target.SM90}); err == nil {
		t.Error("a target that the caller chose was replaced")
	}
}

func TestCompileForAnUnknownChip(t *testing.T) {
	m := ir.NewModule()
	m.NewKernel("k").Define(func(b *ir.Builder) { b.Asm(ir.Asm{Text: "setmaxnreg.inc.sync.aligned.u32 64;"}) })
	for chip, want := range map[target.Arch]target.Arch{
		target.Chip(10, 3): target.SM103a, target.Chip(10, 7): target.SM103f, target.Chip(10, 2): target.SM100f,
		target.Chip(9, 1): 0, target.Chip(13, 0): 0,
	} {
		dev, f := newFakeOf(t, chip)
		f.verifies = true
		if _, err := dev.Compile(t.Context(), m, nvptx.Options{}); f.options.Arch != want || (err == nil) != (want != 0) || dev.Info().Chip != chip {
			t.Errorf("%v gets %q: %v", chip, f.options.Arch, err)
		}
	}
	dev, f := newFakeOf(t, target.Chip(13, 0))
	wantError(t, must.ErrOf(dev.Compile(t.Context(), library(), nvptx.Options{Arch: target.SM121a})), device.ErrArch, "which is sm_130")
	must.Get(dev.Compile(t.Context(), library(), nvptx.Options{Format: nvptx.Cubin}))
	if o := f.options; o.Arch != target.SM121 || o.Format&nvptx.PTX == 0 {
		t.Errorf("sm_130 gets %v for %v", o.Format, o.Arch)
	}
}
