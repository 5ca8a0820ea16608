package intrinsics_test

import (
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

// kernelWith parses a kernel whose body starts on line 2.
func kernelWith(body string) (*ir.Module, error) {
	return parse.Text("k.ll", "define ptx_kernel void @k(ptr %p, ptr addrspace(1) %g, i32 %n) { %s = inttoptr i32 %n to ptr addrspace(3)\n"+
		body+"\nret void }\n"+`@key = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"`)
}

func TestBadCallsAreRefusedAtTheirLine(t *testing.T) {
	const tensorCopy = "%c = inttoptr i32 %n to ptr addrspace(7) call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(" +
		"ptr addrspace(7) %c, ptr addrspace(3) %s, ptr %p, i32 %n, i16 0, i64 0, i1 0, i1 0, i32 2)"
	const divergent = "%t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() %c = icmp eq i32 %t, 0 br i1 %c, label %a, label %b a: "
	for _, c := range []struct{ body, rule, phrase string }{
		{"call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100)", "intrinsic", "use 24 to 256 in steps of 8"},
		{"call void @llvm.nvvm.cp.async.wait.group(i32 %n)", "intrinsic", "must be a constant"},
		{"call void @llvm.nvvm.cp.async.wait.group(i32 -1)", "intrinsic", "cannot be -1"},
		{"call void @llvm.nvvm.discard.L2(ptr %p, i64 64)", "intrinsic", "use 128"},
		{"call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p1(ptr addrspace(1) %g)", "intrinsic", "use .p0 or .p3"},
		{"call i32 @llvm.nvvm.reflect(ptr %p)", "intrinsic", "constant string"},
		{"call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) %g)", "intrinsic", "must be a variable"},
		{"call double @llvm.nvvm.lg2.approx.d(double 1.0)", "unsupported", "llvm.nvvm.lg2.approx.d cannot be used"},
		{"call void @llvm.nvvm.tcgen05.wait.ld()", "target", "only on sm_100a/f, sm_101a/f, sm_103a/f, sm_110a/f, but"},
		{"call void @llvm.nvvm.wgmma.fence.sync.aligned()", "target", "only on sm_90a, but the target is sm_90"},
		{"call i32 @llvm.nvvm.vote.ballot(i1 true)", "target", "retired with sm_70"},
		{tensorCopy, "target", "with these operands exists only on sm_100a/f"},
		{"load ptr addrspace(6), ptr addrspace(3) %s", "space-access", "as an i32"},
		{divergent + "call {i32, i32} @llvm.nvvm.mma.m8n8k16.row.col.s8(i32 1, i32 1, i32 1, i32 1) br label %b b: store i32 0, ptr %p", "divergent-warp", "lanes"},
	} {
		var found ir.Diagnostics
		m, err := kernelWith(c.body)
		if err == nil {
			found, err = verify.Module(m, verify.Options{Arch: target.SM90})
		}
		if errors.As(err, &found); len(found) != 1 || found[0].Pos.Line != 2 || found[0].Rule != c.rule || !strings.Contains(found[0].Message+found[0].Hint, c.phrase) {
			t.Errorf("%s:\ngot %v, %v; want [%s] %s", c.body, found, err, c.rule, c.phrase)
		}
	}
}

func TestShortNamesAreCompleted(t *testing.T) {
	for name, want := range map[string]string{"tid.x": "sreg.tid.x", "threadIdx.y": "sreg.tid.y", "erfinvf": "__nv_erfinvf", "barier0": "barrier0"} {
		m := ir.NewModule()
		m.NewKernel("k").Define(func(b *ir.Builder) { b.Intrinsic(name) })
		if err := m.Err(); err == nil || !strings.Contains(err.Error(), "did you mean "+want+"?") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func compileBody(t *testing.T, body string, options nvptx.Options, arch target.Arch) (*nvptx.Program, error) {
	t.Helper()
	m, err := kernelWith(body)
	if err != nil {
		t.Fatal(err)
	}
	options.Arch = arch
	return nvptx.Compile(t.Context(), m, options)
}

func TestTheBackEndThatHasAnEntryIsNamedAndChosen(t *testing.T) {
	const body = "%r = call {i32, i32} @llvm.nvvm.imma.m8n8k32.ld.c.p1(ptr addrspace(1) %g, i32 %n, i32 0) store {i32, i32} %r, ptr %p"
	llc, libNVVM := testenv.Named(t, "llc-22").Options, testenv.Named(t, "libnvvm-13.0").Options
	_, err := compileBody(t, body, llc, target.SM80)
	var found ir.Diagnostics
	if !errors.As(err, &found) || found[0].Pos.Line != 2 || !strings.Contains(found[0].Hint, "(libNVVM)") || errors.As(err, new(*nvptx.BackendError)) {
		t.Errorf("llc alone: got %v", err)
	}
	t.Setenv("GONVVM_LIBNVVM", libNVVM.LibNVVM) // tried after the file that the options name
	p, err := compileBody(t, body, nvptx.Options{LLC: llc.LLC}, target.SM80)
	if err != nil || !strings.HasPrefix(p.Compiler, "libNVVM") || !strings.Contains(p.PTX, "wmma.load.c") {
		t.Errorf("auto: got %v, %v", p, err)
	}
}

func TestOldLLCIsPassedOverForItsPTXVersion(t *testing.T) {
	_, err := compileBody(t, "call half @llvm.nvvm.f2f16.rn.satfinite(float 1.0)", testenv.Named(t, "llc-14").Options, target.SM80)
	if !errors.Is(err, nvptx.ErrNoBackend) || !strings.Contains(err.Error(), "at most, but the module needs 8.1") {
		t.Errorf("got %v", err)
	}
}

// Each of these differs from what some back end, left to itself, would write.
func TestCallsKeepTheirMeaning(t *testing.T) {
	const store = " store volatile %T %r, ptr addrspace(1) %g"
	const mma = "call {i32, i32} @llvm.nvvm.mma.m8n8k16.row.col.s8(i32 %n, i32 %n, i32 %n, i32 %n)"
	const try = "%r = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %s, i32 %n)"
	for _, c := range []struct {
		body, result string
		arch         target.Arch
		want         string
		count        int
	}{
		{"%r = call float @llvm.nvvm.i2f.rz(i32 %n)", "float", target.SM80, "cvt.rz.f32.s32", 1},
		{mma + " %r = " + mma, "{i32, i32}", target.SM80, "mma.sync.aligned.m8n8k16", 2},
		{try, "i1", target.SM80, "mbarrier.test_wait.parity.shared", 1},
		{try, "i1", target.SM90, "mbarrier.try_wait.parity.shared", 1},
		{"%r = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(1) @key to ptr))", "i32", target.SM86, " 860;", 1},
	} {
		for _, tc := range testenv.Toolchains(t) {
			if !tc.Serves(c.arch) {
				continue
			}
			p, err := compileBody(t, c.body+strings.Replace(store, "%T", c.result, 1), tc.Options, c.arch)
			if err != nil || strings.Count(p.PTX, c.want) != c.count {
				t.Errorf("%s: want %d of %q, got %v, %v", tc.Name, c.count, c.want, p, err)
			}
		}
	}
}
