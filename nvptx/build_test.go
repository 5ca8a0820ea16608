package nvptx_test

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestBuildGivesEachTargetItsOwnOptions(t *testing.T) {
	old, hopper, modern := pinned(t, "llc-14", target.SM80), pinned(t, "libnvvm-12.9", target.SM90a), pinned(t, "libnvvm-13.0", target.SM120)
	hopper.Format, hopper.Contract = nvptx.PTX|nvptx.Cubin|nvptx.LTOIR, true
	modern.Format = nvptx.Cubin
	a := must.Get(nvptx.Build(t.Context(), multiplyAdd(), old, hopper, modern))
	for i, want := range []string{"sm_80 ptx llc 14 false", "sm_90a ptx,cubin,ltoir libNVVM 12 true", "sm_120 cubin libNVVM 13 false"} {
		p := a.Programs[i]
		major, _, _ := strings.Cut(p.Compiler, ".")
		if got := fmt.Sprint(p.Arch, " ", p.Format(), " ", major, " ", strings.Contains(p.PTX, "fma.")); got != want || must.Get(a.For(p.Arch)) != p {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if f := must.Get(elf.NewFile(bytes.NewReader(a.Programs[2].Cubin))); f.Section(".text.k") == nil {
		t.Error("the cubin lacks the kernel")
	}
	if object.KindOf(a.Programs[1].LTOIR) != object.LTOIR {
		t.Errorf("the LTO-IR starts with %.8q", a.Programs[1].LTOIR)
	}
	contains(t, must.ErrOf(a.For(target.SM90)).Error(), "only for sm_80, sm_90a, sm_120")

	fatbin := must.Get(a.Fatbin(t.Context()))
	for _, data := range [][]byte{fatbin, a.Programs[2].Cubin} {
		if object.Check(data) != nil || object.Check(data[:len(data)/2]) == nil || object.Check(data[:len(data)-8]) == nil {
			t.Errorf("a whole %s and a part of it are not told apart", object.KindOf(data))
		}
	}
}

func TestBuildRefuses(t *testing.T) {
	llc := pinned(t, "llc-22", target.SM90)
	lto := llc
	lto.Format = nvptx.LTOIR
	for want, targets := range map[string][]nvptx.Options{
		"no target is named":        nil,
		"sm_90 is named twice":      {llc, llc},
		"target 2 of 2 has no Arch": {llc, {}},
		"only libNVVM does":         {lto},
		"unknown format 8":          {{Format: 8}},
	} {
		contains(t, fmt.Sprint(must.ErrOf(nvptx.Build(t.Context(), multiplyAdd(), targets...))), want)
	}
	m := ir.NewModule()
	m.NewKernel("k").Define(func(b *ir.Builder) { b.Intrinsic("sreg.clusterid.x") })
	_, err := nvptx.Build(t.Context(), m, llc, pinned(t, "llc-22", target.SM80))
	if !errors.As(err, new(ir.Diagnostics)) || !strings.HasPrefix(err.Error(), "for sm_80: ") {
		t.Errorf("got %v", err)
	}
}

// hungry has 1200 bytes of shared memory, and keeps 64 floats alive in 24 registers.
func hungry() *ir.Module {
	m := multiplyAdd()
	tile := m.NewVariable(ir.Variable{Name: "tile", Type: ir.Array(300, ir.F32), Space: addrspace.Shared})
	k := m.NewKernel("hungry", ir.Param{Name: "p", Type: global(ir.F32)})
	k.SetBounds(target.Bounds{MaxRegisters: 24})
	k.Define(func(b *ir.Builder) {
		var kept []ir.Value
		for i := range int64(64) {
			kept = append(kept, b.Load(b.GEP(b.Param(0), ir.Int(ir.I32, i))))
		}
		b.Store(b.GEP(tile, ir.Int(ir.I32, 0), b.Intrinsic("sreg.tid.x")), kept[0])
		b.Intrinsic("barrier0")
		for i, x := range kept {
			b.Store(b.GEP(b.Param(0), ir.Int(ir.I32, int64(63-i))), b.Add(x, b.Load(b.GEP(tile, ir.Int(ir.I32, 0), ir.Int(ir.I32, int64(i))))))
		}
	})
	return m
}

func TestUsage(t *testing.T) {
	opts := pinned(t, "libnvvm-13.0", target.SM80)
	opts.Format = nvptx.Cubin
	p := compile(t, hungry(), opts)
	small, big := p.Resources[0], p.Resources[1]
	if small.Registers < 4 || small != (nvptx.Resources{Kernel: "k", Registers: small.Registers}) {
		t.Errorf("got %+v", small)
	}
	if big.Kernel != "hungry" || big.Registers != 24 || big.StaticShared != 1200 || min(big.SpillStores, big.SpillLoads, big.Local) < 4*(64-24) {
		t.Errorf("got %+v", big)
	}
}

func TestCubinOfAToolkitThatIsNewerThanTheDriver(t *testing.T) {
	opts := pinned(t, "libnvvm-12.9", target.SM80)
	opts.MaxPTX = target.PTXForCUDA(12, 4)
	_ = refused(t, multiplyAdd(), opts, "would write PTX 8.8")
	opts.Format = nvptx.Cubin
	if p := compile(t, multiplyAdd(), opts); p.CUDA != 12 || p.Format() != nvptx.Cubin {
		t.Errorf("got %v from CUDA %d", p.Format(), p.CUDA)
	}
	opts.LibNVVM = pinned(t, "libnvvm-13.0", 0).LibNVVM
	_ = refused(t, multiplyAdd(), opts, "ptxas 12.9 does not read PTX 9.0", "writes cubins for drivers of CUDA 13", "to get ptxas")
}

func TestAssemblersErrorIsShown(t *testing.T) {
	opts := pinned(t, "llc-22", target.SM80)
	opts.Format = nvptx.Cubin
	m := text(`define ptx_kernel void @k() { call void asm sideeffect "frobnicate.u32;", ""()  ret void }`)
	if err := refused(t, m, opts, "ptxas 1", "frobnicate"); !errors.As(err, new(*nvptx.BackendError)) {
		t.Errorf("got %#v", err)
	}
}

// counting returns an llc that notes each compile in a file.
func counting(t *testing.T) (opts nvptx.Options, compiles func() int) {
	t.Helper()
	opts = pinned(t, "llc-22", target.SM80)
	dir := t.TempDir()
	for _, tool := range []string{"opt", "llvm-link"} {
		must.Succeed(t, os.Symlink(must.Get(toolchain.Companion(opts.LLC, tool)), filepath.Join(dir, tool)))
	}
	script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *-O3*) echo >>'%s/count';; esac\nexec '%s' \"$@\"\n", dir, opts.LLC)
	opts.LLC, opts.Cache = filepath.Join(dir, "llc"), filepath.Join(dir, "cache")
	must.Succeed(t, os.WriteFile(opts.LLC, []byte(script), 0o700))
	return opts, func() int { return len(must.Get(os.ReadFile(filepath.Join(dir, "count")))) }
}

func TestEqualCompilesAreDoneOnce(t *testing.T) {
	testenv.NeedLibdevice(t)
	opts, compiles := counting(t)
	opts.Libdevice = filepath.Join(t.TempDir(), "libdevice.bc")
	libdevice := must.Get(os.ReadFile(toolchain.LibdeviceFor("")))
	must.Succeed(t, os.WriteFile(opts.Libdevice, libdevice, 0o600))
	m := calling("__nv_expf")
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() { must.Get(nvptx.Compile(t.Context(), m, opts)) })
	}
	wg.Wait()
	for i, change := range []func(){
		func() {},
		func() { opts.Arch = target.SM90 },
		func() { opts.Contract = true },
		func() { opts.FlushToZero = true },
		func() { opts.FastMath = true },
		func() { opts.MinPTX = 85 },
		func() { opts.LineInfo = true },
		func() { m = calling("__nv_logf") },
		func() { opts.Link = []nvptx.Library{{Module: text(square)}} },
		func() { must.Succeed(t, os.WriteFile(opts.Libdevice, append(libdevice, 0, 0, 0, 0), 0o600)) },
		func() { must.Succeed(t, os.WriteFile(opts.LLC, append(must.Get(os.ReadFile(opts.LLC)), '\n'), 0o700)) },
	} {
		change()
		if first, again := compile(t, m, opts), compile(t, m, opts); first.PTX != again.PTX || compiles() != i+1 {
			t.Fatalf("after change %d llc has run %d times", i, compiles())
		}
	}
}

func TestCachedResultsAreTheFreshOnes(t *testing.T) {
	opts, dir := pinned(t, "libnvvm-13.0", target.SM90), t.TempDir()
	opts.Format = nvptx.PTX | nvptx.Cubin | nvptx.LTOIR
	for _, opts.Contract = range []bool{false, true} {
		var stored [][]byte
		for _, opts.Cache = range []string{"off", dir, dir} {
			stored = append(stored, must.Get(must.Get(nvptx.Build(t.Context(), hungry(), opts)).MarshalBinary()))
		}
		if !bytes.Equal(stored[0], stored[1]) || !bytes.Equal(stored[0], stored[2]) {
			t.Error("the cache changes the result")
		}
	}
	if entries := must.Get(filepath.Glob(filepath.Join(dir, strings.Repeat("?", 64)))); len(entries) < 6 {
		t.Errorf("three forms under two options left %d entries", len(entries))
	}
}

func TestZeroValues(t *testing.T) {
	_ = refused(t, new(ir.Module), nvptx.Options{}, "never made")
	for _, a := range []*nvptx.Artifact{nil, {}, {Programs: []*nvptx.Program{nil}}} {
		if must.ErrOf(a.For(target.SM80)) == nil || must.ErrOf(a.Fatbin(t.Context())) == nil || a.Warnings() != nil {
			t.Errorf("%v passes for an artifact", a)
		}
	}
}
