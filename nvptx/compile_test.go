package nvptx_test

import (
	"context"
	"sync"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestEveryServedTargetAssembles(t *testing.T) {
	// From the release notes: one target at each end of the range, and one beyond it.
	known := map[string]struct{ oldest, newest, unknown target.Arch }{
		"llc-14":       {target.SM50, target.SM86, target.SM89},
		"llc-16":       {target.SM50, target.SM90, target.SM90a},
		"llc-19":       {target.SM50, target.SM90a, target.SM100},
		"llc-22":       {target.SM50, target.SM121a, 0},
		"libnvvm-12.9": {target.SM50, target.SM121a, target.SM110},
		"libnvvm-13.0": {target.SM75, target.SM121a, target.SM70},
	}
	m := multiplyAdd()
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		if k := known[tc.Name]; !tc.Serves(k.oldest) || !tc.Serves(k.newest) || k.unknown != 0 && tc.Serves(k.unknown) {
			t.Errorf("the targets do not agree with %+v", k)
		}
		for _, arch := range target.All() {
			tc.Options.Arch = arch
			if !tc.Serves(arch) {
				if err := refused(t, m, tc.Options, "does not know "+arch.String()); !errors.Is(err, nvptx.ErrNoBackend) {
					t.Errorf("%v: %v is not ErrNoBackend", arch, err)
				}
				continue
			}
			p := compile(t, m, tc.Options)
			if p.Arch != arch || len(p.Warnings) > 0 {
				t.Errorf("%v: got %v with the warnings %v", arch, p.Arch, p.Warnings)
			}
			testenv.Assemble(t, p)
		}
	})
}

func TestBoundsAreKeptOrRefused(t *testing.T) {
	cases := []struct {
		bounds    target.Bounds
		directive string
	}{
		{target.Bounds{MaxBlock: target.Dim{X: 128}, MinBlocksPerSM: 2}, ".minnctapersm 2"},
		{target.Bounds{MinBlocksPerSM: 3}, ".minnctapersm 3"},
		{target.Bounds{Block: target.Dim{X: 16, Y: 8}, MaxRegisters: 40}, ".reqntid 16, 8"},
		{target.Bounds{Cluster: target.Dim{X: 2}}, ".reqnctapercluster 2"},
		{target.Bounds{MaxClusterBlocks: 4}, ".maxclusterrank 4"},
	}
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		for _, tc.Options.Arch = range []target.Arch{target.SM80, target.SM90, target.SM120} {
			for _, c := range cases {
				if !tc.Serves(tc.Options.Arch) || c.bounds.Check(tc.Options.Arch) != nil {
					continue
				}
				m := multiplyAdd()
				m.Func("k").SetBounds(c.bounds)
				p := compile(t, m, tc.Options)
				contains(t, p.PTX, c.directive)
				testenv.Assemble(t, p)
			}
		}
	})
}

func TestLeastPTXVersion(t *testing.T) {
	activeMask := formula(func(b *ir.Builder, _, _, _ ir.Value) ir.Value { return b.Convert(b.Intrinsic("activemask"), ir.F32) })
	for _, c := range []struct {
		toolchain      string
		arch           target.Arch
		m              *ir.Module
		min, max, want target.PTX
	}{
		{"llc-22", target.SM75, multiplyAdd(), 0, 0, 63},
		{"llc-22", target.SM90a, multiplyAdd(), 0, 0, 80},
		{"llc-22", target.SM75, multiplyAdd(), 74, 0, 74},
		{"llc-22", target.SM70, activeMask, 0, 0, 62},
		{"llc-14", target.SM70, activeMask, 0, 0, 63}, // it does not list 6.2
		{"llc-22", target.SM80, calling("llvm.nvvm.rcp.approx.ftz.f"), 0, 84, 70},
		{"llc-22", target.SM86, formula(func(b *ir.Builder, x, y, _ ir.Value) ir.Value { return b.Intrinsic("fmin.xorsign.abs.f", x, y) }), 0, 0, 72},
	} {
		opts := pinned(t, c.toolchain, c.arch)
		opts.MinPTX, opts.MaxPTX = c.min, c.max
		p := compile(t, c.m, opts)
		contains(t, p.PTX, ".version "+c.want.String())
		if p.PTXVersion != c.want {
			t.Errorf("%+v: the version is %v", c, p.PTXVersion)
		}
		testenv.Assemble(t, p)
	}
}

func TestMissingIntrinsicIsReportedAtTheCall(t *testing.T) {
	var at ir.Pos
	m := formula(func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		at = nextLine()
		b.Intrinsic("cluster.barrier", ir.Int(ir.I32, 0))
		return x
	})
	reportedAt(t, refused(t, m, pinned(t, "llc-22", target.SM90), "llvm.nvvm.cluster.barrier", "libNVVM", "inline PTX"), at)
	testenv.Assemble(t, compile(t, m, pinned(t, "libnvvm-13.0", target.SM90)))
}

func TestInlineAssemblyDoesNotFoolTheCheck(t *testing.T) {
	m := formula(func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		b.Asm(ir.Asm{Text: "// } .extern .func llvm.fake();\n/* .target sm_50 { */"})
		return x
	})
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) { testenv.Assemble(t, compile(t, m, tc.Options)) })
}

func TestUsersExternsStay(t *testing.T) {
	m := formula(func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		return b.Call(b.Module().Extern("elsewhere", ir.F32, ir.Param{Type: ir.F32}), x)
	})
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) { contains(t, compile(t, m, tc.Options).PTX, "elsewhere") })
}

func TestBadArguments(t *testing.T) {
	testenv.HideToolchains(t)
	sm80 := nvptx.Options{Arch: target.SM80}
	_ = refused(t, nil, sm80, "nil")
	for phrase, opts := range map[string]nvptx.Options{
		"unknown back end":     {Backend: 9},
		"unknown architecture": {Arch: 7},
		"negative":             {Timeout: -1},
		"newer than MaxPTX":    {MinPTX: 80, MaxPTX: 70},
		"no rule":              {Arch: target.SM80, DisableRules: []string{"nonsense"}},
	} {
		_ = refused(t, multiplyAdd(), opts, phrase)
	}

	var at ir.Pos
	illFormed := formula(func(b *ir.Builder, x, _, _ ir.Value) ir.Value {
		at = nextLine()
		return b.Add(x, ir.Int(ir.I32, 1))
	})
	reportedAt(t, refused(t, illFormed, sm80), at)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := nvptx.Compile(ctx, multiplyAdd(), sm80); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: %v", err)
	}
}

func TestConcurrentCompiles(t *testing.T) {
	testenv.NeedLibdevice(t)
	m := calling("__nv_sinf")
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		texts := make([]string, 6)
		var wg sync.WaitGroup
		for i := range texts {
			wg.Go(func() {
				opts := tc.Options
				opts.FlushToZero, opts.InProcess = i%2 == 1, i >= 4
				if p, err := nvptx.Compile(t.Context(), m, opts); err != nil {
					t.Error(err)
				} else {
					texts[i] = p.PTX
				}
				nvptx.Shutdown() // which must not disturb the others
			})
		}
		wg.Wait()
		for i, text := range texts {
			if text != texts[i%2] || text == texts[1-i%2] {
				t.Errorf("compile %d does not give the PTX of its own options", i)
			}
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	modules := []struct {
		name string
		m    *ir.Module
	}{{"plain", multiplyAdd()}, {"libdevice", calling("__nv_expf")}}
	for _, tc := range testenv.Toolchains(b) {
		tc.Options.Arch = target.SM80
		for _, c := range modules {
			b.Run(tc.Name+"/"+c.name, func(b *testing.B) {
				for b.Loop() {
					if _, err := nvptx.Compile(b.Context(), c.m, tc.Options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
